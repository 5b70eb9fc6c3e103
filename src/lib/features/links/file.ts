import { type Document, isScalar, isSeq, parseDocument, visit, YAMLSeq } from 'yaml';
import { type Problem, UsageError } from '../../core/model/diagnostic.ts';
import { formatLocation } from '../../core/model/location.ts';
import { shapeProblem } from '../../core/read/fields.ts';
import { decodeLoosely, type SourceText } from '../../core/read/reader.ts';
import { entryOf, isBlank, itemsOf, parseYaml, scalarText, type YamlNode } from '../../core/read/yaml.ts';
import { compareText } from '../../core/util/text.ts';
import { LINKS_FORMAT, type LinkEntry, linkEntrySchema, pairKey, type StoredLink } from './model.ts';

const NEW_FILE = `# Written by \`tracebook link\`. Each line says that a test proves a requirement, or does not.
format: ${LINKS_FORMAT}
links:
`;

export function readLinks(source: SourceText): { stored: StoredLink[]; problems: Problem[] } {
  const { file } = source;
  const refuse = (line: number, fault: string, hint: string) => {
    return { stored: [], problems: [shapeProblem(file, line, `${file} ${fault}.`, hint)] };
  };
  const conflict = source.text.search(/^<{7} /m);
  if (conflict >= 0) {
    const hint = "Keep both sides' entries, delete the marker lines, and run `tracebook fix`.";
    return refuse(source.text.slice(0, conflict).split('\n').length, 'has a merge conflict', hint);
  }
  const { documents, problems } = parseYaml(source);
  const [root, second] = documents;
  if (!root) return { stored: [], problems };
  const [format, list] = [entryOf(root, 'format'), entryOf(root, 'links')];
  const version = scalarText(format?.value);
  if (format && version && Number(version) !== LINKS_FORMAT)
    return refuse(format.line, `has format ${version}, which this release cannot read`, 'Upgrade Tracebook.');
  const isWhole = root.kind === 'map' && root.entries.length === 2 && version && !second;
  if (!isWhole || !list || !(list.value.kind === 'list' || isBlank(list.value))) {
    const hint =
      'It holds `format` and one list of `links`. If it is another file, give the `links` setting a new path.';
    return refuse((second ?? root).line, 'is not a file that `tracebook link` wrote', hint);
  }
  const stored = itemsOf(list.value).flatMap((item) => {
    const entry = readEntry(item);
    if (typeof entry !== 'string') return { entry, file, line: item.line };
    const hint = 'Remove the entry, and record it again with `tracebook link ID TEST`.';
    problems.push(shapeProblem(file, item.line, `A link ${entry}, so it proves nothing.`, hint));
    return [];
  });
  return { stored, problems };
}

/** The entry, or else what is wrong with it. */
function readEntry(node: YamlNode): LinkEntry | string {
  if (node.kind !== 'map') return 'has no fields';
  const fields = new Map<string, unknown>();
  for (const { key, value } of node.entries) {
    const name = key.toLowerCase();
    if (fields.has(name)) return `has \`${name}\` twice`;
    // The text as typed, since YAML would take the ID `1.10` and some fingerprints for numbers.
    const isFlag = name === 'agent' || name === 'rejected';
    fields.set(name, value.kind === 'scalar' ? (isFlag ? value.value : value.text) : value);
  }
  const { data, error } = linkEntrySchema.safeParse(Object.fromEntries(fields));
  if (data) return data;
  const [issue] = error.issues;
  if (issue?.code === 'unrecognized_keys') return `has the unknown key \`${issue.keys[0]}\``;
  const name = String(issue?.path[0]);
  return fields.has(name) ? `has a \`${name}\` that is not valid` : `has no \`${name}\``;
}

export function refuseUnread([problem]: readonly Problem[]): void {
  if (problem)
    throw new UsageError(`${formatLocation(problem)}: ${problem.message} ${problem.hint} Nothing was written.`);
}

/** Gives the entries that a file should hold. It returns those that stay as the same objects. */
export type LinkEdit = (entries: LinkEntry[]) => LinkEntry[];

/**
 * The file's text after an edit, with its comments kept. A new entry is one line, placed in order of ID, so that
 * branches which link different requirements change different lines.
 */
export function editLinks(file: string, written: string | undefined, edit: LinkEdit): string | undefined {
  const text = decodeLoosely(Buffer.from(written ?? ''));
  const { stored, problems } = readLinks({ file, text });
  refuseUnread(problems);
  const before = stored.map(({ entry }) => entry);
  const after = edit(before);
  if (after.length === before.length && after.every((entry, index) => entry === before[index])) return written;

  const isNew = !/^[ \t]*[^\s#]/m.test(text);
  const document = parseDocument(isNew ? `${text.trimEnd()}\n${NEW_FILE}`.trimStart() : text);
  const key = Object.keys(document.toJS()).find((name) => name.toLowerCase() === 'links');
  const old = document.get(key, true);
  const list = isSeq(old) ? old : new YAMLSeq();
  const filled = list.items.filter((item) => !isScalar(item));
  const nodes = new Map(before.map((entry, index) => [entry, filled[index]]));
  list.flow = false;
  list.items = after
    .toSorted((a, b) => compareText(pairKey(a), pairKey(b)))
    .map((entry) => nodes.get(entry) ?? nodeOf(entry, document));
  document.set(key, list);
  const next = document.toString({ lineWidth: 0, doubleQuotedAsJSON: true });
  return written?.includes('\r\n') ? next.replaceAll('\n', '\r\n') : next;
}

function nodeOf(entry: LinkEntry, document: Document) {
  const node = document.createNode(linkEntrySchema.parse(entry), { flow: true });
  // Only double quotes can hold a line break on one line.
  visit(node, {
    Scalar(_, scalar) {
      if (String(scalar.value).includes('\n')) scalar.type = 'QUOTE_DOUBLE';
    },
  });
  return node;
}

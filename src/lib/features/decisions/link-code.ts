import { slug } from 'github-slugger';
import type { Linker } from '../../core/link/linker.ts';
import { anchorsOfMarker } from '../../core/read/markers.ts';
import { nearest } from '../../core/util/text.ts';
import type { CodeLink, DecisionFacts, Definition, LocatedLink, Outline } from './model.ts';

/** Suggestions compare with every name in a file, so they stop before a flood of dead links makes that quadratic. */
const MOST_SUGGESTIONS = 500;

interface Outcome extends Pick<CodeLink, 'state' | 'targetLine'> {
  fault?: { rule: string; says: string; hint: string };
}

/** Follows every link. Markdown links are only checked; `[[…]]` links are also returned. */
export function resolveLinks({ links, outlines }: DecisionFacts, { ids, requirements, problems }: Linker): CodeLink[] {
  const indexes = new Map([...outlines].map(([file, outline]) => [file, new OutlineIndex(outline)]));
  const marked = new Map(
    [...requirements.values()].flatMap((each) =>
      anchorsOfMarker(each.markdown?.marker ?? '').map((anchor) => [`${each.file}#${anchor}`, each] as const),
    ),
  );
  let faults = 0;
  return links.flatMap((link) => {
    const { kind, text, fragment, found, file, line } = link;
    // The site gives every requirement an anchor, whatever its form.
    const declared =
      marked.get(`${found}#${fragment}`) ??
      ids
        .candidates(fragment ?? '')
        .map((id) => requirements.get(id))
        .find((each) => each?.file === found);
    const { fault, ...outcome }: Outcome = declared
      ? { state: 'resolved', targetLine: declared.line }
      : follow(link, indexes.get(found ?? ''), faults < MOST_SUGGESTIONS);
    if (fault) {
      faults++;
      const message = `${kind === 'code' ? `[[${text}]]` : `The link to ${text}`} ${fault.says}.`;
      problems.push({ rule: fault.rule, subject: file, detail: text, message, hint: fault.hint, file, line });
    }
    if (kind !== 'code') return [];
    return { text, path: found ?? link.path, symbol: fragment, ...outcome, provenance: 'authored', file, line };
  });
}

function follow({ kind, fragment, found }: LocatedLink, index: OutlineIndex | undefined, suggests: boolean): Outcome {
  const rule = kind === 'code' ? 'code-link-broken' : 'link-broken';
  if (found === undefined) {
    const hint = `Correct the path, which starts at ${kind === 'code' ? 'the root' : "this document's folder"}, or remove the link.`;
    return { state: 'broken', fault: { rule, says: 'names a file that does not exist', hint } };
  }
  if (fragment === undefined || (kind === 'markdown' && (index?.outline.kind !== 'anchors' || fragment === 'top')))
    return { state: 'resolved' };
  const definition = index?.find(fragment);
  if (definition) return { state: 'resolved', targetLine: definition.line };
  const lineNumber = Number(/^L([1-9]\d{0,8})(?:C\d+)?(?:-L?[\dC]+)?$/.exec(fragment)?.[1]);
  if (index && lineNumber > index.outline.lineCount) {
    const hint = `It ends at line ${index.outline.lineCount}. Name a symbol or heading, which stays right when lines move.`;
    return { state: 'broken', fault: { rule, says: 'names a line that the file does not have', hint } };
  }
  if (lineNumber) return { state: 'resolved', targetLine: lineNumber };
  if (!index) {
    const says = 'names a symbol that cannot be looked for: there is no grammar for that kind of file';
    return { state: 'unchecked', fault: { rule: 'code-link-unchecked', says, hint: `Write [[${found}]].` } };
  }

  const { kind: holds, errorLine } = index.outline;
  const meant = suggests ? index.suggest(fragment) : undefined;
  const says = `names ${holds === 'anchors' ? 'a heading that the document does not have' : 'a symbol that the file does not define'}`;
  const hint = meant
    ? `Did you mean ${index.nameOf(meant)} (line ${meant.line})?`
    : 'Correct the name, or remove the link.';
  const parseNote = errorLine ? ` The file does not parse at line ${errorLine}, which may hide it.` : '';
  return { state: 'broken', fault: { rule, says, hint: hint + parseNote } };
}

/** Finds what a link's `#fragment` names in one file. */
export class OutlineIndex {
  readonly outline: Outline;
  private readonly exact = new Map<string, Definition>();
  private readonly byLastName = new Map<string | undefined, Definition>();

  constructor(outline: Outline) {
    this.outline = outline;
    // Shorter paths first, so that a class is found before its constructor.
    for (const definition of outline.definitions.toSorted((a, b) => a.path.length - b.path.length)) {
      const { path, implied } = definition;
      for (let start = 0; start <= implied; start++) {
        const key = this.keyOf(path.slice(start).join('.'));
        if (!this.exact.has(key)) this.exact.set(key, definition);
      }
      if (!this.byLastName.has(path.at(-1))) this.byLastName.set(path.at(-1), definition);
    }
  }

  find(fragment: string): Definition | undefined {
    return this.exact.get(this.keyOf(fragment));
  }

  suggest(fragment: string): Definition | undefined {
    const key = this.keyOf(fragment);
    const names = [...this.exact.keys()];
    const near = nearest(key, names) ?? names.find((name) => name.startsWith(key) && !name.includes('.', key.length));
    return this.byLastName.get(key) ?? this.exact.get(near ?? '') ?? this.byLastName.get(key.split('.').at(-1));
  }

  nameOf({ path }: Definition): string {
    return path.join(this.outline.separator);
  }

  private keyOf(name: string): string {
    if (this.outline.kind === 'anchors') return slug(name.replace(/^user-content-/, ''));
    return name.replace(/\(.*\)$|<.*>/g, '').replace(/::|->|\\|(?<=\w)#/g, '.');
  }
}

import type { EditableFile } from '../../core/command.ts';
import { normaliseArea } from '../../core/model/area.ts';
import { applyLineEdits, type LineEdit, type Problem, UsageError } from '../../core/model/diagnostic.ts';
import { Fields, plainKey, shapeProblem } from '../../core/read/fields.ts';
import type { SourceText } from '../../core/read/reader.ts';
import { entryOf, isBlank, itemsOf, parseYaml, type YamlMap } from '../../core/read/yaml.ts';
import { groupBy } from '../../core/util/collections.ts';
import { collapseSpace } from '../../core/util/text.ts';
import { FINGERPRINT } from './areas.ts';
import { AREA, type DebtEntry, type DebtRecord, TERM_KEYS, type Terms } from './model.ts';

const DEBT_FORMAT = 1;

const DEBT_KEYS = ['rule', 'subject', 'detail', 'figure', 'reports', 'owner', 'issue', 'since', 'until'] as const;

/** `listLine` is the line of the `entries` key, which a file of nothing but comments lacks. */
export function readDebt(source: SourceText): { entries: DebtEntry[]; listLine?: number; problems: Problem[] } {
  const { file } = source;
  const { documents, problems } = parseYaml(source);
  const [root, second] = documents;
  if (!root) return { entries: [], problems };
  const list = entryOf(root, 'entries');
  if (root.kind !== 'map' || second || !list || !(list.value.kind === 'list' || isBlank(list.value))) {
    const hint = 'It holds one document, with `format` and a list of `entries`. `tracebook debt accept` writes it.';
    problems.push(shapeProblem(file, (second ?? list ?? root).line, `${file} is not a debt file.`, hint));
    return { entries: [], problems };
  }
  const header = new Fields(root, file, file, problems);
  const [format] = header.mentions('format');
  if (format && Number(format.text) !== DEBT_FORMAT) {
    header.refuse(format.line, `has format ${format.text}, which this release cannot read`, 'Upgrade Tracebook.');
    return { entries: [], problems };
  }
  const lines = source.text.split('\n');
  const entries = itemsOf(list.value).flatMap((item) => {
    if (item.kind === 'map') return readEntry(item, file, lines, problems) ?? [];
    header.refuse(item.line, 'has an entry with no fields', 'Give it a `rule` and a `subject`, or remove it.');
    return [];
  });
  return { entries, listLine: list.line, problems };
}

function readEntry(node: YamlMap, file: string, fileLines: string[], problems: Problem[]): DebtEntry | undefined {
  const fields = new Fields(node, 'A debt entry', file, problems);
  const place = { file, line: node.line, lines: linesOf(node, fileLines) };
  // An entry that names a rule may have `area` as one of the team's own keys.
  if (entryOf(node, 'area') && !entryOf(node, 'rule')) {
    const area = readArea(node, fields, fileLines);
    return area && { ...area, ...readTerms(fields), ...place };
  }
  fields.refuseSlips(DEBT_KEYS);
  // An identity is compared exactly, so it is neither trimmed nor taken for a placeholder.
  const [rule, subject, detail] = ['rule', 'subject', 'detail'].map((key) => {
    const value = entryOf(node, key)?.value;
    return value?.kind === 'scalar' && value.text !== '' ? value.text : undefined;
  });
  if (rule === undefined || subject === undefined) {
    fields.refuse(node.line, 'names no finding', 'Give it a `rule` and a `subject`, or remove it.');
    return undefined;
  }
  const [held] = fields.mentions('figure');
  const written = Number(held?.text.replace(/\s*%$/, ''));
  const figure = Number.isFinite(written) ? written : undefined;
  if (held && figure === undefined) fields.refuse(held.line, `has "${held.text}" for \`figure\``, 'Write a number.');
  const reports = fields.choice('reports', ['true', 'false']) === 'true' || undefined;
  return { rule, subject, detail, figure, reports, ...readTerms(fields), ...place };
}

function readArea(node: YamlMap, fields: Fields, fileLines: string[]) {
  fields.refuseSlips(['area', 'holds', ...Object.keys(TERM_KEYS)]);
  const [area, held] = [entryOf(node, 'area')?.value, entryOf(node, 'holds')];
  const holds = held?.value.kind === 'scalar' ? held.value.text.trim().split(/\s+/) : [''];
  if (area?.kind !== 'scalar' || !area.text || !held || !holds.every((word) => FINGERPRINT.test(word))) {
    const hint = 'Restore it from git, or remove it and run `tracebook debt accept --area`.';
    fields.refuse(
      held?.line ?? node.line,
      'needs one `area`, and the fingerprints of its findings under `holds`',
      hint,
    );
    return undefined;
  }
  const isBlock = /:\s+[|>]/.test(fileLines[held.line - 1] ?? '');
  const holdsLines: DebtEntry['holdsLines'] = isBlock ? [held.line + 1, held.value.endLine] : undefined;
  return { rule: AREA, subject: normaliseArea(area.text), holds, holdsLines };
}

export function readTerms(fields: Fields): Terms {
  const [owner, issue] = [TERM_KEYS.owner, TERM_KEYS.issue].map((keys) => fields.text(...keys));
  return {
    owner: owner && collapseSpace(owner),
    issue: issue && collapseSpace(issue),
    since: fields.day(...TERM_KEYS.since),
    until: fields.day(...TERM_KEYS.until),
  };
}

/** From the entry's dash through all that is indented under it, which takes in a closing bracket or a comment. */
function linesOf({ line, endLine }: YamlMap, fileLines: string[]): string[] | undefined {
  const indent = /^(\s*)- +([\w<"']|\{.*\}\s*(#.*)?$)/.exec(fileLines[line - 1] ?? '')?.[1];
  if (indent === undefined) return undefined;
  let end = endLine;
  for (let next = end; next < fileLines.length; next++) {
    const column = fileLines[next]?.search(/\S/) ?? -1;
    if (column > indent.length) end = next + 1;
    else if (column >= 0 && fileLines[next]?.[column] !== '#') break;
  }
  return fileLines.slice(line - 1, end);
}

const HEADER = [
  '# Findings that are accepted for a time. `tracebook debt accept` adds entries, and',
  '# `tracebook fix` removes those that are settled.',
  `format: ${DEBT_FORMAT}`,
  'entries:',
];

/** The file's text with these entries at the end of its list, and with these edits made. All else stays. */
export function debtText({ file, text = '' }: EditableFile, added: DebtRecord[], edits: LineEdit[]): string {
  if (added.length === 0) return applyLineEdits(text, edits);
  const plain = text.replace(/^\uFEFF/, '').replace(/\r\n?/g, '\n');
  const lines = plain === '' ? [] : plain.replace(/\n$/, '').split('\n');
  const { entries, listLine } = readDebt({ file, text: plain });
  const last = entries.at(-1);
  const fresh = added.flatMap((record) => entryLines(record, dashOf(last?.lines ?? [])));
  const after = (line: number, inserted: string[]) => ({ line: line + 1, endLine: line, lines: inserted });

  if (listLine === undefined) return applyLineEdits(text, [after(lines.length, [...HEADER, ...fresh])]);
  if (last?.lines) return applyLineEdits(text, [...edits, after(last.line + last.lines.length - 1, fresh)]);
  const opening = lines[listLine - 1]?.replace(/: *(\[ *\]|~|null)/, ':') ?? '';
  if (last || !/^entries: *(#.*)?$/i.test(opening))
    throw new UsageError(
      `${file}:${listLine}  Entries cannot be added to this list. Start each entry on a line with "- ".`,
    );
  return applyLineEdits(text, [{ line: listLine, endLine: listLine, lines: [opening, ...fresh] }]);
}

/** Text that YAML would read as anything but itself goes in quotes, as `#12` must. */
function scalar(value: string | number | boolean): string {
  if (typeof value !== 'string') return String(value);
  const isPlain = /^([A-Za-z][\w./-]*(::[\w.]+)*|\d{4}-\d\d-\d\d)$/.test(value);
  return isPlain && !/^(true|false|null|yes|no|on|off|y|n)$/i.test(value) ? value : JSON.stringify(value);
}

/** `dash` is all that stands before the first key, as in "  - ". */
function entryLines(record: DebtRecord, dash: string): string[] {
  const { subject, holds } = record;
  const fieldLines = (keys: readonly (typeof DEBT_KEYS)[number][]) =>
    keys.flatMap((key) => (record[key] === undefined ? [] : `${key}: ${scalar(record[key])}`));
  const lines = holds
    ? [`area: ${scalar(subject)}`, ...fieldLines(['owner', 'issue', 'since', 'until']), 'holds: |', ...rowsOf(holds)]
    : fieldLines(DEBT_KEYS);
  return lines.map((line, index) => (index === 0 ? dash : ' '.repeat(dash.length)) + line);
}

const IN_A_ROW = 16;

function rowsOf(fingerprints: string[]): string[] {
  return Array.from(
    { length: Math.ceil(fingerprints.length / IN_A_ROW) },
    (_, row) => `  ${fingerprints.slice(row * IN_A_ROW, (row + 1) * IN_A_ROW).join(' ')}`,
  );
}

/** Takes fingerprints out of an area's entry. The rest keep their lines, so that work on two areas seldom conflicts. */
export function narrowingOf(entry: DebtEntry, fingerprints: readonly string[]): LineEdit[] | undefined {
  const { file, lines, holds, holdsLines } = entry;
  if (fingerprints.length === holds?.length) return removalOf(entry);
  if (!lines || !holdsLines) return undefined;
  const unwanted = groupBy(fingerprints, (fingerprint) => fingerprint);
  return lines.flatMap((text, index) => {
    const line = entry.line + index;
    if (line < holdsLines[0] || line > holdsLines[1]) return [];
    const written = text.trim().split(/\s+/);
    const kept = written.filter((word) => !unwanted.get(word)?.pop());
    if (kept.length === written.length) return [];
    const indent = text.slice(0, text.search(/\S/));
    return { file, line, endLine: line, lines: kept.length > 0 ? [indent + kept.join(' ')] : [] };
  });
}

function dashOf(lines: readonly string[]): string {
  return /^\s*- +/.exec(lines[0] ?? '')?.[0] ?? '  - ';
}

/** Comments on lines of their own stay. Undefined where the entry defines an anchor, which others may use. */
export function removalOf({ file, line, lines }: DebtEntry): LineEdit[] | undefined {
  if (lines?.some((text) => /^[^#"']*[:,[-] *&\S/.test(text))) return undefined;
  return lines?.flatMap((text, index) =>
    /^\s*#/.test(text) ? [] : { file, line: line + index, endLine: line + index, lines: [] },
  );
}

/** A key with its whole value, which may be blank, and then the comment. */
const FIELD_LINE = /^([^:]*:)(?: +(?:"(?:[^"\\]|\\.)*"|'(?:[^']|'')*'|[^\s#"'[{|>&*].*?))?(\s+#.*|\s*)$/;

/** Sets fields in place, keeping comments and the team's own keys. Undefined where a value is not on one line. */
export function amendmentOf(entry: DebtEntry, changes: Partial<DebtRecord>): LineEdit[] | undefined {
  const { file, line, lines: written } = entry;
  const dash = dashOf(written ?? []);
  if (!written || written[0]?.startsWith('{', dash.length)) return undefined;
  const lines = [...written];
  const keys = written.map((text) =>
    /^\s*#/.test(text) ? '' : plainKey(/^["']?(\w[\w -]*)["']?:/.exec(text.slice(dash.length))?.[1] ?? ''),
  );
  for (const key of DEBT_KEYS) {
    const value = changes[key];
    if (value === undefined || value === entry[key]) continue;
    const spellings = Object.values(TERM_KEYS).find((names) => names.includes(key)) ?? [key];
    const index = spellings.map((name) => keys.indexOf(name)).find((at) => at >= 0) ?? -1;
    const [, head, comment = ''] = FIELD_LINE.exec(lines[index] ?? '') ?? [];
    if (index < 0) lines.push(`${' '.repeat(dash.length)}${key}: ${scalar(value)}`);
    else if (head === undefined || continues(written.slice(index + 1), dash.length)) return undefined;
    else lines[index] = `${head} ${scalar(value)}${comment}`;
  }
  return written.flatMap((text, index) => {
    const now = lines.slice(index, index === written.length - 1 ? undefined : index + 1);
    return now.join('\n') === text ? [] : { file, line: line + index, endLine: line + index, lines: now };
  });
}

/** Whether a value goes on in the lines after its key, as deeper text or as a list. */
function continues(following: string[], keyColumn: number): boolean {
  const next = following.find((text) => !/^\s*(#|$)/.test(text));
  return next !== undefined && /^[\s-]/.test(next.slice(keyColumn));
}

import type { Problem } from '../../core/model/diagnostic.ts';
import { MANUAL_METHODS } from '../../core/model/requirement.ts';
import { Fields, plainKey, saysNothing } from '../../core/read/fields.ts';
import type { SourceText } from '../../core/read/reader.ts';
import { entryOf, itemsOf, parseYaml, scalarText, type YamlMap } from '../../core/read/yaml.ts';
import { isIsoDay } from '../../core/util/dates.ts';
import { normalisePath } from '../../core/util/paths.ts';
import { collapseSpace, inWords, nearest } from '../../core/util/text.ts';
import {
  type BadRecord,
  badRecordProblem,
  dayOf,
  RECORD_FORMAT,
  RESULTS,
  storedRecordSchema,
  type WrittenRecord,
} from './model.ts';

const KEYS = Object.keys(storedRecordSchema.shape);
const REQUIRED = ['requirement', 'result', 'method', 'by', 'date', 'wording'];
const REWRITE = 'Restore the file from git, or delete it and run `tracebook attest` again.';

/** A file holds one record, or a list of them. A record with any fault is bad as a whole. */
export function readRecords(
  source: SourceText,
  { isDefault }: { isDefault: boolean },
): { records: WrittenRecord[]; bad: BadRecord[]; problems: Problem[] } {
  const { file, text } = source;
  if (isDefault && isSomethingElse(source)) return { records: [], bad: [], problems: [] };
  const { documents, problems } = parseYaml(source);
  const nodes = documents.flatMap(itemsOf);
  const records: WrittenRecord[] = [];
  const bad: BadRecord[] = [];
  if (nodes.length === 0) {
    if (problems.length === 0) problems.push(badRecordProblem({ file, line: 1 }, `${file} holds no record.`, REWRITE));
    const names = [...text.matchAll(/\brequirement: *["']?([^\s"',}]+)/gi)].map(([, id = '']) => id);
    bad.push({ file, line: problems[0]?.line ?? 1, names });
  }
  for (const node of nodes) {
    const at = { file, line: node.line };
    const faults: Problem[] = [];
    if (node.kind !== 'map') faults.push(badRecordProblem(at, `A record is a ${node.kind}, with no keys.`, REWRITE));
    const record = node.kind === 'map' ? readRecord(node, file, faults) : undefined;
    if (faults.length === 0) records.push(record as WrittenRecord);
    else {
      const entries = node.kind === 'map' ? node.entries : [];
      const valuesOf = (key: string) => entries.filter((entry) => plainKey(entry.key) === key);
      const names = valuesOf('requirement').flatMap(({ value }) =>
        itemsOf(value).flatMap((id) => scalarText(id) ?? []),
      );
      bad.push({ ...at, names, date: valuesOf('date').length === 1 ? record?.date : undefined });
    }
    for (const fault of faults) problems.push(badRecordProblem(fault, fault.message, fault.hint));
  }
  return { records, bad, problems };
}

/** A team may keep YAML of its own in the default folder. It has no key that only a record would, and another name. */
function isSomethingElse({ file, text }: SourceText): boolean {
  const hasRecordKey = /\b(requirement|result|wording)["']? *:/i.test(text);
  return !hasRecordKey && /\w["']? *:/.test(text) && !/\d{4}-\d\d-\d\d-[^/]+-[0-9a-f]{8}\.ya?ml$/.test(file);
}

function readRecord(node: YamlMap, file: string, faults: Problem[]): Partial<WrittenRecord> | undefined {
  const fields = new Fields(node, 'A record', file, faults);
  const lineOf = (key: string) => fields.node(key)?.line ?? node.line;
  const format = scalarText(fields.node('format'));
  if (format !== String(RECORD_FORMAT)) {
    const hint = Number(format) > RECORD_FORMAT ? 'Upgrade Tracebook.' : `Write \`format: ${RECORD_FORMAT}\`.`;
    fields.refuse(lineOf('format'), format ? `has the format ${format}, which is unknown` : 'has no `format`', hint);
    return undefined;
  }
  // A key such as `valid_until` would look as if it counted.
  for (const { key, line } of node.entries) {
    if (KEYS.includes(plainKey(key))) continue;
    const meant = nearest(plainKey(key), KEYS);
    const hint = meant
      ? `Did you mean \`${meant}\`?`
      : `Put it in \`note\`. The keys are ${inWords(KEYS, KEYS.length)}.`;
    fields.refuse(line, `has the unknown key \`${key}\``, hint);
  }
  for (const key of [...REQUIRED, 'expires', 'implementation']) {
    const value = fields.node(key);
    if (value && value.kind !== 'scalar' && key !== 'by')
      fields.refuse(value.line, `has a ${value.kind} for \`${key}\``, 'Write one value.');
    else if (REQUIRED.includes(key) && itemsOf(value).every((item) => saysNothing(scalarText(item) ?? '')))
      fields.refuse(lineOf(key), `has no \`${key}\``, 'Add it, or delete the record and run `tracebook attest` again.');
  }
  if (faults.length > 0) return { date: readTime(fields) };
  const date = readTime(fields);
  const expires = fields.day('expires');
  if (date && expires && expires < dayOf({ date }))
    fields.refuse(lineOf('expires'), `expires on ${expires}, before it was made`, 'Correct `expires` or `date`.');
  return {
    format: RECORD_FORMAT,
    requirement: fields.text('requirement'),
    implementation: fields.text('implementation'),
    result: fields.choice('result', RESULTS),
    method: fields.choice('method', MANUAL_METHODS),
    by: fields.text('by'),
    date,
    expires,
    commit: fields.text('commit'),
    wording: collapseSpace(fields.text('wording') ?? '').normalize('NFC'),
    fields: fields.mentions('fields').map(({ text }) => collapseSpace(text).normalize('NFC')),
    evidence: readEvidence(fields),
    note: fields.text('note'),
    file,
    line: node.line,
  };
}

/** A time with no zone could be any of a day's worth, so only its day is kept. */
function readTime(fields: Fields): string | undefined {
  const text = scalarText(fields.node('date'));
  if (text === undefined) return undefined;
  const hasZone = /^.{10}[T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)$/.test(text) && isIsoDay(text.slice(0, 10));
  return (hasZone && new Date(text).toJSON()) || fields.day('date');
}

function readEvidence(fields: Fields): WrittenRecord['evidence'] {
  return itemsOf(fields.node('evidence')).flatMap((item) => {
    const [file, sha256 = ''] = ['file', 'sha256'].map((key) => scalarText(entryOf(item, key)?.value));
    if (file && /^[0-9a-f]{64}$/i.test(sha256)) return { file: normalisePath(file), sha256: sha256.toLowerCase() };
    fields.refuse(item.line, 'has evidence with no `file` or no `sha256`', 'Run `tracebook attest --evidence FILE`.');
    return [];
  });
}

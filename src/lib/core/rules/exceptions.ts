import type { Rule } from '../model/analysis.ts';
import type { Finding } from '../model/diagnostic.ts';
import { type Exception, hasExpired } from '../model/exception.ts';
import { formatLocation } from '../model/location.ts';
import type { Requirement } from '../model/requirement.ts';
import { firstLiveTest } from '../status/proof.ts';
import { inWords } from '../util/text.ts';

/** `fault` continues "The evidence row for ID". */
function about({ id, status, file, line }: Exception, fault: string, hint: string): Finding {
  return { subject: id, message: `The ${status} row for ${id} ${fault}.`, hint, file, line };
}

function staleness({
  state,
  status,
  tests,
  needsOwnProof,
  hasRecord,
  implementations,
}: Requirement): string | undefined {
  if (state === 'inactive') return `the requirement is ${status}`;
  if (state === 'attested' && hasRecord) return "a person's record now covers it";
  if (needsOwnProof) return undefined;
  const applying = implementations?.filter(({ optedOut }) => !optedOut);
  if (applying?.some((own) => !firstLiveTest(own.tests))) return undefined;
  const live = firstLiveTest(tests);
  return live && `the test at ${formatLocation(live)} now covers it`;
}

function evidenceFaults(row: Exception): Finding[] {
  const { files } = row;
  if (files.length === 0) return [about(row, 'cites no file', 'Name the covering files by their paths from the root.')];
  if (files.every(({ own }) => own)) {
    const fault = `cites only ${inWords(files.map(({ path }) => path))}, and a spec or a file of Tracebook's own is no evidence`;
    return [about(row, fault, 'Cite a test, code or a record that shows the behaviour, or make the row `deferred`.')];
  }
  return files.flatMap(({ path, exists, fault }) => {
    const hint = exists
      ? 'Cite a file that shows the behaviour in its place, or make the row `deferred`.'
      : 'Correct the path, which starts at the root, or take it out.';
    return fault ? { ...about(row, `cites ${path}, which ${fault}`, hint), detail: path } : [];
  });
}

export const exceptionRules: Rule[] = [
  {
    name: 'exception-duplicate',
    severity: 'error',
    summary: 'A requirement has two exception rows',
    explanation: 'Only the first row counts. Merge them.',
    check({ exceptions }) {
      const firstRows = new Map(exceptions.toReversed().map((row) => [row.id, row]));
      return exceptions.flatMap((row) => {
        const first = firstRows.get(row.id) ?? row;
        return first === row
          ? []
          : about(row, `repeats the row at ${formatLocation(first)}`, 'Keep one row for each requirement.');
      });
    },
  },
  {
    name: 'exception-stale',
    severity: 'error',
    summary: 'An exception row is no longer needed',
    explanation:
      'A row that outlives its gap would hide the loss of the test that closed it. `tracebook fix` removes it.',
    check: ({ requirements, question }) =>
      requirements.flatMap((requirement) => {
        // An implementation that is not judged may still need the row.
        const row = question.implementation === undefined && requirement.exception;
        const cause = row && staleness(requirement);
        if (!row || !cause) return [];
        const repair = [{ file: row.file, line: row.line, endLine: row.line, lines: [] }];
        return { ...about(row, `is stale: ${cause}`, 'Remove the row, or run `tracebook fix`.'), repair };
      }),
  },
  {
    name: 'exception-expired',
    severity: 'error',
    summary: 'An exception row is past its date',
    explanation: 'A row holds up to and including its `until` day. After that, close the gap or agree a new date.',
    check: ({ exceptions, question }) =>
      exceptions
        .filter((row) => hasExpired(row, question.today))
        .map((row) => about(row, `expired on ${row.until}`, 'Write the test, or agree a new date.')),
  },
  {
    name: 'exception-evidence',
    severity: 'error',
    summary: 'An evidence row cites nothing that counts as evidence',
    explanation:
      'Evidence must be something that a reader can open. The row covers nothing while a file that it cites is missing, empty or without a live test, or if it cites only specs.',
    check: ({ exceptions }) => exceptions.filter(({ status }) => status === 'evidence').flatMap(evidenceFaults),
  },
  {
    name: 'exception-incomplete',
    severity: 'error',
    summary: 'An exception row lacks its reason or owner',
    explanation: 'A deferred or process row says why there is no test, and who or what will see to it.',
    check: ({ exceptions }) =>
      exceptions
        .filter(({ status, reason, owner }) => status !== 'evidence' && !(reason && owner))
        .map((row) => {
          const lacking = [!row.reason && 'no reason', !row.owner && 'no owner or future gate'].filter(Boolean);
          return about(row, `gives ${lacking.join(' and ')}`, 'Fill in the Reason and Owner columns.');
        }),
  },
];

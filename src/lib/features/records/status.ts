import type { Project, Question } from '../../core/model/analysis.ts';
import { formatLocation } from '../../core/model/location.ts';
import type { LinkedRequirement, Method, Requirement } from '../../core/model/requirement.ts';
import { STATE_TRAITS } from '../../core/model/state.ts';
import { fieldsWordingOf, wordingOf } from '../../core/model/wording.ts';
import { withoutTraces } from '../../core/read/trace-labels.ts';
import { proofOfLinks } from '../../core/status/proof.ts';
import { uniqueBy } from '../../core/util/collections.ts';
import { daysBetween } from '../../core/util/dates.ts';
import { inWords } from '../../core/util/text.ts';
import { isBefore, recordsIn } from './link.ts';
import { asksForTest, manualMethods, methodName, methodsOf, separateMethods, unrecordedMethods } from './methods.ts';
import { dayOf, type RecordLinks, type VerificationRecord, type WrittenRecord } from './model.ts';
import { attestCommand, recordSentence } from './words.ts';

type Verdict = Pick<Requirement, 'state' | 'reason' | 'remedy' | 'awaitsRecord'>;

/** A requirement's records: first the one that decides, and then the others from new to old. */
export function recordsOf(requirement: LinkedRequirement, links: RecordLinks, today: string): VerificationRecord[] {
  const written = links.written.get(requirement.id);
  if (!written) return [];
  const judged = written.map(({ format: _, ...record }): VerificationRecord => {
    const changed = (record.evidence ?? []).filter(({ file, sha256 }) => links.evidence.get(file) !== sha256);
    const changedEvidence = changed.map(({ file }) => file);
    return { ...record, changedEvidence, status: statusOf({ ...record, changedEvidence }, requirement, today) };
  });
  const methods = separateMethods(requirement);
  // A pass by one method does not undo a failure by another. A failure by a method that is not named counts for each.
  const byMethod = methods.flatMap(
    (method) =>
      newestOf(
        judged.filter((each) => each.method === method || (each.result === 'fail' && !methods.includes(each.method))),
      ) ?? [],
  );
  const deciding = worstOf(byMethod) ?? newestOf(judged);
  if (!deciding) return [];
  const isDoubtful = links.doubts.has(requirement.id) && deciding.status === 'current' && deciding.result === 'pass';
  const stands = (record: VerificationRecord) => record.status === 'future' || byMethod.includes(record);
  return [
    isDoubtful ? { ...deciding, status: 'doubtful' } : deciding,
    ...judged
      .filter((record) => record !== deciding)
      .map((record) => (stands(record) ? record : { ...record, status: 'superseded' as const })),
  ];
}

/** The same across implementations. A record of one supersedes none of another, and the worst that decides comes first. */
export function allRecordsOf(
  requirement: Requirement,
  { records }: Project,
  { today }: Question,
): VerificationRecord[] {
  const { id, implementations } = requirement;
  const written = records.written.get(id) ?? [];
  if (!implementations) return recordsOf(requirement, records, today);
  const lists = implementations.map(({ name }) =>
    recordsOf(requirement, { ...records, written: new Map([[id, recordsIn(name, written)]]) }, today),
  );
  const deciding = lists.flatMap((list) => list.slice(0, 1));
  return uniqueBy([worstOf(deciding) ?? [], deciding, ...lists].flat(), formatLocation);
}

/** `records` run from new to old. Where the dates do not say which is newest, the worst decides. */
function newestOf(records: VerificationRecord[]): VerificationRecord | undefined {
  const [newest] = records;
  return newest && worstOf(records.filter((record) => !isBefore(record, newest)));
}

function worstOf(records: VerificationRecord[]): VerificationRecord | undefined {
  return (
    records.find(({ status, result }) => status === 'current' && result === 'fail') ??
    records.find(({ status }) => status !== 'current') ??
    records[0]
  );
}

function statusOf(
  record: Omit<WrittenRecord, 'format'> & { changedEvidence: string[] },
  requirement: LinkedRequirement,
  today: string,
): VerificationRecord['status'] {
  const { date, expires, result, changedEvidence } = record;
  // Today is the day in UTC, and east of Greenwich it may be tomorrow already.
  if (daysBetween(today, dayOf(record)) > (date === dayOf(record) ? 1 : 0)) return 'future';
  if (!isForWording(record, requirement)) return 'reworded';
  if (expires && expires < today) return 'expired';
  return result === 'pass' && changedEvidence.length > 0 ? 'evidence-changed' : 'current';
}

export function isForWording(
  { wording, fields = [] }: Pick<WrittenRecord, 'wording' | 'fields'>,
  requirement: LinkedRequirement,
): boolean {
  const comparable = (texts: string[]) => texts.map(withoutTraces).filter(Boolean).join('\n');
  return (
    comparable([wording, ...fields.toSorted()]) ===
    comparable([wordingOf(requirement), ...fieldsWordingOf(requirement)])
  );
}

export function withRecords(requirements: Requirement[], project: Project, { today }: Question): Requirement[] {
  return requirements.map((requirement) => {
    if (requirement.state === 'inactive') return requirement;
    const [record] = recordsOf(requirement, project.records, today);
    // A peer keeps its own records, and its export has taken them into account.
    if (project.implementation?.peer && record?.result !== 'fail') return requirement;
    const needsRecord = manualMethods(methodsOf(requirement)).length > 0;
    if (!record && !needsRecord && !project.records.doubts.has(requirement.id)) return requirement;
    return {
      ...requirement,
      ...(needsRecord && { needsOwnProof: true }),
      ...(record && { hasRecord: true }),
      ...verdictOn(requirement, record, needsRecord, project),
    };
  });
}

/** Undefined where the state that its tests and its exception row give it stands. */
function verdictOn(
  requirement: Requirement,
  record: VerificationRecord | undefined,
  needsRecord: boolean,
  { records, run }: Project,
): Verdict | undefined {
  const { id, state } = requirement;
  if (state === 'failing') return undefined;
  const again = `Check it again, and run \`${attestCommand(requirement, record?.method)}\`, or \`fail\`.`;
  if (record?.status === 'current' && record.result === 'fail')
    return { state: 'failing', reason: recordSentence(record), remedy: `Fix the fault. ${again}` };
  const doubt = records.doubts.get(id);
  if (doubt) {
    const reason = `The record at ${formatLocation(doubt)} cannot be used, and may be its newest.`;
    return { state: 'not-run', reason, remedy: 'Correct that record, or delete it.' };
  }
  if (state === 'not-run') return undefined;
  const unrecorded = unrecordedMethods(requirement, records.written.get(id));
  if (!record) return withoutRecord(requirement, unrecorded);

  const tests = proofOfLinks(requirement.tests, run);
  const isTested = STATE_TRAITS[tests.state].covered;
  // A pass that nothing asks for adds nothing to tests, so neither does its lapse take anything away.
  const isSpare = isTested && !needsRecord && state !== 'process' && record.result === 'pass';
  if (isSpare && record.status !== 'future') return undefined;
  if (record.status !== 'current') {
    const remedy = record.status === 'future' ? `Correct the date in ${record.file}.` : again;
    return { state: 'not-run', reason: recordSentence(record), remedy };
  }
  if (isTested || (tests.state === 'uncovered' && !asksForTest(requirement))) {
    if (unrecorded.length > 0) return withoutRecord(requirement, unrecorded);
    return { state: 'attested', reason: `${recordSentence(record)}${isTested ? ` ${tests.reason}` : ''}` };
  }
  if (state === 'deferred' || state === 'process' || (state === 'evidence' && !needsRecord)) return undefined;
  return { state: tests.state, reason: `${tests.reason} A record does not take the place of its tests.` };
}

function withoutRecord(requirement: Requirement, methods: Method[]): Verdict | undefined {
  const { id, state, exception } = requirement;
  if (state !== 'uncovered' && !STATE_TRAITS[state].covered) return undefined;
  const reason = `It is verified by ${inWords(methods.map(methodName))}, and has no record of that.`;
  if (exception?.status === 'deferred' && exception.owner)
    return {
      state: 'deferred',
      reason: `${reason} Its exception row defers it to: ${exception.owner}`,
      ...(!asksForTest(requirement) && { awaitsRecord: true }),
    };
  const remedy = `Check it, and run \`${attestCommand(requirement, methods[0])}\`, or \`fail\`.`;
  return state === 'uncovered' && asksForTest(requirement)
    ? { state, reason: `${reason} It needs a test as well.`, remedy: `Cite ${id} in a test. ${remedy}` }
    : { state: 'uncovered', reason, remedy, awaitsRecord: true };
}

import type { Project, Question } from '../../core/model/analysis.ts';
import { formatLocation } from '../../core/model/location.ts';
import type { LinkedRequirement, Requirement } from '../../core/model/requirement.ts';
import { STATE_TRAITS } from '../../core/model/state.ts';
import { fieldsWordingOf, wordingOf } from '../../core/model/wording.ts';
import { proofOf } from '../../core/status/proof.ts';
import { daysBetween } from '../../core/util/dates.ts';
import { inWords } from '../../core/util/text.ts';
import { isBefore } from './link.ts';
import { asksForTest, manualMethods, methodName, methodsOf } from './methods.ts';
import { dayOf, type RecordLinks, type VerificationRecord, type WrittenRecord } from './model.ts';
import { recordSentence } from './words.ts';

type Verdict = Pick<Requirement, 'state' | 'reason' | 'remedy'>;

/** A requirement's records: first the one that decides, and then the others from new to old. */
export function recordsOf(requirement: LinkedRequirement, links: RecordLinks, today: string): VerificationRecord[] {
  const judged = (links.written.get(requirement.id) ?? []).map(({ format: _, ...record }) => {
    const changed = (record.evidence ?? []).filter(({ file, sha256 }) => links.evidence.get(file) !== sha256);
    const changedEvidence = changed.map(({ file }) => file);
    return { ...record, changedEvidence, status: statusOf({ ...record, changedEvidence }, requirement, today) };
  });
  const [newest] = judged;
  if (!newest) return [];
  // Where the dates do not say which is newest, the worst decides.
  const tied = judged.filter((record) => !isBefore(record, newest));
  const deciding =
    tied.find(({ status, result }) => status === 'current' && result === 'fail') ??
    tied.find(({ status }) => status !== 'current') ??
    newest;
  const isDoubtful = links.doubts.has(requirement.id) && deciding.status === 'current' && deciding.result === 'pass';
  return [
    isDoubtful ? { ...deciding, status: 'doubtful' } : deciding,
    ...judged
      .filter((record) => record !== deciding)
      .map((record) => (record.status === 'future' ? record : { ...record, status: 'superseded' as const })),
  ];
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
  return wording === wordingOf(requirement) && fields.toSorted().join('\n') === fieldsWordingOf(requirement).join('\n');
}

export function withRecords(requirements: Requirement[], project: Project, { today }: Question): Requirement[] {
  return requirements.map((requirement) => {
    if (requirement.state === 'inactive') return requirement;
    const [record] = recordsOf(requirement, project.records, today);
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
  const again = `Check it again, and run \`tracebook attest ${id} --result pass\`, or \`fail\`.`;
  if (record?.status === 'current' && record.result === 'fail')
    return { state: 'failing', reason: recordSentence(record), remedy: `Fix the fault. ${again}` };
  const doubt = records.doubts.get(id);
  if (doubt) {
    const reason = `The record at ${formatLocation(doubt)} cannot be used, and may be its newest.`;
    return { state: 'not-run', reason, remedy: 'Correct that record, or delete it.' };
  }
  if (state === 'not-run') return undefined;
  if (!record) return withoutRecord(requirement);

  const tests = proofOf(
    requirement.tests.map(({ test }) => test),
    run,
  );
  const isTested = STATE_TRAITS[tests.state].covered;
  // A pass that nothing asks for adds nothing to tests, so neither does its lapse take anything away.
  const isSpare = isTested && !needsRecord && state !== 'process' && record.result === 'pass';
  if (isSpare && record.status !== 'future') return undefined;
  if (record.status !== 'current') {
    const remedy = record.status === 'future' ? `Correct the date in ${record.file}.` : again;
    return { state: 'not-run', reason: recordSentence(record), remedy };
  }
  if (isTested) return { state: 'attested', reason: `${recordSentence(record)} ${tests.reason}` };
  if (tests.state === 'uncovered' && !asksForTest(requirement))
    return { state: 'attested', reason: recordSentence(record) };
  if (state === 'deferred' || state === 'process' || (state === 'evidence' && !needsRecord)) return undefined;
  return { state: tests.state, reason: `${tests.reason} A record does not take the place of its tests.` };
}

function withoutRecord(requirement: Requirement): Verdict | undefined {
  const { id, state, exception } = requirement;
  if (state !== 'uncovered' && !STATE_TRAITS[state].covered) return undefined;
  const methods = inWords(manualMethods(methodsOf(requirement)).map(methodName));
  const reason = `It is verified by ${methods}, and has no record of that.`;
  if (exception?.status === 'deferred' && exception.owner)
    return { state: 'deferred', reason: `${reason} Its exception row defers it to: ${exception.owner}` };
  const remedy = `Check it, and run \`tracebook attest ${id} --result pass\`, or \`fail\`.`;
  return state === 'uncovered' && asksForTest(requirement)
    ? { state, reason: `${reason} It needs a test as well.`, remedy: `Cite ${id} in a test. ${remedy}` }
    : { state: 'uncovered', reason, remedy };
}

// A record in the words that pages, `explain`, `diff` and findings share.
import type { LinkedRequirement, Method } from '../../core/model/requirement.ts';
import { shortHash } from '../../core/model/revision.ts';
import { inWords } from '../../core/util/text.ts';
import type { Label } from '../../site/site.ts';
import { methodName, separateMethods } from './methods.ts';
import { dayOf, type RecordCommit, type VerificationRecord } from './model.ts';

/** "Quality team recorded a pass by inspection on 2027-01-03" */
export function describeRecord(record: VerificationRecord): string {
  const { by, result, method, implementation } = record;
  const where = implementation ? ` in ${implementation}` : '';
  return `${by} recorded a ${result === 'pass' ? 'pass' : 'failure'}${where} by ${methodName(method)} on ${dayOf(record)}`;
}

export function attestCommand(requirement: LinkedRequirement, method: Method | undefined): string {
  const flag = method && separateMethods(requirement).includes(method) ? ` --method ${method}` : '';
  return `tracebook attest ${requirement.id}${flag} --result pass`;
}

/** Words that follow "but". Undefined for a record that counts. */
function whyLapsed({ status, expires, changedEvidence }: VerificationRecord): string | undefined {
  return {
    current: undefined,
    superseded: 'another record decides',
    future: 'that day is still to come',
    doubtful: 'a record that cannot be used may be newer',
    reworded: 'for other wording',
    expired: `that held only until ${expires}`,
    'evidence-changed': `its evidence is missing or has changed: ${inWords(changedEvidence, 3)}`,
  }[status];
}

export function recordSentence(record: VerificationRecord): string {
  const fault = whyLapsed(record);
  return `${describeRecord(record)}${fault ? `, but ${fault}` : ''}.`;
}

/** What git says of the record's file, and no more: an author's name is whatever their git was set to. */
export function describeHistory({ added, edited, uncommitted }: VerificationRecord): string {
  const inCommit = ({ commit, author, date }: RecordCommit) =>
    `in ${shortHash(commit)} by ${author} on ${dayOf({ date })}`;
  if (uncommitted && !added && !edited) return 'Not committed.';
  return [
    added ? `Added ${inCommit(added)}.` : 'The commit that added it is not known.',
    edited && `Edited ${inCommit(edited)}.`,
    uncommitted && 'Edited since the last commit.',
  ]
    .filter(Boolean)
    .join(' ');
}

const LAPSED: Record<Exclude<VerificationRecord['status'], 'current'>, Label> = {
  superseded: { label: 'Superseded', tone: 'neutral' },
  future: { label: 'Dated in the future', tone: 'bad' },
  doubtful: { label: 'In doubt', tone: 'warning' },
  reworded: { label: 'For other wording', tone: 'warning' },
  expired: { label: 'Expired', tone: 'warning' },
  'evidence-changed': { label: 'Evidence missing or changed', tone: 'warning' },
};

/** Never green, which is kept for tests that ran. */
export function recordLabel({ status, result }: VerificationRecord): Label {
  if (status !== 'current') return LAPSED[status];
  return result === 'pass' ? { label: 'Current', tone: 'info' } : { label: 'Failed', tone: 'bad' };
}

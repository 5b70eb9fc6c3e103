import type { Assessment, Rule } from '../../core/model/analysis.ts';
import type { Finding } from '../../core/model/diagnostic.ts';
import type { RecordedLink } from './model.ts';
import { describeFault, REVIEW_HINT } from './status.ts';

function findingOn({ current, file, line }: RecordedLink, message: string, hint: string): Finding {
  return { subject: current.id, detail: current.test, message, hint, file, line };
}

/** Nothing is expected of an inactive requirement, or of its links. */
function faultsOf(wanted: RecordedLink['status'], { links, requirements }: Assessment, hint: string): Finding[] {
  const faulty = links.all.filter(({ status }) => status === wanted);
  if (faulty.length === 0) return [];
  const inactive = new Set(requirements.filter(({ state }) => state === 'inactive').map(({ id }) => id));
  return faulty
    .filter(({ current }) => !inactive.has(current.id))
    .map((link) => findingOn(link, `${link.current.id}'s ${describeFault(link)}.`, hint));
}

/** The entries that `fix` rewrites or drops. */
export function outdatedLinks({ links, problems }: Assessment): RecordedLink[] {
  // A test that does not parse looks gone, and its twin looks like the only one.
  if (links.all.length === 0 || problems.some(({ rule }) => rule === 'test-syntax')) return [];
  return links.all.filter(({ status, entry, current }) => status === 'obsolete' || current !== entry);
}

function describeOutdated({ status, entry, current }: RecordedLink): string {
  const subject = `The ${entry.rejected ? 'rejection' : 'link'} of ${entry.test} for ${entry.id}`;
  if (status === 'obsolete') return `${subject} is no longer needed.`;
  const moves = [
    current.id !== entry.id && `the requirement is now ${current.id}`,
    current.test !== entry.test && `the test is now ${current.test}`,
  ];
  return `${subject} has an old name: ${moves.filter(Boolean).join(', and ')}.`;
}

export const linkRules: Rule[] = [
  {
    name: 'link-dead',
    severity: 'error',
    summary: 'A recorded link names something that is gone',
    explanation: 'Its test or requirement was removed, or was both renamed and changed. The link proves nothing.',
    check: (assessment) =>
      faultsOf(
        'broken',
        assessment,
        'Find it again with `tracebook link --review`, or remove every broken link with `tracebook link --prune`.',
      ),
  },
  {
    name: 'link-doubted',
    severity: 'warning',
    summary: 'A recorded link is in doubt',
    explanation:
      "The wording or the test's code changed after the link was made. It proves nothing until someone confirms it.",
    check: (assessment) => faultsOf('doubted', assessment, REVIEW_HINT),
  },
  {
    name: 'link-outdated',
    severity: 'warning',
    summary: 'An entry in the links file is out of date',
    explanation:
      'Its test or requirement was renamed or moved and is otherwise the same, so the link still counts. Or the entry repeats another. `tracebook fix` settles both.',
    check: (assessment) =>
      outdatedLinks(assessment).map((link) => ({
        ...findingOn(link, describeOutdated(link), 'Run `tracebook fix`.'),
        severity: link.status === 'obsolete' || link.status === 'rejected' ? 'info' : undefined,
        repair: [],
      })),
  },
];

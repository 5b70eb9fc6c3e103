import type { Assessment, Rule } from '../../core/model/analysis.ts';
import type { Finding } from '../../core/model/diagnostic.ts';
import { locationOf } from '../../core/model/location.ts';
import { fieldLocation, isRetired } from '../../core/model/requirement.ts';
import { shortHash } from '../../core/model/revision.ts';
import { formatCounts } from '../../core/model/summary.ts';
import { describeDrop } from '../../core/status/coverage.ts';
import { inWords, plural } from '../../core/util/text.ts';
import { lowerings } from './lowered.ts';
import { type Change, type FloorStatus, scopeKey, scopeLabel } from './model.ts';
import { countsSince, hasFallen } from './status.ts';

/** The manual lists the rules of the baseline, debt, the lifecycle and claims together. */
export const RULES_HEADING = 'Baselines, debt and claims';

export const LOWER_BASELINE = '`tracebook baseline update --allow-decrease --reason "…"`';

function eachChange<Kind extends Change['kind']>(
  kind: Kind,
  describe: (change: Extract<Change, { kind: Kind }>) => Omit<Finding, 'subject' | 'file' | 'line'>,
) {
  return ({ baseline }: Assessment): Finding[] =>
    baseline.changes
      .filter((change): change is Extract<Change, { kind: Kind }> => change.kind === kind)
      .map((change) => ({ subject: change.id, file: change.file, line: change.line, ...describe(change) }));
}

export const changeRules: Rule[] = [
  {
    name: 'requirement-removed',
    severity: 'error',
    summary: 'A requirement was deleted without being retired',
    explanation:
      'Deleting a gap raises coverage and leaves no trace. Keep the requirement with the status `retired`; once the baseline has recorded that, its text can go.',
    check: eachChange('removed', ({ id, renamedTo }) => ({
      message: `${id} is in the baseline and is no longer declared.${renamedTo ? ` ${renamedTo} has its wording.` : ''}`,
      hint: `Put it back with the status retired, or run \`tracebook baseline retire ${id} --reason "…"\`.`,
      // The baseline does not know for which milestone it was promised.
      blocksFrom: 0,
    })),
  },
  {
    name: 'id-reused',
    severity: 'error',
    summary: 'A retired ID is in use again',
    explanation: 'Old tests, issues and releases that cite the ID would seem to speak of the new requirement.',
    check: eachChange('reused', ({ id, sameWording }) => ({
      message: `${id} was retired, and is declared again${sameWording ? ' as it was' : ' with other wording'}.`,
      hint: sameWording
        ? `To bring it back, run \`tracebook baseline acknowledge ${id}\`.`
        : 'Give the new requirement a new ID.',
    })),
  },
  {
    name: 'requirement-reworded',
    severity: 'warning',
    summary: 'Evidence needs another look after a rewording',
    explanation:
      'Its tests were written for other words. The state stays as it is, but no claim that includes it holds until someone has looked. Reflowing or moving the text is no rewording.',
    check: eachChange('reworded', ({ id, wording, implementations }) => ({
      detail: wording,
      message: `${id} was reworded, so its evidence needs another look${implementations ? ` in ${inWords(implementations, 8)}` : ''}.`,
      hint: `See that its tests still prove it, then run \`tracebook baseline acknowledge ${id}\`.`,
    })),
  },
  {
    name: 'parent-reworded',
    severity: 'warning',
    summary: 'A requirement is in doubt after its parent was reworded',
    explanation:
      'It was written to meet other words. Its state stays as it is, but no claim that includes it or a requirement above it holds until someone has looked. Only with `levels`.',
    check: ({ baseline: { inDoubt }, requirements }) =>
      (inDoubt.size > 0 ? requirements : []).flatMap(({ id, file, line }) =>
        (inDoubt.get(id) ?? []).map(({ parent, current }) => ({
          subject: id,
          detail: `${parent} ${current}`,
          message: `${id} is in doubt, because its parent ${parent} was reworded.`,
          hint: `See that it still meets ${parent}, then run \`tracebook baseline acknowledge ${id}\`.`,
          file,
          line,
        })),
      ),
  },
  {
    name: 'requirement-weakened',
    severity: 'warning',
    summary: 'A requirement stands lower than the baseline remembers',
    explanation:
      'It lost its proof, traded a test for a record or an evidence row, fell in priority, or left the count, and the percentages may hide that. Going back to `proposed` is an error, since it withdraws the promise.',
    check: eachChange('weakened', ({ id, aspect, fault, milestone }) => ({
      detail: aspect,
      severity: aspect === 'proposed' ? 'error' : undefined,
      blocksFrom: milestone,
      message: `${id} ${fault}.`,
      hint: `Undo that, or agree it with ${LOWER_BASELINE}.`,
    })),
  },
];

function about(floor: FloorStatus): Pick<Finding, 'subject' | 'file' | 'line'> {
  return { subject: `baseline.${scopeKey(floor.scope)}`, ...locationOf(floor) };
}

export const ratchetRules: Rule[] = [
  {
    name: 'baseline-damaged',
    severity: 'error',
    locked: true,
    summary: 'The baseline cannot be read',
    explanation:
      'Taking it for no baseline would let coverage fall unseen. Correct it, or restore it from version control.',
  },
  {
    name: 'baseline-missing',
    severity: 'error',
    locked: true,
    summary: 'The configured baseline does not exist',
    explanation:
      'Deleting the file must not switch the ratchet off. Restore it, or start one with `tracebook baseline update`.',
  },
  {
    name: 'baseline-lowered',
    severity: 'error',
    locked: true,
    summary: 'The baseline was lowered or deleted with no reason',
    explanation:
      "The baseline is held to its last version in git, and with `--compare` to the base's too. An edit by hand, a revert or a badly settled conflict would let coverage fall unseen.",
    check: (assessment) =>
      lowerings(assessment).map(({ name, fault, since, ...location }) => ({
        subject: name,
        message: `${name} ${fault} in the baseline, with no reason given since ${shortHash(since.commit)}.`,
        hint: `Restore what ${since.file} held at ${shortHash(since.commit)}, or agree the change with ${LOWER_BASELINE}.`,
        ...location,
      })),
  },
  {
    name: 'baseline-regressed',
    severity: 'error',
    summary: 'Coverage is under the baseline',
    explanation:
      'Coverage may only rise: overall, in each priority and in each domain. Lowering the baseline takes a reason, which it keeps.',
    check: ({ baseline }) =>
      baseline.floors.filter(hasFallen).map((floor) => {
        const { scope, percent, exact, newGaps } = floor;
        const [before, now] = describeDrop(percent, exact);
        const cover = newGaps.length > 0 ? `Cover ${inWords(newGaps, 3)}` : 'Cover more requirements';
        return {
          ...about(floor),
          message: `${scopeLabel(scope)} is ${now} (${formatCounts(floor.coverage)}), under its baseline of ${before}.`,
          hint: `${cover}, or agree the drop with ${LOWER_BASELINE}.`,
          figure: exact ?? 0,
        };
      }),
  },
  {
    name: 'baseline-unused',
    severity: 'warning',
    summary: 'A baseline figure guards nothing',
    explanation:
      'No counted requirement has that priority or domain any more. Where the baseline remembers IDs this is only a note, since a deletion is then an error of its own.',
    check: ({ baseline: { floors, stored } }) =>
      floors
        .filter((floor) => floor.verdict === 'empty' && !hasFallen(floor))
        .map((floor) => ({
          ...about(floor),
          // Other tools store a figure for every priority, in use or not.
          severity: stored?.reports !== undefined || floor.scope.kind === 'priority' ? 'info' : undefined,
          message: `${scopeLabel(floor.scope)} has a baseline, but no requirement counts towards it.`,
          hint: 'If that is meant, run `tracebook baseline update`.',
        })),
  },
  {
    name: 'baseline-behind',
    severity: 'info',
    summary: 'The baseline can be raised',
    explanation:
      'A gain is not protected, and a new ID is not remembered, until `tracebook baseline update` records it.',
    check({ baseline: { stored: baseline, floors, changes }, debt, run, requirements }) {
      // Without the reports that it was recorded with, a rise may not be real.
      if (!baseline || (baseline.reports && !run.supplied)) return [];
      const risen = floors.filter(({ verdict }) => verdict === 'above').length;
      const unknown =
        baseline.reports === undefined ? requirements.length : changes.filter(({ kind }) => kind === 'added').length;
      const { unrecorded } = countsSince(baseline, debt.allowlists);
      const gains = [
        ...(risen > 0 ? [`the rise in ${plural(risen, 'figure')}`] : []),
        ...(unknown > 0 ? [plural(unknown, 'requirement')] : []),
        ...(unrecorded > 0 ? [plural(unrecorded, 'allowlist count')] : []),
      ];
      if (gains.length === 0) return [];
      const { file } = baseline;
      const message = `The baseline does not yet record ${gains.join(' or ')}.`;
      return [{ subject: file, message, hint: 'Run `tracebook baseline update`.', file, line: 1 }];
    },
  },
];

export const retirementRules: Rule[] = [
  {
    name: 'requirement-cycle',
    severity: 'error',
    summary: 'Parents or successors form a cycle',
    explanation: 'A requirement cannot refine or replace itself, directly or through others.',
  },
  {
    name: 'requirement-unretired',
    severity: 'warning',
    summary: 'A requirement has successors and is still active',
    explanation: 'The promise is then counted twice. Splitting or replacing a requirement retires it.',
    check: ({ requirements, relatives }) =>
      (requirements.some(({ successors }) => successors.length > 0) ? requirements : []).flatMap((requirement) => {
        const { id, state } = requirement;
        const successors = relatives.get(id)?.successors ?? [];
        if (successors.length === 0 || state === 'inactive') return [];
        const message = `${id} is replaced by ${inWords(successors)}, and is still active.`;
        const hint = 'Give it the status retired.';
        return { subject: id, message, hint, ...fieldLocation(requirement, 'successors') };
      }),
  },
  {
    name: 'parent-retired',
    severity: 'warning',
    summary: 'An active requirement has a retired parent',
    explanation: 'It refines a promise that is no longer made. Move it to a successor, or retire it too.',
    check({ requirements, relatives }) {
      if (relatives.size === 0) return [];
      const inForce = new Set(requirements.filter((each) => !isRetired(each)).map(({ id }) => id));
      const orphans = requirements.filter(({ id }) =>
        relatives.get(id)?.parents.some((parent) => !inForce.has(parent)),
      );
      return orphans.flatMap((requirement) => {
        const { id, state } = requirement;
        const parents = state === 'inactive' ? [] : (relatives.get(id)?.parents ?? []);
        return parents
          .filter((parent) => !inForce.has(parent))
          .map((parent) => {
            const successors = relatives.get(parent)?.successors ?? [];
            return {
              subject: id,
              detail: parent,
              message: `${id} has the parent ${parent}, which is no longer in force.`,
              hint: `Name ${successors.length > 0 ? inWords(successors, 5, 'or') : 'another parent'}, or retire ${id}.`,
              ...fieldLocation(requirement, 'parents'),
            };
          });
      });
    },
  },
];

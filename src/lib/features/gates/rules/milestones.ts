import type { Assessment, Rule } from '../../../core/model/analysis.ts';
import { settingLocation } from '../../../core/model/config.ts';
import type { Finding } from '../../../core/model/diagnostic.ts';
import { locationOf } from '../../../core/model/location.ts';
import { exactPercent } from '../../../core/status/coverage.ts';
import { inWords, plural } from '../../../core/util/text.ts';
import { entryLocation, type Gate, lacksMembers } from '../model.ts';
import { describeCorpus, isOpen, openAt } from '../status.ts';

const FINISHED = /^(complete|done|shipped|released|finished)/i;

export const milestoneRules: Rule[] = [
  {
    name: 'gate-failing',
    severity: 'error',
    locked: true,
    summary: "A due gate's check failed",
    explanation: 'A gate must hold from its milestone on, whether or not it is optional.',
    check: checkDueGates(({ state }) => state === 'failing', 'check', 'Fix the code or the check, and run it again.'),
  },
  {
    name: 'gate-not-run',
    severity: 'error',
    locked: true,
    summary: "A due gate's check did not run",
    explanation:
      'Reports were supplied, and the check is not in them, was filtered out, or changed after they were written.',
    check: checkDueGates(
      ({ state }) => state === 'not-run',
      'check',
      'Run every test, and pass all the reports to --reports.',
    ),
  },
  {
    name: 'gate-placeholder',
    severity: 'error',
    summary: 'A due gate has no check',
    explanation: 'The placeholder, or no `check` at all, serves only until the gate falls due.',
    check: checkDueGates(
      ({ checks }) => checks.length === 0,
      'check',
      'Write its test and name it in `check`, or move the gate to a later milestone.',
    ),
  },
  {
    name: 'gate-skipped',
    severity: 'error',
    summary: "A due gate's check is skipped",
    explanation:
      'A skip proves nothing. Only an `optional` gate may skip, and only at run time, for its named precondition.',
    check: checkDueGates(({ state }) => state === 'skipped', 'check', 'Let the check run.'),
  },
  {
    name: 'gate-hollow',
    severity: 'error',
    summary: "A due gate's check checks nothing",
    explanation: 'A check that cannot fail, or that touches none of the project, guards nothing.',
    check: checkDueGates(
      ({ state }) => state === 'hollow',
      'check',
      'Make the check call the code and assert on what it does.',
    ),
  },
  {
    name: 'gate-corpus-small',
    severity: 'error',
    summary: "A due gate's corpus is under its minimum",
    explanation: 'A check over an emptied corpus passes and proves nothing.',
    check: checkDueGates(
      // A corpus is written with its check, so a gate that has neither gets one finding.
      (gate) => gate.checks.length > 0 && lacksMembers(gate),
      'minimum_members',
      'Add members, or correct `corpus`. Hidden and ignored files are not members.',
      describeCorpus,
      // Accepted as debt, the corpus is held to this share of its minimum.
      ({ corpus, members = 0 }) => exactPercent({ covered: members, counted: corpus?.minimum ?? 0 }) ?? undefined,
    ),
  },
  {
    name: 'gate-corpus-unnamed',
    severity: 'warning',
    summary: 'A due corpus gate names no corpus',
    explanation: 'Without `corpus` and `minimum_members`, nothing notices when the corpus is emptied.',
    check: ({ gates }) =>
      gates.all
        .filter(({ due, kind, corpus, faults }) => due && kind === 'corpus' && !corpus && faults.length === 0)
        .map((gate) => ({
          subject: gate.id,
          message: `${gate.id} is a corpus gate, and does not say where its corpus is.`,
          hint: 'Add `corpus` and `minimum_members`.',
          ...entryLocation(gate, 'kind'),
        })),
  },
  {
    name: 'gate-failing-early',
    severity: 'warning',
    summary: 'A gate that is not yet due has a failing check',
    explanation: 'A check may be written ahead of the code. It becomes an error when its milestone is the current one.',
    check: ({ gates }) =>
      gates.all
        .filter(({ due, state }) => !due && state === 'failing')
        .map((gate) => ({
          subject: gate.id,
          message: `${gate.id} is not due until milestone ${gate.milestone}. ${gate.reason}`,
          hint: 'Make it pass before then.',
          ...entryLocation(gate, 'check'),
        })),
  },
  {
    name: 'milestone-unknown',
    severity: 'error',
    locked: true,
    summary: 'The milestone to judge by is not known',
    explanation:
      '`gates.current` leads to no number, or `--milestone` names a milestone that the project does not have.',
    check({ question: { milestone }, gates, config }) {
      const numbers = gates.milestones.map(({ number }) => number);
      if (milestone === undefined || numbers.includes(milestone)) return [];
      const known =
        numbers.length > 0
          ? `The milestones run from ${numbers[0]} to ${numbers.at(-1)}.`
          : 'Give gates or requirements a milestone.';
      const message = `No gate, requirement or list of milestones names milestone ${milestone}.`;
      return [{ subject: `M${milestone}`, message, hint: known, ...settingLocation(config, 'gates') }];
    },
  },
  {
    name: 'milestone-requirement',
    severity: 'error',
    summary: 'A requirement stands in the way of the milestone asked about',
    explanation:
      'With `--milestone`, each requirement of that milestone or an earlier one must be covered. Deferring it does not do.',
    check: ({ question: { milestone }, requirements }) =>
      (milestone === undefined ? [] : openAt(milestone, [], requirements).requirements).map((requirement) => ({
        subject: requirement.id,
        message: `${requirement.id} is promised for milestone ${requirement.milestone}, and is ${requirement.state}.`,
        hint: 'Prove it, or move it to a later milestone.',
        blocksFrom: requirement.milestone,
        ...locationOf(requirement),
      })),
  },
  {
    name: 'milestone-unnumbered',
    severity: 'error',
    summary: "An open requirement's milestone is no number",
    explanation:
      'A milestone such as `one`, `1.0` or `MVP` is kept as a note. With `--milestone`, it may be the one that is asked about.',
    check: ({ question, requirements }) =>
      (question.milestone === undefined ? [] : requirements).flatMap((requirement) => {
        const { id, milestone, notes = '', state } = requirement;
        const label = milestone === undefined && /^Milestone: (.+)/m.exec(notes)?.[1];
        if (!label || !isOpen(requirement)) return [];
        return {
          subject: id,
          message: `${id} is ${state}, and its milestone "${label}" is no number, so it may be due by milestone ${question.milestone}.`,
          hint: 'Write a whole number, as in M3, or remove the milestone.',
          blocksFrom: 0,
          ...locationOf(requirement),
        };
      }),
  },
  {
    name: 'milestone-overstated',
    severity: 'warning',
    summary: 'A milestone after the current one is marked complete, and is not',
    explanation: 'Its gates are not due yet, so nothing else would say that they do not hold.',
    check: ({ gates, question }) =>
      gates.milestones.flatMap(({ number, status = '', due, open, file, line }) => {
        if (due || question.milestone !== undefined || !FINISHED.test(status) || open.gates === 0 || !file || !line)
          return [];
        const message = `Milestone ${number} is marked ${status}, with ${plural(open.gates, 'gate')} in its way.`;
        return {
          subject: `M${number}`,
          message,
          hint: `Run \`tracebook check --milestone ${number}\` to list them.`,
          file,
          line,
        };
      }),
  },
  {
    name: 'gate-after-step',
    severity: 'warning',
    summary: 'A gate is scheduled later than the build step that it observes',
    explanation:
      'Until then the step is built and unchecked. This can be deliberate, when the check needs something from a later milestone.',
    check: ({ gates }) =>
      gates.observed
        .filter(({ row, milestone }) => (row.milestone ?? 0) > milestone)
        .map(({ row, milestone }) => ({
          subject: row.id,
          message: `${row.id} is due at milestone ${row.milestone}, and observes step ${inWords(row.steps.map(String))}, built at milestone ${milestone}.`,
          hint: `Move it to milestone ${milestone}, or add the later step that its check needs to its row.`,
          ...locationOf(row),
        })),
  },
  {
    name: 'milestone-no-gates',
    severity: 'info',
    summary: 'A milestone adds no gates',
    explanation: 'Nothing new has to hold for it to be declared. That may be right; do not invent a gate to fill it.',
    check({ gates: { all, milestones, map, isWhole }, config }) {
      const rows = map?.censuses.flatMap((census) => census.rows) ?? [];
      return (isWhole && all.length > 0 ? milestones : [])
        .filter(({ gates }) => gates.total === 0)
        .map(({ number, file, line }) => {
          const row = rows.find(({ milestone }) => milestone === number);
          const written = row && map ? { file: map.file, line: row.line } : file && line && { file, line };
          return {
            subject: `M${number}`,
            message: `Milestone ${number} adds no gates.`,
            hint: 'If its work has an invariant of its own, declare it.',
            ...(written || settingLocation(config, 'gates')),
          };
        });
    },
  },
];

function checkDueGates(
  isAtFault: (gate: Gate) => boolean,
  field: string,
  hint: string,
  explain = (gate: Gate) => gate.reason,
  measure?: (gate: Gate) => number | undefined,
) {
  return ({ gates }: Assessment): Finding[] =>
    gates.all
      // A fault in its entry has an error of its own, and may be why it seems to have no check or corpus.
      .filter(({ faults, state }) => faults.length === 0 || state === 'failing')
      .filter((gate) => gate.due && !gate.holds && isAtFault(gate))
      .map((gate) => {
        const why =
          gates.current === undefined ? ', as no current milestone is set' : ` from milestone ${gate.milestone}`;
        return {
          subject: gate.id,
          message: `${gate.id} is due${why}. ${explain(gate)}`,
          hint,
          figure: measure?.(gate),
          blocksFrom: gate.milestone,
          ...entryLocation(gate, field),
        };
      });
}

import type { Linker } from '../../../core/link/linker.ts';
import type { Facts } from '../../../core/model/analysis.ts';
import type { Problem } from '../../../core/model/diagnostic.ts';
import { formatLocation, locationOf } from '../../../core/model/location.ts';
import type { Test } from '../../../core/model/test.ts';
import { groupBy, memoise } from '../../../core/util/collections.ts';
import { capitalise, compareText } from '../../../core/util/text.ts';
import type { GateFacts, GateLinks } from '../model.ts';
import { type GateEntry, type GateItem, type LinkedGate, lacksMembers } from '../model.ts';
import { pairSpecs } from './aliases.ts';
import { linkRows, linkSteps, SpecIndex } from './specs.ts';

export function linkGates({ gates: facts, config }: Facts, linker: Linker): GateLinks {
  const { isWhole, specs, map, records, current, corpora } = facts;
  const { problems, ids } = linker;
  const entries = firstOfEachId(
    facts.entries.map((entry) => withMilestone(entry, facts)),
    problems,
  );
  const index = new SpecIndex(specs);
  const rows = linkRows(map?.rows ?? [], entries, specs, index);
  const pairings = config.gates?.specs?.length === 0 ? [] : pairSpecs(facts, rows, entries, index, problems);
  const known = groupBy(
    pairings.flatMap(({ pairs }) => pairs.filter(({ isGuess }) => !isGuess)),
    ({ id }) => id,
  );
  const ownRows = groupBy(map?.rows.filter(({ isAlias }) => !isAlias) ?? [], ({ id }) => id);

  // The placeholder may itself be a passing test, which a check can reach by its file or class too.
  const placeholders = new Set(facts.placeholder && linker.references.resolve(facts.placeholder, 'placeholder').tests);
  // Gates that name one file get one list, which is then judged once.
  const realTests = memoise((tests: Test[]) => tests.filter((test) => !placeholders.has(test)));

  const all = [...entries.values()].map((entry): LinkedGate => {
    problems.push(...index.checkLink(entry));
    const pairs = known.get(entry.id) ?? [];
    const declaration = pairs.find(({ isAlias }) => !isAlias)?.item;
    const [row] = ownRows.get(entry.id) ?? [];
    const { checks, tests } = resolveChecks(entry, realTests, linker);
    // New keys go before the spread. After it, V8 would give each gate its own hidden class, which is slow.
    return {
      title: titleOf(entry, declaration),
      declaration,
      aliases: pairs.filter(({ isAlias }) => isAlias).map(({ item }) => item),
      row: row && locationOf(row),
      tests,
      members: entry.corpus && corpora.get(entry.corpus.path),
      ...entry,
      checks,
      requirements: entry.requirements.map(({ id, line }) => ({ id: ids.resolve(id) ?? id, line })),
    };
  });

  for (const gate of all)
    for (const { id, line } of gate.requirements)
      linker.proofs.push({ requirement: id, tests: testsThatCount(gate), file: gate.file, line });
  all.sort((a, b) => compareText(a.area, b.area));
  const observed = linkSteps(rows, map?.steps ?? [], index);
  return { all, pairings, observed, isWhole, specs, map, records, current };
}

/** A gate whose milestone cannot be read takes that of its row in the map. With no row, it is due now. */
function withMilestone(entry: GateEntry, { map, current }: GateFacts): GateEntry {
  if (!entry.faults.includes('milestone')) return entry;
  const row = map?.rows.find(({ id, milestone }) => id === entry.id && milestone !== undefined);
  return { ...entry, milestone: row?.milestone ?? current ?? 0 };
}

/** A pass proves nothing for a gate with a fault or too small a corpus, but a failure still counts. */
function testsThatCount(gate: LinkedGate): Test[] {
  const isSound = gate.faults.length === 0 && !lacksMembers(gate);
  return isSound ? gate.tests : gate.tests.filter(({ result }) => result?.outcome === 'failed');
}

function firstOfEachId(entries: GateEntry[], problems: Problem[]): Map<string, GateEntry> {
  const byId = new Map<string, GateEntry>();
  for (const entry of entries) {
    const first = byId.get(entry.id);
    if (!first) byId.set(entry.id, entry);
    else {
      const message = `${entry.id} is already registered at ${formatLocation(first)}.`;
      const hint = 'Remove one, or give it an ID of its own.';
      problems.push({ rule: 'gate-id-duplicate', subject: entry.id, message, hint, ...locationOf(entry) });
    }
  }
  return byId;
}

function resolveChecks(
  { id, checks, milestone }: GateEntry,
  realTests: (tests: Test[]) => Test[],
  { references, problems }: Linker,
): Pick<LinkedGate, 'checks' | 'tests'> {
  const found = checks.map((check) => {
    const { tests, problem } = references.resolve(check, id);
    if (problem && tests.length > 0) problems.push(problem);
    else if (problem) {
      const hint = /^(Did you mean|Write)/.test(problem.hint)
        ? problem.hint
        : 'Name a test as file::name, or use the placeholder until it is written.';
      problems.push({ ...problem, rule: 'gate-check-not-found', hint, blocksFrom: milestone });
    }
    return tests;
  });
  if (found.some(({ length }) => length === 0)) return { checks, tests: [] };
  const real = found.map(realTests);
  if (real.some(({ length }) => length === 0)) return { checks: [], tests: [] };
  const [only] = real.length === 1 ? real : [];
  return { checks, tests: only ?? [...new Set(real.flat())] };
}

function titleOf({ id, statement }: GateEntry, declaration: GateItem | undefined): string {
  const lead = /^\*\*([^*]+?)[.:]?\*\*/.exec(statement)?.[1]?.replaceAll('`', '') ?? declaration?.title;
  return lead ?? capitalise(id.slice(id.lastIndexOf('.') + 1).replace(/[_-]/g, ' '));
}

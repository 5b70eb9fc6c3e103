import type { Assessment } from '../../core/model/analysis.ts';
import { type Location, locationOf } from '../../core/model/location.ts';
import { describeDrop } from '../../core/status/coverage.ts';
import { groupBy } from '../../core/util/collections.ts';
import { type Baseline, type EarlierBaseline, type Floor, scopeKey, scopeLabel } from './model.ts';
import { assessFloors, compareWithFloor, countsSince, wasCovered } from './status.ts';

/** One way in which a baseline asks for less, as in "REQ-001" (`name`) "is forgotten" (`fault`). */
type Lowering = Location & { name: string; fault: string };

/** Each way in which the baseline asks for less than an earlier version, with no reason, and the first such version. */
export function lowerings(today: Assessment): (Lowering & { since: EarlierBaseline })[] {
  const { stored: baseline, earlier } = today.baseline;
  if (!baseline) return [];
  const found = earlier.flatMap((since) =>
    unagreedLowerings(since, baseline, today).map((lowering) => ({ ...lowering, since })),
  );
  return [...groupBy(found, ({ name }) => name).values()].flatMap((same) => same.slice(0, 1));
}

/** How an agreed decrease says that the whole file was given up. */
export function deletionOf(file: string): string {
  return `The committed ${file} is deleted, with all that it held.`;
}

/** Each floor of `had` that `has` lacks or holds lower. */
export function loweredFloors(had: Baseline, has: Baseline): { was: Floor; now?: Floor }[] {
  const floors = new Map(has.floors.map((floor) => [scopeKey(floor.scope), floor]));
  const folded = new Map(has.floors.map((floor) => [scopeKey(floor.scope).toLowerCase(), floor]));
  return had.floors.flatMap((was) => {
    const now = floors.get(scopeKey(was.scope)) ?? folded.get(scopeKey(was.scope).toLowerCase());
    // An exact 66.67 may replace a rounded 66.7. One rounded figure may not replace a higher one.
    const held = now?.decimals === undefined ? was : { ...was, decimals: undefined };
    return now && compareWithFloor(held, now.percent) !== 'below' ? [] : { was, now };
  });
}

/** The edits since `had` that would silence an error, and for which the baseline stores no reason. */
function unagreedLowerings(had: Baseline, has: Baseline, today: Assessment): Lowering[] {
  // The same reason can be given twice in a day, so each earlier one accounts for only one of today's.
  const earlier = groupBy(had.concessions, (decrease) => JSON.stringify(decrease));
  const added = has.concessions.filter((decrease) => !earlier.get(JSON.stringify(decrease))?.pop());
  const agreed = added.flatMap(({ changes }) => changes);
  if (agreed.includes(deletionOf(has.file))) return [];
  // A sentence starts with the name of what it lowers. A name may be several words, so every prefix is kept.
  const openings = new Set(
    agreed.flatMap((sentence) =>
      [...sentence.matchAll(/ /g)].slice(0, 12).map(({ index }) => sentence.slice(0, index)),
    ),
  );
  return [...inFloors(had, has, today), ...inRecords(had, has), ...inAllowlists(had, has, today)].filter(
    ({ name }) => !openings.has(name),
  );
}

function inFloors(had: Baseline, has: Baseline, { requirements }: Assessment): Lowering[] {
  const empty = assessFloors(had, requirements).filter(({ verdict }) => verdict === 'empty');
  const unused = new Set(empty.map(({ scope }) => scopeKey(scope)));
  return loweredFloors(had, has).flatMap(({ was, now }) => {
    const name = scopeLabel(was.scope);
    const drop = now && describeDrop(was.percent, now.percent).join(' to ');
    if (now) return { name, fault: `is lowered from ${drop}`, ...locationOf(now) };
    return unused.has(scopeKey(was.scope)) ? [] : { name, fault: 'has lost its figure', file: has.file, line: 1 };
  });
}

function inRecords(had: Baseline, has: Baseline): Lowering[] {
  const records = new Map(has.requirements.map((record) => [record.id, record]));
  return had.requirements.flatMap(({ id, standing, proof, implementations = [] }) => {
    const now = records.get(id);
    const about = { name: id, file: has.file, line: now?.line ?? 1 };
    if (proof === 'test' && now?.proof === 'evidence') return { ...about, fault: 'has evidence in place of a test' };
    if (proof === 'test' && now?.proof === 'record') return { ...about, fault: 'has a record in place of a test' };
    if (proof === 'record' && now?.proof === 'evidence')
      return { ...about, fault: 'has evidence in place of a record' };
    const lost = implementations.find((name) => now && !now.implementations?.includes(name));
    if (lost && now?.standing === standing) return { ...about, fault: `no longer has a test in ${lost}` };
    if (standing === 'proposed' || now?.standing === standing) return [];
    if (!now) return { ...about, fault: 'is forgotten' };
    if (standing === 'retired') return { ...about, fault: 'is no longer retired' };
    const isSetBack =
      ['proposed', 'process'].includes(now.standing) || (now.standing === 'gap' && wasCovered(standing));
    return isSetBack ? { ...about, fault: `is set back to ${now.standing}` } : [];
  });
}

function inAllowlists(had: Baseline, has: Baseline, { debt }: Assessment): Lowering[] {
  // An allowlist that was dropped from the baseline is taken at its present count.
  const held = debt.allowlists.map((list) => ({ ...list, count: has.allowlists[list.name] ?? list.count }));
  const edited = [...countsSince(had, held).growth].filter(([name]) => has.allowlists[name] !== had.allowlists[name]);
  return edited.map(([name, fault]) => ({ name: `The allowlist ${name}`, fault, file: has.file, line: 1 }));
}

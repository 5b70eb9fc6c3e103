import type { Analysis } from '../../core/model/analysis.ts';
import { type Config, settingLocation } from '../../core/model/config.ts';
import { findingIdentity, type Severity } from '../../core/model/diagnostic.ts';
import type { Exception } from '../../core/model/exception.ts';
import { type Location, locationOf } from '../../core/model/location.ts';
import { plainWording } from '../../core/model/wording.ts';
import { inWords, plural } from '../../core/util/text.ts';
import { loweredFloors } from '../baseline/lowered.ts';
import { scopeKey, scopeLabel } from '../baseline/model.ts';
import type { DebtEntry, Terms } from '../debt/model.ts';
import { isAboutAllowlist } from '../debt/status.ts';
import { loosenedImplementations } from '../implementations/loosened.ts';
import { loosenedFields, loosenedLevels } from '../levels/loosened.ts';
import { readable } from './fields.ts';
import { numbered, onlyIn, pairsOf } from './items.ts';
import type { RecordChange, RecordChanges } from './model.ts';
import type { Renames } from './renames.ts';

/** Each rule's own severity, by name. */
export type Severities = ReadonlyMap<string, { severity: Severity }>;

const STRICTNESS = ['off', 'info', 'warning', 'error'];

/** The settings, baseline floors and gate terms that now demand less. */
export function findLoosened(before: Analysis, after: Analysis, rules: Severities): RecordChange[] {
  return [
    ...inThresholds(before.config, after.config),
    ...inStrength(before.config, after.config),
    ...inRules(before.config, after.config, rules),
    ...inBaseline(before, after),
    ...inGates(before, after),
    ...inClaims(before, after),
    ...loosenedLevels(before, after),
    ...loosenedFields(before, after),
    ...loosenedImplementations(before, after),
  ];
}

function thresholdsOf({ thresholds = {} }: Config) {
  const { overall, priority = {}, domain = {}, implementations = {}, fields = {} } = thresholds;
  const named = Object.entries({ priority, domain, implementations }).flatMap(([kind, group]) =>
    Object.entries(group).map(([name, percent]) => ({ path: ['thresholds', kind, name], percent })),
  );
  for (const [field, group] of Object.entries(fields))
    for (const [value, percent] of Object.entries(group))
      named.push({ path: ['thresholds', 'fields', field, value], percent });
  const all = overall === undefined ? named : [{ path: ['thresholds', 'overall'], percent: overall }, ...named];
  return all.map((threshold) => ({ ...threshold, id: threshold.path.join('.').toLowerCase() }));
}

function inThresholds(before: Config, after: Config): RecordChange[] {
  const [had, has] = [thresholdsOf(before), thresholdsOf(after)];
  const at = (path: string[], message: string) => changeAt(path.join('.'), message, settingLocation(after, ...path));
  if (had.length === 0 && has.length > 0)
    return [
      at(['thresholds'], 'added, so an uncovered, skipped or hollow requirement is a warning, no longer an error'),
    ];
  // Removing every threshold is stricter, since each gap is then an error, unless `rules` lowers that.
  if (has.length === 0 && (after.rules['requirement-uncovered'] ?? 'error') === 'error') return [];
  return [
    ...pairsOf(had, has)
      .filter(({ was, now }) => now.percent < was.percent)
      .map(({ was, now }) => at(now.path, `lowered from ${was.percent}% to ${now.percent}%`)),
    ...onlyIn(had, has).map(({ path, percent }) => at(path, `removed; it was ${percent}%`)),
    // The threshold of one implementation leaves the gaps of the others as errors, until they get one too.
    ...(had.every(({ path }) => path[1] === 'implementations') ? onlyIn(has, had) : []).map(({ path }) =>
      at(path, 'added, so more gaps are warnings, no longer errors'),
    ),
  ];
}

function inStrength(before: Config, after: Config): RecordChange[] {
  const limits = new Map(Object.entries(after.thresholds?.strength ?? {}));
  return Object.entries(before.thresholds?.strength ?? {}).flatMap(([name, was]) => {
    const now = limits.get(name);
    if ((now ?? 0) >= was) return [];
    const message = now === undefined ? `removed; it was ${was}%` : `lowered from ${was}% to ${now}%`;
    return changeAt(`thresholds.strength.${name}`, message, settingLocation(after, 'thresholds', 'strength', name));
  });
}

function inRules(before: Config, after: Config, rules: Severities): RecordChange[] {
  return [...rules].flatMap(([name, { severity }]) => {
    const [was, now] = [before.rules[name] ?? severity, after.rules[name] ?? severity];
    if (STRICTNESS.indexOf(now) >= STRICTNESS.indexOf(was)) return [];
    return changeAt(`rules.${name}`, `lowered from ${was} to ${now}`, settingLocation(after, 'rules', name));
  });
}

function inBaseline({ baseline: { stored: had } }: Analysis, after: Analysis): RecordChange[] {
  const has = after.baseline.stored;
  if (!had) return [];
  if (!has) return [changeAt('baseline', `${had.file} is no longer read`, settingLocation(after.config, 'baseline'))];
  const top = { file: has.file, line: 1 };
  const lowered = loweredFloors(had, has).map(({ was: { scope, percent }, now }) => {
    const fate = now ? `lowered from ${rounded(percent)}% to ${rounded(now.percent)}%` : 'has no floor any more';
    return changeAt(`baseline.${scopeKey(scope)}`, `${scopeLabel(scope)} ${fate}`, now ?? top);
  });
  const forgotten = onlyIn(had.requirements, has.requirements).map(({ id }) => id);
  const raised = Object.entries(has.allowlists).filter(([name, count]) => count > (had.allowlists[name] ?? count));
  return [
    ...lowered,
    ...(forgotten.length > 0 ? [changeAt('baseline.requirements', `forgets ${inWords(forgotten)}`, top)] : []),
    ...raised.map(([name, count]) =>
      changeAt(`baseline.allowlists.${name}`, `raised from ${had.allowlists[name]} to ${count}`, top),
    ),
    ...has.concessions
      .slice(had.concessions.length)
      .map(({ reason }) => changeAt('baseline', `a step back was agreed: ${reason}`, top)),
  ];
}

function inGates({ gates: before }: Analysis, { gates: after, config }: Analysis): RecordChange[] {
  const gates = pairsOf(before.all, after.all).flatMap(({ was, now }) =>
    [
      !was.precondition && now.precondition && `made optional, needing ${now.precondition}`,
      was.corpus &&
        (now.corpus?.minimum ?? 0) < was.corpus.minimum &&
        `corpus minimum lowered from ${was.corpus.minimum} to ${now.corpus?.minimum ?? 0}`,
    ].flatMap((message) => (message ? changeAt(now.id, message, now) : [])),
  );
  if (
    after.current === undefined ||
    !pairsOf(before.all, after.all).some(({ was }) => was.due && was.milestone > (after.current ?? 0))
  )
    return gates;
  const message = `moved back to ${after.current}${before.current === undefined ? '' : ` from ${before.current}`}, so fewer gates are due`;
  return [changeAt('gates.current', message, settingLocation(config, 'gates', 'current')), ...gates];
}

function inClaims(before: Analysis, after: Analysis): RecordChange[] {
  const named = ({ claims }: Analysis) => claims.map((claim) => ({ ...claim, id: claim.slug }));
  return pairsOf(named(before), named(after)).flatMap(({ was, now }) =>
    [
      was.needs === 'verified' && now.needs !== 'verified' && 'no longer needs tests that ran and passed',
      !was.allowsAttested && now.allowsAttested && "now accepts a person's word",
    ].flatMap((message) => (message ? changeAt(`claims.${now.name}`, message, now) : [])),
  );
}

function rounded(percent: number): number {
  return Math.floor(percent * 100 + 1e-9) / 100;
}

export function compareExceptions(before: Analysis, after: Analysis, revised: Renames): RecordChanges {
  const rowsOf = ({ requirements }: Analysis) => requirements.flatMap(({ exception }) => exception ?? []);
  const [had, has] = [rowsOf(before).map((row) => ({ ...row, id: revised.get(row.id) ?? row.id })), rowsOf(after)];
  const describe = (row: Exception) => changeAt(row.id, `${row.status}${termsOf(row)}: ${readable(row.reason)}`, row);
  return {
    added: onlyIn(has, had).map(describe),
    extended: pairsOf(had, has).flatMap(({ was, now }) => {
      const owners = [was, now].map(({ owner }) => plainWording(owner ?? 'nobody'));
      const changes = [
        was.status !== now.status && `was ${was.status}, and is now ${now.status}`,
        // The owner's cell is where a future gate is named.
        now.status === 'deferred' &&
          was.status === 'deferred' &&
          owners[0] !== owners[1] &&
          `deferred to ${owners[1]}, no longer to ${owners[0]}`,
        postponement(was, now),
      ].filter(Boolean);
      return changes.length > 0 ? changeAt(now.id, changes.join('; '), now) : [];
    }),
    removed: onlyIn(had, has).map(describe),
  };
}

export function compareDebt(before: Analysis, after: Analysis): RecordChanges {
  const [had, has] = [numbered(before.debt.entries, findingIdentity), numbered(after.debt.entries, findingIdentity)];
  const describe = ({ entry }: { entry: DebtEntry }) =>
    changeAt(
      entry.subject,
      entry.rule + (entry.holds ? ` of ${plural(entry.holds.length, 'finding')}` : '') + termsOf(entry),
      entry,
    );
  const named = ({ debt }: Analysis) => debt.allowlists.map((list) => ({ ...list, id: list.name }));
  const [listed, lists] = [named(before), named(after)];
  const describeList = (list: (typeof lists)[number]) =>
    changeAt(list.id, `allowlist of ${list.count}${termsOf(list)}`, list);
  const isDebt = ({ count }: { count: number }) => count > 0;
  return {
    added: [...onlyIn(has, had).map(describe), ...onlyIn(lists, listed).filter(isDebt).map(describeList)],
    extended: [
      ...pairsOf(had, has).flatMap(({ was: { entry: was }, now: { entry: now } }) => {
        const held = new Set(was.holds);
        const gained = now.holds?.filter((fingerprint) => !held.has(fingerprint)).length;
        const changes = [
          postponement(was, now),
          gained && `holds ${plural(gained, 'new finding')}`,
          was.figure !== now.figure &&
            isLooser(was, now) &&
            `held to ${now.figure ?? 'no figure'}, no longer to ${was.figure}`,
        ].filter(Boolean);
        return changes.length > 0 ? changeAt(now.subject, `${now.rule}: ${changes.join('; ')}`, now) : [];
      }),
      ...pairsOf(listed, lists).flatMap(({ was, now }) => {
        const changes = [
          now.count > was.count && `allowlist grew from ${was.count} to ${now.count}`,
          isDebt(now) && postponement(was, now),
        ].filter(Boolean);
        return changes.length > 0 ? changeAt(now.id, changes.join('; '), now) : [];
      }),
    ],
    removed: [...onlyIn(had, has).map(describe), ...onlyIn(listed, lists).filter(isDebt).map(describeList)],
  };
}

/** An allowlist's figure is a maximum size. Any other figure is a minimum percentage. */
function isLooser(was: DebtEntry, now: DebtEntry): boolean {
  if (was.figure === undefined || now.figure === undefined) return now.figure === undefined;
  return isAboutAllowlist(now) ? now.figure > was.figure : now.figure < was.figure;
}

function postponement({ until: from }: Terms, { until: to }: Terms): string | false {
  if (from === undefined || (to !== undefined && to <= from)) return false;
  return to ? `exit date moved from ${from} to ${to}` : `exit date ${from} removed`;
}

function termsOf({ owner, issue, until }: Terms): string {
  const terms = [owner, issue, until && `until ${until}`].filter(Boolean);
  return terms.length > 0 ? ` (${terms.join(', ')})` : '';
}

function changeAt(id: string, message: string, where: Location): RecordChange {
  return { id, message, ...locationOf(where) };
}

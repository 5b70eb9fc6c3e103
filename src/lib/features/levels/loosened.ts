// What a change to `levels`, or to a requirement's own fields, demands less of.
import type { Analysis } from '../../core/model/analysis.ts';
import { settingLocation } from '../../core/model/config.ts';
import { type Field, fieldNamed, fieldsOf, thresholdsFor, valueKey, valuesOf } from '../../core/model/fields.ts';
import { locationOf } from '../../core/model/location.ts';
import type { Requirement } from '../../core/model/requirement.ts';
import { inWords } from '../../core/util/text.ts';
import { pairsOf } from '../diff/items.ts';
import type { RecordChange } from '../diff/model.ts';
import { hasLevels, levelIndexer } from './model.ts';

export function loosenedLevels(before: Analysis, after: Analysis): RecordChange[] {
  const inSetting = (message: string) => ({ id: 'levels', message, ...settingLocation(after.config, 'levels') });
  const [had, has] = [hasLevels(before.config), hasLevels(after.config)];
  if (!had) return has ? [inSetting('added, so a requirement can be proven by its children')] : [];
  if (!has) return [inSetting('removed, so no requirement needs a parent, or takes the state of its children')];
  const kept = activePairs(before, after);
  const [indexThen, indexNow] = [levelIndexer(before.config), levelIndexer(after.config)];
  const freed = new Set(kept.filter(({ was, now }) => indexThen(was) && !indexNow(now)).map(({ now }) => now.family));
  const active = new Set(kept.map(({ now }) => now.id));
  const changes = kept.flatMap(({ was, now }) => {
    const reason = before.levels.derived.has(was.id) ? undefined : after.levels.derived.get(now.id);
    const parents = new Set(after.relatives.get(now.id)?.parents);
    const left = (before.relatives.get(was.id)?.parents ?? []).filter((id) => active.has(id) && !parents.has(id));
    return [
      reason && `no longer needs a parent: ${reason}`,
      left.length > 0 && `no longer counts towards ${inWords(left)}`,
    ].flatMap((message) => (message ? { id: now.id, message, ...locationOf(now) } : []));
  });
  return [...(freed.size > 0 ? [inSetting(`no longer asks for parents of ${inWords([...freed])}`)] : []), ...changes];
}

export function loosenedFields(before: Analysis, after: Analysis): RecordChange[] {
  return fieldsOf(before.config).flatMap((field) => {
    const { name, values } = field;
    const later = fieldNamed(after.config, name);
    const inSetting = (message: string) => ({
      id: `fields.${name}`,
      message,
      ...settingLocation(after.config, 'fields'),
    });
    if (!later) return inSetting('removed, so lowering it is no longer seen');
    const demandOf = demands(field, before);
    const lowered = activePairs(before, after).flatMap(({ was, now }) => {
      const [had, has] = [valuesOf(was, name), valuesOf(now, later.name)];
      const kept = new Set(has.map((value) => valueKey(name, value)));
      const lost = had.filter((value) => !kept.has(valueKey(name, value)));
      const steps = lost.map((value) => Math.max(...has.map((other) => demandOf(other, value))));
      if (steps.every((step) => step > 0)) return [];
      const verb = steps.some((step) => step < 0) ? 'lowered' : 'changed';
      const message =
        has.length === 0
          ? `${name} removed; it was ${inWords(had)}`
          : `${name} ${verb} from ${inWords(had)} to ${inWords(has)}`;
      return { id: now.id, message, ...locationOf(now) };
    });
    return values && !later.values ? [inSetting('no longer lists its values'), ...lowered] : lowered;
  });
}

/** Compares two values by their thresholds, or else by the order of `values`. 0 means that nothing ranks them. */
function demands({ name, values = [] }: Field, { config }: Analysis): (a: string, b: string) => number {
  const limits = thresholdsFor(config, name);
  const order = values.map((value) => valueKey(name, value));
  return (...pair) => {
    const [a = '', b = ''] = pair.map((value) => valueKey(name, value));
    return (limits.get(a) ?? 0) - (limits.get(b) ?? 0) || order.indexOf(a) - order.indexOf(b);
  };
}

function activePairs(before: Analysis, after: Analysis): { was: Requirement; now: Requirement }[] {
  const pairs = pairsOf(before.requirements, after.requirements);
  return pairs.filter(({ was, now }) => was.state !== 'inactive' && now.state !== 'inactive');
}

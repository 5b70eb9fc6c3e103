// Works out `levels` from the links between families.
import { IdIndex } from '../../core/link/ids.ts';
import { offer, type Proposal } from '../../core/load/survey.ts';
import type { Analysis } from '../../core/model/analysis.ts';
import { idKey } from '../../core/model/id.ts';
import type { Requirement } from '../../core/model/requirement.ts';
import { childrenFirst } from '../../core/status/parts.ts';
import { append, groupBy } from '../../core/util/collections.ts';
import { plural } from '../../core/util/text.ts';
import { tracesOf } from './traces.ts';

/** The usual prefixes, from the top down. They name a level, and say which way a `Traces to` between two of them runs. */
const USUAL_LEVELS: [name: string, prefix: RegExp][] = [
  ['User needs', /(^|-)(uns?|urs?|needs?)$/],
  ['Stakeholder', /(^|-)(stk|strs|stkh)(-req)?$/],
  ['System', /(^|-)(sys|syrs|sysreq)(-req)?$/],
  ['High level', /(^|-)hlr$/],
  ['Software', /(^|-)(sw|swr|srs|swreq)(-|$)/],
  ['Low level', /(^|-)llr$/],
];

interface Link {
  child: Requirement;
  parent: Requirement;
}

export function proposeLevels(analysis: Analysis): Proposal[] {
  const links = linksBetweenFamilies(analysis);
  const active = analysis.requirements.filter(({ state }) => state !== 'inactive');
  const children = new Set(links.map(({ child }) => child));
  // A family in which only a few have a parent elsewhere is not below that family: the rest would all be orphans.
  const isBelow = new Map(
    Array.from(
      groupBy(active, ({ family }) => family),
      ([family, members]) => [family, members.filter((member) => children.has(member)).length * 2 >= members.length],
    ),
  );
  const usual = links.filter(({ child }) => isBelow.get(child.family));
  const depths = depthsOf(usual.length > 0 ? usual : links);
  if (depths.size === 0) return [];
  const families = [...new Set(analysis.requirements.map(({ family }) => family))];
  const prefixOf = (family: string) => shortestPrefix(family, depths, families);
  const byDepth = [...groupBy(depths.keys(), (family) => depths.get(family) ?? 0)].sort(([a], [b]) => a - b);
  const prefixes = byDepth.map(([, own]) => [...new Set(own.map(prefixOf))]);
  const names = prefixes.map(([first = '']) => USUAL_LEVELS[usualPlace(first)]?.[0]);
  const value = prefixes.map((own, index) => {
    const name = names[index];
    return { name: name && names.indexOf(name) === index ? name : own.slice(0, 3).join(', '), families: own };
  });

  const lower = active.filter(({ family }) => depths.get(family));
  const linked = lower.filter((requirement) => children.has(requirement)).length;
  const evidence = `${linked} of ${plural(lower.length, 'requirement')} below the top ${linked === 1 ? 'has' : 'have'} a parent in another family.`;
  return usual.length > 0
    ? [{ key: 'levels', value, remark: `From top to bottom. Proof rolls up from children to parents.\n${evidence}` }]
    : [offer('levels', value, `These may be levels, through which proof would roll up. Only ${evidence}`)];
}

function linksBetweenFamilies({ requirements, relatives }: Analysis): Link[] {
  const byId = new Map(requirements.map((requirement) => [requirement.id, requirement]));
  const index = new IdIndex(byId.keys());
  const links = requirements.flatMap((requirement) => {
    const parents = { direction: 'up', ids: relatives.get(requirement.id)?.parents ?? [] };
    return [parents, ...tracesOf(requirement, index)].flatMap(({ direction, ids }) =>
      ids.flatMap((id) => {
        const other = byId.get(id);
        if (!other || other.family === requirement.family) return [];
        const own = usualPlace(requirement.family);
        const isDown = direction === 'down' || (direction === 'either' && own >= 0 && usualPlace(other.family) > own);
        return isDown ? { child: other, parent: requirement } : { child: requirement, parent: other };
      }),
    );
  });
  // A whole is proven by its parts already.
  return links.filter(({ parent }) => !parent.markdown?.needs);
}

function usualPlace(family: string): number {
  return USUAL_LEVELS.findIndex(([, prefix]) => prefix.test(idKey(family)));
}

/** A family lies one below the lowest of its parents' families. Where links run both ways, the commoner way decides. */
function depthsOf(links: Link[]): Map<string, number> {
  const byPair = groupBy(links, ({ child, parent }) => `${child.family} ${parent.family}`);
  const above = new Map<string, string[]>();
  for (const same of byPair.values()) {
    const { child, parent } = same[0] as Link;
    if (same.length <= (byPair.get(`${parent.family} ${child.family}`)?.length ?? 0)) continue;
    append(above, child.family, parent.family);
    above.set(parent.family, above.get(parent.family) ?? []);
  }
  const depths = new Map<string, number>();
  // With the links turned round, this puts parents first.
  for (const family of childrenFirst(above))
    depths.set(family, Math.max(-1, ...(above.get(family) ?? []).map((parent) => depths.get(parent) ?? 0)) + 1);
  return depths.size === above.size ? depths : new Map();
}

/** `SWR` for `SWR-GUI`, where most families under `SWR` lie at its depth and none at another. */
function shortestPrefix(family: string, depths: Map<string, number>, families: string[]): string {
  const prefixes = [...family.matchAll(/[-_.]/g)].map(({ index }) => family.slice(0, index));
  const fits = (prefix: string) => {
    const under = families.filter((other) => `${idKey(other)}-`.startsWith(`${idKey(prefix)}-`));
    const placed = under.filter((other) => depths.has(other));
    return placed.length * 2 > under.length && placed.every((other) => depths.get(other) === depths.get(family));
  };
  return prefixes.find(fits) ?? family;
}

import { familyOf, idKey, inFamilies, isId, meansRequirement, stemOf } from '../model/id.ts';
import type { Declaration } from '../model/requirement.ts';
import { groupBy } from '../util/collections.ts';
import { withOwners } from './restarts.ts';

/** Requirements are numbered from 1 or padded with zeros, unlike tickets and standards. `P1` is a priority. */
const COUNTED = /\D0\d+$|[-_.][12]$/;
/** `AC1` and `US-A1`. The flows and steps of use cases are numbered so too, but afresh in each. */
const JOINED = /^(?:[A-Z]{2,}|(?:US|UC|N?FR|RN?F)-[A-Z]+)[12]$/;

/**
 * The declarations that hold, under their full IDs. A reader sees one file, so it hands over a loosely written ID as a candidate, and that
 * declares only if its family is in use somewhere in the project.
 */
export function confirmed(declarations: Declaration[], families: readonly string[] | undefined): Declaration[] {
  const wanted = families?.length
    ? declarations.filter((each) => inFamilies(asInFolder(each), families))
    : declarations;
  if (!wanted.some(({ candidate }) => candidate)) return withOwners(wanted);
  const inUse = stemsInUse(wanted);
  const prefixes = new Set(wanted.filter(({ id }) => isId(id)).map(({ id }) => idKey(familyOf(id))));
  const groups = groupHeadings(wanted);
  const byStem = groupBy(prefixes, (prefix) => prefix.replace(/-.*/, ''));
  // Where every numbered ID starts `ACCT-BR`, `ACCT-CURR-BAL` is some other name, such as a field's.
  const isKin = (id: string) => {
    const [only, other] = byStem.get(idKey(id).replace(/-.*/, '')) ?? [];
    return only === undefined || other !== undefined || idKey(id).startsWith(`${only}-`);
  };
  const holding = wanted.filter((declared) => {
    const { id, candidate } = declared;
    if (!candidate) return true;
    if (groups.has(declared)) return false;
    const isMeant = Boolean(families?.length) || meansRequirement(id);
    if (isId(id)) return isMeant || inUse.has(stemOf(id));
    // `FR-to-Test` is the title of a matrix.
    if (/^[A-Z]+-to-/.test(id)) return false;
    // `REQ-MCP` names the family of `REQ-MCP-001`, and `CLI-based` is a word even where there is a `CLI-1`.
    return !prefixes.has(idKey(id)) && (isMeant || (inUse.has(stemOf(id)) && id === id.toUpperCase() && isKin(id)));
  });
  return withOwners(holding);
}

/** A scoped ID gets its folder later. Without one, the name `coffee-v2` would pass for an ID of the family `coffee`. */
export function asInFolder({ id, scoped }: Declaration): string {
  return scoped ? `./${id}` : id;
}

/**
 * The headings that only name a group of requirements, and promise nothing themselves. One names their family, as `L1`
 * does for `L1-001`. Another has no number and no text, and stands over numbered rows or items of its own first word.
 */
export function groupHeadings(declarations: Declaration[]): Set<Declaration> {
  const mayGroup = ({ form, candidate }: Declaration) => form === 'heading' && candidate && !candidate.vouches;
  if (!declarations.some(mayGroup)) return new Set();
  const prefixes = new Set(declarations.filter(({ id }) => isId(id)).map(({ id }) => idKey(familyOf(id))));
  const standsOver = ({ id, file, fields }: Declaration, next: Declaration | undefined) =>
    !isId(id) &&
    !fields.statement &&
    next?.file === file &&
    next.form !== 'heading' &&
    isId(next.id) &&
    stemOf(next.id) === stemOf(id);
  return new Set(
    declarations.filter(
      (each, at) => mayGroup(each) && (prefixes.has(idKey(each.id)) || standsOver(each, declarations[at + 1])),
    ),
  );
}

/** A family is in use if one of its IDs is plainly declared, or if two candidates vouch for it. */
function stemsInUse(declarations: Declaration[]): Set<string> {
  const inUse = new Set(declarations.filter(({ candidate }) => !candidate).map(({ id }) => stemOf(id)));
  const byId = groupBy(
    declarations.filter(({ candidate }) => candidate?.vouches),
    ({ id }) => id,
  );
  const vouching = [...byId].flatMap(([id, uses]) =>
    COUNTED.test(id) || (JOINED.test(id) && uses.length === 1) ? id : [],
  );
  for (const [stem, ids] of groupBy(vouching, stemOf)) if (ids.length > 1) inUse.add(stem);
  return inUse;
}

// Sphinx-Needs gives its types no meaning, so their names and wording have to tell which are requirements.
import { groupBy } from '../../../core/util/collections.ts';
import type { Need } from './model.ts';
import type { NeedType } from './settings.ts';

const REQUIREMENT = /req(uirement)?s?\b|\breq/;
const LIKE_REQUIREMENT = /spec(ification)?s?\b|\b(needs?|story|constraint|goal|srs|n?fr|[hl]lr|[ft]sr)\b/;
const OTHER =
  /test|\b(tc|impl\w*|doc|document|arch?|\w*arch|architecture|design|decision|adr|fmea|dfa|hazard|risk|threat|person|team|release|bug|issue|task)\b/;

/** The types that count as requirements. */
export function requirementTypes(needs: Need[], defined: NeedType[]): Set<string> {
  const types = [...groupBy(needs, ({ type }) => type)].map(([type, own]) => {
    const title = defined.find(({ directive }) => directive === type)?.title ?? '';
    return { type, isRequirement: judgeName(type) ?? judgeName(title) ?? (isMostlyObligations(own) || undefined) };
  });
  // Where no type is plainly a requirement, those that are not plainly something else are the project's requirements.
  const otherwise = !types.some(({ isRequirement }) => isRequirement);
  return new Set(types.filter(({ isRequirement }) => isRequirement ?? otherwise).map(({ type }) => type));
}

/** `test_req` is a requirement, where `req_test` and `test_spec` are tests. */
function judgeName(name: string): boolean | undefined {
  const words = name.toLowerCase().replace(/[-_]/g, ' ');
  if (/req(uirement)?s?$/.test(words)) return true;
  if (OTHER.test(words)) return false;
  return REQUIREMENT.test(words) || LIKE_REQUIREMENT.test(words) || undefined;
}

function isMostlyObligations(needs: Need[]): boolean {
  return (
    needs.filter(({ title, content }) => /\b(shall|must)\b/i.test(`${title} ${content}`)).length > needs.length / 2
  );
}

export function isTestCaseType(type: string): boolean {
  return /(^|[-_])tc$|test([-_]?(case|spec))?$/i.test(type);
}

// How a requirement says that it is verified, as in "Test, Inspection", "T/D" or "Verified via GUI demonstration".
import type { Method } from '../model/requirement.ts';
import { nearest } from '../util/text.ts';

const WORDS: [Method, RegExp][] = [
  ['demonstration', /^(demo|demonstrat(ions?|ed?))$/],
  ['inspection', /^(inspect(ions?|ed)?|examination)$/],
  ['analysis', /^analy(s[ie]s|[sz]ed?)$/],
  ['review', /^(review(s|ed)?|audit|walk-?through)$/],
  ['test', /^(test(s|ed|ing)?|automated)$/],
];
const INITIALS: Record<string, Method> = { T: 'test', D: 'demonstration', I: 'inspection', A: 'analysis', R: 'review' };
const BY_HAND = /^(manual|visual)(ly)?$/;
const CHECKING = /^(checks?|checked|qa|verification|verified|only|procedure|confirmation)$/;

const OPENING =
  /^(?:(?:verified|checked)(?: \w+ly)? (?:by|via|through|with) |by |via |plus |and |also )?(?:an? |the )?/i;
/** What follows one of these says what is checked, and no longer how. */
const REMARK = / [-–—] |[–—:]|\.(?: |$)| (?:for|that|which|to) /;
const JOINS = /[,+&/]| (?:and|plus) /i;

/**
 * The methods that a field lists. A method is the last word of its phrase, so "Architecture review" is a review, and
 * "Tests of the review form" is a test. A choice, as in "Test or inspection", demands none of them.
 */
export function methodsIn(markdown: string): Method[] {
  const text = markdown
    .slice(0, 2000)
    .replace(/\([^()]*\)|[*_]/g, '')
    .replace(/`([^`]*)`/g, (_, code) => (/^\w+$/.test(code) ? code : 'test'));
  return [...new Set(text.split(/;|<br ?\/?>/).flatMap(methodsInList))];
}

function methodsInList(text: string): Method[] {
  const [list = ''] = text.replace(/\s+/g, ' ').replace(/^ ?- /, '').split(REMARK, 1);
  if (/\bor\b/i.test(list)) return [];
  const phrases = list.split(JOINS).flatMap((phrase) => phrase.trim() || []);
  const methods = phrases.map(methodOf);
  // Prose ends the list. A name that is not known here, as in "Simulation, Inspection", does not.
  const end = phrases.every((phrase) => /^[A-Z][a-z]*$/.test(phrase)) ? -1 : methods.indexOf(undefined);
  return methods.slice(0, end < 0 ? undefined : end).flatMap((method) => method ?? []);
}

function methodOf(phrase: string): Method | undefined {
  if (Object.hasOwn(INITIALS, phrase)) return INITIALS[phrase];
  const [name = ''] = phrase.replace(OPENING, '').split(/ (?:of|by|in|on|at|with|against|per|during|using) |\(/i, 1);
  const words = name.trim().toLowerCase().split(' ');
  if (words.length > 4 || words.some((word) => /^(the|an?|no|not|without|pending|needs?)$/.test(word)))
    return undefined;
  const last = words.at(-1) ?? '';
  const word = nearest(last, ['demonstration', 'inspection'], 1) ?? last;
  const method = WORDS.find(([, pattern]) => pattern.test(word))?.[0];
  const isByHand = words.some((word) => BY_HAND.test(word));
  // A visual regression test is run by a machine.
  if (method === 'test') return words.some((word) => word.startsWith('manual')) ? 'manual' : method;
  return method ?? (isByHand && (BY_HAND.test(last) || CHECKING.test(last)) ? 'manual' : undefined);
}

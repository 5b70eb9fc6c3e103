// The names of fields that link a requirement to its parents or children, where `levels` is set.
import { ID_PATTERN } from '../model/id.ts';

export type Direction = 'up' | 'down' | 'either';

const UPWARD =
  /^(refines|satisfies|implements|fulfill?s|reali[sz]es|derive[sd] from|trace[sd]? up( to)?|upstream|parent (ids?|req(uirement)?s?( ids?)?))$/;
const DOWNWARD = /^((refined|satisfied|fulfilled|reali[sz]ed) by|child(ren)?|trace[sd]? down( to)?|downstream)$/;
/** Teams use these words in both directions, so the levels decide. */
const EITHER_WAY = /^(trace[sd]?( to| from)?|traceability|traceable to)$/;

/** `key` is a field's name as `fieldKey` gives it. */
export function directionOf(key: string): Direction | undefined {
  if (UPWARD.test(key)) return 'up';
  if (DOWNWARD.test(key)) return 'down';
  return EITHER_WAY.test(key) ? 'either' : undefined;
}

const LABELS = [UPWARD, DOWNWARD, EITHER_WAY].map(({ source }) => source.slice(1, -1)).join('|');
const ID = String.raw`\[?${ID_PATTERN}\]?`;
const TRACE = new RegExp(
  String.raw`(?:^| )(?:- )?(?:${LABELS}): (?:- )?${ID}(?:(?:[,;]| and| -)? ${ID})*\.?(?= |$)`,
  'gi',
);

/** Plain wording less each label that IDs follow, as in `Traces to: SYS-001, SYS-002`. Any other word stays. */
export function withoutTraces(wording: string): string {
  return wording.replace(TRACE, '').trim();
}

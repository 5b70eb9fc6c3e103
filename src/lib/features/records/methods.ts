import type { LinkedRequirement, Method } from '../../core/model/requirement.ts';
import { fieldKey } from '../../core/model/written-fields.ts';
import { methodsIn } from '../../core/read/methods.ts';

const LABEL =
  '(?:verification|v&v|verify|qualification)(?: (?:methods?|type|approach|by))?|(?:method|means) of verification|test method';
const FIELD = new RegExp(`^(?:${LABEL}|methods?)$`);
/** In Markdown, a line with a label that Tracebook has no field for stays in the prose. It may be a table's row. */
const LINE = new RegExp(String.raw`^[ \t*_|+-]*(?:${LABEL})[*_ ]*[:|][*_ ]*\s*(.+(?:\n[-*+] [^:\n]+$)*)`, 'gim');

/** How the requirement says that it is verified. Empty where it does not say. */
export function methodsOf({ ownFields = [], statement, notes = '', markdown, ledger }: LinkedRequirement): Method[] {
  const prose = [statement, notes, markdown?.fields.statement === statement ? '' : (markdown?.fields.statement ?? '')];
  const texts = [
    ...ownFields.filter(({ name }) => FIELD.test(fieldKey(name))).map(({ text }) => text),
    ...prose.flatMap((text) => [...text.matchAll(LINE)].map(([, value = '']) => value.replace(/\|.*/, ''))),
  ];
  return [...new Set([...texts.flatMap(methodsIn), ...(markdown?.methods ?? []), ...(ledger?.methods ?? [])])];
}

export function manualMethods(methods: Method[]) {
  return methods.filter((method) => method !== 'test');
}

/** To name a test is to ask for one, whatever the method says. */
export function asksForTest(requirement: LinkedRequirement): boolean {
  return requirement.deadReferences.length > 0 || methodsOf(requirement).includes('test');
}

/** Fits after "by". */
export function methodName(method: Method): string {
  return method === 'manual' ? 'a manual check' : method;
}

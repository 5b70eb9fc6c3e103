import { labelledValues } from '../../core/model/labelled-values.ts';
import type { LinkedRequirement, Method } from '../../core/model/requirement.ts';
import { methodsIn } from '../../core/read/methods.ts';

const FIELD =
  /^(verif(ication|y|ied)( (methods?|type|approach|by))?|(method|means) of verification|((test|qualification) )?methods?)$/;

/** How the requirement says that it is verified. Empty where it does not say. */
export function methodsOf(requirement: LinkedRequirement): Method[] {
  const { markdown, ledger } = requirement;
  const values = labelledValues(requirement, (key) => FIELD.test(key)).flatMap(({ text }) => text.split('\n'));
  return [...new Set([...values.flatMap(methodsIn), ...(markdown?.methods ?? []), ...(ledger?.methods ?? [])])];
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

import { labelledValues } from '../../core/model/labelled-values.ts';
import type { LinkedRequirement, Method } from '../../core/model/requirement.ts';
import { methodsIn } from '../../core/read/methods.ts';

const FIELD =
  /^(verif(ication|y|ied)( (methods?|type|approach|by))?|(method|means) of verification|((test|qualification) )?methods?)$/;

/** How the requirement says that it is verified. Empty where it does not say. */
export function methodsOf(requirement: LinkedRequirement): Method[] {
  const { markdown, ledger } = requirement;
  const fields = labelledValues(requirement, (key) => FIELD.test(key));
  if (fields.length === 0 && !markdown?.methods && !ledger?.methods) return [];
  const values = fields.flatMap(({ text }) => text.split('\n'));
  return [...new Set([...values.flatMap(methodsIn), ...(markdown?.methods ?? []), ...(ledger?.methods ?? [])])];
}

export function manualMethods(methods: Method[]) {
  return methods.filter((method) => method !== 'test');
}

/** The methods that each need a record of their own, as in "Inspection, Analysis". Empty where one record is enough. */
export function separateMethods(requirement: LinkedRequirement): Method[] {
  const named = manualMethods(methodsOf(requirement)).filter((method) => method !== 'manual');
  return named.length > 1 ? named : [];
}

/** The manual methods that the requirement still needs a first record of. */
export function unrecordedMethods(requirement: LinkedRequirement, records: { method: Method }[] = []): Method[] {
  const separate = separateMethods(requirement);
  if (separate.length > 0) return separate.filter((method) => !records.some((record) => record.method === method));
  return records.length > 0 ? [] : manualMethods(methodsOf(requirement));
}

/** To name a test is to ask for one, whatever the method says. */
export function asksForTest(requirement: LinkedRequirement): boolean {
  return requirement.deadReferences.length > 0 || methodsOf(requirement).includes('test');
}

/** Fits after "by". */
export function methodName(method: Method): string {
  return method === 'manual' ? 'a manual check' : method;
}

// The `fields` setting: a team's own fields that requirements are filtered, grouped and held to thresholds by.
import { collapseSpace, compareText } from '../util/text.ts';
import type { Config } from './config.ts';
import { labelledValues } from './labelled-values.ts';
import type { LinkedRequirement } from './requirement.ts';
import { fieldKey } from './written-fields.ts';

export interface Field {
  name: string;
  /** Those that are allowed, from the least demanding to the most. */
  values?: string[];
}

/** Those under `fields`, and any other that has a threshold. */
export function fieldsOf({ fields = [], thresholds }: Pick<Config, 'fields' | 'thresholds'>): Field[] {
  const listed = fields.map((field) => (typeof field === 'string' ? { name: field } : field));
  const all = [...listed, ...Object.keys(thresholds?.fields ?? {}).map((name) => ({ name }))];
  return all.filter((field, index) => all.findIndex(({ name }) => fieldKey(name) === fieldKey(field.name)) === index);
}

export function fieldNamed(config: Config, name: string): Field | undefined {
  return fieldsOf(config).find((field) => fieldKey(field.name) === fieldKey(name));
}

export function valuesOf({ fields = {} }: Pick<LinkedRequirement, 'fields'>, name: string): string[] {
  return Object.hasOwn(fields, name) ? (fields[name] ?? []) : [];
}

/** The threshold of each of a field's values, by `valueKey`. */
export function thresholdsFor({ thresholds }: Pick<Config, 'thresholds'>, field: string): Map<string, number> {
  const own = Object.entries(thresholds?.fields ?? {}).filter(([name]) => fieldKey(name) === fieldKey(field));
  return new Map(
    own.flatMap(([, limits]) => Object.entries(limits).map(([value, least]) => [valueKey(field, value), least])),
  );
}

/** `D`, `d`, `ASIL D` and `ASIL-D` are one value of the field `asil`. */
export function valueKey(field: string, value: string): string {
  return withoutName(field, value).toLowerCase();
}

function withoutName(field: string, value: string): string {
  const repeatsName = fieldKey(value.slice(0, field.length)) === fieldKey(field);
  return (repeatsName && /^(?:[ _-]+|(?=\d))(.+)/.exec(value.slice(field.length))?.[1]) || value;
}

/** The most demanding first, where the setting gives an order. */
export function compareValues({ values = [] }: Field, a: string, b: string): number {
  return values.indexOf(b) - values.indexOf(a) || compareText(a, b);
}

/** Gives each requirement its `fields`. A value is spelled as the setting has it, or else as it is first written. */
export function readFields(requirements: LinkedRequirement[], config: Config): void {
  for (const { name, values = [] } of fieldsOf(config)) {
    const spellings = new Map(values.map((value) => [valueKey(name, value), value]));
    const spelled = (value: string) => {
      const key = valueKey(name, value);
      if (!spellings.has(key)) spellings.set(key, withoutName(name, value));
      return spellings.get(key) ?? value;
    };
    for (const requirement of requirements) {
      const own = [...new Set(textsOf(requirement, fieldKey(name)).flatMap(valuesIn).map(spelled))];
      if (own.length > 0) requirement.fields = { ...requirement.fields, [name]: own };
    }
  }
}

const BUILT_IN = ['status', 'priority', 'domain', 'milestone', 'owner', 'source'] as const;

function textsOf(requirement: LinkedRequirement, key: string): string[] {
  const builtIn = BUILT_IN.find((name) => name === key);
  if (builtIn) return [String(requirement[builtIn] ?? '')];
  return labelledValues(requirement, (other) => other === key).map(({ text }) => text);
}

/** `**Test**, Inspection (by QA).` holds `Test` and `Inspection`. */
function valuesIn(markdown: string): string[] {
  return markdown
    .replace(/\([^()]*\)|[*`[\]\\]|^- /gm, '')
    .split(/[,;\n]/)
    .map((value) => collapseSpace(value.split(/\. | [-–—] /, 1)[0] ?? '').replace(/\.$/, ''))
    .filter((value) => /[\p{L}\d]/u.test(value));
}

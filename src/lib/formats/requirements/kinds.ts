// Tells requirements from the headings and remarks that a requirements tool exports with them.
import { fieldKey } from '../../core/model/written-fields.ts';

export type Kind = 'requirement' | 'heading' | 'information' | 'empty' | 'test case';

/** The `fieldKey` of an attribute or column that holds the kind. */
export const KIND_FIELD =
  /^(reqif\.category|((ie )?object|artifact|(work )?item|req(uirement)?)? ?(type|kind)|(objekt)?typ)$/;

/** Whole names only, so that a type such as "Information security" stays a requirement. */
const KINDS: [Kind, RegExp][] = [
  ['heading', /^(head(ing|line)|chapter|section|folder|document|title|überschrift|kapitel)( ?type| object)?$/],
  [
    'information',
    /^(info(rmation(al)?)?|informative|text|prose|note|comment|description|explanation|example|justification|figure|image|table|non ?(normative|requirement)|hinweis)( ?type| object)?$/,
  ],
  ['test case', /^test ?(case|step)( ?type)?$/],
];

export function kindNamed(name: string): Kind | undefined {
  const key = fieldKey(name);
  return KINDS.find(([, pattern]) => pattern.test(key))?.[0];
}

// What PHPUnit and Pest share: strings, tables of rows, and skips at run time.
import type { BodyDialect } from '../body.ts';
import { LITERALS_ONLY } from '../flow.ts';
import { cites, combine, computedTitle, type Title, type Traits, unescaped } from '../reading.ts';
import { field, type Node, partsOf } from '../syntax.ts';

/** The values that a call or an attribute is given, named or not. */
export function valuesOf(call: Node): Node[] {
  return partsOf(field(call, 'arguments') ?? field(call, 'parameters')).flatMap(
    (argument) => partsOf(argument).at(-1) ?? [],
  );
}

export function isString(node: Node | undefined): node is Node {
  return node?.type === 'string' || node?.type === 'encapsed_string';
}

/** The text of a string, with a placeholder for each part that is computed. */
export function titleOf(node: Node): Title {
  const { type, text } = node;
  if (type === 'string') return { text: text.slice(1, -1).replace(/\\(['\\])/g, '$1'), templated: false, node };
  if (type === 'string_content') return { text, templated: false, node };
  if (type === 'escape_sequence') return { text: unescaped(text), templated: false, node };
  if (type !== 'encapsed_string' && field(node, 'operator')?.text !== '.') return computedTitle(node);
  const parts = partsOf(node).map(titleOf);
  return { text: parts.map((part) => part.text).join(''), templated: parts.some((part) => part.templated), node };
}

export function firstString(call: Node): string | undefined {
  const value = valuesOf(call).find(isString);
  return value && titleOf(value).text;
}

/** Every string among some values, also inside arrays. */
export function stringsAmong(values: Node[]): Title[] {
  return values.flatMap((value) => value.descendantsOfType(['string', 'encapsed_string'])).map(titleOf);
}

export function citingTags(tags: Title[]): Traits {
  return combine({}, ...tags.map(({ text, node }) => cites('title', text, node)));
}

/** How many rows an array literal has at least. Undefined for any other value. */
export function rowsIn(table: Node | undefined): number | undefined {
  if (table?.type !== 'array_creation_expression') return undefined;
  const rows = partsOf(table);
  const keys = rows.map((row) => (partsOf(row).length > 1 ? partsOf(row)[0]?.text : row.id));
  return rows.some(({ text }) => text.startsWith('...')) ? undefined : new Set(keys).size;
}

export function tableTraits(rows: number | undefined): Traits {
  if (rows === 0) return { mode: 'skipped', reason: 'Its data set is empty.' };
  return rows && rows > 1 ? { rows } : {};
}

const OWN_METHOD = /^(\$this->|(self|static|parent|[\w\\]*(Assert|TestCase))::|test\(\)->)(\w+)\(/;

function calleeOf({ text }: Node): string | undefined {
  return OWN_METHOD.exec(text.slice(0, 200))?.[4];
}

export const PHP: BodyDialect = {
  mayStop: /\bmarkTest(Skipped|Incomplete)\(/,
  stopTypes: ['member_call_expression', 'scoped_call_expression'],
  stopOf: (call) =>
    /^markTest(Skipped|Incomplete)$/.test(calleeOf(call) ?? '')
      ? { mode: 'skipped', reason: firstString(call) }
      : undefined,
  isFiller: (statement) =>
    statement.type === 'empty_statement' || calleeOf(statement) === 'expectNotToPerformAssertions',
  constants: LITERALS_ONLY,
  calleeOf,
};

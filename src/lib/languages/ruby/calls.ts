// What the arguments of a Ruby call say: titles, RSpec's metadata, and skips at run time.
import type { BodyDialect } from '../body.ts';
import { evaluate, LITERALS_ONLY, not, type Truth } from '../flow.ts';
import { focused } from '../focus.ts';
import {
  cites,
  combine,
  computedTitle,
  markerCitations,
  type Reading,
  type Title,
  type Traits,
  unescaped,
} from '../reading.ts';
import { field, type Node, partsOf } from '../syntax.ts';

const STRING = /^(string|bare_string|bare_symbol|delimited_symbol)$/;
const SYMBOL = /^(simple|hash_key|delimited)_symbol$/;

/** The name of the method that a statement calls. A bare name is a call too. */
export function methodOf(node: Node): string {
  return (node.type === 'identifier' ? node : field(node, 'method'))?.text ?? '';
}

export function argumentsOf(call: Node): Node[] {
  return partsOf(field(call, 'arguments'));
}

/** The text of a string, a symbol or a class's name, with a placeholder for each part that is computed. */
export function titleOf(node: Node): Title {
  const { type, text } = node;
  const literal = (content: string): Title => ({ text: content, templated: false, node });
  if (type === 'string_content')
    return literal(node.parent?.text.startsWith("'") ? text.replace(/\\(['\\])/g, '$1') : text);
  if (type === 'escape_sequence') return literal(unescaped(text.replace(/\r/, '')));
  if (type === 'interpolation') return computedTitle(node.firstNamedChild ?? node);
  if (STRING.test(type) || type === 'chained_string' || (type === 'binary' && field(node, 'operator')?.text === '+')) {
    const parts = partsOf(node).map(titleOf);
    return { text: parts.map((part) => part.text).join(''), templated: parts.some((part) => part.templated), node };
  }
  if (SYMBOL.test(type)) return literal(text.replace(/^:/, ''));
  // A class is shown by its name, and a constant such as `MAX_SIZE` by its value.
  const isClass = (type === 'constant' || type === 'scope_resolution') && !/(^|:)([A-Z\d]+_\w*|VERSION)$/.test(text);
  return isClass ? literal(text.replace(/^::/, '')) : computedTitle(node);
}

export function isMetadata({ type }: Node): boolean {
  return /^(pair|hash|hash_splat_argument|block_argument)$/.test(type);
}

/** What `:focus`, `skip: 'why'`, `if: ready` and `requirement: 'REQ-001'` say. */
export function metadataTraits(values: Node[], reading: Reading): Traits[] {
  return values.flatMap((node) => {
    if (node.type === 'hash') return metadataTraits(partsOf(node), reading);
    const key = node.type === 'pair' ? field(node, 'key') : SYMBOL.test(node.type) ? node : undefined;
    return key ? entryTraits(titleOf(key).text, field(node, 'value'), node, reading) : [];
  });
}

function entryTraits(key: string, value: Node | undefined, node: Node, { settings }: Reading): Traits {
  const texts = literalsIn(value);
  if (settings.markers.includes(key)) return markerCitations(texts);
  const reason = texts[0]?.text;
  const holds = node.type !== 'pair' || (value && STRING.test(value.type)) || evaluate(value, LITERALS_ONLY);
  if (key === 'skip') return when(holds, { mode: 'skipped', reason });
  if (key === 'pending') return when(holds, { mode: 'expected-failure', reason });
  if (key === 'if' || key === 'unless')
    return when(key === 'if' ? not(holds) : holds, { mode: 'skipped', reason: node.text });
  if (key === 'focus') return holds ? focused(node) : {};
  if (/^tags?$/.test(key)) return combine({}, ...texts.map(({ text }) => cites('title', text, node)));
  return holds === true && reason === undefined ? cites(key.includes('-') ? 'title' : 'name', key, node) : {};
}

function when(holds: Truth, traits: Traits): Traits {
  return holds === false ? {} : holds ? traits : { ...traits, mode: 'conditional' };
}

function literalsIn(value: Node | undefined): Title[] {
  if (!value) return [];
  if (value.type.endsWith('array')) return partsOf(value).flatMap(literalsIn);
  return STRING.test(value.type) || SYMBOL.test(value.type)
    ? [titleOf(value)].filter(({ templated }) => !templated)
    : [];
}

/** Where a bare name is a statement, and so a call, and not a variable that is read. */
const STATEMENTS = /^(body_statement|block_body|then|else|do|begin|ensure|method|binary|conditional|\w+_modifier)$/;

function calleeOf(node: Node): string | undefined {
  if (node.type === 'call') return field(node, 'receiver') ? undefined : methodOf(node);
  const { parent } = node;
  const isRead = [field(parent, 'condition'), field(parent, 'left'), field(parent, 'name')].some(
    (part) => part?.id === node.id,
  );
  return STATEMENTS.test(parent?.type ?? '') && !isRead ? node.text : undefined;
}

export const RUBY: BodyDialect = {
  mayStop: /\b(skip(_until)?|pend(ing)?|omit(_if|_unless)?|NotImplementedError)\b/,
  stopTypes: ['call', 'identifier'],
  stopOf(node) {
    const callee = calleeOf(node);
    const [first, second] = callee ? argumentsOf(node) : [];
    const reason = literalsIn(first)[0]?.text;
    if (callee === 'skip' || callee === 'omit') return { mode: 'skipped', reason };
    if (callee === 'pending' || callee === 'pend') return { mode: 'expected-failure', reason };
    if (callee === 'skip_until') return { mode: 'conditional' };
    if (callee === 'raise' && first?.text.startsWith('NotImplementedError')) return { mode: 'todo' };
    if (callee !== 'omit_if' && callee !== 'omit_unless') return undefined;
    const holds = evaluate(first, LITERALS_ONLY);
    const traits = when(callee === 'omit_if' ? holds : not(holds), {
      mode: 'skipped',
      reason: literalsIn(second)[0]?.text,
    });
    return traits.mode && traits;
  },
  isFiller: ({ type }) => type === 'nil' || type === 'empty_statement',
  constants: LITERALS_ONLY,
  hasBareCalls: true,
  calleeOf,
};

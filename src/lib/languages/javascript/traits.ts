import type { TestMode } from '../../core/model/test.ts';
import { bodyTraits, unwrittenTraits } from '../body.ts';
import { cites, combine, type Traits } from '../reading.ts';
import { field, type Node, partsOf } from '../syntax.ts';
import {
  type Bindings,
  bindParameters,
  constantsIn,
  declare,
  isFunction,
  propertiesOf,
  resolve,
  stringOf,
  truthOf,
} from './values.ts';

const MAY_STOP = /\b(skip|fixme|todo|pending|fail)\s*\(/;
const STOP = /^(?:(\w+)\.)?(skip|fixme|todo|pending|fail)$/;

export function functionTraits(callback: Node, bindings: Bindings, patterns: readonly string[] = []): Traits {
  const body = field(callback, 'body');
  if (!body) return {};
  const stop = (call: Node) => stopOf(call, bindings, field(callback, 'parameters')?.text.match(/\w+/g) ?? []);
  const { type } = body;
  if (type === 'statement_block') {
    const isFiller = (statement: Node) => statement.type === 'empty_statement';
    let own: Bindings | undefined;
    const constants = constantsIn(() => {
      own ??= declare(body.descendantsOfType('variable_declaration'), bindParameters(callback, bindings));
      return own;
    });
    const dialect = { mayStop: MAY_STOP, stopTypes: ['call_expression'], stopOf: stop, isFiller, constants };
    return bodyTraits(body, dialect, patterns);
  }
  if (/^(undefined|null|true|number)$/.test(type) || body.text === 'void 0') return { mode: 'empty' };
  const isFalse = (node: Node | undefined) => truthOf(node, bindings) === false;
  if (type === 'binary_expression' && isFalse(body) && isFalse(field(body, 'left'))) return { mode: 'empty' };
  return (type === 'call_expression' && (stop(body) ?? unwrittenTraits(body, patterns))) || {};
}

/** Reads `this.skip()`, `test.skip(condition, reason)`, and `skip()` on or from one of the test's parameters. */
export function stopOf(call: Node, bindings: Bindings, parameters: string[] = []): Traits | undefined {
  const [, owner, verb] = STOP.exec(field(call, 'function')?.text ?? '') ?? [];
  if (!verb) return undefined;
  const runner = owner === 'test' || owner === 'it';
  // Everywhere but in Playwright, `fail()` is an assertion.
  if (verb === 'fail' && !runner) return undefined;
  if (!(runner || owner === 'this' || parameters.includes(owner ?? verb) || (!owner && verb === 'pending'))) {
    return undefined;
  }
  const [first, second] = partsOf(field(call, 'arguments'));
  if (second && isFunction(second)) return undefined;
  const holds = first ? truthOf(first, bindings) : true;
  if (holds === false) return undefined;
  const mode = verb === 'fail' ? 'expected-failure' : verb === 'todo' ? 'todo' : 'skipped';
  return { mode: holds ? mode : 'conditional', reason: stringOf(second ?? first, bindings) };
}

const MODE_OPTIONS = new Map<string, TestMode>([
  ['skip', 'skipped'],
  ['ignore', 'skipped'],
  ['todo', 'todo'],
  ['fails', 'expected-failure'],
  ['expectFailure', 'expected-failure'],
]);

/** What an options object says: `{ skip: 'why' }`, `{ tag: '@REQ-001' }`, `{ annotation: { type, description } }`. */
export function optionTraits(options: Map<string, Node>, bindings: Bindings, markers: string[]): Traits {
  const members = (written: Node) => {
    const { node } = resolve(written, bindings);
    return node.type === 'array' ? partsOf(node) : [node];
  };
  const cited = (form: 'title' | 'marker', value: Node | undefined) =>
    (value ? members(value) : []).map((member) => {
      const text = stringOf(member, bindings);
      return text === undefined ? {} : cites(form, text, member);
    });

  const traits = [...options].flatMap(([key, value]): Traits[] => {
    const mode = MODE_OPTIONS.get(key);
    if (mode) {
      const holds = truthOf(value, bindings);
      return holds === false ? [] : [{ mode: holds ? mode : 'conditional', reason: stringOf(value, bindings) }];
    }
    if (key === 'tag' || key === 'tags') return cited('title', value);
    if (markers.includes(key)) return cited('marker', value);
    if (key === 'meta') return [{ citations: optionTraits(propertiesOf(value), bindings, markers).citations }];
    if (key !== 'annotation') return [];
    return members(value)
      .map(propertiesOf)
      .filter((annotation) => markers.includes(stringOf(annotation.get('type'), bindings) ?? ''))
      .flatMap((annotation) => cited('marker', annotation.get('description')));
  });
  return combine({}, ...traits);
}

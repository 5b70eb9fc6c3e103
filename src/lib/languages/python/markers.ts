// What decorators and markers say about a test, and the values and imported names that they refer to.
import { type Constants, evaluate, LITERALS_ONLY, not, type Truth } from '../flow.ts';
import { combine, type MarkerArgument, markerCitations, type Traits } from '../reading.ts';
import { field, lastName, type Node, partsOf } from '../syntax.ts';
import { ANY_NAME } from './model.ts';

export interface MarkerContext {
  bindings: Bindings;
  /** The node IDs of the values that a branch assigns, whose variables may hold something else. */
  unsure: Set<number>;
  imports: Imports;
  /** The names of the markers that carry IDs. */
  markers: string[];
}

const FILLS_ANY = { parameters: [ANY_NAME] };

/** What a decorator, or a member of `pytestmark`, says about its tests. */
export function markerTraits(call: Call, context: MarkerContext): Traits {
  const traits = traitsOf(call, context);
  return context.unsure.has(call.node.id) ? asConditional(traits) : traits;
}

/** Traits that only some runs have, such as those set inside an `if`, make a test conditional at most. */
export function asConditional({ mode, reason, citations, data }: Traits): Traits {
  return {
    mode: (mode || data?.imported || data?.requests) && 'conditional',
    reason,
    citations,
    data: data?.parameters && FILLS_ANY,
  };
}

function traitsOf(call: Call, context: MarkerContext): Traits {
  const { bindings } = context;
  if (context.markers.includes(call.name)) return citedBy(call, bindings);
  const [first, second] = call.positional;
  const condition = first ?? call.keywords.get('condition');
  const reason = (argument?: Node) => stringOf(call.keywords.get('reason') ?? argument, bindings);
  switch (call.name) {
    case 'skip':
      return { mode: 'skipped', reason: reason(first) };
    case 'skipif':
    case 'skipIf':
      return when(condition ? truthOf(condition, bindings) : true, { mode: 'skipped', reason: reason(second) });
    case 'skipUnless':
      return when(not(truthOf(condition, bindings)), { mode: 'skipped', reason: reason(second) });
    case 'xfail':
      return when(condition ? truthOf(condition, bindings) : true, { mode: 'expected-failure', reason: reason() });
    case 'expectedFailure':
      return { mode: 'expected-failure' };
    case 'usefixtures':
      return { data: { requests: call.positional.flatMap((name) => stringOf(name, bindings) ?? []) } };
    case 'parametrize': {
      const values = second ?? call.keywords.get('argvalues');
      const { mode, reason, citations, citesByRow, hasExpectedFailure, data } = parameterTraits(values, context);
      return {
        mode,
        reason,
        citations,
        citesByRow,
        hasExpectedFailure,
        ...tableTraits(values, bindings),
        data: { ...namesFilledBy(call, bindings), importedByRows: data?.imported },
      };
    }
    case 'fixture': {
      const values = call.keywords.get('params');
      return {
        ...tableTraits(values, bindings),
        hasExpectedFailure: parameterTraits(values, context).hasExpectedFailure,
      };
    }
    case 'patch':
    case 'object':
    case 'given':
      return { data: FILLS_ANY };
    // `parameterized` and `ddt` replace the method with one for each row.
    case 'expand':
      return { templated: true, rows: countOf(first, bindings), data: FILLS_ANY };
    case 'data':
    case 'file_data':
      return { templated: true, data: FILLS_ANY };
    default: {
      const imported = context.imports.sourcesOf(call.qualified);
      // A decorator from a library, such as `@requires_gpu`, is known only by its name.
      const mode = /^_?(skip|requires?_|needs_|only_)/i.test(call.name) ? 'conditional' : undefined;
      if (/^(pytest\.)?mark\.\w+$/.test(call.qualified)) return { mode, data: { marks: [call.name] } };
      return { mode, data: imported.length > 0 ? { imported } : undefined };
    }
  }
}

function namesFilledBy({ positional, keywords }: Call, bindings: Bindings): Traits['data'] {
  const namesIn = (list?: Node) =>
    (list ? membersOf(list, bindings) : []).flatMap((each) => stringOf(each, bindings)?.match(/\w+/g) ?? []);
  const names = namesIn(positional[0] ?? keywords.get('argnames'));
  if (names.length === 0) return FILLS_ANY;
  const indirect = truthOf(keywords.get('indirect'), bindings) ? names : namesIn(keywords.get('indirect'));
  return { parameters: names.filter((name) => !indirect.includes(name)), indirect };
}

export function markerListTraits(list: Node, context: MarkerContext): Traits {
  const { bindings } = context;
  return combine({}, ...membersOf(list, bindings).map((marker) => markerTraits(callOf(marker, bindings), context)));
}

function when(holds: Truth, traits: Traits): Traits {
  if (holds === undefined) return { ...traits, mode: 'conditional' };
  return holds ? traits : {};
}

function citedBy({ positional, keywords }: Call, bindings: Bindings): Traits {
  const strings: MarkerArgument[] = [];
  const add = (value: Node, key?: string) => {
    for (const node of membersOf(value, bindings)) {
      const text = stringOf(node, bindings);
      if (text !== undefined) strings.push({ key, text, node });
    }
  };
  for (const value of positional) add(value);
  for (const [key, value] of keywords) add(value, key);
  return markerCitations(strings);
}

function tableTraits(table: Node | undefined, bindings: Bindings): Traits {
  // Marks are found by their text, since a comprehension or a variable may make the row that has them.
  const rows = table ? membersOf(table, bindings) : [];
  const rowsMaySkip = rows.some((row) => /\bmarks\s*=/.test(resolve(row, bindings).text)) || undefined;
  return { rows: countOf(table, bindings), rowsMaySkip };
}

function parameterTraits(values: Node | undefined, context: MarkerContext): Traits {
  if (!values) return {};
  const members = membersOf(values, context.bindings);
  if (members.length === 0) return { mode: 'skipped', reason: 'Its list of parameters is empty.' };
  const cases = members.map((member): Traits => {
    const marks = member.type === 'call' ? callOf(member, context.bindings).keywords.get('marks') : undefined;
    return marks ? markerListTraits(marks, context) : {};
  });
  // The other cases must not vouch for one that may not run, so only cases that always run can cite.
  const running = cases.filter(({ mode }) => !mode);
  const citesByRow = running.some(({ citations }) => citations) || undefined;
  const broken = cases.filter(({ mode }) => mode === 'expected-failure');
  if (broken.length > 0) {
    const passing = running.flatMap(({ citations = [] }) =>
      citations.map((each) => ({ ...each, isOnPassingRow: true as const })),
    );
    const citations = [...passing, ...broken.flatMap((each) => each.citations ?? [])];
    return {
      citesByRow,
      citations,
      hasExpectedFailure: true,
      ...(running.length === 0 && { mode: 'expected-failure', reason: broken[0]?.reason }),
    };
  }
  if (running.length > 0) return combine({ citesByRow }, ...running);
  const { mode, reason } = cases.find((each) => each.mode === 'conditional') ?? cases[0] ?? {};
  return { mode, reason };
}

/** What the module's variables were last assigned, and what its import aliases stand for. */
export type Bindings = Map<string, Node>;

export interface Call {
  /** The expression that it was read from, with variables followed. */
  node: Node;
  /** The last part of the function's name: `skip` for `pytest.mark.skip`. */
  name: string;
  qualified: string;
  positional: Node[];
  keywords: Map<string, Node>;
}

/** Follows variables and parentheses to the value. */
function resolve(node: Node, bindings: Bindings): Node {
  let value = node;
  // The bound also ends `a = b; b = a`.
  for (let step = 0; step < 8; step++) {
    const { type } = value;
    if (type !== 'identifier' && type !== 'parenthesized_expression') break;
    const next = type === 'identifier' ? bindings.get(value.text) : partsOf(value)[0];
    if (!next) break;
    value = next;
  }
  return value;
}

/** Reads `name` and `name(arguments)` alike, since a marker may be written either way. */
export function callOf(node: Node, bindings: Bindings, steps = 8): Call {
  const value = resolve(node, bindings);
  const callee = value.type === 'call' ? field(value, 'function') : undefined;
  // `skip(reason)(test)`, or a call of a function that returns a marker.
  if (callee && steps > 0 && resolve(callee, bindings).type === 'call') return callOf(callee, bindings, steps - 1);
  const qualified = (callee ? resolve(callee, bindings) : value).text;
  const call: Call = { node: value, name: lastName(qualified), qualified, positional: [], keywords: new Map() };
  for (const argument of callee ? partsOf(field(value, 'arguments')) : []) {
    const keywordValue = argument.type === 'keyword_argument' ? field(argument, 'value') : undefined;
    if (keywordValue) call.keywords.set(field(argument, 'name')?.text ?? '', keywordValue);
    else call.positional.push(argument);
  }
  return call;
}

export function isPatch({ qualified }: Call): boolean {
  return /(^|\.)patch(\.object)?$/.test(qualified);
}

/** The members of a list, tuple or set, or else the value alone. */
export function membersOf(node: Node, bindings: Bindings): Node[] {
  const value = resolve(node, bindings);
  if (value.type === 'list_splat') return partsOf(value).flatMap((list) => membersOf(list, bindings));
  return /^(list|tuple|set|expression_list)$/.test(value.type) ? partsOf(value) : [value];
}

export function isList(node: Node, bindings: Bindings): boolean {
  return /^(list|tuple|expression_list)$/.test(resolve(node, bindings).type);
}

/** How many members a list or a tuple surely has, if that is several. */
function countOf(node: Node | undefined, bindings: Bindings): number | undefined {
  const members = node && isList(node, bindings) ? partsOf(resolve(node, bindings)) : [];
  const count = members.filter(({ type }) => type !== 'list_splat').length;
  return count > 1 ? count : undefined;
}

export function stringOf(node: Node | undefined, bindings: Bindings): string | undefined {
  const value = node && resolve(node, bindings);
  const type = value?.type;
  if (type === 'concatenated_string')
    return partsOf(value)
      .map((part) => stringOf(part, bindings))
      .join('');
  if (type !== 'string') return undefined;
  const [, prefix = '', , content = ''] = /^(\w*)("""|'''|"|')(.*)\2$/s.exec(value?.text ?? '') ?? [];
  return /f/i.test(prefix) && content.includes('{') ? undefined : content;
}

const FALSE_UNDER_A_RUNNER = /^((typing\.)?TYPE_CHECKING|__name__\s*==\s*.__main__.)$/;

export function truthOf(node: Node | undefined, bindings: Bindings): Truth {
  return evaluate(node, constantsIn(bindings));
}

/** `isConstant` picks the variables that still hold what the module gave them. A string is never known: pytest evaluates one. */
export function constantsIn(bindings: Bindings, isConstant = (_name: Node) => true): Constants {
  return {
    truthOf(node) {
      if (FALSE_UNDER_A_RUNNER.test(node.text)) return false;
      if (node.type !== 'identifier' || !bindings.has(node.text) || !isConstant(node)) return undefined;
      const value = resolve(node, bindings);
      return FALSE_UNDER_A_RUNNER.test(value.text) ? false : evaluate(value, LITERALS_ONLY);
    },
  };
}

/** Libraries whose names fill test files, and that no repository is searched for. */
const LIBRARY = /^(pytest|pytest_asyncio|unittest|mock|hypothesis|typing|abc|dataclasses|functools|contextlib)\b/;

/** The names that a module imports. */
export class Imports {
  readonly named = new Map<string, string>();
  /** Latest first, since its names replace the others'. */
  readonly stars: string[] = [];

  /** An import in a branch is a fallback, so it replaces no earlier one. */
  read(statement: string, certain?: true): void {
    const plain = statement.replace(/#.*|[\\()]/g, ' ');
    const [, from, list = ''] = /^(?:from\s*([^\s*]+?)\s*)?\bimport\b(.*)/s.exec(plain) ?? [];
    const prefix = from?.replace(/[^.]$/, '$&.') ?? '';
    for (const part of list.split(',')) {
      const [name, , alias] = part.trim().split(/\s+/);
      if (!name || LIBRARY.test(prefix + name)) continue;
      // `import a.b` binds `a`.
      const bound = alias ? name : name.replace(/\..*/, '');
      // A marker is looked up once its alias has been resolved, and a base class before.
      const locals = from && alias ? [alias, name] : [alias ?? bound];
      if (name === '*') this.stars.unshift(`${prefix}*`);
      else for (const local of locals) if (certain || !this.named.has(local)) this.named.set(local, prefix + bound);
    }
  }

  /** The full names that a dotted name may stand for, if it comes from another module. */
  sourcesOf(dotted: string): string[] {
    const [, first = '', rest = ''] = /^(\w+)((?:\.\w+)*)$/.exec(dotted) ?? [];
    const source = this.named.get(first);
    if (source) return [source + rest];
    return first && !rest ? this.stars.map((star) => star.replace('*', first)) : [];
  }
}

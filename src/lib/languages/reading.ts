import { PLACEHOLDER } from '../core/language.ts';
import type { CitationSettings } from '../core/model/config.ts';
import type { CaseNaming, Citation, Test, TestFile, TestMode } from '../core/model/test.ts';
import { restrictMode } from '../core/model/test.ts';
import { endLineOf, lineOf, type Node } from './syntax.ts';

/** One file, while it is being read. */
export interface Reading<FileData = unknown> {
  text: string;
  settings: CitationSettings;
  found: TestFile<Lists, FileData>;
}

/** A language's own data about a test, as named lists. Those of a test and of the suites around it add up. */
export type Lists = Partial<Record<string, string[]>>;

export function joinLists(outer: Lists | undefined, inner: Lists): Lists {
  if (!outer) return inner;
  const joined = { ...outer };
  for (const name in inner) joined[name] = outer[name]?.concat(inner[name] ?? []) ?? inner[name];
  return joined;
}

/** What a marker, a modifier or a body says about the tests that it applies to. */
export interface Traits extends CaseNaming {
  mode?: TestMode;
  reason?: string;
  citations?: Citation[];
  data?: Lists;
  hasExpectedFailure?: true;
}

/** A place in a file, with everything that the suites around it pass down. */
export interface Scope extends Traits {
  path: string[];
}

export const FILE_SCOPE: Scope = { path: [] };

export const DETACHED: Traits = { detached: true };
export const UNREACHED: Traits = { mode: 'skipped', reason: 'The code that declares it never runs.' };

/** What the code around a declaration says, given whether that code runs. */
export function reachTraits(runs: boolean | undefined): Traits {
  return runs ? {} : runs === false ? UNREACHED : { mode: 'conditional' };
}

/** The part of a set-up's traits that applies to the tests after it. One that is empty or unwritten stops none. */
export function setUpTraits({ mode, reason }: Traits): Traits {
  return mode === 'skipped' || mode === 'conditional' || mode === 'expected-failure' ? { mode, reason } : {};
}

/** Citations add up, and the mode that proves least wins. */
export function combine(outer: Partial<Scope>, ...inner: Traits[]): Scope {
  // Spelled out, because spreading objects of many shapes took a tenth of the time of reading a file.
  const scope = {
    path: outer.path ?? [],
    mode: outer.mode,
    reason: outer.reason,
    citations: outer.citations,
    templated: outer.templated,
    generates: outer.generates,
    detached: outer.detached,
    rows: outer.rows,
    data: outer.data,
    rowsMaySkip: outer.rowsMaySkip,
    citesByRow: outer.citesByRow,
    hasExpectedFailure: outer.hasExpectedFailure,
    displayPath: outer.displayPath,
    namespace: outer.namespace,
  };
  for (const traits of inner) {
    restrictMode(scope, traits);
    if (traits.citations?.length) scope.citations = scope.citations?.concat(traits.citations) ?? traits.citations;
    scope.templated ??= traits.templated;
    scope.generates ??= traits.generates;
    scope.detached ??= traits.detached;
    scope.hasExpectedFailure ??= traits.hasExpectedFailure;
    if (traits.data) scope.data = joinLists(scope.data, traits.data);
    if (traits.rows) scope.rows = (scope.rows ?? 1) * traits.rows;
    scope.rowsMaySkip ??= traits.rowsMaySkip;
    scope.citesByRow ??= traits.citesByRow;
  }
  return scope;
}

export function enter(scope: Scope, name: string, ...traits: Traits[]): Scope {
  const inner = combine(scope, ...traits);
  inner.path = [...scope.path, name];
  return inner;
}

export function cites(form: Citation['form'], text: string, node: Node): Traits {
  return { citations: [{ form, text, line: lineOf(node) }] };
}

export interface MarkerArgument {
  /** Its name, unless it is given by position. */
  key?: string;
  text: string;
  node: Node;
}

const ID_KEY = /^(ids?|numbers?|value|keys?|refs?|req\w*|specs?)$/i;
/** Several words, of which one has no digit and no joining mark. */
const isProse = (text: string) => /\S\s+\S/.test(text) && /(^|\s)(?!and\s)\p{L}+[,;:.]?(\s|$)/u.test(text);

/** The first argument holds an ID, or else one that is named as such. Others may, but quoted wording cites nothing. */
export function markerCitations(all: MarkerArgument[]): Traits {
  const isForId = ({ key }: MarkerArgument) => key === undefined || ID_KEY.test(key);
  const listed = all.filter(({ text }) => !isProse(text));
  const citing = listed.some(isForId) ? listed : [...all.filter(isForId).slice(0, 1), ...listed];
  return combine({}, ...citing.map((each) => cites(isForId(each) ? 'marker' : 'title', each.text, each.node)));
}

const OPTIONAL = [
  'reason',
  'templated',
  'generates',
  'detached',
  'rows',
  'data',
  'rowsMaySkip',
  'citesByRow',
  'hasExpectedFailure',
  'displayPath',
  'namespace',
] as const;

export function testOf({ found }: Reading, scope: Scope, node: Node): Test<Lists> {
  const { path, mode = 'live', citations = [] } = scope;
  const test: Test<Lists> = { file: found.file, line: lineOf(node), endLine: endLineOf(node), path, mode, citations };
  const optional: Partial<Record<(typeof OPTIONAL)[number], unknown>> = test;
  for (const key of OPTIONAL) if (scope[key]) optional[key] = scope[key];
  return test;
}

export function addTest(reading: Reading, scope: Scope, node: Node): void {
  reading.found.tests.push(testOf(reading, scope, node));
}

/** A class with a base in another file stands for the tests that it inherits. If it has its own, it may inherit none. */
export function addSubclass(reading: Reading, scope: Scope, node: Node, hasOwnTests: boolean): void {
  const { found } = reading;
  addTest(reading, combine(scope, { generates: true }), node);
  if (hasOwnTests) found.candidates = (found.candidates ?? []).concat(found.tests.splice(-1));
}

export function addHelper({ found }: Reading, path: string[], node: Node): void {
  found.helpers.push({ path, line: lineOf(node) });
}

export interface Title {
  text: string;
  templated: boolean;
  node: Node;
}

const UNFINISHED_WORD = /[\w-]*\0[\w-]*/g;

/** A word that a placeholder completes, such as `REQ-00%d`, is not yet an ID and so cites nothing. */
export function titleTraits({ text, templated, node }: Title): Traits {
  if (!templated) return cites('title', text, node);
  return { ...cites('title', text.replace(PLACEHOLDER, '\0').replace(UNFINISHED_WORD, ' '), node), templated };
}

/** The title of a test that is named by an expression, which only running it would tell. */
export function computedTitle(node: Node): Title {
  const source = node.text
    .replace(/["'`].*["'`]|[{}]/gs, '…')
    .replace(/\s+/g, ' ')
    .slice(0, 60);
  return { text: `\${${source}}`, templated: true, node };
}

/** Whether a row's name is a test's title. Plenty of plain data has a `name` too, but none that looks like an ID. */
export function mayHoldId({ text }: { text: string }): boolean {
  return /[A-Z][-_]\d/.test(text);
}

const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r', '\n': '' };

/** The text between a literal's quotes, with the escapes that C-like languages share. */
export function unescaped(content: string): string {
  if (!content.includes('\\')) return content;
  return content.replace(/\\(?:u([\da-f]{4})|x([\da-f]{2})|(.))/gis, (_, long, short, character: string) =>
    long || short ? String.fromCharCode(Number.parseInt(long ?? short, 16)) : (ESCAPES[character] ?? character),
  );
}

/** The text of every string literal in a node, in Go, Rust, Java and C#. */
export function stringsIn(node: Node | undefined): string[] {
  const types = ['string_literal', 'interpreted_string_literal', 'raw_string_literal', 'verbatim_string_literal'];
  return (node?.descendantsOfType(types) ?? []).map(({ text, type }) => {
    const content = text.replace(/^[@r]?#*("{3}|["`])(.*)\1#*$/s, '$2');
    return /^(raw|verbatim)/.test(type) ? content : unescaped(content);
  });
}

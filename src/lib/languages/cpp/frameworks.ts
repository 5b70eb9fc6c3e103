// What the head of a definition declares, in GoogleTest, Catch2, doctest, Unity, Check and ztest.
import { combine, type Traits } from '../reading.ts';
import { type Call, type Definition, stringOf, textOf } from './outline.ts';
import type { Source, Token } from './tokens.ts';

/** How reports name a test: by `Suite.Name`, by its title, by its function, or as Zephyr's Twister does. */
export type Style = 'suite' | 'title' | 'function' | 'ztest';

export interface Head {
  style: Style;
  /** Where the test starts. */
  first: Token;
  path: string[];
  /** The path as reports show it, where that differs. */
  reported?: string[];
  /** The class whose `SetUp` runs before it. */
  fixture?: string;
  /** It runs once for each value or type that its suite is instantiated with. */
  needsInstance?: boolean;
  /** How many types a template lists. */
  types?: number;
  /** It is skipped unless a command or another file names it, so a pass overrules the skip. */
  isOnRequest?: boolean;
  traits: Traits;
}

/** Stands for the type in the reported title of a templated test case. */
export const ANY_TYPE = '<>';

const SUITE_MACRO = /^(GTEST_TEST(_F)?|TEST(_[FP])?|TYPED_TEST(_P)?|IGNORE_TEST|ZTEST(_USER)?(_[FP])?)$/;
/** A project's own wrapper, such as `GPU_TEST_F`. */
const WRAPPER = /^([A-Z\d]+_)*TEST(_[FP])?$/;
const TITLE_MACRO =
  /^(?:CATCH_|DOCTEST_)?(?:(?:TEMPLATE_(?:PRODUCT_|LIST_)?)?TEST_CASE|SCENARIO)(?:_METHOD|(?:_PERSISTENT)?_FIXTURE|_CLASS|_TEMPLATE(?:_DEFINE)?)?(?:_SIG)?$/;

/** Their types follow the title and one more argument: Catch2's tags, or doctest's name for the type. */
const LISTS_TYPES = /TEMPLATE_TEST_CASE(_METHOD)?$|TEST_CASE_TEMPLATE$/;

export function mayHoldTests(text: string, functions: readonly string[]): boolean {
  return /TEST|SCENARIO|unity/.test(text) || functions.some((name) => text.includes(name));
}

/** Whether a file has functions, and no sign of a framework that is read. A test that is commented out is such a sign. */
export function isOfOtherFramework(text: string): boolean {
  return (
    /\)\s*\{/.test(text) &&
    !/include.{0,200}\b(gtest|gmock|catch2?|doctest|unity|ztest)|\bZ?TEST(_F|_P|_CASE)?\(/.test(text)
  );
}

/** Branches of an `#if` may each give the same body a head. */
export function macroHeads({ calls }: Definition, { macros }: Source, functions: readonly string[]): Head[] {
  const headOf = (call: Call) => titleHead(call, functions) ?? suiteHead(call, macros) ?? functionHead(call) ?? [];
  const own = calls.at(-1) as Call;
  const heads = [headOf(own)].flat();
  if (heads.length === 0) return [];
  return [...calls.filter(({ name }) => name.branch !== own.name.branch).flatMap(headOf), ...heads];
}

function suiteHead({ name: macro, values }: Call, macros: Source['macros']): Head | undefined {
  const isKnown = SUITE_MACRO.test(macro.text);
  // A team's own macro may take strings after the two names, such as a title or IDs.
  const [names, labels] = [values.slice(0, 2), values.slice(2).map(stringOf)];
  const isPair = names.length === 2 && names.every(([word, more]) => word?.kind === 'word' && !more);
  if (!isPair || labels.includes(undefined) || !(isKnown || WRAPPER.test(macro.text))) return undefined;
  const path = names.map(textOf);
  const cite =
    (form: 'name' | 'title') =>
    (text = '') => ({ form, text, line: macro.line });
  // `MAYBE_Adds` is often defined as `DISABLED_Adds` for some platforms, and as `Adds` for the others.
  const spellings = path.map((name) => macros.get(name)?.filter((text) => /^\w+$/.test(text)) ?? [name]);
  const enabled = spellings.map((names) => names.find((name) => !name.startsWith('DISABLED_')));
  const isOff = enabled.includes(undefined) || /(^|_)(IGNORE|DISABLE|SKIP)/.test(macro.text);
  const mode = isOff ? 'skipped' : !isKnown || spellings.flat().length > 2 ? 'conditional' : undefined;
  return {
    style: macro.text.startsWith('ZTEST') ? 'ztest' : 'suite',
    first: macro,
    path,
    reported: path.map((name, index) => enabled[index] ?? name),
    fixture: path[0],
    needsInstance: /^(TYPED_)?TEST_P$/.test(macro.text),
    traits: { mode, citations: [...path.map(cite('name')), ...labels.map(cite('title'))] },
  };
}

/** Check's `START_TEST(name)`, and `TEST_FUNCTION(name)` of Azure's ctest. */
function functionHead({ name: macro, values }: Call): Head | undefined {
  // Its parameters and at least one case follow the name.
  const hasCases = macro.text === 'PARAMETERIZED_TEST_FUNCTION' && values.length > 2;
  if (!hasCases && !(/^(START_TEST|TEST_FUNCTION|CTEST_FUNCTION)$/.test(macro.text) && values.length === 1))
    return undefined;
  const text = textOf(values[0]);
  return {
    style: 'function',
    first: macro,
    path: [text],
    traits: { citations: [{ form: 'name', text, line: macro.line }] },
  };
}

function titleHead({ name: macro, values }: Call, functions: readonly string[]): Head | undefined {
  if (!TITLE_MACRO.test(macro.text) && !functions.includes(macro.text)) return undefined;
  const at = /_METHOD|_FIXTURE/.test(macro.text) ? values.findIndex((value, index) => index && stringOf(value)) : 0;
  const written = stringOf(values[at]);
  const title = (macro.text.includes('SCENARIO') ? 'Scenario: ' : '') + (written ?? textOf(values[at]));
  const tags = stringOf(values[at + 1]) ?? '';
  const isHidden = /\[(\.|!hide\])/.test(tags);
  const fails = /\[!(shouldfail|mayfail)\]/.test(tags);
  const own: Traits = {
    mode: isHidden ? 'skipped' : fails ? 'expected-failure' : undefined,
    reason: isHidden ? 'A tag hides it from a run that does not name it.' : undefined,
    citations: [title, tags].filter(Boolean).map((text) => ({ form: 'title', text, line: macro.line })),
  };
  return {
    style: 'title',
    first: macro,
    path: [title],
    reported: [macro.text.includes('TEMPLATE') ? title + ANY_TYPE : title],
    types: LISTS_TYPES.test(macro.text) ? countTypes(values.slice(at + 2), macro) : undefined,
    isOnRequest: isHidden && !fails,
    traits: combine({}, own, decoratorTraits(values[at])),
  };
}

/** The comma in `pair<int, long>` splits an argument too, and a type under an `#if` may be left out. */
function countTypes(values: Token[][], { branch }: Token): number {
  let [count, depth] = [0, 0];
  for (const value of values) {
    if (depth === 0 && value.every((token) => token.branch === branch)) count++;
    const text = textOf(value);
    depth += text.split('<').length - text.split('>').length;
  }
  return count;
}

/** What doctest's decorators say, as in `"adds" * doctest::skip()`. */
export function decoratorTraits(title: Token[] = []): Traits {
  const each = title.map(({ text, line }, index): Traits => {
    if (title[index + 1]?.text !== '(') return {};
    const value = title.slice(index + 2, index + 4);
    if (text === 'test_suite') return { citations: [{ form: 'title', text: stringOf(value) ?? '', line }] };
    if (!/^(skip|should_fail|may_fail|expected_failures)$/.test(text) || /^(false|0)\)/.test(textOf(value))) return {};
    if (text !== 'skip') return { mode: 'expected-failure' };
    return { mode: /^(true|1)?\)/.test(textOf(value)) ? 'skipped' : 'conditional' };
  });
  return combine({}, ...each);
}

const SECTION_LABELS = new Map([
  ['SECTION', ''],
  ['SUBCASE', ''],
  ['GIVEN', 'Given: '],
  ['AND_GIVEN', 'And given: '],
  ['WHEN', 'When: '],
  ['AND_WHEN', 'And when: '],
  ['THEN', 'Then: '],
  ['AND_THEN', 'And: '],
]);

/** The title of a section, as reports show it. One with a computed title is read as part of the code around it. */
export function sectionTitle({ name, values: [title] }: Call): string | undefined {
  const label = SECTION_LABELS.get(name.text.replace(/^(CATCH|DOCTEST)_/, ''));
  const isLiteral = title?.every(({ kind }) => kind === 'string');
  return label !== undefined && isLiteral ? label + stringOf(title) : undefined;
}

/** Unity's `RUN_TEST(name)` and `RUN_TEST_CASE(group, name)`, and Check's `tcase_add_test(tcase, name)` in all its forms. */
export const REGISTERS = /^(RUN_TEST(_CASE)?|_?tcase_add_\w*test\w*)$/;

/** The tests that such calls run, by their group. Functions have none. */
type Registered = Map<string | undefined, Set<string>>;

export function registeredBy(calls: Call[]): Registered {
  const registered: Registered = new Map();
  for (const { name, values } of calls) {
    const [first = '', second = ''] = values.map(textOf);
    const [group, test] =
      name.text === 'RUN_TEST_CASE' ? [first, second] : [undefined, name.text === 'RUN_TEST' ? first : second];
    const tests = registered.get(group) ?? new Set();
    registered.set(group, name.branch.isCompiled === false ? tests : tests.add(test));
  }
  return registered;
}

/** A file that runs some tests of a group by name does not run the others. */
export function unlessLeftOut(head: Head, registered: Registered): Head {
  const tests = head.style === 'title' ? undefined : registered.get(head.fixture);
  if (!tests || tests.has(head.path.at(-1) ?? '') || head.traits.mode === 'skipped') return head;
  const traits: Traits = {
    ...head.traits,
    mode: 'skipped',
    reason: 'Its file runs other tests by name, and not this one.',
  };
  return { ...head, isOnRequest: true, traits };
}

/** A function is a test if `RUN_TEST` names it, or if it has a prefix that Unity's generator of runners looks for. */
export function unityHead({ first, calls, qualifier }: Definition, registered: Registered): Head | undefined {
  const { name, values } = calls.at(-1) as Call;
  const rows = calls.filter((call) => /^TEST_(CASE|RANGE|MATRIX)$/.test(call.name.text));
  const takesNothing = /^(void)?$/.test(textOf(values.flat()));
  const isNamedAsTest =
    qualifier === 'void' && /^(test|spec|should)/.test(name.text) && (takesNothing || rows.length > 0);
  if (!isNamedAsTest && !registered.get(undefined)?.has(name.text)) return undefined;
  const traits: Traits = {
    citations: [{ form: 'name', text: name.text, line: name.line }],
    rows: rows.filter((row) => row.name.branch === name.branch).length,
  };
  return { style: 'function', first, path: [name.text], traits };
}

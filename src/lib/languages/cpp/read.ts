import type { CitationSettings } from '../../core/model/config.ts';
import type { Citation, TestFile } from '../../core/model/test.ts';
import type { SourceText } from '../../core/read/reader.ts';
import { append, groupBy } from '../../core/util/collections.ts';
import { type BodyDialect, bodyTraits } from '../body.ts';
import { verifiesAbove } from '../comments.ts';
import { allSteps } from '../flow.ts';
import { hollowTraits, isCheckingHook } from '../hollow/traits.ts';
import { readCitations, refuseFile, syntaxProblem } from '../read.ts';
import {
  combine,
  enter,
  FILE_SCOPE,
  type Lists,
  type Reading,
  type Scope,
  setUpTraits,
  type Traits,
  testOf,
  UNREACHED,
} from '../reading.ts';
import { isInside, isTooDeep, type Node, withTree } from '../syntax.ts';
import {
  decoratorTraits,
  type Head,
  isOfOtherFramework,
  macroHeads,
  mayHoldTests,
  REGISTERS,
  registeredBy,
  sectionTitle,
  unityHead,
  unlessLeftOut,
} from './frameworks.ts';
import { IDIOMS } from './idioms.ts';
import { type CppFile, instancesIn, rowsBySuite } from './instances.ts';
import { type Call, type Container, type Definition, Outline, stringOf, textOf } from './outline.ts';
import { type Kept, Skeleton } from './skeleton.ts';
import { CALLS_SKIP, CONSTANTS, dialectOf } from './statements.ts';
import { type Source, type Token, tokenize } from './tokens.ts';

/** A function that matters: a test, or what runs before tests. */
interface Subject extends Kept {
  heads: Head[];
}

const GRAMMAR = { name: 'cpp' };
/** The functions that run before each test of a fixture, a group of Unity's or a file. */
const SET_UP = /^(SetUp(TestSuite|TestCase)?|setUp|TEST_SETUP)$/;
/** The keys of `RecordProperty` that name what a test verifies, besides `citations.markers`. */
const CITING_KEY = /^((fully|partially)_?)?verifies$|^(parent_?)?req(uirement)?s?(_?ids?)?$|^covers$/i;

export async function read({ file, text }: SourceText, settings: CitationSettings): Promise<TestFile<Lists, CppFile>> {
  const reading: Reading<CppFile> = { text, settings, found: { file, tests: [], helpers: [], problems: [] } };
  const { found } = reading;
  found.data = { instances: [], isOfOtherFramework: isOfOtherFramework(text) };
  if (!mayHoldTests(text, settings.functions)) return found;
  const source = tokenize(text);
  const outline = new Outline(source.code);
  if (outline.fault?.isTooDeep) return refuseFile(file);
  if (outline.fault) found.problems.push(syntaxProblem(file, outline.fault.token.line));
  found.data.instances = instancesIn(outline);
  const subjects = subjectsIn(source, outline, reading);
  if (subjects.every(({ heads }) => heads.length === 0)) return found;

  const finish = (root: Node) => {
    if (isTooDeep(root)) return refuseFile(file);
    new TestReader(root, source, outline, reading).read(subjects);
    readCitations(root, reading);
    return found;
  };
  const skeleton = new Skeleton(outline, subjects);
  const parse = <Result>(use: (root: Node) => Result) =>
    withTree(GRAMMAR, { text, skeleton: skeleton.textOf(text, source.asides) }, use);
  // A body that the grammar cannot parse may swallow those after it. All of them are simplified for a second try.
  const whole = await parse((root) => {
    if (!root.hasError) return finish(root);
    for (const { definition } of subjects)
      if (blockAt(root, outline, definition.open)?.hasError !== false) skeleton.simplify(definition);
    return undefined;
  });
  return whole ?? parse(finish);
}

const REGISTERS_IN_CHECK = /tcase_add_\w*test/;

function subjectsIn(source: Source, outline: Outline, { text, settings, found }: Reading): Subject[] {
  const isUnity = /#\s*include\s*["<][\w/.-]*unity\w*\.h|\b(TEST_ASSERT\w*|RUN_TEST(_CASE)?)\s*\(/.test(text);
  const mayBeCheck = REGISTERS_IN_CHECK.test(text);
  const runs = isUnity || mayBeCheck ? outline.callsIn(0, outline.code.length, REGISTERS) : [];
  const isCheck = mayBeCheck && !hidesNames(runs, source);
  const registered = registeredBy(isUnity || isCheck ? runs : []);
  // Check has no generator of runners, so a file whose every registration is commented out runs nothing.
  if (isCheck && !registered.has(undefined)) registered.set(undefined, new Set());
  return outline.definitions.flatMap((definition): Subject[] => {
    const { name } = definition.calls.at(-1) as Call;
    const ofMacros = macroHeads(definition, source, settings.functions);
    const own = ofMacros.length > 0 || !isUnity ? ofMacros : [unityHead(definition, registered) ?? []].flat();
    const heads = own.map((head) => unlessLeftOut(head, registered));
    if (heads.length === 0) found.helpers.push({ path: [name.text], line: name.line });
    return heads.length > 0 || SET_UP.test(name.text) ? [{ definition, heads, first: heads[0]?.first ?? name }] : [];
  });
}

/** Whether Check's tests are registered from a table, as in `tcase_add_test(c, all[i])`, or through a macro of the file. */
function hidesNames(runs: Call[], { macros }: Source): boolean {
  return (
    runs.some(({ values }) => (values[1]?.length ?? 0) > 1) ||
    [...macros].some(([name, bodies]) => !REGISTERS.test(name) && bodies.some((body) => REGISTERS_IN_CHECK.test(body)))
  );
}

/** The node of the block that opens at a token, if the grammar found where it ends. */
function blockAt(root: Node, outline: Outline, open: number): Node | undefined {
  const [start = 0, end = 0] = [open, outline.partnerOf(open) ?? open].map((index) => outline.code[index]?.start);
  const node = root.descendantForIndex(start, start + 1)?.parent;
  return node?.type === 'compound_statement' && node.endIndex === end + 1 ? node : undefined;
}

/** A `SECTION` or `SUBCASE`. */
interface Section {
  call: Call;
  title: string;
  open: number;
}

class TestReader {
  private readonly root: Node;
  private readonly outline: Outline;
  private readonly reading: Reading<CppFile>;
  private readonly hasCheckingHook: boolean;
  private readonly skippers: string[];
  private readonly tokensByStart: Map<number, Token>;
  private readonly dialects = new Map<Token['branch'], BodyDialect>();

  constructor(root: Node, { macros }: Source, outline: Outline, reading: Reading<CppFile>) {
    this.root = root;
    this.outline = outline;
    this.reading = reading;
    const optional = outline.code.filter(({ branch }) => branch.directive);
    this.tokensByStart = new Map(optional.map((token) => [token.start, token]));
    const functions = outline.definitions.map((each): [string, string[]] => [
      each.calls.at(-1)?.name.text ?? '',
      [this.textOf(each.open)],
    ]);
    const skipping = [...macros, ...functions].filter(
      ([name, texts]) => /^\w+$/.test(name) && texts.some((text) => CALLS_SKIP.test(text)),
    );
    this.hasCheckingHook = functions.some(
      ([name, texts]) => /^(setUp|tearDown)$/i.test(name) && texts.some(isCheckingHook),
    );
    this.skippers = [...new Set(skipping.map(([name]) => name))];
  }

  read(subjects: Subject[]): void {
    const { calls } = this.outline;
    const rows = rowsBySuite(this.outline);
    const setUps = this.setUpsByFixture(subjects);
    const expectations = groupBy(
      calls.filter(({ name }) => /^ZTEST_EXPECT_(FAIL|SKIP)$/.test(name.text)),
      ({ values }) => values.map(textOf).join(),
    );
    const suiteMarks = calls.filter(({ name }) => /^(DOCTEST_)?TEST_SUITE_(BEGIN|END)$/.test(name.text));
    let marksPassed = 0;
    for (const { definition, heads } of subjects) {
      for (const head of heads) {
        while ((suiteMarks[marksPassed]?.name.start ?? head.first.start) < head.first.start) marksPassed++;
        const mark = suiteMarks[marksPassed - 1];
        const outer = this.scopeOf(
          definition.parent,
          mark?.values.length ? this.enterSuite(FILE_SCOPE, mark) : FILE_SCOPE,
        );
        const expected = (expectations.get(head.path.join()) ?? []).map(expectedTraits);
        const scope = combine(outer, compiledTraits(head.first), ...(setUps.get(head.fixture) ?? []), ...expected, {
          rows: head.style === 'suite' ? rows.get(head.path[0] ?? '') : undefined,
        });
        scope.path = [...outer.path, ...head.path];
        scope.displayPath = head.reported;
        scope.data = { style: [head.style], ...(head.needsInstance && { prefixes: [] }) };
        this.readBody(definition.open, head.first, scope, head);
      }
    }
  }

  /** A test case with sections is a suite, and each innermost section is a test. */
  private readBody(open: number, first: Token, outer: Scope, head: Head): void {
    const { reading, outline } = this;
    const body = blockAt(this.root, outline, open);
    const node = this.nodeAt(first);
    const sections = head.style === 'title' ? this.sectionsIn(open) : [];
    const blocks = sections.flatMap((section) => blockAt(this.root, outline, section.open) ?? []);
    const scope = combine(outer, verifiesAbove(node, reading), this.bodyTraits(open, blocks), this.recorded(open));
    if (sections.length === 0) {
      const close = outline.code[outline.partnerOf(open) ?? open] as Token;
      // The code around a section runs as part of it.
      const hollow = body && first === head.first && !this.hasCheckingHook ? hollowTraits(body, IDIOMS, reading) : {};
      // A section may be compiled for only some of the types.
      const rows = first === head.first ? head.types : undefined;
      const test = {
        ...testOf(reading, combine(scope, hollow, head.traits, { rows }), node),
        line: first.line,
        endLine: close.line,
      };
      const isInferred = head.isOnRequest && (scope.mode === undefined || scope.mode === 'conditional');
      reading.found.tests.push(isInferred ? { ...test, isSkipInferred: true } : test);
      return;
    }
    const steps = body ? allSteps(body, CONSTANTS, true) : [];
    const unreached = steps.filter(({ runs }) => runs === false).map((step) => step.node);
    for (const { call, title, open: inner } of sections) {
      const { name } = call;
      const reach = isInside(this.nodeAt(name), unreached) ? UNREACHED : compiledTraits(name);
      const own = enter(scope, title, { citations: [{ form: 'title', text: title, line: name.line }] }, reach);
      own.displayPath = [...(scope.displayPath ?? []), title];
      this.readBody(inner, name, own, head);
    }
  }

  private sectionsIn(open: number): Section[] {
    const { outline } = this;
    const sections: Section[] = [];
    for (let index = open + 1; index < (outline.partnerOf(open) ?? open); index++) {
      const block = (outline.partnerOf(index + 1) ?? index) + 1;
      const isMacro = outline.code[block]?.text === '{' && /^[A-Z_]+$/.test(outline.code[index]?.text ?? '');
      const call = isMacro ? outline.callAt(index) : undefined;
      if (!call) continue;
      const title = sectionTitle(call);
      if (title !== undefined) sections.push({ call, title, open: block });
      index = outline.partnerOf(block) ?? index;
    }
    return sections;
  }

  /** A skip in one of the `sections` is not that of the block around them. */
  private bodyTraits(open: number, sections: Node[] = []): Traits {
    const dialect = this.dialectFor(this.outline.code[open] as Token);
    const body = blockAt(this.root, this.outline, open);
    if (!body) return {};
    const stopOf = (node: Node) => (isInside(node, sections) ? undefined : dialect.stopOf(node));
    return bodyTraits(body, { ...dialect, stopOf }, this.reading.settings.patterns);
  }

  /** A fixture with no set-up of its own has that of its base, which is declared before it. */
  private setUpsByFixture(subjects: Subject[]): Map<string | undefined, Traits[]> {
    const setUps = new Map<string | undefined, Traits[]>();
    for (const { definition, heads } of subjects)
      if (heads.length === 0) append(setUps, fixtureOf(definition), this.readSetUp(definition));
    for (const { className, bases } of this.outline.containers) {
      const inherited = bases.map((base) => setUps.get(base)).find(Boolean);
      if (className && inherited && !setUps.has(className)) setUps.set(className, inherited);
    }
    return setUps;
  }

  private readSetUp(definition: Definition): Traits {
    const { mode, reason } = setUpTraits(this.bodyTraits(definition.open));
    const { isCompiled } = (this.outline.code[definition.open] as Token).branch;
    if (isCompiled === false) return {};
    return { ...this.recorded(definition.open), ...(mode && { mode: isCompiled ? mode : 'conditional', reason }) };
  }

  /** What a block cites with `RecordProperty`. */
  private recorded(open: number): Traits {
    const { outline, reading } = this;
    const { branch } = outline.code[open] as Token;
    const markers = reading.settings.markers.map((marker) => marker.toLowerCase());
    const calls = outline.callsIn(open, outline.partnerOf(open) ?? open, /^RecordProperty$/);
    const citations = calls.flatMap(({ name, values }): Citation[] => {
      const [key = '', value] = values.map(stringOf);
      const isCiting = CITING_KEY.test(key) || markers.includes(key.toLowerCase());
      if (!isCiting || !value || (name.branch !== branch && name.branch.isCompiled === false)) return [];
      const citation: Citation = { form: 'marker', text: value, line: name.line, mayBeExternal: true };
      return [/^partially/i.test(key) ? { ...citation, isPartial: true } : citation];
    });
    return { citations };
  }

  private scopeOf(container: Container | undefined, file: Scope): Scope {
    const outer = container ? this.scopeOf(container.parent, file) : file;
    if (!container?.suite) return outer;
    return combine(
      this.enterSuite(outer, container.suite),
      verifiesAbove(this.nodeAt(container.suite.name), this.reading),
    );
  }

  private enterSuite(outer: Scope, { name, values: [title] }: Call): Scope {
    const text = stringOf(title) ?? textOf(title);
    return enter(outer, text, { citations: [{ form: 'title', text, line: name.line }] }, decoratorTraits(title));
  }

  private dialectFor({ branch }: Token): BodyDialect {
    const isOptional = ({ startIndex }: Node) => (this.tokensByStart.get(startIndex)?.branch ?? branch) !== branch;
    const dialect = this.dialects.get(branch) ?? dialectOf(this.skippers, isOptional);
    this.dialects.set(branch, dialect);
    return dialect;
  }

  private nodeAt({ start }: Token): Node {
    return this.root.descendantForIndex(start, start + 1) ?? this.root;
  }

  private textOf(open: number): string {
    const { code } = this.outline;
    return this.reading.text.slice(code[open]?.start, code[this.outline.partnerOf(open) ?? open]?.start);
  }
}

/** The fixture that a set-up belongs to. Unity's `setUp` has none, like the functions that it serves. */
function fixtureOf({ calls, parent, qualifier }: Definition): string | undefined {
  const { name, values } = calls.at(-1) as Call;
  if (name.text === 'setUp') return undefined;
  return name.text === 'TEST_SETUP' ? textOf(values[0]) : (parent?.className ?? qualifier ?? '');
}

function compiledTraits({ branch: { isCompiled, directive } }: Token): Traits {
  return isCompiled ? {} : { mode: isCompiled === false ? 'skipped' : 'conditional', reason: directive };
}

/** ztest reports a test as passed when it fails or skips as expected. */
function expectedTraits({ name }: Call): Traits {
  if (name.branch.isCompiled === false) return {};
  return { mode: name.text.endsWith('FAIL') ? 'expected-failure' : 'skipped', reason: name.text };
}

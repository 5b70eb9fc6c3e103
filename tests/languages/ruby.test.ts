import { describe, expect, it } from 'vitest';
import { analyzeWithReports, junit, outline, requirements } from '../features/results/support.ts';
import { analyzeFiles, findingsOf, statesOf } from '../support/project.ts';

const SPEC = { 'spec/requirements.md': requirements(2) };
const inGroup = (body) => `RSpec.describe Cart do\n${body}\nend\n`;
const inClass = (body, name = 'CartTest < Minitest::Test') => `class ${name}\n${body}\nend\n`;
const modes = async (text) => (await outline('a_spec.rb', text)).map((line) => line.replace(/.*: /, '')).join(', ');

async function testsOf(files) {
  const { testFiles } = await analyzeFiles({ ...SPEC, ...files });
  return testFiles.flatMap(({ file, tests }) =>
    tests.map(({ line, path, mode }) => `${file}:${line} ${path.join(' > ')}: ${mode}`),
  );
}

async function statesWith(files, ...cases) {
  return Object.values(
    statesOf(await analyzeWithReports({ ...SPEC, ...files, 'reports/junit.xml': junit(...cases) })),
  ).join(' ');
}

describe('RSpec', () => {
  it.each([
    ["it('a') { check }", 'live'],
    ["it 'a'", 'todo'],
    ["context('REQ-001') { pending }", 'todo REQ-001'],
    ["pending 'add some examples'", 'todo'],
    ["it('a') { raise NotImplementedError }", 'todo'],
    ["it('a', &check)", 'live'],
    ["xspecify('a') { check }", 'skipped'],
    ["skip('a') { check }", 'skipped'],
    ["xcontext('b') { it('a') { check } }", 'skipped'],
    ["it('a', :skip) { check }", 'skipped'],
    ["it('a', :skip => 'later') { check }", 'skipped'],
    ["it('a', { skip: true }) { check }", 'skipped'],
    ["it('a', skip: false) { check }", 'live'],
    ["it('a', skip: windows?) { check }", 'conditional'],
    ["it('a', if: false) { check }", 'skipped'],
    ["it('a', unless: false) { check }", 'live'],
    ["context('b', :skip) { it('a') { check } }", 'skipped'],
    ["pending('a') { check }", 'expected-failure'],
    ["it('a', pending: 'later') { check }", 'expected-failure'],
    ["it('a') { pending; check }", 'expected-failure'],
    ["it('a') { skip 'slow' unless ENV['ALL']; check }", 'conditional'],
    ["it('a') { skip unless false; check }", 'skipped'],
    ["it('a') { skip if false; check }", 'live'],
    ["it('a') { expect(pending).to eq queue.skip(1) }", 'live'],
    ["it('a') { pending = 1; check if pending }", 'live'],
    ["it('a') { next; expect(1).to eq 2 }", 'empty'],
    ["it('a') { next unless ready; check }", 'live'],
    ["it('a') { add; expect(1).to eq 2 if false }", 'empty'],
    ["it('a') { check }\nbefore { skip }", 'skipped'],
    ["before(:each, :slow) { skip }\nit('a') { check }", 'conditional'],
    ["before { }\nafter { skip }\nit('a') { check }", 'live'],
    ["def needs_db!\nskip\nend\nit('a') { needs_db!; check }", 'skipped'],
    ["if false\nit('a') { check }\nelse\nit('b') { check }\nend", 'skipped, live'],
    ["it('a') { check } if jruby?", 'conditional'],
    ["begin\nrequire 'native'\nit('a') { check }\nrescue LoadError\nend", 'conditional'],
    ["[].each { |row| it('a') { check } }", 'skipped'],
    ["let(:a) { it('a') { check } }\n=begin\nit('b') { check }\n=end", ''],
    ['it { is_expected.to be_empty }\nits(:size) { is_expected.to eq 0 }', 'live, live'],
    ["it('a', requirement: %w[REQ-001 REQ-002]) { check }", 'live REQ-001 REQ-002'],
    ["it('a', :'REQ-001', note: 'REQ-002') { check }", 'live REQ-001'],
    ['it("REQ-00#{n} a") { check }', 'live'],
  ])('RUBY-001 reads %j as %j', async (body, expected) => {
    expect(await modes(inGroup(body))).toBe(expected);
  });

  it.each(["fit('REQ-001') { check }", "it('REQ-001', :focus) { check }", "fcontext('REQ-001') { it { check } }"])(
    'RUBY-001 skips what %j leaves out',
    async (focus) => {
      const analysis = await analyzeFiles({ ...SPEC, 'a_spec.rb': inGroup(`${focus}\nit('REQ-002') { check }`) });
      expect(statesOf(analysis)).toEqual({ 'REQ-001': 'tested', 'REQ-002': 'skipped' });
      expect(findingsOf(analysis, 'test-focused')).toHaveLength(1);
    },
  );

  it('RUBY-003 runs shared examples where they are included, and nowhere else', async () => {
    const files = {
      'spec/support/lists.rb':
        "shared_examples('a list') { it('counts') { check } }\nshared_examples('unused') { it('a') { check } }",
      'spec/a_spec.rb': inGroup(`shared_examples('own') { it('sums') { check }; include_examples 'a list' }
it_behaves_like 'own'
xcontext('off') { include_examples 'a list' }
context('inner') { shared_examples('own') { it('hides') { check } }; include_examples 'own' }
it_behaves_like 'from a gem'
include_context 'from a gem'`),
    };
    expect(await testsOf(files)).toEqual([
      'spec/a_spec.rb:2 Cart > behaves like own > sums: live',
      'spec/a_spec.rb:2 Cart > behaves like own > counts: live',
      'spec/a_spec.rb:4 Cart > off > counts: skipped',
      'spec/a_spec.rb:5 Cart > inner > hides: live',
      'spec/a_spec.rb:6 Cart > behaves like from a gem: live',
      'spec/support/lists.rb:2 unused > a: skipped',
    ]);
  });

  it('RUBY-003 ends on groups that include themselves, or that multiply', async () => {
    const levels = Array.from(
      { length: 40 },
      (_, n) =>
        `shared_examples('g${n}') { it('a') { check }; it_behaves_like 'g${n + 1}'; include_examples 'g${n + 1}' }`,
    );
    const tests = await testsOf({ 'a_spec.rb': `${levels.join('\n')}\n${inGroup("include_examples 'g0'")}` });
    expect(tests.length).toBeLessThan(30_000);
    const loop = "shared_examples('g') { it('a') { check }; include_examples 'g' }";
    expect(await testsOf({ 'a_spec.rb': inGroup(`${loop}\ninclude_examples 'g'`) })).toEqual([
      'a_spec.rb:2 Cart > a: live',
    ]);
  });

  const example = (name, inside = '', file = 'a_spec.rb') =>
    `<testcase classname="a_spec" name="${name}" file="./${file}">${inside}</testcase>`;

  it('RUBY-004 verifies no table with a row missing, and no namesake in another file', async () => {
    const files = {
      'a_spec.rb': inGroup(
        '%w[a b].each { |row| it("REQ-001 holds #{row}") { check } }\nit("adds", :REQ_002) { check }',
      ),
      'b_spec.rb': inGroup('it("adds") { check }'),
    };
    const [a, b] = [example('Cart REQ-001 holds a'), example('Cart REQ-001 holds b')];
    expect(await statesWith(files, a, b, example('Cart adds'))).toBe('verified verified');
    expect(await statesWith(files, a, example('Cart adds', '', 'b_spec.rb'))).toBe('not-run not-run');
  });

  it('RUBY-004 charges an untitled example that fails before its matcher to that example alone', async () => {
    const files = {
      'a_spec.rb': inGroup("it(requirement: 'REQ-001') { is_expected.to be_empty }\nit('REQ-002') { check }"),
    };
    expect(await statesWith(files, example('Cart ', '<failure/>'), example('Cart REQ-002'))).toBe('failing verified');
  });
});

describe('Minitest, Rails and test-unit', () => {
  it.each([
    ['def test_a\ncheck\nend', 'live'],
    ['def test_a = skip', 'skipped'],
    ['def test_a\nflunk "TODO"\nend', 'todo'],
    ['def test_a\nreturn\nrefute ready\nend', 'empty'],
    ['def test_a\nreturn unless ready\ncheck\nend', 'live'],
    ['def test_a\nomit_if(windows?)\ncheck\nend', 'conditional'],
    ['def test_a\nomit_unless(false)\ncheck\nend', 'skipped'],
    ['def test_a\npend { check }\nend', 'expected-failure'],
    ['def setup\nskip\nend\ndef test_a\ncheck\nend', 'skipped'],
    ["setup { skip }\ntest('a') { check }", 'skipped'],
    ["test 'a'", 'todo'],
    ['private\ndef test_a\ncheck\nend\npublic\ndef test_b\ncheck\nend', 'live'],
    ['private def test_a\ncheck\nend\ndef self.test_order\n:alpha\nend', ''],
    ['# Verifies REQ-001\ndef test_a\ncheck\nend\ndef test_a\ncheck\nend', 'live'],
    ['ROWS.each { |row| define_method("test_#{row}") { check } }', 'live'],
    ['focus\ndef test_a\ncheck\nend\ndef test_b\ncheck\nend', 'live, skipped'],
  ])('RUBY-002 reads %j as %j', async (body, expected) => {
    expect(await modes(inClass(body))).toBe(expected);
  });

  it('RUBY-002 gives a test the patterns in its own comments and calls, and none from a helper', async () => {
    const text = inClass(
      '# @llr REQ-001\ndef test_a\n  covers("REQ-002")\n  check\nend\ndef helper\n  covers("REQ-003")\nend\ndef test_b\n  covers "REQ-004"\nend',
    );
    expect(await outline('a_test.rb', text, { patterns: ['@llr {ids}', 'covers("{id}")', 'covers "{id}"'] })).toEqual([
      'CartTest > test_a: live REQ-001 REQ-002',
      'CartTest > test_b: empty REQ-004',
    ]);
  });

  it('RUBY-002 takes no method of a plain class for a test', async () => {
    expect(await modes(inClass('def test_connection\ncheck\nend', 'Probe < Base'))).toBe('');
  });

  it('RUBY-003 gives a class the tests of its mixins and its base, less those that it overrides', async () => {
    const files = {
      'test/support/lists.rb': 'module Lists\ndef test_counts = check\ndef test_sums = check\nend',
      'test/pile_spec.rb': "describe('pile') { include Lists }",
      'test/base_test.rb': inClass('include Lists', 'BaseTest < Minitest::Test'),
      'test/cart_test.rb': inClass('def test_sums = skip', 'CartTest < BaseTest'),
    };
    expect(await testsOf(files)).toEqual([
      'test/base_test.rb:1 BaseTest > test_counts: live',
      'test/base_test.rb:1 BaseTest > test_sums: live',
      'test/cart_test.rb:1 CartTest > test_counts: live',
      'test/cart_test.rb:2 CartTest > test_sums: skipped',
      'test/pile_spec.rb:1 pile > test_counts: live',
      'test/pile_spec.rb:1 pile > test_sums: live',
    ]);
  });

  it.each([
    [
      'module Shop\nclass CartTest < Minitest::Test\n# Verifies REQ-001\ndef test_adds = check\nend\nend',
      'Shop::CartTest',
      'test_adds',
    ],
    [inClass("# Verifies REQ-001\ntest('adds an item') { check }"), 'CartTest', 'test_adds_an_item'],
    [
      "module Shop\ndescribe(Cart) { describe('#add') {\n# Verifies REQ-001\nit('adds it') { check } } }\nend",
      'Shop::Cart::#add',
      'test_0001_adds it',
    ],
    [
      inClass(
        "sub_test_case('new') {\n# Verifies REQ-001\ntest('adds it') { check } }",
        'TestCart < Test::Unit::TestCase',
      ),
      'TestCart::new',
      'test: adds it[one]',
    ],
  ])('RUBY-004 joins %j by its class and method', async (text, classname, name) => {
    const files = { 'test/cart_test.rb': text };
    for (const file of ['', 'file="test/cart_test.rb"']) {
      expect(await statesWith(files, `<testcase classname="${classname}" name="${name}" ${file}/>`)).toBe(
        'verified uncovered',
      );
      expect(await statesWith(files, `<testcase classname="Other::Thing" name="${name}" ${file}/>`)).toBe(
        'not-run uncovered',
      );
    }
  });
});

describe('RUBY-003 a set-up that is included or inherited', () => {
  const modesIn = async (files) => (await testsOf(files)).map((line) => line.replace(/.*: /, '')).join(' ');
  const base = (skip) => ({
    'test/base_test.rb':
      inClass(`def setup\n${skip}\nend`, 'RootTest < Minitest::Test') + inClass('', 'BaseTest < RootTest'),
  });

  it('skips the examples of the group that includes it, and no others', async () => {
    const files = {
      'spec/support/off.rb': "RSpec.shared_context('off') { before { skip } }\n",
      'spec/a_spec.rb': inGroup("context 'a' do\ninclude_context 'off'\nit('b') { check }\nend\nit('c') { check }"),
    };
    expect(await modesIn(files)).toBe('skipped live');
  });

  it.each([
    ['skip', '', 'skipped'],
    ['skip unless ready', '', 'conditional'],
    ['skip', 'def setup\nsuper\nend', 'conditional'],
    ['connect', '', 'live'],
  ])('with %j leaves the tests of a subclass with %j %s', async (skip, own, mode) => {
    const text = inClass(`${own}\ndef test_a\ncheck\nend`, 'CartTest < BaseTest');
    expect(await modesIn({ ...base(skip), 'test/a_test.rb': text })).toBe(mode);
  });
});

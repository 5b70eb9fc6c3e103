import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { reportFormats } from '../../../src/lib/formats/index.ts';
import { readReport } from '../../../src/lib/formats/reports/read.ts';
import { findingsOf, lines } from '../../support/project.ts';
import { analyzeWithReports, requirements } from '../results/support.ts';
import { CODE, cart, mutant, stryker, TESTS, verdictOf } from './support.ts';

const analyse = (report, files = {}) => analyzeWithReports(cart(report, files), ['reports/measured']);
const MISSED = mutant(3, 'Survived', [1]);
const second = (status, coveredBy, killedBy = [], more = {}) =>
  mutant(3, status, coveredBy, killedBy, { column: 9, ...more });

describe('Stryker', () => {
  it.each([
    ['one that it catches', [MISSED, second('Killed', [1], [1])], 'tested yes yes'],
    ['only survivors', [MISSED], 'hollow yes no'],
    ['one that only another test catches', [second('Killed', [1, 3], [3])], 'hollow yes no'],
    ['a catch outside the marked code', [MISSED, mutant(6, 'Killed', [1], [1])], 'hollow yes no'],
    ['a fault that does not compile', [MISSED, second('CompileError', [1])], 'hollow yes no'],
    ['a catch of what runs on import', [second('Killed', [], [1], { static: true })], 'tested yes yes'],
    ['faults that it never reaches', [second('Killed', [3], [3]), mutant(6, 'Killed', [1], [1])], 'hollow no no'],
  ])('STR-001 STR-002 judges a test by %s', async (_, mutants, verdict) => {
    expect(verdictOf(await analyse(stryker(mutants)))).toBe(verdict);
  });

  it.each([
    ['a run that stops at the first failure', stryker([MISSED, second('Killed', [1, 3], [3])], { disableBail: false })],
    ['a timeout', stryker([MISSED, second('Timeout', [1])])],
    ['a crash', stryker([MISSED, second('RuntimeError', [1])])],
    ['a catch by no named test', stryker([MISSED, second('Killed', [1])])],
    ['code that runs on import', stryker([second('Survived', [], [], { static: true }), mutant(6, 'Survived', [1])])],
    ['no coverage by test', stryker([second('Survived', undefined), mutant(6, 'Killed', undefined, [1])])],
    ['marked code with no fault', stryker([mutant(6, 'Survived', [1])])],
    ['a run without it', stryker([second('Killed', [3], [3])], { names: ['gone', 'REQ-002 adds', 'other'] })],
    [
      'a catch by an unknown test of its file',
      stryker([MISSED, second('Killed', [2], [2])], { names: ['REQ-001 taxes', 'row 1'] }),
    ],
  ])('STR-003 holds nothing against a test for %s', async (_, report) => {
    expect(verdictOf(await analyse(report))).toMatch(/^tested \w+ unknown$/);
  });

  it('STR-003 holds nothing against a test with a namesake, or a second mark in code with no fault', async () => {
    const twin = { 'tests/cart.test.js': `${TESTS}\nit('REQ-001 taxes', () => { expect(tax(8)).toBe(2); });` };
    expect(verdictOf(await analyse(stryker([MISSED]), twin))).toBe('tested unknown unknown');
    const marked = { 'src/rates.js': '// @implements REQ-001\nexport function rate() {\n  return 4;\n}' };
    expect(verdictOf(await analyse(stryker([MISSED]), marked))).toBe('tested yes unknown');
  });

  it.each([
    ['itself', "import { execFileSync } from 'node:child_process';", 'execFileSync(cli)', {}],
    [
      'in a helper',
      "import { cli } from './support.js';",
      'cli()',
      { 'tests/support.js': 'export const cli = () => spawn(bin);' },
    ],
    ['in its set-up', 'beforeAll(() => spawn(server));', 'answer', {}],
  ])('STR-003 holds nothing against a test that starts a process %s', async (_, head, call, files) => {
    const tests = `${head}\n${TESTS.replace('tax(12)', call)}`;
    const analysis = await analyse(stryker([MISSED]), { ...files, 'tests/cart.test.js': tests });
    expect(verdictOf(analysis)).toBe('tested yes unknown');
  });

  it('STR-002 STR-003 judges an unmarked requirement by all that its tests run, unless they use unmutated code', async () => {
    const report = stryker([mutant(6, 'Survived', [2])]);
    expect(verdictOf(await analyse(report), 'REQ-002')).toBe('hollow yes no');
    const files = {
      'src/limits.js': 'export const MOST = 3;',
      'tests/cart.test.js': `import { MOST } from '../src/limits.js';\n${TESTS.replace('toBe(3)', 'toBe(MOST)')}`,
    };
    expect(verdictOf(await analyse(report, files), 'REQ-002')).toBe('tested yes unknown');
  });

  it('STR-002 is not put off by words in a title or comment, or by a module that calls a service', async () => {
    const title = 'REQ-001 taxes a subprocess';
    const source = `${CODE}\n// It never calls spawn().\nexport const rates = () => fetch(url);`;
    const files = { 'src/cart.js': source, 'tests/cart.test.js': TESTS.replace('REQ-001 taxes', title) };
    expect(verdictOf(await analyse(stryker([MISSED], { source, names: [title] }), files))).toBe('hollow yes no');
  });

  it('STR-002 counts a fault once across reports, and a catch in any of them', async () => {
    const files = cart(stryker([MISSED]), { 'reports/again': stryker([mutant(3, 'Killed', [1], [1])]) });
    const { proof } = await analyzeWithReports(files, ['reports/measured', 'reports/again']);
    expect(proof.strengths.get('REQ-001').faults).toEqual({ caught: 1, survived: 0, undecided: 0 });
  });

  it('STR-003 sets aside a report of other source, but not one of other line ends', async () => {
    const stale = await analyse(stryker([MISSED], { source: CODE.replace('4', '5') }));
    expect(verdictOf(stale)).toBe('tested - -');
    expect(findingsOf(stale, 'report-stale')).toEqual(['reports/measured:1 warning report-stale reports/measured']);
    const saved = { 'src/cart.js': `\uFEFF${CODE.replaceAll('\n', '\r\n')}` };
    expect(verdictOf(await analyse(stryker([MISSED]), saved))).toBe('hollow yes no');
  });

  it('STR-003 warns of a report that names no test of the project', async () => {
    const analysis = await analyse(stryker([MISSED], { names: ['All tests'] }));
    expect(verdictOf(analysis)).toBe('tested - -');
    expect(findingsOf(analysis, 'strength-unmatched')).toHaveLength(1);
  });

  it.each([
    ['is cut short', stryker([MISSED]).slice(0, -9)],
    ['has no valid `status` for mutant 1', stryker([mutant(3, 'Eaten', [1])])],
    ['nests more than 100 levels', `{"files":{"a":{"mutants":[],"b":${'['.repeat(200)}`],
    ['has a mutation with no status, file or line', '<mutations><mutation status="KILLED"/></mutations>'],
  ])('STR-006 refuses a report that %s', async (fault, report) => {
    const { diagnostics, proof } = await analyse(report);
    expect(diagnostics.find(({ rule }) => rule === 'report-incomplete').message).toContain(fault);
    expect(proof.totals).toBeUndefined();
  });

  it('STR-006 reads the same faults wherever the text is split', async () => {
    const report = stryker([MISSED, second('Killed', [1, 3], [3])]);
    const read = async (...pieces) => (await readReport(pieces, reportFormats, {})).measurement;
    const whole = await read(report);
    expect(whole.files[0].probes).toHaveLength(2);
    const isSame = async (at) => expect(await read(report.slice(0, at), report.slice(at))).toEqual(whole);
    await fc.assert(
      fc.asyncProperty(fc.integer({ min: 60, max: report.length - 1 }), async (at) => void (await isSame(at))),
      { seed: 1 },
    );
  });

  it('STR-003 never calls a test hollow that caught a fault, or may have', async () => {
    const ids = fc.subarray([1, 2, 3]);
    const statuses = fc.constantFrom('Killed', 'Survived', 'Timeout');
    const faults = fc.array(fc.record({ status: statuses, ran: ids, killers: ids }), { minLength: 1, maxLength: 3 });
    const property = fc.asyncProperty(faults, fc.boolean(), async (all, disableBail) => {
      const planted = all.map(({ status, ran, killers }, column) =>
        mutant(3, status, ran, status === 'Killed' ? ran.filter((id) => killers.includes(id)) : [], { column }),
      );
      const mayHaveCaught = planted.some(
        ({ status, coveredBy, killedBy }) =>
          killedBy.includes('1') ||
          (coveredBy.includes('1') && (status === 'Timeout' || (status === 'Killed' && !disableBail))),
      );
      fc.pre(mayHaveCaught);
      expect(verdictOf(await analyse(stryker(planted, { disableBail })))).toMatch(/^tested/);
    });
    await fc.assert(property, { seed: 1, numRuns: 25 });
  });
});

describe('PIT', () => {
  const FILES = {
    'spec/cart.md': requirements(1),
    'src/main/java/shop/Cart.java': lines(
      'package shop;',
      'class Cart {',
      '  // @implements REQ-001',
      '  int tax(int amount) {',
      '    return amount / 4;',
      '  }',
      '}',
    ),
    'src/test/java/shop/CartTest.java': lines(
      'package shop;',
      'class CartTest {',
      '  @Nested class Tax {',
      '    @Test @Tag("REQ-001") void taxes() { assertNotNull(new Cart().tax(4)); }',
      '  }',
      '  @Test void other() { assertEquals(1, new Cart().tax(4)); }',
      '}',
    ),
  };
  const CLASS = 'shop.CartTest.[engine:junit-jupiter]/[class:shop.CartTest]';
  const OWN = `${CLASS}/[nested-class:Tax]/[method:taxes()]`;
  const OTHER = `${CLASS}/[method:other()]`;
  const matrix = (killing, succeeding) =>
    `<killingTests>${killing}</killingTests><succeedingTests>${succeeding}</succeedingTests>`;
  const mutation = (status, tests, index = 1) =>
    `<mutation status='${status}'><sourceFile>Cart.java</sourceFile><mutatedClass>shop.Cart</mutatedClass><lineNumber>5</lineNumber><indexes><index>${index}</index></indexes>${tests}<description>Replaced division</description></mutation>`;

  it.each([
    ['its own catch', mutation('KILLED', matrix(`${OTHER}|${OWN}`, '')), 'tested yes yes'],
    ["another's catch", mutation('KILLED', matrix(OTHER, OWN)), 'hollow yes no'],
    ['a survivor', mutation('SURVIVED', matrix('', `${OWN}|${OTHER}`)), 'hollow yes no'],
    [
      'a timeout',
      mutation('SURVIVED', matrix('', OWN)) + mutation('TIMED_OUT', matrix('', ''), 2),
      'tested yes unknown',
    ],
    ['a catch in the set-up of its class', mutation('KILLED', matrix(CLASS, OWN)), 'tested yes unknown'],
    ['the first killer alone', mutation('KILLED', `<killingTest>${OTHER}</killingTest>`), 'tested unknown unknown'],
    [
      "JUnit 4's names",
      mutation('KILLED', '<killingTest>shop.CartTest$Tax.taxes(shop.CartTest$Tax)</killingTest>'),
      'tested yes yes',
    ],
  ])('STR-002 STR-003 judges a test by %s', async (_, mutations, verdict) => {
    const files = { ...FILES, 'reports/mutations.xml': `<mutations>${mutations}</mutations>` };
    expect(verdictOf(await analyzeWithReports(files, ['reports/mutations.xml']))).toBe(verdict);
  });

  it('STR-004 counts a survivor that names no test against the requirements that catch faults in its file', async () => {
    const mutations =
      mutation('KILLED', `<killingTest>${OWN}</killingTest>`) + mutation('SURVIVED', '<killingTest/>', 2);
    const code = 'src/main/java/shop/Cart.java';
    const files = {
      ...FILES,
      [code]: FILES[code].replace('@implements', ''),
      'reports/a.xml': `<mutations>${mutations}</mutations>`,
    };
    const { proof } = await analyzeWithReports(files, ['reports/a.xml']);
    expect(proof.totals.faults).toEqual({ caught: 1, survived: 1 });
  });
});

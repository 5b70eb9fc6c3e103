import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { initIn } from '../features/init/support.ts';
import { analyzeFiles, lines, statesOf } from '../support/project.ts';

const specs = {
  'specs/001-login/spec.md': '- **FR-001**: A wrong password MUST be refused.',
  'specs/002-cart/spec.md': lines('- **FR-001**: The basket MUST sum its prices.', '- **FR-002**: It MUST empty.'),
};
const test = (title, comment = '') => lines(comment, `it('${title}', () => expect(run()).toBe(1));`);
const analyzeWith = (features, files) =>
  analyzeFiles({
    'tracebook.yaml': lines('requirements: specs/*/spec.md', 'scope: folder', `features: ${features}`),
    ...specs,
    ...files,
  });
const tested = (analysis) =>
  Object.entries(statesOf(analysis)).flatMap(([id, state]) => (state === 'tested' ? id : []));

it.each([
  ['by its name', '{ 002-cart: tests/** }', 'tests/a.test.js', test('FR-001'), ['002-cart/FR-001']],
  ['by its number', '{ 002: tests/** }', 'tests/a.test.js', test('FR-001'), ['002-cart/FR-001']],
  ['over its path', '{ cart: tests/** }', 'tests/001-login/a.test.js', test('FR-001'), ['002-cart/FR-001']],
  [
    'under a comment',
    '{ cart: tests/** }',
    'tests/a.test.js',
    test('FR-001', '// Feature: 001-login'),
    ['001-login/FR-001'],
  ],
  ['under a full ID', '{ cart: tests/** }', 'tests/a.test.js', test('001-login/FR-001'), ['001-login/FR-001']],
  [
    'under two features',
    '{ cart: tests/**, login: tests/** }',
    'tests/a.test.js',
    test('FR-001 FR-002'),
    ['002-cart/FR-002'],
  ],
  ['with an ID of another', '{ login: tests/** }', 'tests/a.test.js', test('FR-002'), []],
  ['unless it is left out', '{ cart: [tests/**, "!tests/a.*"] }', 'tests/a.test.js', test('FR-001'), []],
])('CITE-009 places a listed file %s', async (_, features, file, text, ids) => {
  expect(tested(await analyzeWith(features, { [file]: text }))).toEqual(ids);
});

it('CITE-009 reports a feature that does not exist, and a pattern that matches nothing', async () => {
  const analysis = await analyzeWith('{ 002-carts: tests/**, login: gone/** }', { 'tests/a.test.js': test('FR-001') });
  expect(tested(analysis)).toEqual([]);
  const finding = (name) => analysis.diagnostics.find(({ rule }) => rule === name);
  expect(finding('feature-unknown')).toMatchObject({
    severity: 'error',
    line: 3,
    hint: expect.stringContaining('002-cart.'),
  });
  expect(finding('glob-empty')).toMatchObject({ subject: 'features.login', line: 3 });
});

it('CITE-009 names the setting where a bare ID has no feature', async () => {
  const { diagnostics } = await analyzeWith('{}', { 'tests/a.test.js': test('FR-001') });
  expect(diagnostics.find(({ rule }) => rule === 'id-ambiguous').hint).toContain('`features`');
});

it('CITE-009 suggests the feature whose wording a file shares, and sets none', async () => {
  const { config, said, root } = await initIn({
    ...specs,
    'tests/a.test.js': test('FR-001 refuses a wrong password'),
    'tests/b.test.js': test('FR-001 sums prices'),
    'tests/c.test.js': test('FR-001 works'),
  });
  expect(config.features).toBeUndefined();
  expect(said).toContain('IDs in 3 test files do not say which feature they are of');
  expect(readFileSync(join(root, 'tracebook.yaml'), 'utf8')).toContain(
    lines('# features:', '#   001-login: [tests/a.test.js]', '#   002-cart: [tests/b.test.js]'),
  );
});

it.each([
  ['sums, as 002-FR-001 asks', ['002-cart/FR-001']],
  ['002/FR-001, FR-002', ['002-cart/FR-001', '002-cart/FR-002']],
  ['002 §FR-001', ['002-cart/FR-001']],
  ['spec 002 FR-001', ['002-cart/FR-001']],
  ['001-FR-001 and 002-FR-002', ['001-login/FR-001', '002-cart/FR-002']],
  ['cart.FR-001 sums', ['002-cart/FR-001']],
  ['cart.FR-001, FR-002', ['002-cart/FR-001', '002-cart/FR-002']],
  ['cart.FR-002 and login.FR-001, which both have', ['002-cart/FR-002']],
  ['002-cart/FR-001, 002-cart/FR-003', ['002-cart/FR-001']],
  ['002-cart/FR-002.AC1', ['002-cart/FR-002']],
  ['Spec.FR-001', ['001-login/FR-001']],
  ['billing.FR-002, FR-001', []],
  ['FR-001 unlike billing.FR-009', ['001-login/FR-001']],
  ['FR-001 rejects with Errors.REQ_401', ['001-login/FR-001']],
  ['LoginService.FR-001 signs in', ['001-login/FR-001']],
  ['FR-001 signs in under en_US.UTF-8', ['001-login/FR-001']],
  ['003/FR-001', []],
  ['002-FR-001, where 002 may number the test', []],
  ['FR-001 refuses, as does 002-FR-002', ['001-login/FR-001', '002-cart/FR-002']],
  ['002 FR-001, where 002 numbers the test', ['001-login/FR-001']],
])("STYLE-001 takes a feature's number or name before an ID: %s", async (title, ids) => {
  expect(tested(await analyzeWith('{}', { 'tests/001-login/a.test.js': test(title) }))).toEqual(ids);
});

it("STYLE-001 reads a feature's number in a marker, and learns the label before it", async () => {
  const { said } = await initIn({
    ...specs,
    'test_a.py': lines(
      '@pytest.mark.requirement("001-FR-001")',
      'def test_a(): assert run()',
      ...[1, 2].map((number) => `# Covers: 002-FR-00${number}\ndef test_${number}(): assert run()`),
    ),
  });
  expect(said).toContain('3 linked to tests');
});

it("INIT-003 learns a comment that gives a feature's number before the ID", async () => {
  const { config, said } = await initIn({
    ...specs,
    'a.test.js': lines('setUp();', test('a', '// spec 001 FR-001: refuses'), test('b', '// spec 002 FR-002: empties')),
  });
  expect(config.citations.patterns).toEqual(['spec {feature} {ids}']);
  expect(said).toContain('2 linked to tests');
});

it("STYLE-001 keeps an ID whose first part is its feature's name", async () => {
  const analysis = await analyzeWith('{}', {
    'specs/auth/spec.md': lines('- **AUTH.FR-1**: It MUST sign in.', '- **FR-1**: It MUST sign out.'),
    'tests/a.test.js': test('AUTH.FR-1 signs in'),
  });
  expect(tested(analysis)).toEqual(['auth/AUTH.FR-1']);
});

it('STYLE-001 links nothing through a name that two features have', async () => {
  const analysis = await analyzeWith('{}', {
    'specs/003-cart/spec.md': '- **FR-001**: It MUST persist.',
    'tests/001-login/a.test.js': test('cart.FR-001 sums'),
  });
  expect(tested(analysis)).toEqual([]);
});

it('INIT-003 offers a pattern whose IDs need features, with a guess at those', async () => {
  const commented = (title, ...ids) => lines(...ids.map((id) => test(title, `// @req ${id}`)));
  const { config, said, root } = await initIn({
    ...specs,
    'a.test.js': commented('refuses a wrong password', 'FR-001', 'FR-001'),
    'b.test.js': commented('sums the prices of the basket', 'FR-001', 'FR-002'),
  });
  expect(config.citations).toBeUndefined();
  expect(said).toContain('add it with `features`: @req {ids} finds 4 citations');
  expect(readFileSync(join(root, 'tracebook.yaml'), 'utf8')).toContain('#   002-cart: [b.test.js]');
});

it('STYLE-001 links nothing through an unknown name, even where there is one feature', async () => {
  const analysis = await analyzeFiles({
    'tracebook.yaml': 'scope: folder',
    'spec/001-login/spec.md': '- **FR-001**: It MUST sign in.',
    'a.test.js': test('billing.FR-001 pays'),
  });
  expect(tested(analysis)).toEqual([]);
});

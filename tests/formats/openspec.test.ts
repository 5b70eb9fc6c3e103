import { expect, it } from 'vitest';
import { analyzeFiles, findingsOf, lines, statesOf } from '../support/project.ts';

const requirement = (name, ...scenarios) =>
  lines(
    `### Requirement: ${name}`,
    'It SHALL.',
    ...scenarios.flatMap((each) => [`#### Scenario: ${each}`, '- WHEN']),
    '',
  );
const test = (title) => `it(${JSON.stringify(title)}, () => { run(); });`;
const suite = (title, ...titles) => `describe(${JSON.stringify(title)}, () => { ${titles.map(test).join(' ')} });`;
const linked = ({ requirements }) => requirements.flatMap(({ id, tests }) => (tests.length > 0 ? id : []));

const AUTH = 'openspec/specs/auth/spec.md';
const SPECS = {
  [AUTH]:
    requirement('Sign in', 'Locked', 'Returns 403') +
    requirement('Sign out [beta]', 'Ends every other session') +
    requirement('Validation', 'Empty name') +
    requirement('Error handling', 'Times out'),
  'openspec/specs/cart/spec.md':
    requirement('Error handling', 'Times out') + requirement('Keeps items for a week', 'add <item> works'),
};

it('STYLE-003 takes any heading under a requirement for a scenario, in its own folder only', async () => {
  const spec = lines(
    '## Purpose',
    '### Aim',
    '## Requirements',
    '### Sign in',
    'It SHALL.',
    '#### Power cut',
    '- WHEN',
  );
  const analysis = await analyzeFiles({
    [AUTH]: lines(spec, '##### Detail', '```', '#### Scenario: Example', '```', '### Group', requirement('Sign out')),
    'spec/notes/a.md': lines('### Requirement: Export', '#### Rationale', 'Users leave.'),
  });
  expect(Object.keys(statesOf(analysis))).toEqual([
    'auth/sign-in',
    'auth/sign-in.power-cut',
    'auth/sign-out',
    'notes/export',
  ]);
});

it('STYLE-003 tells apart names that differ in punctuation, in any order, and keeps the plain ID', async () => {
  const idsOf = async (...names) => {
    const analysis = await analyzeFiles({
      [AUTH]: names.map((name) => requirement(name)).join(''),
      'a.test.ts': suite('Requirement: Compile C#', 'works'),
    });
    expect(findingsOf(analysis, 'id-duplicate')).toEqual([]);
    expect(analysis.requirements.filter(({ tests }) => tests.length > 0).map(({ title }) => title)).toEqual([
      'Compile C#',
    ]);
    return Object.fromEntries(analysis.requirements.map(({ title, id }) => [title, id]));
  };
  const ids = await idsOf('Compile C', 'Compile C#', 'Compile C++');
  expect(ids['Compile C']).toBe('auth/compile-c');
  expect(await idsOf('Compile C++', 'Compile C#', 'Compile C')).toEqual(ids);
});

it('STYLE-003 reports a name that is declared twice', async () => {
  const analysis = await analyzeFiles({ [AUTH]: requirement('Sign in') + requirement('Sign In') });
  expect(findingsOf(analysis, 'id-duplicate')).toEqual([`${AUTH}:4 error id-duplicate auth/sign-in`]);
});

it.each([
  ['a', suite('Sign in', 'works'), ['auth/sign-in']],
  ['a', suite('Sign in (admin)', 'Locked: refuses'), ['auth/sign-in', 'auth/sign-in.locked']],
  ['a', suite('Sign out', 'Locked'), ['auth/sign-out-beta']],
  ['a', suite('keeps items for a week', 'works'), ['cart/keeps-items-for-a-week']],
  ['a', suite('cart/Error handling', 'Scenario: Times out'), ['cart/error-handling', 'cart/error-handling.times-out']],
  ['cart/a', suite('error handling', 'works'), ['cart/error-handling']],
  ['a', suite('Validation', 'Empty name'), ['auth/validation', 'auth/validation.empty-name']],
  ['a', test('Scenario: add <item> works'), ['cart/keeps-items-for-a-week.add-works']],
  ['a', test('Scenario: Locked'), ['auth/sign-in.locked']],
  [
    'a',
    suite('Sign in', 'Scenario: Ends every other session'),
    ['auth/sign-in', 'auth/sign-out-beta.ends-every-other-session'],
  ],
  ['a', suite('Validation', 'works'), []],
  ['a', suite('sign in', 'works'), []],
  ['a', suite('Sign in page', 'Locked'), []],
  ['a', suite('cart/Sign in', 'Scenario: Locked'), []],
  ['a', suite('parser', 'Scenario: Returns 404', 'Scenario: Something else'), []],
])('STYLE-008 reads the titles in %s.test.ts: %s', async (file, source, expected) => {
  const analysis = await analyzeFiles({ ...SPECS, [`${file}.test.ts`]: source });
  expect(linked(analysis)).toEqual(expected);
  expect(findingsOf(analysis, 'id-unknown', 'id-ambiguous')).toEqual([]);
});

it.each([
  [suite('Requirement: Sing in', 'Scenario: Locked', 'other'), 'error id-unknown Sing in', []],
  [suite('auth/Sing in', 'works'), 'error id-unknown Sing in', []],
  [suite('Sign in', 'Scenario: Lokced'), 'error id-unknown Lokced', ['auth/sign-in']],
  [test('Scenario: Lokced'), 'error id-unknown Lokced', []],
  [suite('Requirement: Sign out', 'Scenario: Locked'), 'warning id-unknown Locked', ['auth/sign-out-beta']],
  [suite('Requirement: Two factors', 'works'), 'warning id-unknown Two factors', []],
  [suite('Keeps itmes for a week', 'works'), 'warning id-unknown Keeps itmes for a week', []],
  [suite('Error handling', 'works'), 'warning id-ambiguous Error handling', []],
])('STYLE-008 reports the name in %s', async (source, finding, expected) => {
  const analysis = await analyzeFiles({ ...SPECS, 'a.test.ts': source });
  expect(findingsOf(analysis, 'id-unknown', 'id-ambiguous')).toEqual([`a.test.ts:1 ${finding}`]);
  expect(linked(analysis)).toEqual(expected);
});

it.each([
  ['web', suite('Requirement: Sign in', 'works'), ['web/openspec/specs/auth/sign-in']],
  ['api', test('auth/sign-in.locked refuses'), ['api/openspec/specs/auth/sign-in.locked']],
  ['web', suite('Issue a token', 'works'), []],
  ['e2e', suite('Issue a token', 'works'), ['api/openspec/specs/auth/issue-a-token']],
  ['e2e', suite('Requirement: Sign in', 'works'), []],
])('STYLE-008 keeps a test in %s to the spec of its package: %s', async (folder, source, expected) => {
  const analysis = await analyzeFiles({
    'tracebook.yaml': 'requirements: "*/openspec/specs/**/spec.md"',
    [`web/${AUTH}`]: requirement('Sign in', 'Locked'),
    [`api/${AUTH}`]: requirement('Sign in', 'Locked') + requirement('Issue a token'),
    [`${folder}/a.test.ts`]: source,
  });
  expect(linked(analysis)).toEqual(expected);
  expect(findingsOf(analysis, 'id-unknown')).toEqual([]);
});

it.each([
  ['[AUTH-01] Locked', ['auth/sign-in.auth-01-locked']],
  ['AUTH-01', ['auth/sign-in.auth-01-locked']],
  ['Locked', ['auth/sign-in.auth-01-locked']],
  ['Still a proposal', []],
])('STYLE-003 reads the scenario %j from a call that is chained to a test', async (name, ids) => {
  const analysis = await analyzeFiles({
    [AUTH]: requirement('Sign in', '[AUTH-01] Locked', '[AUTH-02] Expired'),
    'a.test.ts': `test.epic('Expired').scenario('${name}')('refuses', () => { run(); });`,
  });
  expect([linked(analysis), findingsOf(analysis, 'id-unknown')]).toEqual([ids, []]);
});

it('STYLE-003 takes no family from a name that ends in a number', async () => {
  const { requirements } = await analyzeFiles(SPECS);
  expect([...new Set(requirements.map(({ family }) => family))]).toEqual(['Requirement']);
});

it.each([
  ['a title', 'a.test.js', test('auth/sign-in#locked refuses')],
  ['a title with a second slash', 'a.test.js', test('auth/sign-in/locked refuses')],
  ['a pattern with a second slash', 'a.test.js', lines('// @covers auth/sign-in/locked', test('refuses'))],
  ['a title with a capital', 'a.test.js', test('auth/sign-in#Locked refuses')],
  ['a pattern', 'a.test.js', lines('// @covers auth/sign-in#locked', test('refuses'))],
  [
    'a Verifies comment',
    'a_test.go',
    'package a\n// Verifies: auth/sign-in#locked\nfunc TestA(t *testing.T) { run(t) }',
  ],
])('STYLE-003 takes the last name in %s for the scenario, and not the whole', async (_, file, text) => {
  const config = 'citations: { patterns: ["@covers {ids}"] }';
  const analysis = await analyzeFiles({ ...SPECS, 'tracebook.yaml': config, [file]: text });
  expect(linked(analysis)).toEqual(['auth/sign-in.locked']);
});

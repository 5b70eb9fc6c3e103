import { expect, it } from 'vitest';
import { renderDocument } from '../../src/lib/site/prose/markdown.ts';
import { siteOf } from '../site/support.ts';
import { analyzeFiles, findingsOf, statesOf } from '../support/project.ts';

const SPEC = 'r[auth.login]\nUsers MUST log in.\n\nr[auth.logout+2]\nUsers MUST log out.\n';
const read = (spec, files = {}) => analyzeFiles({ 'spec/a.md': spec, ...files });
const wordings = ({ requirements }) => Object.fromEntries(requirements.map(({ id, statement }) => [id, statement]));
const rust = (comment) => `use shop::*;\n\n${comment}\n#[test]\nfn works() { assert!(run()); }\n`;

it.each([
  ['r[a.b]\nOne.\nTwo.\n\nProse.', { 'a.b': 'One.\nTwo.' }],
  ['h2[stream.id+3] It MUST be odd.', { 'stream.id': 'It MUST be odd.' }],
  ['r[login] Users MUST log in.', { login: 'Users MUST log in.' }],
  ['r[login]\n\nLogs in.\n\nProse.', { login: 'Logs in.' }],
  ['r[log.in]\nIn.\nr[log.out]\nOut.', { 'log.in': 'In.', 'log.out': 'Out.' }],
  [
    '> r[api.error]\n> Like so:\n>\n> ```\n> r[an.example]\n> ```',
    { 'api.error': 'Like so:\n\n```\nr[an.example]\n```' },
  ],
  ['See r[auth.login] first.\n\n```\nr[an.example]\n```\n\n    r[indented.example]', {}],
  ['argv[1] is the path.\n\nrow[index] must exist.\n\nsee[the.docs](https://example.com)', {}],
])('TRCY-001 reads %j', async (spec, expected) => {
  const analysis = await read(spec);
  expect(wordings(analysis)).toEqual(expected);
  expect(findingsOf(analysis, 'id-unread', 'id-duplicate')).toEqual([]);
});

it('TRCY-001 reads the version and the attributes', async () => {
  const { requirements } = await read('r[auth.old+2 status=removed level=should since=1.0]\nGone.');
  expect(requirements).toMatchObject([{ id: 'auth.old', domain: 'auth', state: 'inactive', priority: 'should' }]);
  expect(requirements[0].ownFields).toEqual([
    { name: 'Version', text: '2' },
    { name: 'Since', text: '1.0' },
  ]);
});

it.each([
  ['r[auth.reset+0]\nResets.', 7],
  ['r[auth..reset]\nResets.', 7],
  ['Some prose\nr[auth.reset]\nResets.', 8],
  ['```\ncode\n\nr[auth.reset]\nResets.', 10],
])('TRCY-001 reports the marker in %j', async (more, line) => {
  const { diagnostics } = await read(`${SPEC}\n${more}`);
  expect(diagnostics.filter(({ rule }) => rule === 'id-unread')).toMatchObject([{ line, severity: 'error' }]);
});

it('TRCY-001 takes two versions of one ID for duplicates', async () => {
  const analysis = await read(`${SPEC}\nr[auth.login+2]\nAgain.`);
  expect(findingsOf(analysis, 'id-duplicate')).toEqual(['spec/a.md:7 error id-duplicate auth.login']);
});

it.each([
  ['// r[verify auth.login]', ['auth.login'], []],
  ['/// Checks r[verify auth.login+1] and r[verify auth.logout+2].', ['auth.login', 'auth.logout'], []],
  ['// r[verify auth.logout]', [], ['id-outdated']],
  ['// r[verify auth.login+2]', [], ['id-outdated']],
  ['// m[verify auth.login]', [], ['id-unknown']],
  ['// r[verify auth.logn]', [], ['id-unknown']],
  ['// r[impl auth.login] r[auth.login] r[depends auth.login] r[related auth.login]', [], []],
  ['// TODO: r[verify auth.login]', [], []],
  ['// Write `r[verify auth.login]` here.', [], []],
  ['// @tracey:ignore-next-line\n// r[verify auth.login]', [], []],
  [
    '// @tracey:ignore-start\n// r[verify auth.login]\n// @tracey:ignore-end\n// r[verify auth.logout+2]',
    ['auth.logout'],
    [],
  ],
  ['const SAMPLE: &str = "// r[verify auth.login]";', [], []],
])('TRCY-002 judges a test under %j', async (comment, tested, rules) => {
  const { requirements, diagnostics } = await read(SPEC, { 'tests/a.rs': rust(comment) });
  expect(requirements.filter(({ state }) => state === 'tested').map(({ id }) => id)).toEqual(tested);
  expect(diagnostics.map(({ rule }) => rule).filter((rule) => rule.startsWith('id-'))).toEqual(rules);
});

it("TRCY-002 gives a file's tests the marker of its module, and not that of a helper", async () => {
  const files = {
    'tests/a.rs': `// r[verify auth.login]\nfn helper() {}\n${rust('')}`,
    'tests/b.rs': `//! r[verify auth.logout+2]\n${rust('')}`,
  };
  expect(statesOf(await read(SPEC, files))).toEqual({ 'auth.login': 'uncovered', 'auth.logout': 'tested' });
});

it('TRCY-002 keeps apart two specs that use one ID', async () => {
  const files = { 'spec/b.md': 'm[auth.login]\nOther.', 'tests/a.rs': rust('// m[verify auth.login]') };
  expect(statesOf(await read(SPEC, files))).toEqual({
    'r/auth.login': 'uncovered',
    'auth.logout': 'uncovered',
    'm/auth.login': 'tested',
  });
});

it('TRCY-002 shows `impl` as an implementation, and reports a stale one', async () => {
  const code = '// r[impl auth.login]\nfn login() { r[a.b]; }\n\n// r[auth.logout] uses row[a.b]\nfn logout() {}\n';
  const analysis = await read(SPEC, { 'src/auth.rs': code });
  expect(statesOf(analysis)).toEqual({ 'auth.login': 'uncovered', 'auth.logout': 'uncovered' });
  expect(analysis.decisions.implementations).toMatchObject([{ id: 'auth.login', symbol: 'login', line: 1 }]);
  expect(findingsOf(analysis, 'id-outdated', 'id-unknown')).toEqual(['src/auth.rs:4 error id-outdated r[auth.logout]']);
});

it('TRCY-002 takes no citation from a project that is kept as a fixture', async () => {
  const analysis = await read(SPEC, { 'tests/fixtures-stale/tests/a.rs': rust('// r[verify auth.gone]') });
  expect(findingsOf(analysis, 'id-unknown')).toEqual([]);
});

it('TRCY-003 anchors a requirement at its marker, and follows the links that tracey would', async () => {
  const text = `See [this](#r--link), [that](#r-auth.logout) and [nothing](#r--gone).\n\n${SPEC}\n> r[link+2]\n> Links.\n`;
  const site = await siteOf({ 'spec/a.md': text });
  expect(site.analysis.diagnostics.filter(({ rule }) => rule === 'link-broken')).toMatchObject([
    { detail: '#r--gone' },
  ]);
  const { html } = await renderDocument(site, { file: 'spec/a.md', text }, '');
  expect(html).toMatch(/<span id="r--link"><\/span>.*<a [^>]*id="link"[^>]*>link<\/a><br>Links\./);
});

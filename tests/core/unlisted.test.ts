import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { readForEditing } from '../../src/lib/core/repository/disk.ts';
import { analyze } from '../../src/lib/index.ts';
import { analyzeFiles, findingsOf, statesOf, writeProject } from '../support/project.ts';

const SPEC = { 'spec/a.md': '- **REQ-001:** An item can be added.\n' };
const PAY = '- **PAY-001:** Cards are taken.\n';
const unread = async (files) => findingsOf(await analyzeFiles(files), 'file-unread', 'file-unreadable', 'test-unread');
const messagesOf = async (root, wanted = 'file-unreadable') =>
  (await analyze({ root })).diagnostics.filter(({ rule }) => rule === wanted).map(({ message }) => message);

it.each([
  ['spec/b.MD', PAY, 1],
  ['spec/b.mdx', PAY, 1],
  ['spec/pay.csv', 'ID,Title\nPAY-001,Cards are taken.\n', 2],
  ['spec/pay.yaml', 'PAY-001: Cards are taken.\n', 1],
  ['spec/pay.adoc', '= Pay\n\n* REQ-002: Cards are taken here.\n', 3],
])('ACC-005 names %s beside the files that the defaults found', async (file, text, line) => {
  expect(await unread({ ...SPEC, [file]: text })).toEqual([`${file}:${line} error file-unread ${file}`]);
});

it('ACC-005 warns of a spec beside a listed one, until the config leaves it out', async () => {
  const files = { ...SPEC, 'spec/b.md': PAY };
  expect(await unread({ ...files, 'tracebook.yaml': 'requirements: spec/a.md' })).toEqual([
    'spec/b.md:1 warning file-unread spec/b.md',
  ]);
  expect(await unread({ ...files, 'tracebook.yaml': 'requirements: [spec/a.md, "!spec/b.md"]' })).toEqual([]);
});

it.each(['specs/pay.md', 'docs/requirements.md', 'REQUIREMENTS.md', 'spec/pay.xlsx'])(
  'ACC-005 warns of %s, unless `requirements` is set',
  async (file) => {
    expect(await unread({ [file]: PAY })).toEqual([`${file}:1 warning file-unread ${file}`]);
    expect(await unread({ [file]: PAY, 'tracebook.yaml': 'requirements: []' })).toEqual([]);
  },
);

it('ACC-005 passes over files that declare nothing new, and those that another setting reads', async () => {
  const files = {
    ...SPEC,
    'spec/copy.csv': 'ID,Title\nREQ-001,An item can be added.\n',
    'spec/openapi.yaml': 'openapi: [',
    'spec/debt.yaml': '',
    'spec/adr/0001-pay.md': PAY,
    'requirements.txt': 'boto3==1.2\nurllib3 # for the web\n',
  };
  expect(findingsOf(await analyzeFiles(files), 'file-unread')).toEqual([]);
});

it('ACC-006 names a submodule that is not checked out, to the patterns that look inside it', async () => {
  const paths = ['spec/shared', 'vendor/lib', 'vendor/spec'];
  const gitmodules = paths.map((path) => `[submodule "${path}"]\n\tpath = ${path}\n`).join('');
  const root = writeProject({ ...SPEC, '.gitmodules': gitmodules });
  for (const folder of [...paths, 'spec/empty']) mkdirSync(join(root, folder), { recursive: true });
  expect(await messagesOf(root)).toEqual([
    'The folder spec/shared is a submodule that is not checked out, so nothing in it counts.',
  ]);
});

it('ACC-006 says that a path or link leads outside the root', async () => {
  const outside = writeProject({ 'b.md': PAY });
  const root = writeProject({ ...SPEC, 'tracebook.yaml': 'requirements: [spec/**/*.md, ../shared/*.md]' });
  symlinkSync(outside, join(root, 'spec/shared'));
  symlinkSync(join(outside, 'b.md'), join(root, 'spec/b.md'));
  symlinkSync(join(outside, 'b.md'), join(root, 'spec/b.bak'));
  expect(await messagesOf(root)).toEqual([
    'The link spec/b.md leads outside the root, so nothing in it counts.',
    'The link spec/shared leads outside the root, so nothing in it counts.',
  ]);
  expect(await messagesOf(root, 'glob-empty')).toEqual([
    '`requirements` names ../shared/*.md, which is outside the root, so it is not read.',
  ]);
});

it('ACC-007 names the test files that no reader knows, once for each kind', async () => {
  const tests = ['a_test.zig', 'b_test.zig', 'a.test.js.snap', 'test_data.json', 'setup.sh'];
  const files = Object.fromEntries(tests.map((name) => [`tests/${name}`, '']));
  expect(await unread({ ...SPEC, ...files, 'tracebook.yaml': 'tests: tests/*' })).toEqual([
    'tests/a_test.zig:1 warning test-unread *.zig',
  ]);
});

it('ACC-007 names such a file with no config, if it cites a requirement', async () => {
  const tests = { 'spec/cart_spec.lua': "it 'REQ-001 adds' do\nend\n", 'tests/other_test.zig': 'test "adds" {}' };
  expect(await unread({ ...SPEC, ...tests })).toEqual(['spec/cart_spec.lua:1 warning test-unread *.lua']);
});

it("ACC-007 names a shell test that cites by tracey's marker", async () => {
  const files = {
    'spec/a.md': 'r[disk.table]\nIt must be GPT.\n',
    'tests/test-disk.sh': '# r[verify disk.table]\ncheck\n',
  };
  expect(await unread(files)).toEqual(['tests/test-disk.sh:1 warning test-unread *.sh']);
});

it('ACC-007 names a file of citing tests that the default globs miss, and no helper', async () => {
  const tests = {
    'tests/cart.py': '@pytest.mark.requirement("REQ-001")\ndef test_adds():\n    run()\n',
    'tests/helpers.py': '# For REQ-001\ndef build():\n    run()\n',
  };
  expect(await unread({ ...SPEC, ...tests })).toEqual(['tests/cart.py:1 warning test-unread tests/cart.py']);
});

it('CMD-006 reads UTF-16 by its mark, and a test with a stray byte in a comment', async () => {
  const wide = (id) => Buffer.from(`\uFEFF- **${id}:** Café.\r\n`, 'utf16le');
  const analysis = await analyzeFiles({
    'spec/a.md': wide('REQ-001'),
    'spec/b.md': wide('REQ-002').swap16(),
    'spec/c.md': wide('REQ-003').subarray(2),
    'tests/a.test.js': Buffer.from("// René\nit('REQ-001 adds', () => expect(add()).toBe(1));\n", 'latin1'),
  });
  expect(statesOf(analysis)).toEqual({ 'REQ-001': 'tested', 'REQ-002': 'uncovered' });
  expect(analysis.requirements.map(({ statement }) => statement)).toEqual(['Café.', 'Café.']);
  expect(findingsOf(analysis, 'file-unreadable')).toEqual(['spec/c.md:1 error file-unreadable spec/c.md']);
});

it('CMD-006 refuses to edit a file that is not UTF-8', () => {
  const root = writeProject({ 'a.md': Buffer.from('\uFEFF# A', 'utf16le') });
  expect(() => readForEditing(root, 'a.md')).toThrow('a.md cannot be edited, because it is not in UTF-8.');
});

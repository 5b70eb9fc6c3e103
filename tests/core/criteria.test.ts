import { expect, it } from 'vitest';
import { analyzeFiles, findingsOf, lines, statesOf } from '../support/project.ts';

const titled = (...titles) => lines(...titles.map((title) => `it('${title}', () => run());`));

it.each(['.AC', '-AC', '_AC-'])('STYLE-001 takes FR-1%s2 for a part of FR-1', async (mark) => {
  const spec = lines('### FR-1: Cart', '', `- **FR-1${mark}1** [web]: It must add.`, `- FR-1${mark}2: It must sum.`);
  const some = await analyzeFiles({ 'spec/a.md': spec, 'a.test.js': titled(`FR-1${mark}1`, `FR-1${mark}3`) });
  expect(statesOf(some)).toEqual({ 'FR-1': 'uncovered', [`FR-1${mark}1`]: 'tested', [`FR-1${mark}2`]: 'uncovered' });
  expect(findingsOf(some, 'id-unknown', 'id-unread')).toEqual([`a.test.js:2 error id-unknown FR-1${mark}3`]);
  const all = await analyzeFiles({ 'spec/a.md': spec, 'a.test.js': titled(`FR-1${mark}1`, `FR-1${mark}2`) });
  expect(statesOf(all)['FR-1']).toBe('tested');
});

it('STYLE-001 gives a criterion to its requirement where the spec has no IDs for criteria', async () => {
  const analysis = await analyzeFiles({
    'spec/a.md': '- **FR-1:** It must add.',
    'a.test.js': titled('FR-1.AC2 adds'),
  });
  expect(statesOf(analysis)).toEqual({ 'FR-1': 'tested' });
  expect(analysis.diagnostics).toEqual([]);
});

it.each([
  ['2. It SHALL rank.', ['cart/1', 'cart/1.1', 'cart/1.2']],
  ['1. Ask the owner.', ['cart/1', 'cart/1.1']],
])('STYLE-002 judges the list %j under a further heading by its number', async (item, ids) => {
  const blocks = ['### Requirement 1', '#### Acceptance Criteria', '1. It SHALL add.', '#### Search', item];
  const analysis = await analyzeFiles({ '.kiro/specs/cart/requirements.md': blocks.join('\n\n') });
  expect(Object.keys(statesOf(analysis))).toEqual(ids);
});

it('STYLE-002 reads criteria with a no-break space after their numbers', async () => {
  const spec = lines('### Requirement 1', '', '1.\u00a0It SHALL add.', '2.\u00a0It SHALL sum.');
  const { requirements } = await analyzeFiles({ '.kiro/specs/cart/requirements.md': spec });
  expect(requirements.map(({ statement }) => statement)).toEqual(['', 'It SHALL add.', 'It SHALL sum.']);
});

it.each([
  ['a.test.js', titled('FR-1-AC-2'), ['FR-1.AC03 uncovered', 'FR-1.AC02 tested'], 0],
  ['a.test.js', titled('FR-1.AC1'), ['FR-1.AC03 uncovered', 'FR-1.AC02 uncovered'], 1],
  ['test_a.py', 'def test_fr_1_ac2_sums():\n    assert run()', ['FR-1.AC03 uncovered', 'FR-1.AC02 tested'], 0],
  ['test_a.py', 'def test_fr_1_ac7_sums():\n    assert run()', ['FR-1.AC03 uncovered', 'FR-1.AC02 uncovered'], 1],
])('STYLE-001 never gives the whole what %s says of a criterion in %s', async (file, text, states, unknown) => {
  const spec = lines('### FR-1: Cart', '', '- **FR-1.AC03**: It must add.', '- **FR-1.AC02**: It must sum.');
  const analysis = await analyzeFiles({ 'spec/a.md': spec, [file]: text });
  expect(Object.entries(statesOf(analysis)).map((each) => each.join(' '))).toEqual(['FR-1 uncovered', ...states]);
  expect(findingsOf(analysis, 'id-unknown')).toHaveLength(unknown);
});

it('STYLE-001 warns of a criterion that is named and not declared, where its fellows are', async () => {
  const spec = lines(
    '### FR-1: Cart',
    'See FR-1.AC9 and FR-2.AC1.',
    '',
    '- **FR-1.AC1**: It must add.',
    '### FR-2: Till',
  );
  const analysis = await analyzeFiles({ 'spec/a.md': spec });
  expect(findingsOf(analysis, 'id-undeclared')).toEqual(['spec/a.md:2 warning id-undeclared FR-1.AC9']);
});

it("STYLE-001 gives criteria their requirement's status", async () => {
  const spec = lines('### FR-1: Cart', '', 'Status: deprecated', '', '- **FR-1.AC1**: It must add.');
  expect(statesOf(await analyzeFiles({ 'spec/a.md': spec }))).toEqual({ 'FR-1': 'inactive', 'FR-1.AC1': 'inactive' });
});

it.each([
  '1. It SHALL add.\n\u00a02.\u00a0It SHALL sum.',
  '1.It SHALL add.\n2. It SHALL sum.',
  '1. It SHALL add.\n2.It SHALL sum.',
  '1、It SHALL add.\n2、It SHALL sum.',
  'For a cart:\n1)It SHALL add.\n2)It SHALL sum.',
  '1、It SHALL add.\n 2、It SHALL sum.',
  '\x1b[32m1. It SHALL add.\x1b[0m\n2. It SHALL sum.',
  '1. It SHALL add.\n\x1b[32m2. It SHALL sum.\x1b[0m',
  '  1、It SHALL add.\n  2、It SHALL sum.',
  '1. It SHALL add.\n2、It SHALL sum.',
  '**Acceptance Criteria:**\n1、It SHALL add.\n2、It SHALL sum.',
])('STYLE-002 reads criteria that Markdown takes for prose: %j', async (list) => {
  const text = ['### Requirement 1', '#### Acceptance Criteria', list].join('\n\n');
  const { requirements } = await analyzeFiles({ '.kiro/specs/cart/requirements.md': text });
  const last = text.split('\n').length;
  expect(requirements.slice(1).map(({ id, statement, line }) => [id, statement, line])).toEqual([
    ['cart/1.1', 'It SHALL add.', last - 1],
    ['cart/1.2', 'It SHALL sum.', last],
  ]);
});

it('STYLE-002 keeps a sub-list, and a line that starts with a decimal, in their criterion', async () => {
  const list = lines('1. It SHALL answer in', '2.5 seconds to:', '   1. a search', '   2. a sum');
  const text = ['### Requirement 1', '#### Acceptance Criteria', list].join('\n\n');
  const analysis = await analyzeFiles({ '.kiro/specs/cart/requirements.md': text });
  expect(Object.keys(statesOf(analysis))).toEqual(['cart/1', 'cart/1.1']);
});

it.each([
  ['1、It SHALL add.\n2、30秒以内に SHALL sum.', '1.1 1.2'],
  ['1、It SHALL show:\n- a\n- b\n2、It SHALL sum.\n3、It SHALL pay.', '1.1 1.2 1.3'],
  ['1. It SHALL do these steps:\n1)open\n2)close\n2. It SHALL sum.', '1.1 1.2'],
  ['1. It SHALL return (status 400 or\n404), then stop.', '1.1'],
  ['1. It SHALL add.\n2. It SHALL sum.\n\nNotes:\n1、Prices are in yen\n2、Tax is apart', '1.1 1.2'],
])('STYLE-002 tells typed criteria from other numbered lines in %j', async (list, ids) => {
  const text = ['### Requirement 1', '#### Acceptance Criteria', list].join('\n\n');
  const analysis = await analyzeFiles({ '.kiro/specs/cart/requirements.md': text });
  expect(Object.keys(statesOf(analysis)).slice(1).join(' ').replaceAll('cart/', '')).toBe(ids);
  expect(findingsOf(analysis, 'id-duplicate')).toEqual([]);
});

it("STYLE-001 does not warn of a criterion in another spelling, or of another feature's", async () => {
  const analysis = await analyzeFiles({
    'tracebook.yaml': 'scope: folder',
    'spec/a/spec.md': lines('### FR-1: Cart', 'See FR-1.AC01 and FR-1.AC-1.', '', '- **FR-1.AC1**: It must add.'),
    'spec/b/spec.md': lines('### FR-1: Till', 'It must sum, as FR-1.AC2 says.'),
  });
  expect(findingsOf(analysis, 'id-undeclared')).toEqual([]);
});

it.each([
  ['cart/1/2', ['cart/1', 'cart/2']],
  ['cart/1.1/1.2', ['cart/1.1', 'cart/1.2']],
])('STYLE-002 takes the second slash of %s for "and"', async (title, ids) => {
  const part = (n) => `### Requirement ${n}\n\n#### Acceptance Criteria\n\n1. It SHALL add.\n2. It SHALL sum.\n\n`;
  const { requirements } = await analyzeFiles({
    '.kiro/specs/cart/requirements.md': part(1) + part(2),
    'a.test.js': titled(title),
  });
  expect(requirements.filter(({ tests }) => tests.length > 0).map(({ id }) => id)).toEqual(ids);
});

import { expect, it } from 'vitest';
import { analyzeFiles, lines } from '../../support/project.ts';
import { initIn, listing } from './support.ts';

const citing = (...ids) => `it('${ids.join(' ')}', () => { expect(run()).toBe(1); });`;
const familiesOf = async (files) => (await initIn(files)).config.families;

it.each([
  ['A', ['REQ']],
  ['ASM', undefined],
])('INIT-002 lets a test keep the assumptions %s only if it cannot hold their IDs by chance', async (prefix, kept) => {
  const spec = lines(listing('REQ'), '', '## Assumptions', '', listing(prefix, 'The network is up.'));
  expect(await familiesOf({ 'spec.md': spec, 'a.test.js': citing(`${prefix}-001`) })).toEqual(kept);
});

it.each([
  ['### REQ-1: Review\n\nThe code must be safe.', '- **D01**: Log the failure.\n- **D02**: Drop the flag.', ['REQ']],
  ['### REQ-1: Review\n\nThe code must be safe.', listing('AUTH', 'Passwords are hashed.'), undefined],
  ['### REQ-1: Review\n\nThe code must be safe.', listing('SEC', 'It must log the failure.'), undefined],
  ['### REQ-1: Review\n\nThe code must be safe.', listing('AC', 'Failures are logged.'), undefined],
  ['### REQ-1: Signing in', listing('AUTH', 'A user can sign in.'), undefined],
])('INIT-002 tells remarks inside a requirement from requirements (%#)', async (owner, items, kept) => {
  expect(await familiesOf({ 'spec.md': lines(owner, '', items) })).toEqual(kept);
});

it.each(['SEC', 'S'])('INIT-002 keeps the cited family %s, though only one of many features has it', async (prefix) => {
  const files = Object.fromEntries([...Array(10).keys()].map((n) => [`specs/00${n}-part/spec.md`, listing('FR')]));
  files['specs/001-part/spec.md'] += lines('', '', '## Security', '', listing(prefix, 'Passwords are hashed.'));
  expect(await familiesOf({ ...files, 'a.test.js': citing(`${prefix}-001`) })).toBeUndefined();
});

it('INIT-002 leaves out the cases of a matrix, though tests cite them', async () => {
  const matrix = lines('| Test ID | Requirement |', '|-|-|', '| UT-001 | Sums as REQ-001 says |');
  const files = { 'spec.md': lines(listing('REQ'), '', matrix), 'a.test.js': citing('UT-001') };
  expect(await familiesOf(files)).toEqual(['REQ']);
});

it('INIT-002 keeps an OpenSpec name that has the shape of an ID', async () => {
  const { requirements } = await analyzeFiles({
    'tracebook.yaml': 'families: [Requirement]',
    'openspec/specs/shop/spec.md': '### Requirement: Coffee 2\n\nIt SHALL brew.',
  });
  expect(requirements.map(({ id }) => id)).toEqual(['shop/coffee-2']);
});

it.each([
  ['acceptance.md', listing('AC'), ['specs/*/spec.md', 'specs/*/acceptance.md'], false],
  ['acceptance.md', lines(listing('FR'), listing('AC')), ['specs/*/spec.md'], true],
  ['scenarios.md', listing('AC'), ['specs/*/spec.md'], true],
  ['tasks.md', listing('AC'), ['specs/*/spec.md'], false],
])("INIT-002 reads or names a feature's %s (%#)", async (name, text, globs, isNamed) => {
  const file = `specs/001-cart/${name}`;
  const { config, said } = await initIn({
    'specs/001-cart/spec.md': listing('FR'),
    [file]: text,
    'a.test.js': citing('AC-001'),
  });
  expect(config.requirements).toEqual(globs);
  expect(said.includes(`feature's spec: ${file}`)).toBe(isNamed);
});

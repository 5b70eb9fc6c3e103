import { expect, it } from 'vitest';
import { initIn } from './support.ts';

const sdoc = (id) => `[DOCUMENT]\nTITLE: Shop\n\n[REQUIREMENT]\nUID: ${id}\nSTATEMENT: It shall work.\n`;

it('SDOC-005 lists the documents, and leaves out test data and exported copies', async () => {
  const { config, said } = await initIn({
    'docs/a.sdoc': sdoc('SHOP-1'),
    'docs/tests/b.sdoc': sdoc('CASE-1'),
    'tests/parser/input.sdoc': sdoc('REQ-1'),
    'output/sdoc/a.sdoc': sdoc('SHOP-1'),
  });
  expect(config.requirements).toEqual(['docs/*.sdoc', 'docs/tests/*.sdoc']);
  expect(said).toContain('2 requirements');
});

it.each([
  [
    'styx',
    'specs (\n{ name shop\n// include (old/*.md)\ninclude (book/**/*.md ../other/*.md)\nimpls ({ include (src/**/*.rs) exclude (old/*.md) }) }\n)',
  ],
  ['yaml', 'specs:\n  - name: shop\n    include:\n      - "./book/**/*.md"\n'],
])("TRCY-004 lists the specs in tracey's config.%s, and learns no pattern from `impl`", async (extension, text) => {
  const test = (id) => `// r[impl ${id}]\n#[test]\nfn ${id.replace('.', '_')}() { assert!(run()); }\n`;
  const { config, said } = await initIn({
    [`.config/tracey/config.${extension}`]: text,
    'book/cart.md': 'r[cart.add]\nIt adds.\n\nr[cart.sum]\nIt sums.\n',
    'old/cart.md': 'r[cart.add]\nIt adds.\n',
    'src/lib.rs': test('cart.add') + test('cart.sum'),
  });
  expect(config).toEqual({ requirements: ['book/**/*.md'] });
  expect(said).not.toContain('r[impl');
});

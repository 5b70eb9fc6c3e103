import { expect, it } from 'vitest';
import { analyzeFiles, findingsOf, lines, statesOf } from '../support/project.ts';

it('MD-001 reads wording that a comment with only an ID labels', async () => {
  const { requirements } = await analyzeFiles({
    'spec/a.md': lines(
      '<!-- REQ-4.1-1 --> Carts are kept.',
      '<!-- REQ-4.1-2 --> Tills are locked.',
      '',
      '- <!-- REQ-5 --> Refunds are logged.',
      '',
      '<!-- REQ-6 -->',
      '',
      '<!-- REQ-7 is too vague --> Some prose.',
      '',
      '<!-- SHOP-8 --> More prose.',
    ),
  });
  expect(requirements.map(({ id, statement, line }) => `${line} ${id} ${statement}`)).toEqual([
    '1 REQ-4.1-1 Carts are kept.',
    '2 REQ-4.1-2 Tills are locked.',
    '4 REQ-5 Refunds are logged.',
  ]);
});

it('MD-005 cites an ID with two numbered parts whole, where IDs restart in each folder', async () => {
  const analysis = await analyzeFiles({
    'tracebook.yaml': 'scope: folder',
    'spec/shop/a.md': lines('<!-- REQ-1 --> Carts are kept.', '<!-- REQ-002-FR-005 --> Tills are locked.'),
    'a.test.js': "it('locks (REQ-002-FR-005)', () => run());",
  });
  expect(statesOf(analysis)).toEqual({ 'shop/REQ-1': 'uncovered', 'shop/REQ-002-FR-005': 'tested' });
  expect(findingsOf(analysis, 'id-unknown')).toEqual([]);
});

it("MD-008 takes a name for an ID only if it has the prefix that all its family's numbers have", async () => {
  const { requirements } = await analyzeFiles({
    'spec/a.md': lines(
      '## ACCT-BR-001: Balance',
      '## More',
      '- **ACCT-BR-LIMIT:** Caps.',
      '- **ACCT-CURR-BAL:** A field.',
    ),
  });
  expect(requirements.map(({ id }) => id)).toEqual(['ACCT-BR-001', 'ACCT-BR-LIMIT']);
});

it("ACC-001 takes a document's name for no ID", async () => {
  const spec = lines(
    '- **FR-1:** It must add.',
    '- **FR-LOGIN:** It must lock.',
    '## More',
    '- `FR-AUTH.md` — Signing in',
  );
  expect(findingsOf(await analyzeFiles({ 'spec/a.md': spec }), 'id-unread')).toEqual([]);
});

it('MD-001 reads a list that is numbered R1., R2.', async () => {
  const spec = lines('- R1. `new()` is the default.', '- R2. Files are closed.', '- S3. Buckets are kept.', '- R3.');
  expect(Object.keys(statesOf(await analyzeFiles({ 'spec/a.md': spec })))).toEqual(['R1', 'R2']);
});

it.each(['spec', 'spec/till'])(
  'STYLE-001 gives the tests of an unknown feature to no other, even the only one, in %s',
  async (folder) => {
    const analysis = await analyzeFiles({
      [`${folder}/requirements.md`]: lines('### Requirement 1', '#### Acceptance Criteria', '1. It SHALL add'),
      'a.test.js': lines('// Feature: shop-cart', '// Validates: Requirements 1.1', "it('adds', () => run());"),
    });
    expect(analysis.requirements[1].state).toBe('uncovered');
  },
);

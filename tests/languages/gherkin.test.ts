import { expect, it } from 'vitest';
import { analyzeWithReports, junit, outline, requirements, testcase } from '../features/results/support.ts';
import { analyzeFiles, findingsOf, statesOf } from '../support/project.ts';

it('RES-005 makes a test of each row, with the tags of its feature, rule, outline and table', async () => {
  const text = `# language: fr
@REQ-001
Fonctionnalité: Panier
  @REQ-002
  Règle: Total
    @REQ-003
    Plan du scénario: Ajoute <n>
      Soit <n> articles

      @REQ-004
      Exemples:
        | n |
        | 1 |

      @wip
      Exemples:
        | n       |
        | REQ-005 |

      Exemples: Sans lignes
`;
  expect(await outline('a.feature', text)).toEqual([
    'Panier > Total > Ajoute <n> > #1.1: Ajoute 1: live REQ-001 REQ-002 REQ-003 REQ-004',
    'Panier > Total > Ajoute <n> > #2.1: Ajoute REQ-005: skipped REQ-001 REQ-002 REQ-003 REQ-005',
  ]);
});

const scenario = (above) => `Feature: Cart\n  ${above}\n  Scenario: Adds\n    * a step\n`;

it.each([
  ['@REQ-001', 'tested'],
  ['@smoke @req:REQ-001', 'tested'],
  ['@requirement(REQ-001)', 'tested'],
  ['# Verifies REQ-001\n  @smoke', 'tested'],
  ['# Covers REQ-001', 'tested'],
  ['# TODO: Covers REQ-001', 'uncovered'],
  ['# Verifies REQ-001\n', 'uncovered'],
  ['# @REQ-001', 'uncovered'],
  ['@REQ-001 @manual', 'skipped'],
  ['@REQ-001 @xfail', 'skipped'],
])('RES-005 reads %j above a scenario', async (above, state) => {
  const analysis = await analyzeFiles({
    'tracebook.yaml': 'citations: { patterns: "Covers {ids}" }',
    'spec/requirements.md': requirements(1),
    'features/cart.feature': scenario(above),
  });
  expect(statesOf(analysis)['REQ-001']).toBe(state);
});

it('RES-005 lets a pass overrule a tag that usually skips', async () => {
  const analysis = await analyzeWithReports({
    'spec/requirements.md': requirements(1),
    'features/cart.feature': scenario('@REQ-001 @wip'),
    'reports/a.xml': junit(testcase('Cart', 'Adds')),
  });
  expect(statesOf(analysis)).toEqual({ 'REQ-001': 'verified' });
});

const LISTED = { 'tracebook.yaml': 'requirements: ["{spec,features}/*"]' };

it('RES-006 declares a tag once, and not where a document does', async () => {
  const analysis = await analyzeFiles({
    ...LISTED,
    'spec/requirements.md': requirements(1),
    'features/a.feature': `${scenario('@REQ-001 @REQ-002')}  @REQ-002\n  Scenario: REQ-003 - Removes\n    * a step\n`,
    'features/b.feature': scenario('@REQ-002'),
  });
  expect(analysis.requirements.map(({ id, file, title, tests }) => [id, file, title, tests.length])).toEqual([
    ['REQ-001', 'spec/requirements.md', 'Holds.', 1],
    ['REQ-002', 'features/a.feature', 'Adds', 3],
    ['REQ-003', 'features/a.feature', 'Removes', 1],
  ]);
  expect(findingsOf(analysis)).toEqual([]);
});

it('RES-006 shows steps, tables and doc strings as the text that they are', async () => {
  const { documents } = await analyzeFiles({
    ...LISTED,
    'features/a.feature': `Feature: Cart
  @REQ-001
  Scenario Outline: Adds
    Given <b> items
      """
      \`\`\`
      """
    Examples:
      | b    |
      | a\\|b |
`,
  });
  expect(documents[0].text).toContain('- **Given** \\<b\\> items\n\n  ````\n  ```\n  ````');
  expect(documents[0].text).toContain('| b |\n| --- |\n| a\\|b |');
});

it('RES-006 names the line of a syntax error', async () => {
  const analysis = await analyzeFiles({ ...LISTED, 'features/a.feature': `${scenario('@REQ-001')}  Thn it fails\n` });
  expect(findingsOf(analysis, 'file-unreadable')).toEqual([
    'features/a.feature:5 error file-unreadable features/a.feature',
  ]);
});

it("RES-005 finds feature files among Java's test resources, and no other test there", async () => {
  const { testFiles } = await analyzeFiles({
    'spec/requirements.md': requirements(1),
    'src/test/resources/shop/cart.feature': scenario('@REQ-001'),
    'src/test/resources/shop/SampleTest.java': 'class SampleTest {}',
    'src/test/resources/sample.test.js': '',
  });
  expect(testFiles.map(({ file }) => file)).toEqual(['src/test/resources/shop/cart.feature']);
});

import { readdirSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { globsFor } from '../../../src/lib/core/load/survey.ts';
import { analyze } from '../../../src/lib/index.ts';
import { analyzeFiles, lines } from '../../support/project.ts';
import { initIn, listing } from './support.ts';

const SPEC = listing('REQ');
const LINTER = lines(
  'requirements:',
  '  one-keyword: Each sentence MUST hold one.',
  '  no-gaps: Numbers MUST not skip.',
);

describe('INIT-002 the files that init takes for specs', () => {
  it.each([
    ['a dot folder', { '.planning/REQUIREMENTS.md': SPEC }, ['.planning/*.md']],
    ['a document that states obligations', { 'doc/doors.md': listing('DOOR') }, ['doc/*.md']],
    [
      'a document whose IDs tests hold',
      { 'a.md': listing('DOOR', 'Opens.'), 'b.md': listing('BUG', 'Sticks.'), 'a.test.js': '// DOOR-001 DOOR-002\n' },
      ['a.md'],
    ],
    [
      'a sheet with any name',
      { '.trace/db.csv': 'req_id,requirement_text\nA-1,It shall\nA-2,It shall\nA-3,It shall\n' },
      ['.trace/*.csv'],
    ],
    [
      'a matrix that is the only home of the IDs that tests hold',
      { 'docs/traceability.md': listing('FR', 'Adds.'), 'a.test.js': '// FR-001 FR-002 FR-003\n' },
      ['docs/*.md'],
    ],
    [
      'a plan that is the only home of a family of its own',
      { 'docs/test-plan.md': listing('CART', 'Adds.'), 'a.test.js': '// CART-001 CART-002 CART-003\n' },
      ['docs/*.md'],
    ],
    [
      'a matrix that adds requirements to those of the spec',
      { 'srs.md': SPEC, 'docs/matrix.md': listing('NFR', 'Fast.'), 'a.test.js': '// NFR-001 NFR-002\n' },
      ['docs/*.md', 'srs.md'],
    ],
    [
      'the only spec, which lies among the tests that cite it',
      { 'tests/REQUIREMENTS.md': SPEC, 'tests/a.test.js': '// REQ-001 REQ-002\n' },
      ['tests/*.md'],
    ],
    [
      'a file for each requirement',
      Object.fromEntries([1, 2, 3].map((n) => [`docs/cart/CART-00${n}.md`, `# CART-00${n}: Cart\n\nIt must add.\n`])),
      ['docs/cart/*.md'],
    ],
    [
      'a matrix whose entries name their tests',
      {
        'doc/matrix.yaml': lines('requirements:', '  REQ-001: { title: Adds, tests: [tests/test_a.py] }'),
        'tests/test_a.py': 'def test_a():\n    run()\n',
      },
      ['doc/*.yaml'],
    ],
    [
      'a long file whose family a shorter one brings into use',
      {
        'cases/a.md': lines(listing('WEB-AUTH', 'Opens.'), '- **WEB-AUTH-004**: Shuts.'),
        'cases/b.md': listing('WEB-PAY'),
      },
      ['cases/*.md'],
    ],
    [
      'a design that holds the parents of the spec',
      {
        'spec/srs.md': '### REQ-001: Adds\n\n**Parents**: LIM-001, LIM-002\n',
        'spec/design.md': listing('LIM', 'Small.'),
      },
      ['spec/*.md'],
    ],
    ['the only spec, whose feature is a status', { 'specs/order-status.md': listing('REQ', 'Adds.') }, ['specs/*.md']],
    ['business rules', { 'doc/srs.md': SPEC, 'doc/business-rules.md': listing('BR', 'Pay.') }, ['doc/*.md']],
    ['use cases beside a spec', { 'doc/srs.md': SPEC, 'doc/use-cases.md': listing('UC', 'Pay.') }, ['doc/*.md']],
    [
      'a ledger that only names the tests',
      {
        'spec/a.md': SPEC,
        'docs/traceability.yml': 'requirements:\n  REQ-001: { tests: [tests/test_a.py] }\n',
        'tests/test_a.py': 'def test_a():\n    run()\n',
      },
      ['docs/*.yml', 'spec/*.md'],
    ],
    ['a spec about reports', { 'spec/a.md': SPEC, 'spec/reports.md': listing('REP') }, ['spec/*.md']],
    [
      'a spec whose family is a review',
      { 'specs/review/REVIEW-001.md': listing('REVIEW', 'Opens.') },
      ['specs/review/*.md'],
    ],
    [
      'a ledger and its documents',
      { 'spec/a.md': SPEC, 'spec/ledger.yml': 'requirements:\n  REQ-001: It must work.\n' },
      ['spec/*.md', 'spec/*.yml'],
    ],
  ])('finds %s', async (_, files, globs) => {
    expect((await initIn(files)).config.requirements).toEqual(globs);
  });

  it.each([
    ['spec/shop-review.md', listing('REQ', 'Too vague.')],
    ['spec/template.md', listing('TPL')],
    ['spec/tasks.md', listing('TASK', 'Write it.')],
    ['spec/archive/shop.md', listing('OLD')],
    ['spec/ja/shop.md', listing('REQ', '動く。')],
    ['docs/plans/q3.md', `${SPEC}- **REQ-004**: It must grow.\n`],
    ['tests/fixtures/requirements.md', listing('FIX')],
    ['CLAUDE.md', listing('FR')],
    ['issues/001-core-spec.md', '# ISSUE-001: Write the core\n'],
    ['docs/usage.md', listing('STEP')],
    ['examples/requirements.md', listing('DEMO')],
    ['src/lint/requirements_file/rules.yml', LINTER],
  ])('prefers the spec to %s', async (file, text) => {
    const { said, config } = await initIn({ 'spec/shop.md': SPEC, [file]: text });
    expect(config.requirements).toEqual([/^spec\/[^/]+$/.test(file) ? 'spec/shop.md' : 'spec/*.md']);
    expect(said).toContain('3 requirements (REQ)');
  });

  it.each([
    [
      'spec/a.md',
      lines('@req(cart.add)', 'It adds.', '', '@req(cart.sum)', 'It sums.', '', '@req(cart.pay)', 'It pays.'),
      { patterns: ['@req({id})'] },
    ],
    [
      'docs/user-stories.md',
      lines(
        '| Kod | Opowieść |',
        '|---|---|',
        ...[1, 2, 3].map((n) => `| US-${n} | Jako klient chcę zapłacić kartą |`),
      ),
      { columns: { id: ['Kod'], statement: ['Opowieść'] } },
    ],
  ])('learns how %s marks its requirements', async (file, text, declarations) => {
    const { config, said } = await initIn({ [file]: text });
    expect(config.declarations).toEqual(declarations);
    expect(said).toContain('3 requirements');
  });

  it('learns that each file of a requirements folder is one, under the ID in its front matter', async () => {
    const files = ['Cart', 'Cart.Add', 'Cart.Sum'].map((id) => [
      `docs/requirements/${id}.md`,
      lines('---', `id: ${id}`, '---', '# It works'),
    ]);
    const { config, said } = await initIn(Object.fromEntries(files));
    expect(config.declarations).toEqual({ patterns: ['id: {id}'] });
    expect(said).toContain('3 requirements');
  });

  it('takes the file that is named as the spec, and not the design or tasks beside it', async () => {
    const { config } = await initIn({
      'specs/requirements.md': SPEC,
      'specs/design.md': lines(listing('REQ', 'A queue must do it.'), listing('D')),
      'specs/tasks.md': listing('JOB'),
      'specs/lessons.md': listing('STEP', 'It took long.'),
      'a.test.js': '// JOB-001 JOB-002 JOB-003\n',
    });
    expect(config.requirements).toEqual(['specs/requirements.md']);
  });

  it('takes no findings of a review for requirements, though tests cite them', async () => {
    const files = { 'docs/audit.md': listing('SEC'), 'a.test.js': '// SEC-001 SEC-002 SEC-003\n' };
    expect((await initIn({ 'spec/a.md': SPEC, ...files })).config.requirements).toEqual(['spec/*.md']);
  });

  it('reads a table with a header of its own, and not the sheet that copies it', async () => {
    const rows = (mark) => [1, 2, 3].map((n) => `NFR-00${n}${mark}A page must load in ${n} seconds.`);
    const { config, said } = await initIn({
      'docs/srs.md': lines(SPEC, '| ID | Target |', '|---|---|', ...rows(' | ').map((row) => `| ${row} |`)),
      'docs/requirements.csv': lines('ID,Requirement', ...rows(',')),
    });
    expect(config.requirements).toEqual(['docs/*.md']);
    expect(said).toContain('6 requirements');
  });

  it('asks no ledger for the families that only documents have', async () => {
    const { root } = await initIn({
      'spec/a.md': listing('CON'),
      'spec/ledger.yml': 'requirements:\n  REQ-001: Adds.\n',
    });
    expect(new Set((await analyze({ root })).diagnostics.map(({ rule }) => rule))).toEqual(
      new Set(['requirement-uncovered']),
    );
  });

  it('adds specs/requirements.md to the specs of features', async () => {
    const { said } = await initIn({ 'specs/001-a/spec.md': listing('FR'), 'specs/requirements.md': listing('NFR') });
    expect(said).toContain('6 requirements');
  });

  it('adds no stray file to the specs of features', async () => {
    const stray = { 'tools/spec-exports/a.md': listing('OUT'), 'a.test.js': '// OUT-001 OUT-002 OUT-003\n' };
    const { config } = await initIn({ 'specs/001-a/spec.md': listing('FR'), ...stray });
    expect(config.requirements).toEqual(['specs/*/spec.md']);
  });

  it('sees that IDs restart in folders of any name', async () => {
    const files = {
      'docs/cart/srs.md': listing('FR', 'It must add.'),
      'docs/pay/srs.md': listing('FR', 'It must pay.'),
    };
    const { config, said } = await initIn(files);
    expect(config.scope).toBe('folder');
    expect(said).toContain('6 requirements');
  });

  it('finds decisions by their names, and leaves the pages beside them', async () => {
    const record = '# A choice\n\n## Status\n\nAccepted\n';
    const { config, said } = await initIn({
      'design/adr-002-b.md': record,
      'design/old/adr-001-a.md': record,
      'design/overview.md': '# Overview\n',
    });
    expect(config.decisions).toEqual(['design/**/adr*.md']);
    expect(said).toContain('2 decisions');
  });

  it.each([
    [['a/x.md', 'a/y.md'], ['a/z.md'], ['a/*.md', '!a/z.md']],
    [['a/b/x.md', 'a/c/x.md', 'a/d/x.md'], [], ['a/**/*.md']],
    [['a/doc/x.md', 'b/doc/x.md', 'c/doc/x.md'], ['a/y.md'], ['**/doc/*.md']],
    [['a/b/x.md', 'a/c/x.md', 'a/d/x.md'], ['a/y.md'], ['a/b/*.md', 'a/c/*.md', 'a/d/*.md']],
  ])('writes globs for %j that leave out %j', (chosen, passedOver, globs) => {
    expect(globsFor(chosen, passedOver)).toEqual(globs);
  });
});

describe('INIT-004 what init leaves out', () => {
  it('writes nothing where it can read nothing, and names what it saw', async () => {
    const { root, said } = await initIn({ 'docs/srs.odt': 'x', 'docs/requirements.md': '# Needs\n\nIt is fast.\n' });
    expect(readdirSync(root)).toEqual(['docs']);
    expect(said).toMatch(/format: docs\/srs.odt.*\n.*entry there: docs\/requirements.md.*\n.*--example/);
  });

  it('does not let decisions alone pass for a traced project', async () => {
    const files = { 'docs/adr/0001-pay.md': '# 1. Pay\n\nStatus: Accepted\n', 'docs/needs.md': 'It is fast.\n' };
    const { root, said } = await initIn(files);
    expect(said).toMatch(/Found no requirements.*Next: List your specs/s);
    const analysis = await analyze({ root });
    expect([analysis.ok, analysis.diagnostics.map(({ rule }) => rule)]).toEqual([false, ['no-requirements']]);
    expect((await analyzeFiles(files)).ok).toBe(true);
  });

  it("names the acceptance criteria beside a feature's spec, where they have no IDs", async () => {
    const { said } = await initIn({
      'specs/001-pay/spec.md': listing('FR'),
      'specs/001-pay/acceptance.md': '- A payment is booked.',
      'specs/001-pay/tasks.md': listing('T'),
    });
    expect(said).toContain("feature's spec: specs/001-pay/acceptance.md. Add");
  });

  it('names repeats, and documents with other IDs', async () => {
    const { said } = await initIn({ 'spec/a.md': SPEC, 'AUDIT.md': SPEC, 'docs/risks.md': listing('RISK', 'Fire.') });
    expect(said).toMatch(/declared elsewhere: AUDIT.md.*\n.*entries there: docs\/risks.md/);
  });
});

it("INIT-002 knows a feature's spec by its name in any letter case", async () => {
  const { config } = await initIn({
    'specs/cart/SPEC.md': listing('FR-CART'),
    'specs/cart/CONTEXT.md': listing('UC'),
  });
  expect(config.requirements).toEqual(['specs/*/SPEC.md']);
});

it('INIT-002 reads a table with headers of its own in a README, where there is no spec', async () => {
  const rows = [1, 2, 3].map((n) => `| RF-0${n} | Registro de solicitudes del tipo ${n} |`);
  const { said } = await initIn({
    'README.md': lines('| RF | Descripción |', '|-|-|', ...rows),
    'a.test.js': "it('RF-01: registra', () => run());",
  });
  expect(said).toContain('3 requirements (RF), 1 linked');
});

it.each([
  [
    'IDs that end sentences',
    { 'spec/a.md': SPEC, 'docs/requirements.md': 'It logs [REQ-011]. It saves [REQ-012]. It quits [REQ-013].' },
    'though it holds IDs that nothing declares: docs/requirements.md',
  ],
  [
    'short IDs in a table',
    {
      'docs/requirements-matrix.md': lines(
        '| Nr | Wunsch |',
        '|-|-|',
        '| R1 | Ablage |',
        '| R2 | Anmeldung |',
        '| R3 | Diagnose |',
      ),
    },
    'though IDs start entries there: docs/requirements-matrix.md',
  ],
])('INIT-004 names a spec with %s', async (_, files, note) => {
  expect((await initIn(files)).said).toContain(note);
});

it.each([
  ['CLI-1 CLI-2 CLI-3', ['CLI']],
  ['CLI-1', undefined],
])('INIT-002 lists a loosely written family if tests cite several, given %s', async (title, families) => {
  const { config } = await initIn({
    'spec/cli.md': lines(...[1, 2, 3].map((n) => `- \`CLI-${n}\` A bare name matches any kind.`)),
    'a.test.js': `it('${title}', () => run());`,
  });
  expect(config?.families).toEqual(families);
});

it("INIT-002 takes no phase's paper for a table of exceptions", async () => {
  const { config } = await initIn({
    '.planning/REQUIREMENTS.md': SPEC,
    '.planning/phases/01-cart/01-VERIFICATION.md': lines(
      '| ID | Status | Reason |',
      '|-|-|-|',
      '| REQ-001 | deferred | Later. |',
    ),
  });
  expect(config.exceptions).toBeUndefined();
});

it('INIT-004 does not call a page unread that its wildcard takes in', async () => {
  const { said, config } = await initIn({
    'docs/requirements.md': SPEC,
    'docs/api-spec.md': 'It logs [REQ-011]. It saves [REQ-012]. It quits [REQ-013].',
  });
  expect(config.requirements).toEqual(['docs/*.md']);
  expect(said).not.toContain('api-spec.md');
});

it('INIT-004 names the loosely written families that it leaves out', async () => {
  const items = (family) => lines(...[1, 2, 3].map((n) => `- \`${family}-${n}\` A bare name matches any kind.`));
  const { said } = await initIn({
    'spec/cli.md': items('CLI') + items('TUI'),
    'a.test.js': "it('CLI-1 CLI-2 CLI-3', () => run());",
  });
  expect(said).toContain('Not counted as requirements: IDs that start with TUI.');
});

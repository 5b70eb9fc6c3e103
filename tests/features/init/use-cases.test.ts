import { describe, expect, it } from 'vitest';
import { analyze } from '../../../src/lib/index.ts';
import { analyzeFiles, findingsOf, lines, statesOf } from '../../support/project.ts';
import { initIn, listing } from './support.ts';

const rules = (name) => lines(...[1, 2, 3].map((n) => `### BR-00${n}: ${name} ${n}\n\nA ${name} has ${n} parts.\n`));
const useCase = (id, name) => `# Add a ${name}\n\n## Overview\n\n**Use Case ID:** ${id}\n\n## Rules\n\n${rules(name)}`;
const test = (name, id, rule) => `@Test @UseCase(id = "${id}", rules = "${rule}") void ${name}() { run(); }`;

describe('INIT-002 documents that have an ID of their own', () => {
  it('keeps apart the rules of use cases that each number them afresh', async () => {
    const { root } = await initIn({
      'docs/cases/UC-001-pet.md': useCase('UC-001', 'pet'),
      'docs/cases/UC-002-vet.md': useCase('UC-002', 'vet'),
      'src/test/ATest.java': lines('class ATest {', test('a', 'UC-001', 'BR-001'), test('b', 'UC-002', 'BR-002'), '}'),
    });
    expect(statesOf(await analyze({ root }))).toEqual({
      'UC-001': 'tested',
      'UC-001/BR-001': 'tested',
      'UC-001/BR-002': 'uncovered',
      'UC-001/BR-003': 'uncovered',
      'UC-002': 'tested',
      'UC-002/BR-001': 'uncovered',
      'UC-002/BR-002': 'tested',
      'UC-002/BR-003': 'uncovered',
    });
  });

  it('keeps apart neighbours that each start their numbers afresh', async () => {
    const { root, config } = await initIn({
      'docs/cart.md': listing('FR', 'It must sum the items.'),
      'docs/door.md': listing('FR', 'It must lock at night.'),
    });
    const analysis = await analyze({ root });
    expect([config.scope, analysis.requirements.length, findingsOf(analysis, 'id-duplicate')]).toEqual(['file', 6, []]);
  });

  it('takes no log for a spec beside those that number afresh', async () => {
    const { config } = await initIn({
      'specs/cart.md': listing('FR', 'It must sum the items.'),
      'specs/door.md': listing('FR', 'It must lock at night.'),
      'log/work.md': listing('FR-US1', 'It must now be renamed.'),
    });
    expect(config.requirements).toEqual(['specs/*.md']);
  });

  it('leaves a number that was given out twice for check to report', async () => {
    const door = lines('- **FR-003**: It must lock.', '- **FR-004**: It must beep.');
    const { root } = await initIn({ 'spec/cart.md': listing('FR'), 'spec/door.md': door });
    expect(findingsOf(await analyze({ root }), 'id-duplicate')).toHaveLength(1);
  });

  it.each([
    ['docs/traceability.md', 'tested'],
    ['docs/plan.md', 'uncovered'],
  ])('leaves a requirement whose test %s names %s', async (file, state) => {
    const { root } = await initIn({
      'spec/a.md': '- **REQ-001**: It must add.\n',
      [file]: lines('| Requirement | Test |', '|---|---|', '| REQ-001 | `tests/test_a.py::test_adds` |'),
      'tests/test_a.py': 'def test_adds():\n    assert add() == 1\n',
    });
    expect(statesOf(await analyze({ root }))).toEqual({ 'REQ-001': state });
  });

  it('takes a numbered design document for no requirement', async () => {
    const { config, said } = await initIn({
      'specs/shop/a.md': listing('REQ'),
      'specs/design/ARC-001.md': '# ARC-001: Layers\n',
    });
    expect(config.requirements).toEqual(['specs/shop/*.md']);
    expect(said).toContain('specs/design/ARC-001.md');
  });

  it('prefers a ledger to the stubs that repeat some of its IDs', async () => {
    const stub = (n) => `### Requirement: PAY_000${n}\nThe system SHALL implement PAY_000${n}.\n`;
    const entry = (n) => `  - { id: PAY_000${n}, description: It shall pay ${n} times. }`;
    const { config, said } = await initIn({
      'openspec/specs/pay/spec.md': lines('## Requirements', ...[1, 2, 3].map(stub)),
      'docs/pay/requirements.yml': lines('requirements:', ...[1, 2, 3, 4].map(entry)),
    });
    expect(config.requirements).toEqual(['docs/pay/*.yml']);
    expect(said).toContain('declared elsewhere: openspec/specs/pay/spec.md');
  });

  it('reads one of two versions of a spec, though each has IDs of its own', async () => {
    const { config, said } = await initIn({
      'spec/pay_001_draft.md': `${listing('PAY')}\n- **PAY-004**: It must beep.\n`,
      'spec/pay_002_final.md': `${listing('PAY', 'It must pay.')}\n- **PAY-005**: It must log.\n`,
    });
    expect(config.requirements).toEqual(['spec/pay_002_final.md']);
    expect(said).toContain('declared elsewhere: spec/pay_001_draft.md');
  });

  it('keeps a version of a spec that has many IDs of its own', async () => {
    const { config } = await initIn({
      'spec/pay_001_draft.md': `${listing('PAY')}\n${listing('OLD')}`,
      'spec/pay_002_final.md': `${listing('PAY', 'It must pay.')}\n${listing('NEW')}`,
    });
    expect(config.requirements).toEqual(['spec/*.md']);
  });

  it("takes a feature's decisions for no requirements", async () => {
    const { config } = await initIn({ 'specs/001-a/spec.md': `${listing('FR')}\n${listing('ADR')}` });
    expect(config.families).toEqual(['FR']);
  });

  it.each([
    ['## Success criteria', 'SC', 'SC-002', undefined],
    ['## Success criteria', 'SC', '', ['FR']],
    ['## Security requirements', 'SEC', '', undefined],
    ['## Success criteria', 'SC', 'testSc002Adds', undefined],
    ['## Design decisions', 'DD', 'DD-002', ['FR']],
    ['## Work', 'TASK', 'TASK-002', ['FR']],
  ])("sets a feature's families for %s with %s, where a test cites '%s'", async (heading, family, cited, families) => {
    const { config } = await initIn({
      'specs/001-a/spec.md': lines(listing('FR'), heading, '', listing(family)),
      'a.test.js': `it('${cited} adds', () => { expect(add()).toBe(1); });`,
    });
    expect(config.families).toEqual(families);
  });

  it('names a spec that gave nothing, though other files have IDs', async () => {
    const { said } = await initIn({ 'docs/PRD.md': 'It adds.\n', 'prompts/write.md': listing('REQ') });
    expect(said).toMatch(/Found nothing.*no ID starts an entry there: docs\/PRD.md/s);
  });

  it('names the proposed changes of a project that has no spec yet', async () => {
    const text = '## Requirements\n\n### Requirement: Sign in\n\nIt SHALL sign in.\n';
    const change = { 'openspec/changes/add-auth/specs/auth/spec.md': text };
    expect((await initIn(change)).said).toMatch(/Found nothing.*proposed change.*add-auth\/specs\/auth\/spec.md/s);
    expect((await initIn({ ...change, 'openspec/specs/auth/spec.md': text })).said).not.toContain('proposed change');
  });

  it('learns a marker that only whole modules carry', async () => {
    const { config } = await initIn({
      'spec/a.md': listing('REQ'),
      'tests/test_a.py': 'def test_a():\n    run()\n\npytestmark = pytest.mark.req("REQ-001")\n',
    });
    expect(config.citations.markers).toEqual(['requirement', 'req']);
  });

  it('takes a call in brackets for a marker only in C#', async () => {
    const { config } = await initIn({
      'spec/a.md': '### REQ-001: Adds\n\nIt shall add.\n',
      'tests/test_a.py': 'def test_a():\n    check(\n        [row("REQ-001")],\n    )\n',
      'tests/ATests.cs': 'class ATests {\n  [Fact]\n  [Proves("REQ-001")]\n  public void A() { Run(); }\n}\n',
    });
    expect(config.citations.markers).toEqual(['requirement', 'Proves']);
  });
});

it('INIT-002 leaves check to name a spec that was left out, though a decision links to it', async () => {
  const analysis = await analyzeFiles({
    'tracebook.yaml': 'requirements: [spec/a.md]\ndecisions: [docs/adr/*.md]\n',
    'spec/a.md': listing('REQ'),
    'spec/b.md': `# Pay\n\n${listing('REQ-PAY')}`,
    'docs/adr/0001-pay.md': '# 1. Pay\n\nStatus: Accepted\n\nSee [the spec](../../spec/b.md#pay).\n',
  });
  expect(findingsOf(analysis, 'file-unread')).toEqual(['spec/b.md:3 warning file-unread spec/b.md']);
});

it('INIT-002 counts no assumption, open item or name in bold that stands among the requirements', async () => {
  const rows = (kind) => [1, 2, 3].map((n) => `| SYS-${kind}-00${n} | The bus is fast enough for ${n} nodes |`);
  const { root } = await initIn({
    'docs/requirements.md': lines(
      listing('SYS'),
      '- **CRC-8**: It is computed over the payload.',
      '- **GPT-4o**: It writes the summary.',
      '## Assumptions',
      '| ID | Assumption |\n|-|-|',
      ...rows('A'),
      '## Open items',
      '| ID | Item |\n|-|-|',
      ...rows('O'),
    ),
    'a.test.js': "it('CRC-8 is known', () => run());",
  });
  const analysis = await analyze({ root });
  expect(analysis.requirements.map(({ family }) => family)).toEqual(['SYS', 'SYS', 'SYS']);
  expect(findingsOf(analysis, 'table-unread', 'id-unread')).toEqual([]);
});

it('INIT-002 takes a matrix for the spec if its rows name tests, even by shortened paths', async () => {
  const rows = [1, 2, 3].map((n) => `| FR-0${n} | Voice ${n} | \`web/.../a.test.js\` |`);
  const { root } = await initIn({
    'docs/traceability_matrix.md': lines('| Req ID | Requirement | Test File(s) |', '|-|-|-|', ...rows),
    'web/src/voice/a.test.js': "it('speaks', () => run());",
    'api/a.test.js': "it('answers', () => run());",
  });
  expect(statesOf(await analyze({ root }))).toEqual({ 'FR-01': 'tested', 'FR-02': 'tested', 'FR-03': 'tested' });
});

it('INIT-002 names the archived specs that it leaves out', async () => {
  const { said } = await initIn({
    'specs/002-b/spec.md': listing('FR'),
    'specs/archive/2026/001-a/spec.md': listing('FR'),
  });
  expect(said).toContain('since they are archived: specs/archive/2026/001-a/spec.md');
});

it('INIT-002 reads OpenFastTrace items in a file of any name, and reports no tag of an example', async () => {
  const item = (id) => lines('### An item', `\`${id}\``, '', 'It works.', '', 'Needs: impl', '');
  const { root } = await initIn({
    'doc/requirements.md': item('dsn~cart~1'),
    'doc/architecture_decisions.md': item('dsn~build~1'),
    'build.sh': `# [impl-${'>'}dsn~build~1]`,
    'examples/a.sh': `# [impl-${'>'}dsn~sample~1]`,
  });
  const analysis = await analyze({ root });
  expect(statesOf(analysis)).toEqual({ 'dsn~cart~1': 'uncovered', 'dsn~build~1': 'evidence' });
  expect(findingsOf(analysis, 'id-unknown')).toEqual([]);
});

it('INIT-002 takes none of the tickets that each number afresh, though tests hold their IDs', async () => {
  const { config } = await initIn({
    'PRD.md': listing('RF'),
    'work/tickets/cart/cart.md': listing('REQ', 'It must sum the items.'),
    'work/tickets/door/door.md': listing('REQ', 'It must lock at night.'),
    'a.test.js': "it('REQ-001 REQ-002 REQ-003', () => run());",
  });
  expect(config.requirements).toEqual(['PRD.md']);
});

it('INIT-002 counts no tasks, though the spec and tests name some', async () => {
  const { config } = await initIn({
    'specs/specification.md': lines(listing('CON'), '### T-009: Add a flag', 'Done in May.'),
    'specs/tasks.md': listing('T'),
    'a.test.js': "it('T-001 T-002 T-003 CON-001', () => run());",
  });
  expect(config.families).toEqual(['CON']);
});

it("INIT-002 reads a matrix of GoogleTest's names", async () => {
  const { root } = await initIn({
    'docs/requirements.md': lines('- R1: It shall stop.', '- R2: It shall start.', '- R3: It shall turn.'),
    'docs/traceability.md': lines(
      '| Req | Verification |',
      '|-|-|',
      '| R1 | Unit test: `Fsm.Stops` |',
      '| R2 | `Motor.*` |',
    ),
    'tests/test_fsm.cpp': lines(
      '#include <gtest/gtest.h>',
      'TEST(Fsm, Stops) { EXPECT_TRUE(run()); }',
      'TEST(Motor, Starts) { EXPECT_TRUE(run()); }',
    ),
  });
  expect(statesOf(await analyze({ root }))).toEqual({ R1: 'tested', R2: 'tested', R3: 'uncovered' });
});

it('INIT-002 reads a matrix that also describes its test cases, and does not count those', async () => {
  const { root } = await initIn({
    'docs/requirements.md': listing('REQ'),
    'docs/traceability.md': lines(
      '| Req ID | Test case |\n|-|-|\n| REQ-001 | TC-001 |',
      '',
      '| ID | Description |\n|-|-|\n| TC-001 | Adds an item |',
    ),
    'src/test/resources/a.feature': 'Feature: Cart\n  Scenario: TC-001 adds\n    Given a cart\n',
  });
  expect(statesOf(await analyze({ root }))).toEqual({
    'REQ-001': 'tested',
    'REQ-002': 'uncovered',
    'REQ-003': 'uncovered',
  });
});

it('INIT-002 takes a register of deviations for no spec', async () => {
  const { config } = await initIn({ 'docs/shop.md': listing('REQ'), 'docs/misra_deviations.md': listing('DEV') });
  expect(config.requirements).toEqual(['docs/shop.md']);
});

import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { STATE_TRAITS, STATES } from '../../src/lib/core/model/state.ts';
import { coverageOf, displayPercent } from '../../src/lib/core/status/coverage.ts';
import { analyzeFiles, findingsOf, lines, statesOf } from '../support/project.ts';

const TABLE = ['| ID | Status | Evidence or reason | Owner |', '|---|---|---|---|'];

describe('states', () => {
  it('STATE-001 gives each requirement the first state that fits', async () => {
    const analysis = await analyzeFiles({
      'spec/ledger.yml': lines(
        'REQ-001: { status: proposed }',
        'REQ-002: { status: manual }',
        'REQ-003: { status: whatever }',
        'REQ-004: {}',
        'REQ-005: {}',
        'REQ-006: {}',
        'REQ-007: { tests: [tests/gone.test.js] }',
        'REQ-008: {}',
      ),
      'spec/exceptions.md': lines(
        ...TABLE,
        '| REQ-004 | evidence | `docs/audit.md` | |',
        '| REQ-005 | deferred | Not built | Platform team |',
        '| REQ-008 | process | A review rule | Release checklist |',
      ),
      'docs/audit.md': 'Audited.',
      'a.test.js': lines(
        "it('REQ-001 REQ-002 REQ-003 runs', () => run());",
        "it.skip('REQ-004 REQ-005 REQ-006', () => run());",
      ),
    });
    expect(Object.values(statesOf(analysis))).toEqual([
      'inactive',
      'process',
      'tested',
      'evidence',
      'deferred',
      'skipped',
      'uncovered',
      'process',
    ]);
    expect(analysis.summary).toMatchObject({ total: 8, counted: 5, covered: 2, excluded: 3, percent: 40 });
  });

  it('STATE-002 covers a requirement exactly when it has a live test or sound evidence', async () => {
    const tests = {
      live: "it('REQ-001', () => run());",
      skipped: "it.skip('REQ-001', () => run());",
      todo: "it.todo('REQ-001');",
      empty: "it('REQ-001', () => {});",
      comment: "// REQ-001\nit('runs', () => run('REQ-001'));",
    };
    const rows = {
      none: '',
      sound: '| REQ-001 | evidence | docs/a.md | |',
      partly: '| REQ-001 | evidence | docs/a.md, docs/gone.md | |',
      bare: '| REQ-001 | evidence | trust us | |',
      deferred: '| REQ-001 | deferred | docs/a.md | Someone |',
    };
    await fc.assert(
      fc.asyncProperty(fc.subarray(Object.keys(tests)), fc.constantFrom(...Object.keys(rows)), async (kinds, row) => {
        const { summary } = await analyzeFiles({
          'spec/a.md': lines('- **REQ-001:** It works.', '', ...TABLE, rows[row]),
          'docs/a.md': 'Audited.',
          'a.test.js': lines(...kinds.map((kind) => tests[kind])),
        });
        expect(summary.covered).toBe(kinds.includes('live') || row === 'sound' ? 1 : 0);
      }),
    );
  });

  it('STATE-003 has no percentage when nothing is counted', () => {
    expect(coverageOf([{ state: 'inactive' }, { state: 'process' }], 90)).toEqual({
      total: 2,
      counted: 0,
      byEvidence: 0,
      covered: 0,
      excluded: 2,
      percent: null,
      threshold: 90,
      byState: { inactive: 1, process: 1 },
    });
  });

  it('STATE-003 shows 100% and 0% only when they are exact', () => {
    expect([displayPercent(99_999, 100_000), displayPercent(1, 100_000), displayPercent(2, 3)]).toEqual([
      99.99, 0.01, 66.67,
    ]);
    fc.assert(
      fc.property(fc.array(fc.record({ state: fc.constantFrom(...STATES) })), (items) => {
        const counted = items.filter(({ state }) => STATE_TRAITS[state].counted);
        const isWhole =
          counted.length > 0 &&
          counted.every(({ state }) => ['verified', 'tested', 'attested', 'evidence'].includes(state));
        expect(coverageOf(items).percent === 100).toBe(isWhole);
      }),
    );
  });
});

describe('thresholds', () => {
  const project = (config) =>
    analyzeFiles({
      'tracebook.yaml': config,
      'spec/ledger.yml': lines(
        'REQ-SEC-001: { priority: high }',
        'REQ-SEC-002: { priority: high }',
        'REQ-UI-001: { priority: low }',
      ),
      'a.test.js': "it('REQ-SEC-001 REQ-UI-001', () => run());",
    });

  it('STATE-004 fails on any gap where there are none', async () => {
    expect(findingsOf(await project(''))).toEqual(['spec/ledger.yml:2 error requirement-uncovered REQ-SEC-002']);
    expect((await project('thresholds: {}')).ok).toBe(false);
  });

  it('STATE-004 compares unrounded, and reports each miss at its line', async () => {
    const config = lines(
      'thresholds:',
      '  overall: 66.67',
      '  priority: { High: 50, low: 100 }',
      '  domain:',
      '    sec: 51',
    );
    expect(findingsOf(await project(config))).toEqual([
      'tracebook.yaml:2 error threshold-missed thresholds.overall',
      'tracebook.yaml:5 error threshold-missed thresholds.domain.sec',
      'spec/ledger.yml:2 warning requirement-uncovered REQ-SEC-002',
    ]);
    expect((await project('thresholds: { overall: 66.66 }')).ok).toBe(true);
  });

  it('STATE-004 points out a threshold that guards nothing', async () => {
    const analysis = await project('thresholds: { priority: { critical: 100 }, domain: { SCE: 100 } }');
    expect(findingsOf(analysis, 'threshold-unused')).toEqual([
      'tracebook.yaml:1 warning threshold-unused thresholds.domain.SCE',
      'tracebook.yaml:1 info threshold-unused thresholds.priority.critical',
    ]);
  });
});

import { describe, expect, it } from 'vitest';
import { sectionsOf } from '../../../src/lib/features/diff/sections.ts';
import { figuresOf } from '../../../src/lib/features/history/measure.ts';
import { withImplementationChanges } from '../../../src/lib/features/implementations/changes.ts';
import { analyzeFiles } from '../../support/project.ts';
import { compareEdits } from '../diff/support.ts';
import { requirements } from '../results/support.ts';
import { config, tests } from './support.ts';

const BASE = {
  'tracebook.yaml': config(),
  'spec/a.md': requirements(3),
  'web/a.test.js': tests('REQ-001', 'REQ-002'),
  'cli/a.test.js': tests('REQ-001'),
};

describe('IMPL-004 diff', () => {
  it("names the implementation of each change, even where another's gap hides it", async () => {
    const comparison = await compareEdits(BASE, { 'web/a.test.js': tests('REQ-003') });
    expect(comparison.requirements.stateChanged).toMatchObject([
      { id: 'REQ-001', from: 'tested', to: 'uncovered', implementations: ['web'] },
      { id: 'REQ-002', from: 'tested', to: 'uncovered', implementations: ['web'] },
      { id: 'REQ-003', from: 'uncovered', to: 'tested', implementations: ['web'] },
    ]);
    expect(sectionsOf(comparison)[0].changes[1].details[0].text).toBe('In web.');
  });

  it("takes the base's states from its snapshot", async () => {
    const recorded = figuresOf(await analyzeFiles(BASE));
    const judged = await analyzeFiles({ ...BASE, 'web/a.test.js': tests('REQ-001') });
    expect(withImplementationChanges([], { before: judged, judged, recorded })).toMatchObject([
      { id: 'REQ-002', direction: 'worse', implementations: ['web'] },
    ]);
  });
});

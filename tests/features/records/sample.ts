import { stringify } from 'yaml';
import { analyzeFiles } from '../../support/project.ts';

export const spec = (more = '') => `### UI-001: Colour\nA critical value must be red.\n\n${more}\n`;
export const test = (call = 'it') => ({
  'tests/a.test.js': `import { colour } from '../src/a.js';\n${call}('UI-001 is red', () => expect(colour()).toBe('red'));\n`,
});

/** A passing record of UI-001, as `spec()` words it. */
export const record = (fields = {}) =>
  stringify({
    format: 1,
    requirement: 'UI-001',
    result: 'pass',
    method: 'demonstration',
    by: 'qa',
    date: '2026-12-01T10:00:00Z',
    wording: 'Colour — A critical value must be red.',
    ...fields,
  });

export function analyzeRecords(records, files = {}, question = {}) {
  const named = Object.fromEntries(records.map((text, index) => [`spec/records/${index}.yaml`, text]));
  return analyzeFiles({ 'spec/ui.md': spec(), ...named, ...files }, question);
}

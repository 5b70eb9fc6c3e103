import { lines } from '../../support/project.ts';

export const LEVELS = {
  'tracebook.yaml': lines(
    'levels:',
    '  - { name: Needs, families: [UN] }',
    '  - { name: System, families: [SYS] }',
    '  - { name: Software, families: [SW] }',
  ),
};

/** A Markdown spec, from each ID to the lines after its statement. */
export function spec(requirements) {
  const sections = Object.entries(requirements).map(([id, more]) => `### ${id}: About it\nIt must work.\n\n${more}\n`);
  return { 'spec/a.md': sections.join('\n') };
}

export const under = (...parents) => `**Traces to:** ${parents.join(', ')}`;

export function byId({ requirements }) {
  return Object.fromEntries(requirements.map((requirement) => [requirement.id, requirement]));
}

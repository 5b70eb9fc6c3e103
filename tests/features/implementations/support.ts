import { lines } from '../../support/project.ts';

/** Two implementations, each with more settings if they are given. */
export function config({ web = '', cli = '', more = '' } = {}) {
  return lines('implementations:', `  web: { tests: [web/**], ${web} }`, `  cli: { tests: [cli/**], ${cli} }`, more);
}

export function tests(...ids) {
  return lines(...ids.map((id) => `it('${id} works', () => expect(run()).toBe(1));`));
}

export function statesIn({ requirements }, id) {
  const { state, implementations } = requirements.find((requirement) => requirement.id === id);
  return { overall: state, ...Object.fromEntries(implementations.map(({ name, state }) => [name, state])) };
}

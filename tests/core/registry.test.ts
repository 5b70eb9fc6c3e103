import { expect, it, onTestFinished, vi } from 'vitest';
import * as z from 'zod';
import { contributionsOf } from '../../src/lib/astro/site-data.ts';
import { createProgram } from '../../src/lib/cli/program.ts';
import { analyze } from '../../src/lib/core/analyze.ts';
import { withCommonOptions } from '../../src/lib/core/command.ts';
import { listOf } from '../../src/lib/core/model/config.ts';
import { registry as builtIn } from '../../src/lib/registry.ts';
import { findingsOf, lines, writeProject } from '../support/project.ts';

/** Each line of a file is the ID of a requirement that carries a risk, which only a covered state answers. */
const risks = {
  name: 'risks',
  settings: { risks: listOf('Files of risky requirements.').optional() },
  async load(loader) {
    const sources = await loader.texts(await loader.select({ setting: 'risks', patterns: loader.config.risks }));
    return sources.flatMap(({ file, text }) =>
      text
        .trim()
        .split('\n')
        .map((id, index) => ({ id, file, line: index + 1 })),
    );
  },
  link: (facts, { ids }) => facts.risks.map((risk) => ({ ...risk, id: ids.resolve(risk.id) })),
  assess: (project, { requirements }) =>
    project.risks.map((risk) => ({
      ...risk,
      isOpen: requirements.find(({ id }) => id === risk.id).state !== 'tested',
    })),
  rules: {
    Risks: [
      {
        name: 'risk-open',
        severity: 'error',
        summary: 'A risk is not answered',
        explanation: 'Its requirement has no test.',
        check: (assessment) =>
          assessment.risks
            .filter(({ isOpen }) => isOpen)
            .map(({ id, file, line }) => ({ subject: id, message: `${id} is a risk.`, hint: 'Test it.', file, line })),
      },
    ],
  },
  summaryRows: (analysis) => [['Risks', String(analysis.risks.length)]],
  json: { shape: { risks: z.array(z.string()) }, of: (analysis) => ({ risks: analysis.risks.map(({ id }) => id) }) },
  commands: (program) =>
    withCommonOptions(program.command('risks')).action(async (options) => {
      process.stdout.write((await analyze(options)).risks.map(({ id, isOpen }) => `${id} ${isOpen}\n`).join(''));
    }),
  site: async () => ({ navigation: () => [{ section: 'Health', label: 'Risks', href: 'risks.html' }] }),
};

const registry = builtIn.with({ features: [risks] });

function project(config = '') {
  return writeProject({
    'tracebook.yaml': `risks: risks.txt\n${config}`,
    'spec/a.md': lines('- **REQ-001:** Adds.', '- **REQ-002:** Subtracts.'),
    'a.test.js': "it('REQ-001 adds', () => { add(); });",
    'risks.txt': lines('req-001', 'req-002'),
  });
}

async function printedBy(...args) {
  const write = vi.spyOn(process.stdout, 'write').mockReturnValue(true);
  onTestFinished(() => {
    write.mockRestore();
    process.exitCode = undefined;
  });
  write.mockClear();
  await createProgram(registry).parseAsync([...args, '--root', project()], { from: 'user' });
  return write.mock.calls.map(([text]) => text).join('');
}

it('CMD-012 runs the stages and rules of a feature from outside, under its own settings', async () => {
  const found = async (config) => findingsOf(await analyze({ root: project(config), registry }), 'risk-open');
  expect(await found()).toEqual(['risks.txt:2 error risk-open REQ-002']);
  expect(await found('rules: { risk-open: warning }')).toEqual(['risks.txt:2 warning risk-open REQ-002']);
  await expect(analyze({ root: project(), registry: builtIn })).rejects.toThrow('`risks` is not a setting');
});

it('CMD-012 gives it a command, a line in the totals and a member of the JSON', async () => {
  expect(await printedBy('risks')).toBe(lines('REQ-001 false', 'REQ-002 true'));
  expect(await printedBy('check')).toMatch(/^Risks +2$/m);
  expect(JSON.parse(await printedBy('check', '--format', 'json')).risks).toEqual(['REQ-001', 'REQ-002']);
});

it('CMD-012 refuses a rule whose name is taken, by the core or by a feature', () => {
  for (const name of ['requirement-uncovered', 'risk-open']) {
    const twin = { name: 'twin', rules: { Twins: [{ ...risks.rules.Risks[0], name }] } };
    expect(() => registry.with({ features: [twin] })).toThrow(`already a rule named ${name}`);
  }
});

it('CMD-012 takes what it adds to the site', async () => {
  const contributions = await contributionsOf(registry);
  expect(contributions.at(-1).navigation()).toMatchObject([{ label: 'Risks' }]);
});

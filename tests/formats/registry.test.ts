import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { initialise } from '../../src/lib/features/init/run.ts';
import { newRequirement } from '../../src/lib/features/new/requirement.ts';
import { reportFormats } from '../../src/lib/formats/index.ts';
import { lineParser } from '../../src/lib/formats/reports/details.ts';
import { readReport } from '../../src/lib/formats/reports/read.ts';
import { newDeclaration } from '../../src/lib/formats/requirements/fields.ts';
import { analyze } from '../../src/lib/index.ts';
import { registry as builtIn } from '../../src/lib/registry.ts';
import { lines, statesOf, writeProject } from '../support/project.ts';

/** `ID = statement` on each line. */
const pairs = {
  name: 'pairs',
  label: 'Pairs',
  extensions: ['pairs'],
  defaultGlobs: ['spec/*.pairs'],
  async read({ file, text }) {
    const rows = text.trimEnd().split('\n');
    const declarations = rows.map((row, index) => {
      const [id, statement] = row.split(' = ');
      return { ...newDeclaration(id, 'entry', file, index + 1), fields: { statement } };
    });
    return { declarations, problems: [] };
  },
  draft: async ({ file, line }, _, { id, statement }) => ({
    file,
    line: line + 1,
    endLine: line,
    lines: [`${id} = ${statement}`],
  }),
};

/** A first line of `OUTCOMES`, then `outcome|file|name` on each line. */
const outcomes = {
  name: 'outcomes',
  label: 'Outcomes',
  holds: 'results',
  detect: ({ start }) => start.startsWith('OUTCOMES'),
  async open({ cases }) {
    const read = (line) => {
      const [outcome, file, name] = line.split('|');
      if (name) cases.push({ origin: { suites: [], classname: '', file }, name, outcome });
    };
    return lineParser(read, () => {});
  },
};

const registry = builtIn.with({ requirementFormats: [pairs], reportFormats: [outcomes] });
const SPEC = { 'spec/a.pairs': lines('REQ-001 = Adds.', 'REQ-002 = Subtracts.') };

it('STYLE-007 reads requirements and results in formats from outside', async () => {
  const root = writeProject({
    ...SPEC,
    'a.test.js': lines("it('REQ-001 adds', () => { add(); });", "it('REQ-002 subtracts', () => { subtract(); });"),
    'run.txt': lines('OUTCOMES', 'passed|a.test.js|REQ-001 adds', 'failed|a.test.js|REQ-002 subtracts'),
  });
  const analysis = await analyze({ root, registry, reports: ['run.txt'] });
  expect(statesOf(analysis)).toEqual({ 'REQ-001': 'verified', 'REQ-002': 'failing' });
  expect(statesOf(await analyze({ root }))).toEqual({});
});

it('STYLE-007 names them when a file is in no format', async () => {
  const root = writeProject({ 'tracebook.yaml': 'requirements: a.txt\nreports: b.txt', 'a.txt': 'x', 'b.txt': 'x' });
  const hints = (await analyze({ root, registry })).diagnostics.map(({ hint }) => hint).join('\n');
  expect(hints).toMatch(/Markdown, YAML, .* and Pairs files/);
  expect(hints).toContain('PIT XML or Outcomes');
});

it('STYLE-007 proposes and drafts in a format from outside', async () => {
  for (const method of ['log', 'error']) vi.spyOn(console, method).mockImplementation(() => {});
  onTestFinished(() => vi.restoreAllMocks());
  const root = writeProject(SPEC);
  await initialise(root, registry);
  await newRequirement({ root, registry, title: 'Divides.', yes: true });
  expect(readFileSync(join(root, 'tracebook.yaml'), 'utf8')).toContain('requirements: [spec/*.pairs]');
  expect(readFileSync(join(root, 'spec/a.pairs'), 'utf8')).toContain('Subtracts.\nREQ-003 = Divides.');
});

it.each([
  ['{"results":{"tests":[{"name":"é","status":"passed"},{"name":"b","status":"failed"}]}}\n', 'ctrf', 2, undefined],
  ['{"results":{"tests":[]}}', 'ctrf', 0, undefined],
  ['{"results":{"tests":[{"name":"a","status":"passed"}', 'ctrf', 1, 'is cut short, or is not valid JSON'],
  ['{"results":{"tests":[]}} {}', 'ctrf', 0, 'is cut short, or is not valid JSON'],
  ['{"results":{"tests":[{"name":"a"}]}}', 'ctrf', 0, 'has no name or no status for test 1'],
  ['{"results":{"tests":{"a":{"name":"a","status":"passed"}}}}', 'ctrf', 1, 'does not hold its tests in a list'],
  ['{"other":{"tests":[{"name":"a","status":"passed"}]}}', undefined, 0, undefined],
  ['<?xml version="1.0"?><!-- <coverage> --><testsuite><testcase name="a"/></testsuite>', 'junit', 1, undefined],
  ['<?xml version="1.0"?>', undefined, 0, 'is cut short'],
  ['<html><br></html>', undefined, 0, undefined],
])('tells the format of %s, whole or a character at a time', async (text, format, cases, fault) => {
  for (const pieces of [[text], [...text]]) {
    const content = await readReport(pieces, reportFormats, { markers: [], failureText: false });
    expect([content.format, content.cases.length, content.error?.fault]).toEqual([format, cases, fault]);
  }
});

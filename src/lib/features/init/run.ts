import { lstatSync, mkdirSync, realpathSync, writeFileSync } from 'node:fs';
import { dirname, join, sep } from 'node:path';
import { Document, isMap, visit } from 'yaml';
import { analyze, analyzeRepository, openWorkspace } from '../../core/analyze.ts';
import type { Registry } from '../../core/feature.ts';
import { CONFIG_FILE, CONFIG_NAMES, readConfig } from '../../core/load/config.ts';
import { Loader } from '../../core/load/loader.ts';
import { commonestFirst, offer, type Proposal } from '../../core/load/survey.ts';
import type { Analysis } from '../../core/model/analysis.ts';
import type { Config } from '../../core/model/config.ts';
import { printable } from '../../core/report/text.ts';
import { WorkingTree } from '../../core/repository/working-tree.ts';
import { inWords, plural } from '../../core/util/text.ts';
import { proposeLevels } from '../levels/propose.ts';
import { offerFeatures } from './features.ts';
import { noRequirementsRule } from './no-requirements.ts';
import { nothingLinkedRule } from './nothing-linked.ts';
import { type LearntPattern, learnPatterns, settingsFor } from './patterns.ts';
import { survey } from './survey.ts';

/** Writes a config where there is none, and returns the lines to print. */
export async function initialise(root: string, registry: Registry, { example = false } = {}): Promise<string[]> {
  const repository = new WorkingTree(root);
  const existing = CONFIG_NAMES.find((name) => exists(join(root, name)));
  if (existing) return [`${existing} is already there, and is left as it is.`];

  const loader = new Loader(repository, configOf([], registry), new Map());
  const { proposals: found, hasRequirements, notes } = await survey(loader, registry).finally(() => loader.close());
  const writesExample = example && !hasRequirements;
  if (found.length === 0 && !writesExample) return ['Found nothing to trace, and wrote nothing.', ...notes, START];

  const workspace = { ...(await openWorkspace({ root, registry })), config: configOf(found, registry) };
  const untaught = hasRequirements ? await analyzeRepository(workspace) : undefined;
  const learnt = untaught ? await learnPatterns(workspace, untaught) : [];
  const levels = untaught ? proposeLevels(untaught) : [];
  const settings = writesExample
    ? [EXAMPLE_SETTING, ...found.filter(({ key }) => key !== EXAMPLE_SETTING.key)]
    : [...withPatterns(found, learnt), ...levels];
  const isUnchanged = learnt.every(({ isDoubtful }) => isDoubtful) && levels.every(({ isOffered }) => isOffered);
  const taught =
    untaught &&
    (isUnchanged ? untaught : await analyzeRepository({ ...workspace, config: configOf(settings, registry) }));
  const inPlay = learnt.filter(({ isDoubtful, needsFeatures }) => !isDoubtful || needsFeatures);
  const citations = { ...workspace.config.citations, ...settingsFor(inPlay) };
  const cited = inPlay.some(({ needsFeatures }) => needsFeatures)
    ? await analyzeRepository({ ...workspace, config: { ...workspace.config, citations } })
    : taught;
  const proposals = [...settings, ...(cited ? offerFeatures(cited) : [])];
  const files = { ...(writesExample && EXAMPLE_FILES), [CONFIG_FILE]: configText(proposals) };
  const written = Object.entries(files).flatMap(([file, text]) => (writeNew(root, file, text) ? file : []));
  const analysis = taught ?? (await analyze({ root, registry }));
  return [
    `Wrote ${inWords(written)}.`,
    ...totalsOf(analysis).map((total) => `  ${total}`),
    ...(analysis.requirements.length === 0 ? ['Found no requirements.'] : []),
    ...(example && hasRequirements ? ['Wrote no example, since there are requirements already.'] : []),
    ...learnt.filter(({ isDoubtful }) => !isDoubtful).map(({ evidence }) => `Learnt: ${evidence}`),
    ...(analysis.levels.all.length > 0 ? [`Levels: ${analysis.levels.all.map(({ name }) => name).join(' > ')}.`] : []),
    ...proposals.filter(({ isOffered }) => isOffered).map(({ remark }) => `Left as a comment: ${remark}`),
    ...notes,
    nextStep(analysis),
  ];
}

const START =
  'Next: list your files under `requirements` in tracebook.yaml, or start from an example with `tracebook init --example`.';

function totalsOf(analysis: Analysis): string[] {
  const { requirements, exceptions, testFiles, registry } = analysis;
  const families = inWords(commonestFirst(requirements.map(({ family }) => family)));
  const linked = requirements.filter(({ tests }) => tests.length > 0).length;
  const totals: [count: number, noun: string, detail?: string][] = [
    [requirements.length, 'requirement', ` (${families}), ${linked} linked to tests`],
    ...registry.features.flatMap(({ count }) => (count ? [count(analysis)] : [])),
    [exceptions.length, 'exception row'],
    [testFiles.filter(({ tests }) => tests.length > 0).length, 'test file'],
  ];
  return totals.filter(([count]) => count > 0).map(([count, noun, detail = '']) => plural(count, noun) + detail);
}

function nextStep({ diagnostics, findings }: Analysis): string {
  const notBegun = diagnostics.find(({ rule }) => rule === noRequirementsRule.name || rule === nothingLinkedRule.name);
  if (notBegun) return `Next: ${notBegun.hint}`;
  return findings.errors > 0
    ? `Next: \`tracebook check\` lists ${plural(findings.errors, 'error')}, and \`tracebook build --warn\` writes the site despite them.`
    : 'Next: `tracebook check`, or `tracebook build` for the site.';
}

/** Adds the patterns to the `citations` that are set, and to those that are offered in their place. */
function withPatterns(proposals: Proposal[], learnt: LearntPattern[]): Proposal[] {
  const sure = learnt.filter(({ isDoubtful }) => !isDoubtful);
  const doubtful = learnt.filter(({ isDoubtful }) => isDoubtful);
  const own = proposals.filter(({ key }) => key === 'citations');
  const set = own.find(({ isOffered }) => !isOffered);
  const setting = (base: Proposal | undefined, chosen: LearntPattern[]) => ({
    ...(base?.value as object | undefined),
    ...settingsFor(chosen),
  });
  const remark = [set?.remark ?? 'How tests cite requirements.', ...sure.map(({ evidence }) => evidence)].join('\n');
  const question = (chosen: LearntPattern) =>
    `If this says that a test proves a requirement, add it${chosen.needsFeatures ? ' with `features`' : ''}: ${chosen.evidence}`;
  const citations = [
    ...(set || sure.length > 0 ? [{ key: 'citations', value: setting(set, sure), remark }] : []),
    ...own.filter(({ isOffered }) => isOffered).map((each) => ({ ...each, value: setting(each, sure) })),
    ...doubtful.slice(0, 2).map((each) => offer('citations', setting(set, [...sure, each]), question(each))),
  ];
  const others = proposals.filter((proposal) => !own.includes(proposal));
  const aboutSpecs = others.filter(({ key }) => ['requirements', 'scope', 'families', 'declarations'].includes(key));
  return [...aboutSpecs, ...citations, ...others.filter((proposal) => !aboutSpecs.includes(proposal))];
}

function configOf(proposals: Proposal[], registry: Registry): Config {
  return readConfig({ file: CONFIG_FILE, text: configText(proposals) }, registry);
}

function configText(proposals: Proposal[]): string {
  const blocks = proposals.map(({ key, value, remark, isOffered }) => {
    const document = new Document({ [key]: value });
    visit(document, {
      Seq: (_, list) =>
        void Object.assign(list, {
          flow: list.items.length <= 6 && String(list).length < 90 && !list.items.some(isMap),
        }),
      Map: (key, map) => void Object.assign(map, { flow: typeof key === 'number' }),
    });
    const setting = document.toString({ flowCollectionPadding: false, lineWidth: 110 });
    const comment = remark.split('\n').map((line) => `# ${printable(line)}\n`);
    return comment.join('') + (isOffered ? setting.replace(/^(?=.)/gm, '# ') : setting);
  });
  const header = '# Paths start at this folder. Tests are found in the usual places unless `tests` lists them.\n';
  return [header, ...blocks].join('\n');
}

function exists(path: string): boolean {
  return lstatSync(path, { throwIfNoEntry: false }) !== undefined;
}

/** Never over another file, nor through a link that leaves the root. */
function writeNew(root: string, file: string, text: string): boolean {
  const path = join(realpathSync(root), file);
  let nearest = path;
  while (!exists(nearest)) nearest = dirname(nearest);
  if (nearest === path || !(realpathSync(nearest) + sep).startsWith(realpathSync(root) + sep)) return false;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text, { flag: 'wx' });
  return true;
}

/** One requirement and the test that proves it, for a repository with nothing to trace yet. */
const EXAMPLE_FILES = {
  'spec/requirements/example.md': `# Example

### REQ-001: A greeting names its reader

**Priority**: high

The greeting must include the name that it is given.
`,
  'tests/tracebook-example.test.mjs': `import assert from 'node:assert/strict';
import { test } from 'node:test';

const greet = (name) => 'Hello, NAME'.replace('NAME', name);

// The ID in the title links this test to its requirement. Run it with \`node --test\`.
test('REQ-001 greets by name', () => {
  assert.equal(greet('world'), 'Hello, world');
});
`,
};

const EXAMPLE_SETTING: Proposal = {
  key: 'requirements',
  value: ['spec/requirements/**/*.md'],
  remark: 'Files that declare requirements.',
};

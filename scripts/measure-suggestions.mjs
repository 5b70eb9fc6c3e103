// Measures suggested tests against the links that a project really has, with every ID and link hidden:
//   node scripts/measure-suggestions.mjs ROOT [CONFIG]
import { rmSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const modules = [
  'core/analyze',
  'core/model/test',
  'core/read/test-source',
  'core/util/similarity',
  'features/suggestions/commits',
  'features/suggestions/ranker',
  'registry',
];
// In dist, where the grammars are.
const bundle = new URL(`../dist/measure-suggestions-${process.pid}.js`, import.meta.url);
await build({
  stdin: {
    contents: modules.map((name) => `export * from './${name}.ts';`).join('\n'),
    resolveDir: fileURLToPath(new URL('../src/lib', import.meta.url)),
  },
  outfile: fileURLToPath(bundle),
  bundle: true,
  format: 'esm',
  platform: 'node',
  packages: 'external',
});
const lib = await import(bundle).finally(() => rmSync(bundle));

const [root, config] = process.argv.slice(2);
const workspace = await lib.openWorkspace({ root, config, registry: lib.registry, reports: false });
const analysis = await lib.analyzeRepository(workspace);
const { repository } = workspace;
const tests = analysis.testFiles.flatMap((file) => file.tests).filter(lib.isLive);

/** Takes out every ID, in any letter case, with what is left of a list such as "RUN-001/002", and every name that cites. */
function hider({ requirements }) {
  const escaped = (text) => text.replace(/[.*+?^${}()|[\]\\]/g, '\\$&');
  const families = new Set(requirements.map(({ family }) => family.replace(/\W/g, '[-_]')));
  const names = requirements.flatMap(({ id, title, markdown }) => [
    // An ID that is one plain word would take that word out of every test.
    ...(/[\W\d]/.test(id) ? [id] : []),
    ...(markdown?.named ? [title] : []),
  ]);
  const numbered = `(?:${[...families].join('|')})[-_]?\\d+(?:[/,._…-]+\\d+)*`;
  const ids = new RegExp([numbered, ...names.sort((a, b) => b.length - a.length).map(escaped)].join('|'), 'gi');
  return (text) => text.replace(ids, ' ');
}
const hide = hider(analysis);

// A comment or marker that cites goes whole, since the rest of its line often copies the requirement.
const written = await lib.readTestSources(
  repository,
  tests.map(({ file }) => file),
);
const citingLines = new Set(
  tests.flatMap(({ file, citations }) =>
    citations.flatMap(({ form, line }) => (form === 'comment' || form === 'marker' ? `${file}:${line}` : [])),
  ),
);
// A file whose name held an ID gets a tail of one-letter words, which are not indexed, to keep it apart from others.
const files = [...new Set(tests.map(({ file }) => file))];
const tail = (index) => index.toString(2).replace(/./g, (bit) => (bit === '0' ? '.x' : '.y'));
const hiddenPath = new Map(files.map((file, index) => [file, hide(file) === file ? file : hide(file) + tail(index)]));
const realPath = new Map([...hiddenPath].map(([real, hidden]) => [hidden, real]));
function sourceOf(place) {
  const file = realPath.get(place.file);
  const lines = written({ ...place, file })?.split('\n');
  return lines?.map((text, at) => (citingLines.has(`${file}:${place.line + at}`) ? '//' : hide(text))).join('\n');
}
// Commit messages are never read, only the paths that a commit changed.
const changes = await lib.recentChanges(repository.directory);
const commits = changes.map((changed) => changed.map((file) => hiddenPath.get(file) ?? file));

const hiddenTest = new Map(
  tests.map((test) => [test, { ...test, file: hiddenPath.get(test.file), path: test.path.map(hide), citations: [] }]),
);
const unlinked = analysis.requirements.map((requirement) => {
  // A reference in the requirement's own text is a link too.
  const references = [requirement.markdown, requirement.ledger].flatMap((each) => each?.references ?? []);
  const parts = references.flatMap(({ text, target }) => [text, target.file, ...target.path]).filter(Boolean);
  const statement = parts.reduce((rest, part) => rest.replaceAll(part, ' '), requirement.statement);
  const truth = new Set(requirement.tests.flatMap(({ test }) => hiddenTest.get(test) ?? []));
  return { ...requirement, statement, tests: [], truth };
});
const hiddenTests = [...hiddenTest.values()];
function rankAll(budget) {
  const input = { sourceOf, commits, length: Math.floor(budget / tests.length) };
  const ranker = new lib.TestRanker({ requirements: unlinked, testFiles: [{ tests: hiddenTests }] }, input);
  return unlinked
    .filter(({ truth, state }) => truth.size > 0 && state !== 'inactive')
    .map((requirement) => ({ requirement, truth: requirement.truth, ranked: ranker.rank(requirement) }));
}
const cases = rankAll(lib.SOURCE_BUDGET.command);

const share = (part, whole) => `${part} of ${whole} (${whole > 0 ? Math.round((100 * part) / whole) : 0}%)`;
const among = (wanted) => share(cases.filter(wanted).length, cases.length);
const hasTrue = (truth, candidates) => candidates.some(({ test }) => truth.has(test));
console.log(`${cases.length} requirements with live tests, ${tests.length} tests`);
console.log(`a true test is first for ${among(({ truth, ranked }) => hasTrue(truth, ranked.slice(0, 1)))}`);
console.log(`a true test is in the top three for ${among(({ truth, ranked }) => hasTrue(truth, ranked.slice(0, 3)))}`);
const onSite = rankAll(lib.SOURCE_BUDGET.site);
const hitsOnSite = (count) =>
  share(onSite.filter(({ truth, ranked }) => hasTrue(truth, ranked.slice(0, count))).length, cases.length);
console.log(`reading only as much source as a site does: first for ${hitsOnSite(1)}, top three for ${hitsOnSite(3)}`);

const names = new lib.TextIndex(hiddenTests, ({ path }) => path.join(' '));
const byName = (count) =>
  among(({ requirement, truth }) =>
    names
      .search(lib.wordingOf(requirement))
      .slice(0, count)
      .some(({ item }) => truth.has(item)),
  );
console.log(`by test names alone: first for ${byName(1)}, top three for ${byName(3)}`);

for (const least of [0.15, lib.LEAST_SCORE, 0.3]) {
  const shownOf = (ranked) => lib.worthShowing(ranked, least);
  const shown = cases.map(({ truth, ranked }) => ({ truth, top: shownOf(ranked) })).filter(({ top }) => top[0]);
  const verdicts = shown.flatMap(({ truth, top }) => top.map(({ test }) => truth.has(test)));
  console.log(`floor ${least}${least === lib.LEAST_SCORE ? ' (in use)' : ''}`);
  console.log(`  something is shown for ${share(shown.length, cases.length)}`);
  console.log(
    `  a true test is among it for ${share(shown.filter(({ truth, top }) => hasTrue(truth, top)).length, shown.length)}`,
  );
  console.log(`  shown tests that are wrong: ${share(verdicts.filter((isTrue) => !isTrue).length, verdicts.length)}`);
  // An uncovered requirement often has no test to find, and whatever is shown for it is then wrong.
  const misled = among(({ truth, ranked }) => shownOf(ranked.filter(({ test }) => !truth.has(test)))[0]);
  console.log(`  with the true tests taken away, something is still shown for ${misled}`);
}

const doubtful = (await lib.loadRanker(analysis, repository)).doubtfulLinks();
console.log(`with the links in place, doubtful: ${share(doubtful.length, cases.length)}`);
for (const { requirement, better } of doubtful.slice(0, 10))
  console.log(`  ${requirement.id}: ${lib.testAddress(better.test)}`);

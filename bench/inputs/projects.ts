import type { Chapter, Item } from './corpus.ts';

/** A project, as the content of each file by its path. */
export type Files = Record<string, string | Uint8Array>;

/** One way of writing a corpus down. */
export type Style = (corpus: Chapter[]) => Files;

/** Adds settings to a project's config. */
export function withSettings(files: Files, settings: string): Files {
  return { ...files, 'tracebook.yaml': `${files['tracebook.yaml']}${settings}\n` };
}

export function perChapter(
  corpus: Chapter[],
  path: (name: string) => string,
  text: (chapter: Chapter) => string,
): Files {
  return Object.fromEntries(corpus.map((chapter) => [path(chapter.name), text(chapter)]));
}

export function testTitles({ id, tests }: Item): string[] {
  return tests.map((words) => `${id} ${words}`);
}

export function testFile(items: Item[], opening: (item: Item, index: number) => string): string {
  const tests = items.flatMap((item) =>
    item.tests.map((_, index) => `${opening(item, index)}, () => {\n  expect(run(${index})).toBe(true);\n});\n`),
  );
  return `import { expect, it } from 'vitest';\nimport { run } from '../src/run.ts';\n\n${tests.join('\n')}`;
}

export function citingTests(corpus: Chapter[]): Files {
  const opening = (item: Item, index: number) => `it('${testTitles(item)[index]}'`;
  return perChapter(
    corpus,
    (name) => `tests/${name}.test.ts`,
    ({ items }) => testFile(items, opening),
  );
}

export function functionName(words: string): string {
  return `test_${words.replaceAll(' ', '_')}`;
}

/** `lead` is the line above each test function. */
function pythonTests(corpus: Chapter[], lead: (item: Item) => string): Files {
  const definitions = ({ items }: Chapter) =>
    items.flatMap((item) =>
      item.tests.map((words) => `${lead(item)}\ndef ${functionName(words)}():\n    assert run()\n`),
    );
  return perChapter(
    corpus,
    (name) => `tests/test_${name}.py`,
    (chapter) => `import pytest\nfrom app import run\n\n${definitions(chapter).join('\n')}`,
  );
}

export function markdown(corpus: Chapter[], tests = citingTests(corpus)): Files {
  const section = ({ id, title, priority, parent, statement }: Item) =>
    `### ${id}: ${title}\n**Priority**: ${priority}\n${parent ? `**Parent**: ${parent}\n` : ''}\n${statement}\n`;
  return {
    'tracebook.yaml': 'title: Benchmark\nrequirements: [spec/*.md]\ntests: [tests/*]\n',
    ...perChapter(
      corpus,
      (name) => `spec/${name}.md`,
      ({ name, items }) => `# ${name}\n\n${items.map(section).join('\n')}`,
    ),
    ...tests,
  };
}

export function markdownWithPython(corpus: Chapter[]): Files {
  return markdown(
    corpus,
    pythonTests(corpus, ({ id }) => `@pytest.mark.requirement("${id}")`),
  );
}

export function ledger(corpus: Chapter[]): Files {
  const entry = (file: string, { id, title, statement, priority, parent, tests }: Item) =>
    `  ${id}:\n    title: ${title}\n    statement: ${statement}\n    priority: ${priority}\n${parent ? `    parent: ${parent}\n` : ''}    tests:\n${tests.map((words) => `      - tests/test_${file}.py::${functionName(words)}\n`).join('')}`;
  return {
    'tracebook.yaml': 'title: Benchmark\nrequirements: [spec/ledger.yml]\ntests: [tests/*.py]\n',
    'spec/ledger.yml': `requirements:\n${corpus.flatMap(({ name, items }) => items.map((item) => entry(name, item))).join('')}`,
    ...pythonTests(corpus, () => ''),
  };
}

/** One gate for each item, over 16 milestones, declared in a spec and registered in its chapter's area. */
export function gates(corpus: Chapter[]): Files {
  const entry = (area: string, { title }: Item, index: number) =>
    `- id: gate.${area}.rule_${index}\n  milestone: ${index % 16}\n  kind: case\n  spec: docs/${area}.md#hard-gates\n  statement: ${title}\n  check: tests/test_${area}.py::test_rule_${index}\n`;
  const declared = ({ name, items }: Chapter) =>
    `# ${name}\n\n## Hard gates\n\n${items.map(({ statement }, index) => `${index + 1}. ${statement} **M${index % 16}.**\n`).join('')}`;
  const checks = ({ items }: Chapter) =>
    items.map((_, index) => `def test_rule_${index}():\n    assert run()\n`).join('\n\n');
  return {
    'tracebook.yaml':
      'title: Benchmark\ntests: [tests/*.py]\ngates: { registry: [gates/*.yaml], specs: [docs/*.md], current: 9 }\n',
    ...perChapter(
      corpus,
      (name) => `gates/${name}.yaml`,
      ({ name, items }) => items.map((item, index) => entry(name, item, index)).join(''),
    ),
    ...perChapter(corpus, (name) => `docs/${name}.md`, declared),
    ...perChapter(corpus, (name) => `tests/test_${name}.py`, checks),
  };
}

/** A page for each requirement. MkDocs reconciles nothing, so the tests are written out as a list. */
export function mkdocs(corpus: Chapter[]): Files {
  const page = (item: Item) =>
    `# ${item.id}: ${item.title}\n\n**Priority**: ${item.priority}\n\n**Parent**: ${item.parent ?? 'none'}\n\n${item.statement}\n\n## Tests\n\n${testTitles(
      item,
    )
      .map((title) => `- \`${title}\`\n`)
      .join('')}`;
  return {
    'mkdocs.yml': 'site_name: Benchmark\ntheme:\n  name: material\n  font: false\n  features: [navigation.prune]\n',
    'docs/index.md': '# Benchmark\n',
    ...Object.fromEntries(
      corpus.flatMap(({ name, items }) => items.map((item) => [`docs/${name}/${item.id}.md`, page(item)])),
    ),
  };
}

function itemName(id: string): string {
  return `req~${id.toLowerCase()}~1`;
}

function openFastTraceSpec(corpus: Chapter[]): Files {
  const section = ({ id, title, statement, parent }: Item) =>
    `### ${title}\n\`${itemName(id)}\`\n\n${statement}\n\n${parent ? `Depends:\n* \`${itemName(parent)}\`\n\n` : ''}Needs: utest\n`;
  return perChapter(
    corpus,
    (file) => `spec/${file}.md`,
    (chapter) => `# ${chapter.name}\n\n${chapter.items.map(section).join('\n')}`,
  );
}

export function openfasttrace(corpus: Chapter[]): Files {
  const opening = ({ id, tests }: Item, index: number) => `// [utest->${itemName(id)}]\nit('${tests[index]}'`;
  return {
    ...openFastTraceSpec(corpus),
    ...perChapter(
      corpus,
      (file) => `tests/${file}.test.ts`,
      ({ items }) => testFile(items, opening),
    ),
  };
}

export function openfasttraceWithPython(corpus: Chapter[]): Files {
  return { ...openFastTraceSpec(corpus), ...pythonTests(corpus, ({ id }) => `# [utest->${itemName(id)}]`) };
}

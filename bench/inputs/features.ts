// Projects that lean on one feature each.
import type { Chapter, Item } from './corpus.ts';
import {
  citingTests,
  type Files,
  gates,
  markdown,
  perChapter,
  type Style,
  testFile,
  withSettings,
} from './projects.ts';

function uncitingTests(corpus: Chapter[], lead: (chapter: string, item: Item) => string = () => ''): Files {
  return perChapter(
    corpus,
    (name) => `tests/${name}.test.ts`,
    ({ name, items }) => testFile(items, (item, index) => `${lead(name, item)}it('${item.tests[index]}'`),
  );
}

/** No test cites an ID. */
export function unlinked(corpus: Chapter[]): Files {
  return markdown(corpus, uncitingTests(corpus));
}

/** The fingerprints are placeholders, so each link is in doubt until `link --confirm`. */
export function doubtedLinks(corpus: Chapter[]): Files {
  const entries = ({ name, items }: Chapter) =>
    items.map(
      ({ id, tests }) =>
        `  - { id: ${id}, test: tests/${name}.test.ts::${tests[0]}, by: benchmark, wording: aaaaaaaaaaaa, body: aaaaaaaaaaaa }\n`,
    );
  return { ...unlinked(corpus), 'spec/links.yaml': `format: 1\nlinks:\n${corpus.flatMap(entries).join('')}` };
}

function levels(corpus: Chapter[]): Files {
  return withSettings(
    markdown(corpus),
    'levels: [{ name: System, families: [REQ-AAX] }, { name: Software, families: [REQ] }]',
  );
}

function implementations(corpus: Chapter[]): Files {
  const names = ['web', 'cli', 'app'];
  const tests = names.flatMap((name) =>
    Object.entries(citingTests(corpus)).map(([path, text]) => [path.replace('/', `/${name}-`), text]),
  );
  const settings = names.map((name) => `  ${name}: { tests: [tests/${name}-*] }`);
  return withSettings(markdown(corpus, Object.fromEntries(tests)), `implementations:\n${settings.join('\n')}`);
}

function lat(corpus: Chapter[]): Files {
  const section = ({ id, statement }: Item) => `## Rule ${id.slice(-5)}\n\n${statement}\n`;
  return {
    'tracebook.yaml': 'tests: [tests/*]\nimports: { lat: lat.md }\n',
    ...perChapter(
      corpus,
      (name) => `lat.md/${name}.md`,
      ({ name, items }) =>
        `---\nlat:\n  require-code-mention: true\n---\n# ${name}\n\n${items.map(section).join('\n')}`,
    ),
    ...uncitingTests(corpus, (chapter, { id }) => `// @lat: [[${chapter}#Rule ${id.slice(-5)}]]\n`),
  };
}

function graphify(corpus: Chapter[]): Files {
  const nodes = corpus.flatMap(({ name, items }) =>
    items.map(({ id, title }) => ({
      id,
      label: `${id} ${title}`,
      file_type: 'document',
      source_file: `spec/${name}.md`,
    })),
  );
  const links = corpus.flatMap(({ items }) =>
    items.flatMap(({ id, parent }) => (parent ? { source: id, target: parent, confidence_score: 0.8 } : [])),
  );
  const files = { ...markdown(corpus), 'graphify-out/graph.json': JSON.stringify({ nodes, links }) };
  return withSettings(files, 'imports: { graphify: graphify-out/graph.json }');
}

export const FEATURES: Record<string, Style> = {
  Gates: gates,
  Levels: levels,
  'Three implementations': implementations,
  'lat.md': lat,
  Graphify: graphify,
};

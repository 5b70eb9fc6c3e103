// The same requirements in each format that Tracebook reads, every one with tests.
import { writeWorkbook } from '../../src/lib/formats/requirements/xlsx/write.ts';
import { type Chapter, type Item, PER_DOCUMENT } from './corpus.ts';
import { citingTests, type Files, ledger, openfasttrace, perChapter, type Style, testFile } from './projects.ts';

function project(requirements: string, specs: Files, tests: Files): Files {
  return { 'tracebook.yaml': `requirements: ['${requirements}']\ntests: [tests/*]\n`, ...specs, ...tests };
}

/** `opening` is a test's source, up to the end of its title. */
function testsOpening(corpus: Chapter[], opening: (chapter: string, item: Item, index: number) => string): Files {
  return perChapter(
    corpus,
    (name) => `tests/${name}.test.ts`,
    ({ name, items }) => testFile(items, (item, index) => opening(name, item, index)),
  );
}

/** A file for each chapter, made of a head and a block for each requirement. */
function documents(corpus: Chapter[], path: string, head: string, block: (item: Item) => string): Files {
  return perChapter(
    corpus,
    (name) => path.replace('*', name),
    ({ name, items }) => `${head.replace('*', name)}\n\n${items.map(block).join('\n')}`,
  );
}

function fileForEachChapter(path: string, head: string, block: (item: Item) => string): Style {
  return (corpus) => project(path, documents(corpus, path, head, block), citingTests(corpus));
}

const numberOf = ({ id }: Item) => Number(id.slice(id.lastIndexOf('-') + 1));
const numberInChapter = (item: Item) => ((numberOf(item) - 1) % PER_DOCUMENT) + 1;

function sheet(extension: string, write: (rows: string[][]) => Files[string]): Style {
  const row = ({ id, title, statement, parent = '' }: Item) => [id, title, statement, parent];
  return (corpus) => {
    const rows = [['ID', 'Title', 'Statement', 'Parent'], ...corpus.flatMap(({ items }) => items.map(row))];
    return project(`all.${extension}`, { [`all.${extension}`]: write(rows) }, citingTests(corpus));
  };
}

function doorstop(corpus: Chapter[]): Files {
  const file = (item: Item) => [
    `reqs/${item.id}.yml`,
    `level: 1.${numberOf(item)}\nheader: ${item.title}\nlinks: [${item.parent ?? ''}]\ntext: |\n  ${item.statement}\n`,
  ];
  const specs = Object.fromEntries(corpus.flatMap(({ items }) => items.map(file)));
  specs['reqs/.doorstop.yml'] = "settings: { prefix: REQ, sep: '-' }\n";
  return project('reqs/.doorstop.yml', specs, citingTests(corpus));
}

function kiro(corpus: Chapter[]): Files {
  const path = '.kiro/specs/*/requirements.md';
  const block = (item: Item) =>
    `### Requirement ${numberInChapter(item)}\n\n**User Story:** ${item.title}\n\n#### Acceptance Criteria\n\n1. ${item.statement}\n`;
  const opening = (chapter: string, item: Item, index: number) =>
    `// Feature: ${chapter}\n// Validates: Requirements ${numberInChapter(item)}.1\nit('${item.tests[index]}'`;
  const specs = documents(corpus, path, '# Requirements Document\n\n## Requirements', block);
  return project(path, specs, testsOpening(corpus, opening));
}

function openSpec(corpus: Chapter[]): Files {
  const path = 'openspec/specs/*/spec.md';
  const block = (item: Item) =>
    `### Requirement: Rule ${numberOf(item)}\n\n${item.statement}\n\n#### Scenario: Usual\n\n${item.title}\n`;
  const opening = (chapter: string, item: Item, index: number) =>
    `it('${chapter}/rule-${numberOf(item)}.usual ${item.tests[index]}'`;
  return project(path, documents(corpus, path, '# *\n\n## Requirements', block), testsOpening(corpus, opening));
}

function tracey(corpus: Chapter[]): Files {
  const block = (item: Item) => `r[rule.n${numberOf(item)}]\n${item.statement}\n`;
  const opening = (_: string, item: Item, index: number) =>
    `// r[verify rule.n${numberOf(item)}]\nit('${item.tests[index]}'`;
  return project('spec/*.md', documents(corpus, 'spec/*.md', '# *', block), testsOpening(corpus, opening));
}

export const FORMATS: Record<string, Style> = {
  Ledger: ledger,
  CSV: sheet('csv', (rows) => rows.join('\n')),
  Workbook: sheet('xlsx', (rows) => writeWorkbook('Requirements', rows)),
  Doorstop: doorstop,
  Gherkin: fileForEachChapter(
    'spec/*.feature',
    'Feature: *',
    ({ id, title, statement }) => `  @${id}\n  Scenario: ${title}\n    Then ${statement}\n`,
  ),
  Kiro: kiro,
  OpenFastTrace: (corpus) => project('spec/*.md', openfasttrace(corpus), {}),
  OpenSpec: openSpec,
  'Sphinx-Needs': fileForEachChapter(
    'spec/*.rst',
    '*\n===========',
    ({ id, title, statement, parent }) =>
      `.. req:: ${title}\n   :id: ${id}\n${parent ? `   :links: ${parent}\n` : ''}\n   ${statement}\n`,
  ),
  StrictDoc: fileForEachChapter(
    'spec/*.sdoc',
    '[DOCUMENT]\nTITLE: *',
    ({ id, title, statement, parent }) =>
      `[REQUIREMENT]\nUID: ${id}\nTITLE: ${title}\nSTATEMENT: ${statement}\n${parent ? `RELATIONS:\n- TYPE: Parent\n  VALUE: ${parent}\n` : ''}`,
  ),
  Tracey: tracey,
};

// Times every input and command at each size, to show that none grows faster than its input.
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { makeCorpus } from './inputs/corpus.ts';
import { doubtedLinks, FEATURES, unlinked } from './inputs/features.ts';
import { FORMATS } from './inputs/formats.ts';
import { LANGUAGES } from './inputs/languages.ts';
import { markdown, type Style } from './inputs/projects.ts';
import { REPORTS } from './inputs/reports.ts';
import { median, newFolder, printRow, printTable, ratio, run, type Timing, tracebook, withMemory } from './measure.ts';
import { options } from './options.ts';
import { cold, coldBuild, commitAll, project } from './projects.ts';

/** Makes a project of one size. */
type Input = (size: number, seed: number) => string;

const generated = (styles: Record<string, Style>): Record<string, Input> =>
  Object.fromEntries(Object.entries(styles).map(([name, style]) => [name, (size, seed) => project(style, size, seed)]));

/** A generated project, as it is after Tracebook's own commands have written to it. */
function prepared(style: Style, prepare: (root: string, ids: string[]) => void): Input {
  return (size, seed) => {
    const root = project(style, size, seed);
    prepare(root, idsOf(size));
    return commitAll(root);
  };
}

const idsOf = (size: number) => makeCorpus(size).flatMap(({ items }) => items.map(({ id }) => id));

/** The Markdown is exported, and the export takes its place under these settings. */
function exported(format: string, settings: string): Input {
  return prepared(markdown, (root) => {
    run(tracebook('export', '--format', format, '--out', `all.${format}`), root);
    rmSync(join(root, 'spec'), { recursive: true });
    writeFileSync(join(root, 'tracebook.yaml'), `tests: [tests/*]\n${settings}\n`);
  });
}

const ACCEPT_DEBT = ['debt', 'accept', '--owner', 'Benchmark', '--issue', '1', '--until', '2999-01-01'];
const attest = (ids: string[]) => ['attest', '--result', 'pass', '--by', 'Benchmark', ...ids];
const withDebt = prepared(unlinked, (root) => run(tracebook(...ACCEPT_DEBT), root));

function cells(timings: Timing[]): string[] {
  const [small, large] = [timings[0], timings.at(-1)] as [Timing, Timing];
  return [...timings.map(withMemory), ratio(large.seconds, small.seconds), ratio(large.megabytes, small.megabytes)];
}

function printHead(title: string, first: string, sizes: number[]): void {
  printTable(title, first, ...sizes.map((size) => size.toLocaleString('en')), 'Time', 'Memory');
}

/** `--rows` picks rows by a part of their names. */
function picked<Row>(rows: Record<string, Row>): [string, Row][] {
  return Object.entries(rows).filter(([name]) => new RegExp(options.rows, 'i').test(name));
}

function eachInput(title: string, inputs: Record<string, Input>, { builds = false } = {}) {
  return (sizes: number[], seed: number) => {
    printHead(title, 'Input', sizes);
    for (const [name, input] of picked(inputs)) {
      const roots = sizes.map((size) => input(size, seed));
      printRow(name, ...cells(roots.map((root) => cold(root, 'check'))));
      if (builds) printRow(`${name}, \`build\``, ...cells(roots.map((root) => coldBuild(root))));
    }
  };
}

export const eachFormat = eachInput('Formats', {
  ...generated(FORMATS),
  ReqIF: exported('reqif', 'requirements: [all.reqif]'),
});
export const eachLanguage = eachInput('Languages', generated(LANGUAGES));
export const eachReport = eachInput('Reports', generated(REPORTS));
export const eachFeature = eachInput(
  'Features',
  {
    ...generated(FEATURES),
    'Recorded links': prepared(doubtedLinks, (root) => run(tracebook('link', '--confirm', '--by', 'Benchmark'), root)),
    'Manual records': prepared(unlinked, (root, ids) => run(tracebook(...attest(ids)), root)),
    'Debt, nothing linked': withDebt,
    Peer: exported('json', 'peers: { spec: all.json }'),
  },
  { builds: true },
);

interface Command {
  /** Its arguments, where its name does not give them all. */
  args?(ids: string[]): string[];
  input?: Input;
}

const writing = (command: string, flag: string, name: string): Command => ({
  args: () => [...command.split(' '), flag, join(newFolder(), name)],
});
const withoutConfig = prepared(markdown, (root) => rmSync(join(root, 'tracebook.yaml')));
const { JUnit: withReport, 'Doubted links': withDoubts } = generated({ ...REPORTS, 'Doubted links': doubtedLinks });

const COMMANDS: Record<string, Command> = {
  init: { input: withoutConfig },
  'check --format json': {},
  'check --format sarif': { args: () => ['check', '--format', 'sarif', '--warn'], input: withDoubts },
  run: { args: () => ['run', '--', 'touch', 'reports/report'], input: withReport },
  'diff HEAD': {},
  'history record': writing('history record', '--history', 'history'),
  'history backfill': writing('history backfill', '--history', 'history'),
  'explain REQ-AAX-00001': {},
  'export --format json': {},
  'export --format csv': {},
  'export --format reqif': writing('export --format reqif', '--out', 'all.reqif'),
  'export --format xlsx': writing('export --format xlsx', '--out', 'all.xlsx'),
  'export --format obsidian': writing('export --format obsidian', '--out', 'vault'),
  report: writing('report', '--out', 'report.html'),
  'fix --dry-run': {},
  link: { args: ([id = '']) => ['link', id, 'tests/chapter0002.test.ts:4', '--by', 'Benchmark'], input: withDoubts },
  'link --confirm': { args: () => ['link', '--confirm', '--by', 'Benchmark'], input: withDoubts },
  attest: { args: (ids) => attest(ids.slice(0, 1)) },
  'debt accept': { args: () => ACCEPT_DEBT, input: (size, seed) => project(unlinked, size, seed) },
  'debt adopt': { args: () => ['debt', 'adopt', 'REQ-AAX', '--warn'], input: withDebt },
  'baseline update': {},
};

export function eachCommand(sizes: number[], seed: number): void {
  printHead('Commands', 'Command', sizes);
  const plain = sizes.map((size) => project(markdown, size, seed));
  for (const [name, { args = () => name.split(' '), input }] of picked(COMMANDS)) {
    const timings = sizes.map((size, at) => {
      const [root, ids] = [input?.(size, seed) ?? (plain[at] as string), idsOf(size)];
      return median(() => {
        const timing = run(tracebook(...args(ids)), root);
        run(['git', 'checkout', '-q', '.'], root);
        run(['git', 'clean', '-qfd'], root);
        return timing;
      });
    });
    printRow(`\`${name}\``, ...cells(timings));
  }
}

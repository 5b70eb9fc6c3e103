import { existsSync } from 'node:fs';
import { isAbsolute, join, relative, resolve, sep } from 'node:path';
import picocolors from 'picocolors';
import { analyzeRepository, openWorkspace } from '../../core/analyze.ts';
import { type CommonOptions, wantsColour } from '../../core/command.ts';
import type { Registry } from '../../core/feature.ts';
import type { Analysis } from '../../core/model/analysis.ts';
import { type Diagnostic, UsageError, unfolded } from '../../core/model/diagnostic.ts';
import { localId } from '../../core/model/id.ts';
import { formatLocation } from '../../core/model/location.ts';
import { formatFindings, printable, type TextOptions } from '../../core/report/text.ts';
import { groupBy } from '../../core/util/collections.ts';
import { inWords, nearest } from '../../core/util/text.ts';
import { DecisionIndex } from '../decisions/ids.ts';
import { describeOrigin } from '../peers/model.ts';
import { describeHistory, recordSentence } from '../records/words.ts';
import { loadRanker } from '../suggestions/ranker.ts';
import { codeNode, graphOf } from './graph.ts';
import { type Connection, type Explanation, type GraphNode, hasId, provenanceLabel } from './model.ts';
import { filesRunFor, requirementsRunning } from './ran.ts';
import { suggestionsOf } from './suggestions.ts';
export async function explain(
  query: string,
  options: CommonOptions & { format: string; all?: boolean },
): Promise<void> {
  const workspace = await openWorkspace(options);
  const analysis = await analyzeRepository(workspace);
  await loadRanker(analysis, workspace.repository);
  const explanation = lookUp(analysis, workspace.repository.directory, query);
  process.stdout.write(
    options.format === 'json'
      ? `${JSON.stringify(explanation, null, 2)}\n`
      : formatExplanation(explanation, workspace.registry, { all: options.all, colour: wantsColour() }),
  );
}

/** Explains an ID, or else a path: from the root, from the current folder or absolute, with any `#Symbol` or `:line`. */
export function lookUp(analysis: Analysis, root: string, query: string): Explanation {
  const text = query.trim();
  const named = findNode(analysis, text);
  if (named) return explainNode(analysis, named);

  const [, written = '', symbol, line] = /^(.*?)(?:(?:#|::)(.+)|:(\d+)(?::\d+)?)?$/s.exec(text) ?? [];
  const files = new Set([...graphOf(analysis).nodes.values()].map(({ file }) => file));
  const path = [resolve(root, written.replaceAll('\\', '/')), resolve(written)]
    .map((absolute) => relative(root, absolute).replaceAll(sep, '/') || '.')
    .filter((inside) => !`${inside}/`.startsWith('../') && !isAbsolute(inside))
    .find((inside) => files.has(inside) || existsSync(join(root, inside)));
  if (written === '' || path === undefined) throw unknownName(analysis, text);
  const decision = findNode(analysis, path);
  return decision?.file === path
    ? explainNode(analysis, decision)
    : explainPath(analysis, path, symbol, line ? Number(line) : undefined);
}

/** The requirement, gate or decision that the text names, in any letter case. Throws if it could be several. */
export function findNode(analysis: Analysis, text: string): GraphNode | undefined {
  const nodes = [...graphOf(analysis).nodes.values()].filter(hasId);
  const decisions = new DecisionIndex(nodes.filter(({ kind }) => kind === 'decision'));
  const wanted = text.toLowerCase();
  const [first, ...others] =
    [
      nodes.filter(({ id, key }) => id === text || key === text),
      nodes.filter(({ id }) => id.toLowerCase() === wanted || localId(id).toLowerCase() === wanted),
      // A path such as `docs/2024/7.md` is not ADR-7.
      decisions.candidates(text).filter(({ file }) => !/\/|\.[a-z]+$/i.test(text) || `/${file}`.endsWith(`/${text}`)),
    ].find((found) => found.length > 0) ?? [];
  if (!first || others.length === 0) return first;
  const meant = [first, ...others].map(({ id, key }) => (id === text ? key : id));
  throw new UsageError(`${text} could be several things. Write ${inWords(meant, 4, 'or')}.`);
}

function unknownName(analysis: Analysis, text: string): UsageError {
  const ids = [...graphOf(analysis).nodes.values()].filter(hasId).map(({ id }) => id);
  const meant = nearest(text, ids);
  const hint = meant ? `Did you mean ${meant}?` : 'Paths start at the root.';
  return new UsageError(`No requirement, gate, decision or file is named ${text}. ${hint}`);
}

function explainNode(analysis: Analysis, subject: GraphNode): Explanation {
  const { id, kind, file, key } = subject;
  const ran = kind === 'requirement' ? filesRunFor(analysis, id) : [];
  const links = [...graphOf(analysis).connections(key), ...ran, ...suggestionsOf(analysis).for(subject)];
  const isAbout = (finding: Diagnostic) => finding.subject === id || (kind === 'decision' && finding.file === file);
  const records = kind === 'requirement' ? analysis.records.byRequirement.get(id) : undefined;
  return { schema: 1, subject, declares: [], links, records, findings: findingsWhere(analysis, isAbout) };
}

/** What governs a file, a folder or a symbol: what links to it or to something around it, and what its tests prove. */
function explainPath(analysis: Analysis, path: string, symbol?: string, line?: number): Explanation {
  const graph = graphOf(analysis);
  const subject = codeNode(path, symbol);
  const within = (file: string, folder: string) => folder === '.' || `${file}/`.startsWith(`${folder}/`);
  const dotted = (id: string) => `${id.replaceAll('::', '.').replace('#', '.')}.`;
  const overlaps = ({ id }: GraphNode) =>
    !symbol || dotted(id).startsWith(dotted(subject.id)) || dotted(subject.id).startsWith(dotted(id));
  const nodes = [...graph.nodes.values()];
  const parts = nodes.filter(
    (node) => !hasId(node) && (within(node.file, path) ? overlaps(node) : within(path, node.file)),
  );
  const direct = parts.flatMap(({ key, id }) =>
    graph.connections(key).map((link) => ({ ...link, near: id === subject.id ? undefined : id })),
  );
  // A change to the code can break what a decision led to, though nothing links the two directly.
  const decisions = new Set(direct.flatMap(({ node }) => (node.kind === 'decision' ? node : [])));
  const onward = [...decisions].flatMap(({ key, id }) =>
    graph.connections(key).flatMap((link) => (link.relation === 'comes-from' ? { ...link, near: id } : [])),
  );
  const ran = requirementsRunning(analysis, (file) => within(file, path), line);
  const declares = nodes.filter((node) => hasId(node) && within(node.file, path));
  const isAbout = ({ file, detail = '' }: Diagnostic) => within(file, path) || detail.split(/#|::/)[0] === path;
  return {
    schema: 1,
    subject,
    declares,
    links: [...direct, ...onward, ...ran],
    findings: findingsWhere(analysis, isAbout),
  };
}

export function findingsWhere({ diagnostics }: Analysis, wanted: (finding: Diagnostic) => boolean) {
  return unfolded(diagnostics)
    .filter(wanted)
    .map(({ repair: _, ...finding }) => finding);
}

const SHOWN_IN_A_GROUP = 20;

function formatExplanation(
  { subject, declares, links, records = [], findings }: Explanation,
  registry: Registry,
  options: TextOptions = {},
): string {
  const { bold, dim } = picocolors.createColors(options.colour ?? false);
  const section = (heading: string, rows: string[]) => {
    const shown = options.all ? rows : rows.slice(0, SHOWN_IN_A_GROUP);
    const more = rows.length > shown.length ? [dim(`… and ${rows.length - shown.length} more. --all lists them.`)] : [];
    return rows.length === 0 ? [] : [bold(printable(heading)), ...[...shown, ...more].map((row) => `  ${row}`), ''];
  };
  const { id, title, kind, state, reason, statement, fields = [] } = subject;
  const origin = subject.peer ? ` (${subject.provenance}, from ${describeOrigin(subject.peer)})` : '';
  const passages = [statement, fields.map(({ name, text }) => `${name}: ${text}`).join('\n')];
  const head = hasId(subject)
    ? [
        bold(printable(`${id}  ${title}`)),
        dim(printable(`${kind} at ${nodeLocation(subject)}${origin}`)),
        printable(reason ? `${state}: ${reason}` : `${state}`),
        ...passages.flatMap((text) => (text ? ['', ...text.split('\n').map((line) => `  ${printable(line)}`)] : [])),
      ]
    : [bold(printable(id))];
  const describeLink = (link: Connection) => {
    const where = link.at ? ` at ${formatLocation(link.at)}` : '';
    return `${describeNode(link.node)}  ${dim(printable(`(${provenanceLabel(link)}${where})`))}`;
  };
  const groups = groupBy(links, ({ near, phrase }) => (near ? `${near} ${phrase}` : `It ${phrase}`));
  const lines = [
    ...head,
    '',
    ...section(
      'Its records',
      records.map(
        (record) =>
          `${printable(recordSentence(record))}  ${dim(printable(`(${formatLocation(record)}) ${describeHistory(record)}`))}`,
      ),
    ),
    ...section('It declares', declares.map(describeNode)),
    ...[...groups].flatMap(([heading, group]) => section(heading, group.map(describeLink))),
    ...(links.length + declares.length + records.length === 0 ? ['Nothing is linked to it.', ''] : []),
  ];
  return `${lines.join('\n')}\n${findings.length > 0 ? formatFindings(findings, registry, options) : 'No findings.\n'}`;
}

function nodeLocation({ file, line }: GraphNode): string {
  return line === undefined ? file : formatLocation({ file, line });
}

export function describeNode(node: GraphNode): string {
  const { kind, id, title, state, file } = node;
  const name = hasId(node)
    ? `${id}  ${title}`
    : kind === 'test'
      ? `${nodeLocation(node)}  ${id.slice(file.length + 2)}`
      : id;
  return printable(state ? `${name}  [${state}]` : name);
}

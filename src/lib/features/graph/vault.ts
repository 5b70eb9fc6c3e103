import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { stringify } from 'yaml';
import * as z from 'zod';
import { progressOf, showWhile } from '../../core/load/progress.ts';
import type { Analysis } from '../../core/model/analysis.ts';
import { UsageError } from '../../core/model/diagnostic.ts';
import { descendants, parseMarkdown, textOf } from '../../core/read/markdown.ts';
import { writeAtomically } from '../../core/repository/disk.ts';
import { groupBy } from '../../core/util/collections.ts';
import { DEVICE_NAME, linkedPath } from '../../core/util/paths.ts';
import { collapseSpace, inWords } from '../../core/util/text.ts';
import { applySpans } from '../decisions/model.ts';
import { bracketedLinks } from '../decisions/read/links.ts';
import { graphOf } from './graph.ts';
import { type GraphNode, hasId, type NodeKind, provenanceLabel } from './model.ts';
import { suggestionsOf } from './suggestions.ts';

/** Lists the notes that the last export wrote, with their hashes, so that only those are ever replaced or removed. */
const MANIFEST = '.tracebook-vault.json';
const manifestSchema = z.object({
  schema: z.literal(1),
  notes: z.record(z.string().regex(/^(?!(.*[\\/])?\.\.[\\/]).*\.md$/), z.string()),
});

/** Writes the vault, and returns the number of notes. Whatever else is in the folder stays. */
export function writeVault(analysis: Analysis, folder: string): number {
  const notes = showWhile('Making notes', () => vaultNotes(analysis));
  const earlier = readManifest(join(folder, MANIFEST));
  const hashOnDisk = (name: string) =>
    existsSync(join(folder, name)) ? hash(readFileSync(join(folder, name), 'utf8')) : undefined;
  const edited = [...notes].filter(
    ([name, text]) => ![undefined, earlier[name], hash(text)].includes(hashOnDisk(name)),
  );
  if (edited.length > 0) {
    const names = inWords(edited.map(([name]) => name));
    throw new UsageError(
      `Nothing was written, because the export would replace your own work in ${names}. Move it, or choose another --out.`,
    );
  }
  for (const [name, was] of Object.entries(earlier))
    if (!notes.has(name) && hashOnDisk(name) === was) rmSync(join(folder, name));
  const step = progressOf('Writing notes', notes.size);
  for (const [name, text] of notes) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
    step();
  }
  const hashes = Object.fromEntries([...notes].map(([name, text]) => [name, hash(text)]));
  writeAtomically(join(folder, MANIFEST), `${JSON.stringify({ schema: 1, notes: hashes }, null, 2)}\n`);
  return notes.size;
}

function hash(text: string): string {
  return createHash('sha1').update(text.replaceAll('\r\n', '\n')).digest('hex');
}

function readManifest(path: string): Record<string, string> {
  if (!existsSync(path)) return {};
  try {
    return manifestSchema.parse(JSON.parse(readFileSync(path, 'utf8'))).notes;
  } catch {
    throw new UsageError(`${path} is damaged, or from a later release. Export to a new folder.`);
  }
}

const FOLDERS: Record<NodeKind, string> = {
  requirement: 'Requirements',
  gate: 'Gates',
  decision: 'Decisions',
  document: 'Files',
  code: 'Files',
  test: 'Files',
};

/** An Obsidian vault, by path: a note for each requirement, gate and decision, and one for each linked file. */
function vaultNotes(analysis: Analysis): Map<string, string> {
  const relink = relinker(analysis);
  const graph = graphOf(analysis);
  const suggested = new Map([...graph.nodes.values()].map((node) => [node, suggestionsOf(analysis).for(node)]));
  const nodes = [...new Set([...graph.nodes.values(), ...[...suggested.values()].flat().map(({ node }) => node)])];
  const names = noteNames(nodes);
  const byFile = new Map(
    nodes.flatMap((node) =>
      node.kind === 'requirement' || node.kind === 'gate' ? [] : [[node.file, names.get(node)]],
    ),
  );
  const texts = new Map(analysis.decisions.all.map(({ file, text }) => [file, text]));
  const link = (node: GraphNode) => {
    const label = hasId(node) ? `${node.id} ${node.title}` : node.id;
    return `[[${names.get(node)}|${plain(label)}]]${node.state ? ` · ${node.state}` : ''}`;
  };
  const linkLines = (node: GraphNode) =>
    [...graph.connections(node.key), ...(suggested.get(node) ?? [])].map(
      (connection) => `- ${connection.phrase} ${link(connection.node)} *(${provenanceLabel(connection)})*`,
    );

  const notes = new Map<string, string>();
  for (const [name, parts] of groupBy(nodes, (node) => names.get(node))) {
    const blocks = parts.flatMap((node, index) => {
      const { id, kind, title, state, reason, file, line } = node;
      if (!hasId(node))
        return [
          index === 0 && `# ${plain(file)}`,
          id !== file && `## ${plain(id.slice(file.length).replace(/^(#|::)/, ''))}`,
          linkLines(node).join('\n'),
        ];
      const fields = node.fields?.map(
        ({ name, text }) => `**${plain(name)}**:${text.includes('\n') ? '\n' : ' '}${text}`,
      );
      const text = [node.statement ?? texts.get(file) ?? '', ...(fields ?? [])].join('\n\n');
      const body = relink({ file, text }, (path) => byFile.get(path));
      const properties = stringify({ id, title, kind, state, file, line, tags: [`${kind}/${state}`] });
      const links = linkLines(node).join('\n');
      return [
        `---\n${properties}---`,
        `# ${plain(`${id}: ${title}`)}`,
        `**${state}**${reason ? `: ${plain(reason)}` : ''}`,
        links,
        body,
      ];
    });
    notes.set(`${name}.md`, `${blocks.filter(Boolean).join('\n\n')}\n`);
  }
  const sections = [...groupBy(nodes.filter(hasId), ({ kind }) => FOLDERS[kind])].map(
    ([folder, members]) => `## ${folder}\n\n${members.map((node) => `- ${link(node)}`).join('\n')}\n`,
  );
  return notes.set('Home.md', [`# ${plain(analysis.config.title ?? 'Home')}\n`, ...sections].join('\n'));
}

/** Names that every file system and Obsidian's link syntax accept, and that differ in more than letter case. */
function noteNames(nodes: GraphNode[]): Map<GraphNode, string> {
  const byOwner = new Map<string, string>();
  const taken = new Set<string>();
  return new Map(
    nodes.map((node) => {
      const owner = hasId(node) ? node.key : node.file;
      const parts = (hasId(node) ? node.id : node.file).split('/').filter(Boolean);
      const wanted = [FOLDERS[node.kind], ...parts.map(safeName)].join('/');
      let name = byOwner.get(owner) ?? wanted;
      for (let count = 2; !byOwner.has(owner) && taken.has(name.toLowerCase()); count++) name = `${wanted} ${count}`;
      byOwner.set(owner, name);
      taken.add(name.toLowerCase());
      return [node, name];
    }),
  );
}

/** Windows also refuses the names of its devices, and drops a dot or space that ends a name. */
function safeName(name: string): string {
  return name
    .normalize('NFC')
    .slice(0, 200)
    .replace(/^\.+|[\p{Cc}#^[\]|\\:*?"<>%]|(?<=\.md|[. ])$/gu, '_')
    .replace(DEVICE_NAME, '$&_');
}

/** Turns a text from the repository into one whose links lead to notes. `noteFor` gives the note of a file, if it has one. */
type Relinker = (source: { file: string; text: string }, noteFor: (file: string) => string | undefined) => string;

/** A link to a file with a note leads to the note. Any other link into the repository would be dead, so it becomes text. */
export function relinker({ decisions }: Analysis): Relinker {
  const paths = new Map(decisions.codeLinks.map(({ file, text, path }) => [`${file}\0${text}`, path]));
  return (source, noteFor) => {
    const { file, text } = source;
    const { tree } = parseMarkdown(source);
    const to = (path: string | undefined, label: string, start: number) => {
      const note = path && noteFor(path);
      const bar = /^\s*\|/.test(text.slice(text.lastIndexOf('\n', start) + 1, start)) ? '\\|' : '|';
      return note ? `[[${note}${bar}${plain(label)}]]` : plain(label);
    };
    const edits = bracketedLinks(text, tree).map(({ text: written, label, start, end }) => ({
      start,
      end,
      text: to(paths.get(`${file}\0${written}`), label ?? written, start),
    }));
    const title = tree.children.find(({ type }) => type !== 'yaml');
    for (const node of descendants(tree)) {
      const { start: { offset: start = 0 } = {}, end: { offset: end = 0 } = {} } = node.position ?? {};
      if (node.type === 'yaml' || (node === title && node.type === 'heading' && node.depth === 1))
        edits.push({ start, end, text: '' });
      if ((node.type !== 'link' && node.type !== 'image') || /^([a-z][a-z\d+.-]*:|\/\/)/i.test(node.url)) continue;
      const path = linkedPath(node.url, file);
      edits.push({ start, end, text: to(path, node.type === 'link' ? textOf(node) : node.alt || node.url, start) });
    }
    return applySpans(text, edits).trim();
  };
}

/** A link's label has no escapes, so characters that Markdown would act on give way to ones that look like them. */
function plain(text: string): string {
  const lookalikes: Record<string, string> = { '[': '(', ']': ')', '|': '¦', '<': '‹', '>': '›', '`': "'" };
  return collapseSpace(text).replace(/[[\]|<>`]/g, (character) => lookalikes[character] ?? character);
}

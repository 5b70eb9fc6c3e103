import { posix } from 'node:path';
import { slug } from 'github-slugger';
import type { Loader } from '../../core/load/loader.ts';
import type { LoadState } from '../../core/model/analysis.ts';
import type { Location } from '../../core/model/location.ts';
import type { Declaration } from '../../core/model/requirement.ts';
import type { SourceText } from '../../core/read/reader.ts';
import { hasFileOrFolder } from '../../core/repository/repository.ts';
import { append } from '../../core/util/collections.ts';
import { normalisePath } from '../../core/util/paths.ts';
import { inWords, slugOf } from '../../core/util/text.ts';
import { grammarOf } from '../../languages/index.ts';
import { OutlineIndex } from '../decisions/link-code.ts';
import { codeNode } from '../graph/graph.ts';
import { type GraphNode, nodeKey } from '../graph/model.ts';
import { readLatComments, readLatFile, type Section } from './lat-read.ts';
import { type ImportSummary, type Imports, tally } from './model.ts';

const readOutline = async (source: SourceText) => (await import('../decisions/read/outline.ts')).readOutline(source);

/** Reads a lat.md folder in place: its sections and links, its test specs as requirements, and the comments that name them. */
export async function importLat(
  loader: Loader,
  setting: string,
  { declarations }: LoadState,
  found: Imports,
): Promise<void> {
  const folder = posix.normalize(normalisePath(setting)).replace(/\/$/, '');
  const root = posix.dirname(folder);
  const files = await loader.select({ setting: 'imports.lat', patterns: [`${folder}/**/*.md`], required: true });
  const parsed = await loader.parse('lat', files, readLatFile, undefined);
  const summary: ImportSummary = { tool: 'lat.md', taken: {}, dropped: {}, unresolved: 0 };
  found.summaries.push(summary);
  const unresolved = (target: string, { file, line }: Location, fault: string) => {
    summary.unresolved++;
    const [message, hint] = [`[[${target}]] ${fault}.`, 'Correct the link, or remove it.'];
    loader.problems.push({ rule: 'import-unresolved', subject: file, detail: target, message, hint, file, line });
  };

  const index = new SectionIndex();
  const links: { target: string; at: Location; from: GraphNode }[] = [];
  for (const [file, facts] of parsed) {
    const name = posix.relative(folder, file).replace(/\.md$/, '');
    const nodes = facts.sections.map((section) => {
      const spec = section.statement === undefined ? undefined : declarationOf(file, name, section);
      if (spec) declarations.push(spec);
      return {
        section,
        node: spec
          ? nodeOf('requirement', spec.id, file, section)
          : nodeOf('document', [file, ...section.path].join('#'), file, section),
      };
    });
    const whole: GraphNode = { key: nodeKey('document', file), kind: 'document', id: file, title: file, file };
    index.add(`${posix.basename(folder)}/${name}`, nodes[0]?.node ?? whole, nodes);
    let holder = -1;
    for (const { target, line } of facts.links) {
      while ((nodes[holder + 1]?.section.line ?? Infinity) <= line) holder++;
      links.push({ target, at: { file, line }, from: nodes[holder]?.node ?? whole });
    }
  }

  const pathOf = (target: string) => posix.join(root, normalisePath(target.split('#')[0] ?? ''));
  const withSymbols = links.flatMap(({ target }) => (target.includes('#') ? pathOf(target) : []));
  const outlined = [...new Set(withSymbols)].filter((path) => grammarOf(path) && loader.repository.has(path));
  const outlines = await loader.parse('outline', outlined, readOutline, undefined, { isIncidental: true });
  const symbols = new Map([...outlines].map(([file, outline]) => [file, new OutlineIndex(outline)]));
  for (const { target, at, from } of links) {
    const section = index.find(target);
    const [path, symbol] = [pathOf(target), target.split('#').slice(1).join('#') || undefined];
    const line = symbol ? symbols.get(path)?.find(symbol)?.line : undefined;
    const isCode =
      typeof section === 'string' &&
      !target.startsWith('#') &&
      !parsed.has(path) &&
      (await hasFileOrFolder(loader.repository, path));
    if (typeof section === 'string' && !isCode) unresolved(target, at, section);
    else if (isCode && symbol && symbols.has(path) && !line)
      unresolved(target, at, 'names a symbol that the file does not define');
    else {
      tally(summary.taken, isCode ? 'to code' : 'between sections');
      found.authored.push({
        from,
        relation: 'links-to',
        to: typeof section === 'string' ? codeNode(path, symbol, line) : section,
        at,
      });
    }
  }

  for (const [file, { comments }] of await loader.parse(
    'lat-comments',
    await commentedFiles(loader, root),
    readLatComments,
    undefined,
    { isIncidental: true },
  )) {
    for (const { target, line, above } of comments) {
      const section = index.find(target);
      if (typeof section === 'string') unresolved(target, { file, line }, section);
      else if (section.kind === 'requirement') {
        tally(summary.taken, 'from comments to test specs');
        found.comments.push({ requirement: section.id, file, line, above });
      } else {
        tally(summary.taken, 'from comments to other sections');
        found.authored.push({ from: codeNode(file), relation: 'follows', to: section, at: { file, line } });
      }
    }
  }
}

/** Only a file with a comment goes to the loader, so that a large data file is not reported as unreadable input. */
async function commentedFiles(loader: Loader, root: string): Promise<string[]> {
  const defaults = [posix.join(root, '**'), '!**/{fixtures,__fixtures__,testdata,vendor}/**'];
  const files = (await loader.select({ setting: 'sources', patterns: undefined, defaults })).filter((file) =>
    grammarOf(file),
  );
  const contents = await loader.repository.read(files);
  return files.filter((_, index) => {
    const bytes = contents[index];
    return bytes instanceof Uint8Array && Buffer.from(bytes).includes('@lat:');
  });
}

/** `## Login` and `### Rejects old tokens` in tests.md make `tests.login.rejects-old-tokens`. */
function declarationOf(file: string, name: string, { path, line, endLine, statement }: Section): Declaration {
  const id = [...name.split('/'), ...path.slice(path.length > 1 ? 1 : 0)].map(slugOf).join('.');
  const fields = { title: path.at(-1), statement, domain: name };
  return { id, origin: 'markdown', form: 'heading', file, line, endLine, fields, fieldLines: {}, references: [] };
}

function nodeOf(kind: 'requirement' | 'document', id: string, file: string, { path, line }: Section): GraphNode {
  return { key: nodeKey(kind, id), kind, id, title: path.at(-1) ?? id, file, line };
}

interface IndexedFile {
  name: string;
  top: GraphNode;
  byHeadings: Map<string, GraphNode>;
}

/** Follows lat.md's rules: any unique end of a file's path, then a chain of headings or their slugs, in any letter case. */
class SectionIndex {
  private readonly files = new Map<string, IndexedFile[]>();

  add(name: string, top: GraphNode, sections: { section: Section; node: GraphNode }[]): void {
    const byHeadings = new Map<string, GraphNode>();
    // A heading as it is written wins over another's slug, and the file's title may be left out.
    for (const spell of [(heading: string) => heading.toLowerCase(), slug])
      for (const start of [0, 1])
        for (const { section, node } of sections)
          for (const path of [section.plainPath, section.path]) {
            const key = path
              .slice(start)
              .map((heading) => spell(heading))
              .join('#');
            if (!byHeadings.has(key)) byHeadings.set(key, node);
          }
    const parts = name.toLowerCase().split('/');
    for (const start of parts.keys()) append(this.files, parts.slice(start).join('/'), { name, top, byHeadings });
  }

  /** The section, or else why there is none. */
  find(target: string): GraphNode | string {
    const [path = '', ...headings] = target.toLowerCase().split('#');
    const files = this.files.get(path.replaceAll('\\', '/').replace(/\.md$/, '')) ?? [];
    const [file, other] = files;
    if (!file) return 'names no file';
    if (other)
      return `could mean ${inWords(
        files.map(({ name }) => name),
        3,
        'or',
      )}`;
    return headings.length === 0
      ? file.top
      : (file.byHeadings.get(headings.join('#')) ?? `names a section that ${file.name} does not have`);
  }
}

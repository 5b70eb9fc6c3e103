import { posix } from 'node:path';
import type { Loader } from '../../core/load/loader.ts';
import type { LoadState } from '../../core/model/analysis.ts';
import type { Declaration } from '../../core/model/requirement.ts';
import { isMarkdownFile, type SourceText } from '../../core/read/reader.ts';
import { OpenError } from '../../core/repository/disk.ts';
import { hasFileOrFolder, type Repository } from '../../core/repository/repository.ts';
import { normalisePath } from '../../core/util/paths.ts';
import { grammarOf } from '../../languages/index.ts';
import { stemOf } from './ids.ts';
import type { DecisionFacts, LocatedLink, WrittenAnnotation, WrittenLink } from './model.ts';
import { type AnnotationSyntax, patternsFor, syntaxFor, toolMarkers } from './read/markers.ts';

// Each reader is loaded on first use, so a run that finds its facts in the cache loads no parser.
const readDecision = async (source: SourceText) => (await import('./read/record.ts')).readDecision(source);
const readLinks = async (source: SourceText) => (await import('./read/links.ts')).readLinks(source);
const readOutline = async (source: SourceText) => (await import('./read/outline.ts')).readOutline(source);
const readAnnotations = async (source: SourceText, syntax: AnnotationSyntax) =>
  (await import('./read/annotations.ts')).readAnnotations(source, syntax);

const LINK_SYNTAX = /\]\(|\]:|\[\[/;

const DEFAULT_DECISIONS = ['{docs,doc,spec}/{adr,decisions}/**/*.md', 'spec/adrs/**/*.md'];

const DEFAULT_SOURCES = [
  '{src,lib,app,cmd,internal,pkg}/**',
  '{packages,crates,apps}/*/src/**',
  '!**/{fixtures,__fixtures__,testdata,vendor}/**',
];

export async function loadDecisions(loader: Loader, { documents, declarations }: LoadState): Promise<DecisionFacts> {
  const { decisions } = loader.config;
  const listed = await loader.select({
    setting: 'decisions',
    patterns: decisions,
    defaults: DEFAULT_DECISIONS,
    required: true,
  });
  const parsed = await loader.parse('decision', listed.filter(isDecisionFile), readDecision, undefined);
  const records = (await loader.texts([...parsed.keys()])).flatMap(({ file, text }) => {
    const record = parsed.get(file)?.record;
    return record ? { ...record, text } : [];
  });

  // The links are read from the file itself, so it must be Markdown.
  const linking = documents.flatMap(({ file, text }) =>
    !parsed.has(file) && isMarkdownFile(file) && LINK_SYNTAX.test(text) ? file : [],
  );
  const written = [
    ...parsed.values(),
    ...(await loader.parse('links', linking, readLinks, undefined, { isIncidental: true })).values(),
  ];
  const links = await locateLinks(
    written.flatMap((facts) => facts.links),
    loader.repository,
  );
  const hasSymbols = (file: string) => /\.(ya?ml|json)$/i.test(file) || grammarOf(file) !== undefined;
  const targets = links.flatMap(({ kind, fragment, found }) =>
    found && fragment && (isMarkdownFile(found) || (kind === 'code' && hasSymbols(found))) ? found : [],
  );
  const outlines = await loader.parse('outline', [...new Set(targets)], readOutline, undefined, { isIncidental: true });
  return { records, links, outlines, annotations: await loadAnnotations(loader, records.length > 0, declarations) };
}

/** Indexes, templates and notes for contributors stand among decisions, and are not ones. */
export function isDecisionFile(file: string): boolean {
  const isNotRecord =
    /^[\W_]*(index|readme|toc|agents|claude|contributing|changelog)$|^(?:[a-z]+-(?=adr))?(?:[\W\d_]|m?adr|decision|record|[nx]{3,})*template(?:[-_.](?:bare|minimal|full|short))*$/i;
  return isMarkdownFile(file) && !isNotRecord.test(stemOf(file)) && !/(^|\/)_?templates?\//i.test(file);
}

const NOT_CODE = /\.(txt|rst|json|lock|snap|map|svg|png|jpe?g|gif|webp|ico|woff2?|ttf|pdf|zip|wasm)$/i;

/** Looks through every source file's text, and parses only those that may hold an annotation. */
async function loadAnnotations(
  loader: Loader,
  hasDecisions: boolean,
  declarations: Declaration[],
): Promise<WrittenAnnotation[]> {
  const { sources, annotation } = loader.config;
  const speculative = !hasDecisions && !sources;
  const listed = await loader.select({ setting: 'sources', patterns: sources, defaults: DEFAULT_SOURCES, speculative });
  const files = listed.filter((file) => (sources ? !isMarkdownFile(file) && !NOT_CODE.test(file) : grammarOf(file)));
  const patterns = patternsFor(annotation);
  const syntax = syntaxFor(annotation, declarations);
  const mayHold = (text: string, file: string) =>
    patterns.some(([, pattern]) => text.search(pattern) >= 0) ||
    (grammarOf(file) && toolMarkers(text, syntax).length > 0);
  const contents = await loader.repository.read(files);
  // This decoder never throws, so a file in another encoding is reported only if it has an annotation.
  const decoder = new TextDecoder();
  const marked = files.filter((file, index) => {
    const bytes = contents[index];
    // One that cannot be opened may hold any, and the loader reports it.
    return bytes instanceof Uint8Array
      ? mayHold(decoder.decode(bytes), file)
      : bytes instanceof OpenError && !speculative;
  });
  const parsed = await loader.parse('annotations', marked, readAnnotations, syntax);
  return [...parsed.values()].flatMap(({ annotations }) => annotations);
}

/** Finds the file or folder behind each link, and drops those that are not links into the repository. */
async function locateLinks(links: WrittenLink[], repository: Repository): Promise<LocatedLink[]> {
  const known = new Map<string, boolean>();
  const exists = async (path: string) => {
    const found = known.get(path) ?? (await hasFileOrFolder(repository, path));
    known.set(path, found);
    return found;
  };
  const located: LocatedLink[] = [];
  for (const link of links) {
    let found: string | undefined;
    const candidates = candidatesFor(link);
    for (const path of candidates) if (found === undefined && (await exists(path))) found = path;
    if (found !== undefined || mustExist(link, candidates)) located.push({ ...link, found });
  }
  return located;
}

/** A `[[…]]` path starts at the root, and a Markdown link at its document. A page may be named without its `.md`. */
function candidatesFor({ kind, path, file }: WrittenLink): string[] {
  if (path === '') return [file];
  const fromRoot = posix.normalize(normalisePath(path));
  const fromDocument = posix.join(posix.dirname(file), path.replaceAll('\\', '/'));
  const inOrder = path.startsWith('.') ? [fromDocument, fromRoot] : [fromRoot, fromDocument];
  const starts = path.startsWith('/') ? [fromRoot] : kind === 'code' ? inOrder : [fromDocument];
  return starts
    .map((start) => start.replace(/\/$/, ''))
    .filter((start) => !`${start}/`.startsWith('../'))
    .flatMap((start) => (posix.extname(start) ? [start] : [`${start}.md`, `${start}.mdx`, start]));
}

/** `[[Some page]]` and `[[1]]` are not paths. `/guide/` and `report.html` are addresses on a site that is built later. */
function mustExist({ kind, path }: WrittenLink, candidates: string[]): boolean {
  if (kind === 'code') return /\.[A-Za-z]\w*$|^\S+\/\S*$/.test(path) && !path.includes('://');
  // `../../issues/3` is a page of the forge.
  if (candidates.length === 0) return false;
  return path.startsWith('/') ? /\.mdx?$/.test(path) : !path.endsWith('.html');
}

// What spans the files of a StrictDoc project: included documents, imported grammars and relations.
import { posix } from 'node:path';
import type { ParsedSpec, SpecFacts } from '../../../core/format.ts';
import type { Loader } from '../../../core/load/loader.ts';
import { LIMITS } from '../../../core/model/config.ts';
import { inFamilies } from '../../../core/model/id.ts';
import type { Declaration } from '../../../core/model/requirement.ts';
import { groupBy } from '../../../core/util/collections.ts';
import { foldersAbove, isOutsideRoot, normalisePath } from '../../../core/util/paths.ts';
import { type DocumentBlock, textAsMarkdown, writeDocument } from '../document.ts';
import { addOwnField } from '../fields.ts';
import { checkGrammar, readGrammarFile } from './grammar.ts';
import { syntaxProblem } from './parse.ts';
import { readStrictDoc, type Sdoc } from './read.ts';

interface SdocFile {
  file: string;
  sdoc: Sdoc;
  /** Copies of those that were read, which may be changed. */
  declarations: Declaration[];
}

export async function loadStrictDoc(read: ReadonlyMap<string, ParsedSpec>, loader: Loader) {
  const files = await withIncluded(read, loader);
  await checkGrammars([...files.values()], loader);
  const otherIds = new Set([...files.values()].flatMap(({ sdoc }) => sdoc.otherIds));
  joinRelatives([...files.values()], otherIds, loader);
  for (const each of files.values()) await locateFiles(each, loader);

  const loaded = new Map<string, ParsedSpec>();
  // The parser accounts for every line, so the scan of the raw text could only raise false alarms.
  for (const [file, facts] of read)
    loaded.set(file, { ...facts, declarations: files.get(file)?.declarations ?? [], writtenIds: [] });
  const included = new Set([...files.values()].flatMap(includesOf));
  const shown = new Set<string>();
  // Documents that include one another have no top, so the first of them stands in for it.
  for (const [file, facts] of [...loaded].sort(([a], [b]) => Number(included.has(a)) - Number(included.has(b)))) {
    const top = files.get(file);
    if (!top || shown.has(file)) continue;
    const { blocks, parts } = assemble(top, files, shown, loader);
    facts.document = writeDocument(top.sdoc.title, blocks);
    facts.documentIncludes = parts.map((part) => part.file);
    facts.declarations = [top, ...parts.filter((part) => !read.has(part.file))].flatMap((each) => each.declarations);
  }
  return loaded;
}

function pathFrom(file: string, path: string): string {
  return posix.join(posix.dirname(file), path.replaceAll('\\', '/'));
}

function includesOf({ file, sdoc }: SdocFile): string[] {
  return sdoc.blocks.flatMap((block) => ('include' in block ? pathFrom(file, block.include) : []));
}

function isThere(path: string, { repository }: Loader): boolean {
  return !isOutsideRoot(path) && repository.has(path);
}

/** An included document is part of the one that includes it, whether or not `requirements` names it. */
async function withIncluded(read: ReadonlyMap<string, SpecFacts>, loader: Loader): Promise<Map<string, SdocFile>> {
  const files = new Map<string, SdocFile>();
  for (let next = read; next.size > 0; ) {
    const added = [...next].flatMap(([file, { sdoc, declarations }]) =>
      sdoc ? { file, sdoc, declarations: structuredClone(declarations) } : [],
    );
    for (const each of added) files.set(each.file, each);
    const wanted = new Set(added.flatMap(includesOf).filter((path) => !files.has(path) && isThere(path, loader)));
    next = await loader.parse('sdoc', [...wanted], readStrictDoc, undefined);
  }
  return files;
}

async function checkGrammars(files: SdocFile[], loader: Loader): Promise<void> {
  // An alias such as `@team` is defined in StrictDoc's config, which is a Python program.
  const importOf = ({ file, sdoc: { grammarFile } }: SdocFile) =>
    grammarFile && !grammarFile.path.startsWith('@') ? pathFrom(file, grammarFile.path) : undefined;
  const paths = new Set(files.flatMap((each) => importOf(each) ?? []));
  const wanted = [...paths].filter((path) => path.endsWith('.sgra') && isThere(path, loader));
  const imported = await loader.parse('sgra', wanted, readGrammarFile, undefined);
  for (const each of files) {
    const { file, sdoc } = each;
    const path = importOf(each);
    const grammar = path ? imported.get(path)?.grammar : sdoc.grammar;
    if (grammar) for (const problem of checkGrammar(file, sdoc.shapes, grammar)) loader.problems.push(problem);
    else if (path && !isThere(path, loader))
      reportMissing(file, sdoc.grammarFile?.line ?? 1, `imports ${path}`, loader);
  }
}

function reportMissing(file: string, line: number, says: string, { problems }: Loader): void {
  const hint = "Correct the path, which starts at this document's folder.";
  problems.push(syntaxProblem(file, line, `${says}, and there is no such file`, hint));
}

/** A `Child` relation becomes a parent of the child. A parent that is a section or a text becomes an own field. */
function joinRelatives(files: SdocFile[], otherIds: ReadonlySet<string>, { problems, config }: Loader): void {
  const byId = groupBy(
    files.flatMap(({ declarations }) => declarations),
    ({ id }) => id,
  );
  const isOther = (id: string) => otherIds.has(id) && !byId.has(id);
  for (const declared of [...byId.values()].flat()) {
    const { fields } = declared;
    for (const id of fields.parents?.filter(isOther) ?? []) addOwnField(declared, 'Parent node', textAsMarkdown(id));
    fields.parents &&= fields.parents.filter((id) => !isOther(id));
  }
  for (const { file, sdoc } of files) {
    for (const { parent, child, line } of sdoc.children) {
      for (const { fields } of byId.get(child) ?? []) fields.parents = [...new Set(fields.parents).add(parent)];
      if (byId.has(child) || otherIds.has(child) || (config.families?.length && !inFamilies(child, config.families)))
        continue;
      const message = `${parent} has the child ${child}, which no StrictDoc document declares.`;
      const hint = 'Correct the ID, or list its document under `requirements`.';
      problems.push({ rule: 'id-unknown', subject: child, detail: file, message, hint, file, line });
    }
  }
}

/** A `File` relation starts at the project's `source_root_path`, or else at some folder above its document. */
async function locateFiles({ file, declarations }: SdocFile, loader: Loader): Promise<void> {
  if (!declarations.some(({ relatedFiles }) => relatedFiles)) return;
  const folders = foldersAbove(file).reverse();
  const configs = folders.flatMap((folder) =>
    ['strictdoc.toml', 'strictdoc_config.py'].map((name) => posix.join(folder, name)),
  );
  const sourceRoots = (await loader.texts(configs.filter((path) => isThere(path, loader)))).flatMap((config) => {
    const path = /^\s*source_root_path\s*=\s*["']([^"'\n]+)/m.exec(config.text)?.[1];
    return path ? (isOutsideRoot(path) && !path.startsWith('.') ? path : pathFrom(config.file, path)) : [];
  });
  for (const declared of declarations) {
    declared.relatedFiles = declared.relatedFiles?.flatMap((related) => {
      const written = normalisePath(related.path);
      const path = [...sourceRoots, ...folders]
        .map((root) => posix.join(root, written))
        .find((each) => isThere(each, loader));
      if (path) return { ...related, path };
      addOwnField(declared, 'File', textAsMarkdown(written));
      // Sources in another repository cannot be looked for.
      if (!sourceRoots.some(isOutsideRoot))
        loader.problems.push({
          rule: 'test-file-not-found',
          subject: declared.id,
          detail: written,
          message: `${declared.id} has a relation to ${written}, but there is no such file.`,
          hint: 'Correct the path, or remove the relation.',
          file,
          line: related.line,
        });
      return [];
    });
  }
}

/** The blocks of a document, with each that it includes as a section. `shown` keeps any from being shown twice. */
function assemble(top: SdocFile, files: ReadonlyMap<string, SdocFile>, shown: Set<string>, loader: Loader) {
  const blocks: DocumentBlock[] = [];
  const parts: SdocFile[] = [];
  function add({ file, sdoc, declarations }: SdocFile, outerDepth: number, including: string[]): void {
    shown.add(file);
    for (const block of sdoc.blocks) {
      if ('prose' in block) {
        blocks.push(block);
        continue;
      }
      const depth = outerDepth + block.depth;
      if ('heading' in block) blocks.push({ ...block, depth });
      else if ('declaration' in block)
        blocks.push({ requirement: declarations[block.declaration] as Declaration, depth });
      else {
        const path = pathFrom(file, block.include);
        const part = files.get(path);
        if (!isThere(path, loader)) reportMissing(file, block.line, `includes ${path}`, loader);
        else if ([file, ...including].includes(path) || including.length >= LIMITS.nesting) {
          const fault = `includes ${path} within itself, or deeper than ${LIMITS.nesting} levels`;
          loader.problems.push(syntaxProblem(file, block.line, fault, 'Remove this [DOCUMENT_FROM_FILE].'));
        } else if (part) {
          blocks.push({ heading: part.sdoc.title, depth });
          if (shown.has(path)) continue;
          parts.push(part);
          add(part, depth, [file, ...including]);
        }
      }
    }
  }
  add(top, 0, []);
  return { blocks, parts };
}

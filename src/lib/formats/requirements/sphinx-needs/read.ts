// Reads the needs in one file of reStructuredText or MyST.
import { createHash } from 'node:crypto';
import { LIMITS } from '../../../core/model/config.ts';
import { unreadable } from '../../../core/model/diagnostic.ts';
import { isMarkdownFile, type SourceText } from '../../../core/read/reader.ts';
import { collapseSpace } from '../../../core/util/text.ts';
import { RstWriter } from '../rst.ts';
import { type Block, childrenOf, type Directive, holdsCode, linesOf, optionOf, parseRst } from '../rst-blocks.ts';
import { readNeedsJson } from './json.ts';
import { emptyFile, type Need, type NeedsFile } from './model.ts';
import { parseMyst } from './myst.ts';
import type { NeedsSettings } from './settings.ts';

/** The directives of Sphinx-Needs itself that show or change needs, and declare none. */
const NO_NEED = /^need(table|list|flow|extract|extend|import|pie|bar|gantt|sequence|report|uml|arch|filter)$/;
const ID_OPTION = /^[ \t]*:id:[ \t]*(\S+)/gm;
/** An `:id:` that lacks a colon or a line of its own, and so continues the title or the option above it. */
const STRAY_ID = /(?:\n[ \t]*(?::id:?|id:)| :id:)[ \t]*(\S+)/;
/** A comment such as `.. req: Title`, which lacks a colon, and has an `:id:` among the options directly under it. */
const MISTYPED_DIRECTIVE = /^[\w-]+(?: *:|\s).*(?:\n:.*)*?\n:id: *(\S+)/;

export function readNeeds(source: SourceText, settings: NeedsSettings): NeedsFile {
  return /\.json$/i.test(source.file) ? readNeedsJson(source) : new NeedsReader(source, settings).read();
}

class NeedsReader {
  private readonly file: string;
  private readonly settings: NeedsSettings;
  private readonly blocks: Block[];
  private readonly writer: RstWriter;
  private readonly found = emptyFile();

  constructor({ file, text }: SourceText, settings: NeedsSettings) {
    this.file = file;
    this.settings = settings;
    this.blocks = (isMarkdownFile(file) ? parseMyst : parseRst)(linesOf(text));
    this.writer = new RstWriter(this.blocks, (directive) => this.isNeed(directive));
  }

  read(): NeedsFile {
    const { found, writer } = this;
    let depth = 0;
    for (const block of this.blocks) {
      if (block.kind !== 'heading') found.outline.push({ prose: writer.write([block]) });
      else {
        depth = writer.levelOf(block.style) - 1;
        const heading = withoutMarkup(block.text);
        if (found.title) found.outline.push({ heading, depth: Math.max(1, depth) });
        else found.title = heading;
      }
      this.visit(block, depth + 1);
    }
    return found;
  }

  private isNeed(directive: Directive): boolean {
    const { name } = directive;
    if (NO_NEED.test(name) || holdsCode(name)) return false;
    // A type that an extension adds is not in conf.py, so an ID or a name such as `sw_req` has to tell.
    const isType = this.typeOf(directive) !== undefined || /(^|[-_])req(uirement)?$/.test(name);
    return isType || optionOf(directive, 'id') !== undefined;
  }

  private typeOf({ name }: Directive) {
    return this.settings.types.find(({ directive }) => directive.toLowerCase() === name.toLowerCase());
  }

  private visit(block: Block, depth: number, outer?: string): void {
    const { file, found } = this;
    const { line, endLine } = block;
    if (block.kind === 'too-deep')
      found.problems.push(unreadable(file, `${file} nests deeper than ${LIMITS.nesting} levels.`, 'Flatten it.', line));
    this.reportHidden(block);
    const isCode = block.kind === 'code' || (block.kind === 'directive' && holdsCode(block.name));
    if (isCode || block.kind === 'comment') found.inertLines.push([line, endLine]);
    const need = block.kind === 'directive' ? this.readDirective(block, outer) : undefined;
    if (need) found.outline.push({ need, depth });
    for (const child of childrenOf(block)) this.visit(child, need ? depth + 1 : depth, need?.id ?? outer);
  }

  private readDirective(directive: Directive, outer: string | undefined): Need | undefined {
    const { file, found } = this;
    const { name, argument, options, line, endLine, body } = directive;
    found.inertLines.push([line, Math.max(line, (body[0]?.line ?? endLine + 1) - 1)]);
    if (name === 'needextend') found.extensions.push({ target: argument, options, file, line });
    if (name === 'needimport')
      found.imports.push({ path: new Map(this.settings.importKeys).get(argument) ?? argument, line });
    if (name === 'list2need' || name === 'needservice')
      this.report(name, line, `The needs that \`${name}\` makes are not read.`, BUILD_JSON, 'need-unread');
    const stray = [argument, ...options.map(({ value }) => value)]
      .map((text) => STRAY_ID.exec(text)?.[1])
      .find(Boolean);
    if (stray && !holdsCode(name) && !optionOf(directive, 'id')) {
      const hint = `Write \`:id: ${stray}\`, indented as the other options are.`;
      return void this.report(
        stray,
        line,
        `${stray} is written as the ID of a need, but is not among its options.`,
        hint,
      );
    }
    if (!this.isNeed(directive) || /^(true|yes)$/i.test(optionOf(directive, 'delete') ?? '')) return undefined;
    const id = optionOf(directive, 'id') || this.hashedId(directive);
    const title = withoutMarkup(argument);
    if (id && outer && directive.isUnclosed) {
      const hint = `Close ${outer} above it. To nest them, give ${outer} a longer fence.`;
      this.report(id, line, `${id} opens inside ${outer}, and only one of the two is closed.`, hint);
    }
    if (id && !/\s/.test(id))
      return { id, type: name, title, content: this.writer.write(body), options, outer, file, line, endLine };
    const hint = 'Give it an `:id:` of one word, and leave a blank line between its options and its text.';
    this.report(title || name, line, `The \`${name}\` "${title}" has no ID that can be read.`, hint);
    return undefined;
  }

  /** The ID that Sphinx-Needs gives a need that has none. */
  private hashedId(directive: Directive): string | undefined {
    const { idLength, isIdFromTitle } = this.settings;
    const { argument, text } = directive;
    const hash = createHash('sha1')
      .update(argument || text)
      .digest('hex');
    const name = isIdFromTitle ? `${argument.replaceAll(' ', '_')}_${hash}` : hash;
    const prefix = this.typeOf(directive)?.prefix;
    return prefix === undefined ? undefined : prefix + name.toUpperCase().slice(0, idLength);
  }

  /** An `:id:` that is no option of a directive, and not in an example, is that of a need whose markup is broken. */
  private reportHidden(block: Block): void {
    const { kind, line } = block;
    const hidden = (id: string | undefined, hint: string) =>
      id && this.report(id, line, `${id} is written as the ID of a need, but no need was read there.`, hint);
    const idsIn = (text: string) => [...text.matchAll(ID_OPTION)].map(([, id]) => id);
    const usual = isMarkdownFile(this.file)
      ? 'Put its options directly under a fence such as ```{req} Title, and close every fence above it.'
      : 'Write `.. req:: Title` after a blank line, with its options indented directly under it.';
    if (kind === 'comment') hidden(MISTYPED_DIRECTIVE.exec(block.text)?.[1], usual);
    else if (kind === 'field' && block.text === 'id') hidden(this.writer.write(block.body).split(/\s/)[0], usual);
    else if (kind === 'paragraph' || kind === 'markdown') for (const id of idsIn(block.text)) hidden(id, usual);
    // A fence that was left open takes in the opening line of the next, and ends where that one should.
    else if (kind === 'code' && (block.isUnclosed || opensFence(block)))
      for (const id of idsIn(block.text)) hidden(id, 'Close the code fence that opens here.');
  }

  private report(subject: string, line: number, message: string, hint: string, rule = 'id-unread'): void {
    this.found.problems.push({ rule, subject, message, hint, file: this.file, line });
  }
}

const BUILD_JSON = 'Build needs.json with `sphinx-build -b needs`, and list it under `requirements` too.';

/** Whether MyST code holds an odd number of fence lines. */
function opensFence({ text, language }: { text: string; language?: string }): boolean {
  return language !== undefined && (text.match(/^\s*```/gm)?.length ?? 0) % 2 === 1;
}

function withoutMarkup(text: string): string {
  return collapseSpace(text.replace(/(?::[\w:-]{1,60}:)?`+|\*\*/g, ''));
}

// Writes reStructuredText as Markdown. Directives that only Sphinx can draw are named in place.
import { capitalise, collapseSpace } from '../../core/util/text.ts';
import { fenced, listItem, markdownTable, quoted, textAsMarkdown } from './document.ts';
import { type Block, childrenOf, type Directive, holdsCode, linesOf, optionOf, parseRst } from './rst-blocks.ts';
import { destination, inlineMarkdown } from './rst-inline.ts';

const ADMONITION = /^(note|tip|hint|important|attention|caution|warning|danger|error|seealso|todo|deprecated)$/;
const TITLED = /^(admonition|topic|sidebar|rubric|dropdown|tab|tab-item|card|grid-item-card|table|list-table)$/;
/** These steer the build, and have nothing to read. */
const UNSEEN = /^(toctree|contents|index|meta|raw|role|default-role|highlight|sectnum|tabularcolumns|needextend)$/;
const NAMES_LANGUAGE = /^(code|code-block|code-cell|sourcecode)$/;

export function rstToMarkdown(text: string): string {
  const blocks = parseRst(linesOf(text));
  return new RstWriter(blocks).write(blocks);
}

/** Writes parts of one file, whose headings and named links it knows. */
export class RstWriter {
  private readonly styles: string[];
  private readonly targets = new Map<string, string>();
  private readonly isLeftOut: (directive: Directive) => boolean;

  constructor(file: Block[], isLeftOut: (directive: Directive) => boolean = () => false) {
    this.isLeftOut = isLeftOut;
    this.styles = [...new Set(file.flatMap((block) => (block.kind === 'heading' ? block.style : [])))];
    const addTargets = (block: Block) => {
      if (block.kind === 'target') this.targets.set(block.name.toLowerCase(), block.url);
      childrenOf(block).forEach(addTargets);
    };
    file.forEach(addTargets);
  }

  write(blocks: Block[]): string {
    return paragraphs(blocks.map((block) => this.block(block)));
  }

  /** A heading's level is the order in which its underline first appears. */
  levelOf(style: string): number {
    return Math.min(6, this.styles.indexOf(style) + 1 || 6);
  }

  private inline(text: string): string {
    // At the start of a line, these would begin a heading, a quotation or a list.
    return inlineMarkdown(text, this.targets).replace(/^(?=[>#]|[-+] |[-=]+$)|(?<=^\d{1,9})(?=[.)] )/gm, '\\');
  }

  private block(block: Block): string {
    switch (block.kind) {
      case 'heading':
        return `${'#'.repeat(this.levelOf(block.style))} ${this.inline(block.text)}`;
      case 'paragraph':
        return this.inline(block.text.replace(/(^|\s)::$/, '').replace(/::$/, ':'));
      case 'lines':
        return this.inline(block.text.replace(/^ +/gm, '')).replaceAll('\n', '  \n');
      case 'code':
        return fenced(block.text, block.language);
      case 'too-deep':
        return fenced(block.text);
      case 'markdown':
        return block.text;
      case 'list':
        return this.list(block.items, block.start);
      case 'field':
        return listItem('- ', `**${this.inline(block.text)}:** ${this.write(block.body)}`);
      case 'footnote':
        return `${textAsMarkdown(`[${block.text}]`)} ${this.write(block.body)}`;
      case 'definition':
        return paragraphs([this.label(block.text), this.write(block.body)]);
      case 'quote':
        // A list is often indented only to look like one.
        return block.body.every(({ kind }) => kind === 'list')
          ? this.write(block.body)
          : quoted(this.write(block.body));
      case 'table':
        return this.table(block.rows, block.hasHeader);
      case 'directive':
        return this.isLeftOut(block) || UNSEEN.test(block.name) ? '' : this.directive(block);
      case 'rule':
        return '***';
      case 'comment':
      case 'target':
        return '';
    }
  }

  private directive(directive: Directive): string {
    const { name, argument, text, body } = directive;
    if (NAMES_LANGUAGE.test(name)) return text ? fenced(text, /^[\w+#-]*/.exec(argument)?.[0]) : fenced(argument);
    if (holdsCode(name) && (text || name === 'math')) return fenced(text || argument, name === 'mermaid' ? name : '');
    if (name === 'image' || name === 'figure')
      return paragraphs([
        `![${textAsMarkdown(optionOf(directive, 'alt') ?? '')}](${destination(argument)})`,
        this.write(body),
      ]);
    if (ADMONITION.test(name))
      return quoted(paragraphs([`**${capitalise(name)}**`, this.inline(argument), this.write(body)]));
    const rows = name === 'list-table' ? rowsOf(body) : undefined;
    const content = rows ? this.table(rows, Number(optionOf(directive, 'header-rows')) > 0) : this.write(body);
    if (TITLED.test(name)) return paragraphs([argument && this.label(argument), content]);
    if (/^(only|container|ifconfig|grid|grid-item|tabs|tab-set|glossary|class|rst-class)$/.test(name)) return content;
    return paragraphs([`*${textAsMarkdown(collapseSpace(`[${name}${argument && `: ${argument}`}]`))}*`, content]);
  }

  private label(text: string): string {
    const label = this.inline(collapseSpace(text));
    return label.includes('*') ? label : `**${label}**`;
  }

  private list(items: Block[][], start: number | undefined): string {
    const marker = (index: number) => (start === undefined ? '- ' : `${start + index}. `);
    return items.map((item, index) => listItem(marker(index), this.write(item))).join('\n');
  }

  private table(rows: Block[][][], hasHeader: boolean): string {
    const cellOf = (cell: Block[]) => collapseSpace(this.write(cell)).replaceAll('|', '\\|');
    return markdownTable((hasHeader ? rows : [[], ...rows]).map((row) => row.map(cellOf)));
  }
}

/** A `list-table` is a list of rows, each a list of cells. */
function rowsOf([list, ...others]: Block[]): Block[][][] | undefined {
  if (list?.kind !== 'list' || others.length > 0) return undefined;
  return list.items.map((row) => row.flatMap((cells) => (cells.kind === 'list' ? cells.items : [[cells]])));
}

function paragraphs(texts: string[]): string {
  return texts.filter(Boolean).join('\n\n');
}

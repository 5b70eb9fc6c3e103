// Turns the nodes of one `.sdoc` file into requirements and the blocks of its page. What spans files is left to load.ts.
import type { SpecFacts } from '../../../core/format.ts';
import type { Problem } from '../../../core/model/diagnostic.ts';
import type { Declaration, RelatedFile } from '../../../core/model/requirement.ts';
import type { SourceText } from '../../../core/read/reader.ts';
import { capitalise } from '../../../core/util/text.ts';
import { textAsMarkdown } from '../document.ts';
import { addOwnField, fieldNamed, newDeclaration, schemaProblem, setField } from '../fields.ts';
import { rstToMarkdown } from '../rst.ts';
import { type Grammar, grammarOf, type NodeShape } from './grammar.ts';
import { type Field, fieldOf, itemsOf, parseSdoc, type SdocNode, syntaxProblem } from './parse.ts';

declare module '../../../core/format.ts' {
  interface SpecFacts {
    sdoc?: Sdoc;
  }
}

/** `declaration` is an index into the file's declarations. */
export type Block =
  | { heading: string; depth: number }
  | { prose: string }
  | { declaration: number; depth: number }
  | { include: string; line: number; depth: number };

export interface Sdoc {
  title: string;
  blocks: Block[];
  /** The UIDs of what is no requirement, such as sections and texts. */
  otherIds: string[];
  children: { parent: string; child: string; line: number }[];
  grammar?: Grammar;
  grammarFile?: { path: string; line: number };
  shapes: NodeShape[];
}

const BUILT_IN = /^(DOCUMENT|GRAMMAR|DOCUMENT_FROM_FILE|SECTION|TEXT|FREETEXT)$/;
/** StrictDoc takes every tag of a team's own as normative. These say by their name that they are not. */
const INFORMATIVE = /^(NOTE|COMMENT|INFO|INFORMATION|DEFINITION|HEADING)$/;
const CONTENT = ['STATEMENT', 'DESCRIPTION', 'CONTENT'];
const ANCHOR = /^\[ANCHOR: .*\]$/gm;

export function readStrictDoc(source: SourceText): SpecFacts {
  const { nodes, problems } = parseSdoc(source);
  return new DocumentReader(source.file, nodes, problems).read();
}

class DocumentReader {
  private readonly file: string;
  private readonly nodes: SdocNode[];
  private readonly problems: Problem[];
  private readonly header: SdocNode | undefined;
  private readonly declarations: Declaration[] = [];
  private readonly sdoc: Sdoc;
  private readonly idField: string;
  private readonly markup: string;

  constructor(file: string, nodes: SdocNode[], problems: Problem[]) {
    this.file = file;
    this.nodes = nodes;
    this.problems = problems;
    this.header = nodes.find(({ tag }) => tag === 'DOCUMENT');
    const option = (name: string) => fieldOf(this.header, 'OPTIONS')?.entries.find((each) => each.name === name)?.text;
    this.idField = option('RELATION_FIELD') ?? 'UID';
    this.markup = option('MARKUP') ?? 'RST';
    const title = fieldOf(this.header, 'TITLE')?.text ?? file;
    this.sdoc = { title, blocks: [], otherIds: [], children: [], grammar: grammarOf(nodes), shapes: [] };
  }

  read(): SpecFacts {
    const { file, declarations, problems, sdoc } = this;
    if (!this.header && problems.length === 0)
      problems.push(syntaxProblem(file, 1, 'has no [DOCUMENT]', 'Start it with [DOCUMENT] and a TITLE.'));
    for (const node of this.nodes) this.readNode(node);
    return { declarations, problems, sdoc };
  }

  private readNode(node: SdocNode): void {
    const { tag, line, fields } = node;
    const { sdoc } = this;
    const id = fieldOf(node, this.idField)?.text;
    const isNormative = !BUILT_IN.test(tag) && !INFORMATIVE.test(tag);
    if (!BUILT_IN.test(tag)) sdoc.shapes.push({ tag, line, fields: fields.map(({ name, line }) => ({ name, line })) });
    if (id && !isNormative) sdoc.otherIds.push(id);

    const depth = node.depth + 1;
    const imported = fieldOf(node, 'IMPORT_FROM_FILE');
    if (tag === 'GRAMMAR') sdoc.grammarFile = imported && { path: imported.text, line: imported.line };
    else if (tag === 'DOCUMENT_FROM_FILE')
      sdoc.blocks.push({ include: fieldOf(node, 'FILE')?.text ?? '', line, depth });
    else if (id && isNormative)
      sdoc.blocks.push({ declaration: this.declarations.push(this.declare(id, node)) - 1, depth });
    else if (tag !== 'DOCUMENT') {
      const [title, content] = [fieldOf(node, 'TITLE')?.text, contentOf(node)];
      sdoc.blocks.push({ heading: title ?? '', depth }, { prose: content ? this.asMarkdown(content) : '' });
      if (isNormative) this.problems.push(this.withoutId(node, title ?? content?.text ?? ''));
    }
  }

  private withoutId({ tag, line }: SdocNode, wording: string): Problem {
    const { file, idField } = this;
    return {
      rule: 'id-unread',
      severity: 'warning',
      subject: file,
      detail: wording.slice(0, 80),
      message: `This ${tag} has no ${idField}, so no test can cite it and it is not counted.`,
      hint: `Give it a ${idField}, as \`strictdoc manage auto-uid\` does. If it promises nothing, make it a [TEXT].`,
      file,
      line,
    };
  }

  private declare(id: string, node: SdocNode): Declaration {
    const declared = { ...newDeclaration(id, 'heading', this.file, node.line), endLine: node.endLine };
    const content = contentOf(node);
    if (!/^(COMPOSITE_)?REQUIREMENT$/.test(node.tag)) addOwnField(declared, 'Element', textAsMarkdown(node.tag));
    for (const field of node.fields) {
      const { name, text, line } = field;
      const known = name === 'COMMENT' ? 'notes' : fieldNamed(name);
      if (name === this.idField && text !== id)
        this.problems.push(
          schemaProblem(declared, line, `has a second ${name}, ${text}`, `Put a [${node.tag}] above it.`),
        );
      else if (name === this.idField || name === 'MID') continue;
      else if (name === 'RELATIONS' || name === 'REFS') this.readRelations(declared, field);
      else if (field === content) {
        declared.fields.statement = this.asMarkdown(field);
        declared.fieldLines.statement = line;
      } else if (known === 'rationale' || known === 'notes')
        setField(declared, known, this.asMarkdown(field), line, this.problems);
      else if (name === 'TITLE' || name === 'STATUS' || known === 'priority' || known === 'owner' || known === 'source')
        setField(declared, known ?? 'title', text, line, this.problems);
      else addOwnField(declared, labelOf(name), text.includes('\n') ? this.asMarkdown(field) : textAsMarkdown(text));
    }
    return declared;
  }

  private readRelations(declared: Declaration, field: Field): void {
    for (const { line, values } of itemsOf(field)) {
      const { TYPE: type, ROLE: role, VALUE: value = values.PATH } = values;
      if (!value || !/^(Parent|Child|File)$/.test(type ?? '')) {
        const hint = 'Write "- TYPE: Parent", "Child" or "File", and its VALUE on the next line.';
        this.problems.push(schemaProblem(declared, line, 'has a relation with no known type or no value', hint));
        continue;
      }
      if (type === 'Parent') {
        declared.fieldLines.parents ??= line;
        declared.fields.parents ??= [];
        declared.fields.parents.push(value);
      } else if (type === 'Child') this.sdoc.children.push({ parent: declared.id, child: value, line });
      else {
        declared.relatedFiles ??= [];
        declared.relatedFiles.push({ path: value, role, line, ...partOfFile(values) });
      }
      if (role && type !== 'File') addOwnField(declared, `${type} (${role})`, textAsMarkdown(value));
    }
  }

  private asMarkdown({ text }: Field): string {
    const linked = text.replace(ANCHOR, '').replace(/\[LINK: ([^\]\n]{1,200})\]/g, '$1');
    if (this.markup === 'RST') return rstToMarkdown(linked).trim();
    return (this.markup === 'Text' ? textAsMarkdown(linked) : linked).trim();
  }
}

function contentOf(node: SdocNode): Field | undefined {
  return CONTENT.map((name) => fieldOf(node, name)).find(Boolean);
}

/** `USER_STORY` is "User story". A short word, such as `ASIL`, may be an acronym, which only its capitals show. */
function labelOf(name: string): string {
  return name.length <= 4 && !/^(TYPE|TAGS)$/.test(name) ? name : capitalise(name.replaceAll('_', ' ').toLowerCase());
}

function partOfFile(values: Record<string, string | undefined>): Pick<RelatedFile, 'symbol' | 'lines'> {
  const [first, last] = values.LINE_RANGE?.split(',').map(Number) ?? [];
  return {
    symbol: values.FUNCTION ?? values.CLASS ?? values.ID,
    lines: values.LINE_RANGE === undefined ? undefined : [first || 0, last || first || 0],
  };
}

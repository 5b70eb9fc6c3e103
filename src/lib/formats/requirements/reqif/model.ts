// The content of one ReqIF document, with its references resolved.
import { collapseSpace } from '../../../core/util/text.ts';
import { textAsMarkdown } from '../document.ts';
import { FileError, select, textIn, type XmlElement } from '../xml.ts';
import { xhtmlAsMarkdown, xhtmlAsText } from './xhtml.ts';

/** The name of the string datatype whose values are Markdown already. Our own export uses it. */
export const MARKDOWN_DATATYPE = 'Markdown';

export interface Value {
  name: string;
  text: string;
  markdown: string;
  /** It is a string or XHTML, and no number, date or choice. */
  isText: boolean;
  line: number;
}

export interface SpecObject {
  identifier: string;
  longName: string;
  type: string;
  /** Those that are not blank, with its type's defaults. */
  values: Value[];
  line: number;
}

export interface Specification extends SpecObject {
  /** In reading order. `depth` starts at 1. */
  outline: { identifier: string; depth: number; isInTable: boolean; line: number }[];
}

/** `source` and `target` are identifiers, and may be those of objects in another file. */
export interface Relation {
  type: string;
  source: string;
  target: string;
  line: number;
}

export interface ReqifDocument {
  /** Its name in the archive, if it is in one. */
  part?: string;
  title: string;
  objects: SpecObject[];
  specifications: Specification[];
  relations: Relation[];
}

export function documentIn(root: XmlElement): ReqifDocument {
  if (root.name !== 'REQ-IF')
    throw new FileError(`holds <${root.name}> where ReqIF has <REQ-IF>`, 'Export it as ReqIF 1.0 or later.', root.line);
  const content = (...path: string[]) => select(root, 'CORE-CONTENT', 'REQ-IF-CONTENT', ...path);
  const definitions = new Definitions([
    ...content('DATATYPES', '*'),
    ...content('DATATYPES', '*', 'SPECIFIED-VALUES', '*'),
    ...content('SPEC-TYPES', '*'),
    ...content('SPEC-TYPES', '*', 'SPEC-ATTRIBUTES', '*'),
  ]);
  return {
    title: collapseSpace(textIn(select(root, 'THE-HEADER', '*', 'TITLE')[0])),
    objects: content('SPEC-OBJECTS', '*').map((element) => definitions.objectOf(element)),
    specifications: content('SPECIFICATIONS', '*').map((element) => ({
      ...definitions.objectOf(element),
      outline: outlineOf(element, 1, false),
    })),
    relations: content('SPEC-RELATIONS', '*').map((element) => ({
      type: definitions.get(referenceIn(element, 'TYPE'))?.attributes['LONG-NAME'] ?? '',
      source: referenceIn(element, 'SOURCE'),
      target: referenceIn(element, 'TARGET'),
      line: element.line,
    })),
  };
}

function referenceIn(element: XmlElement | undefined, name: string): string {
  return textIn(select(element, name)[0]).trim();
}

function outlineOf(parent: XmlElement, depth: number, isParentInTable: boolean): Specification['outline'] {
  return select(parent, 'CHILDREN', '*').flatMap((node) => {
    const isInTable = isParentInTable || /^(true|1)$/.test(node.attributes['IS-TABLE-INTERNAL'] ?? '');
    const entry = { identifier: referenceIn(node, 'OBJECT'), depth, isInTable, line: node.line };
    return [entry, ...outlineOf(node, depth + 1, isInTable)];
  });
}

/** The datatypes, choices, types and attributes, by their identifiers. */
class Definitions {
  private readonly elements: Map<string | undefined, XmlElement>;
  private readonly defaults = new Map<string, [definition: string, value: Value][]>();
  /** Defaults are copied to each object, so a small file could otherwise fill the memory. */
  private defaultsLeft = 5_000_000;

  constructor(elements: XmlElement[]) {
    this.elements = new Map(elements.map((element) => [element.attributes.IDENTIFIER, element]));
    for (const type of elements) {
      const defaults = select(type, 'SPEC-ATTRIBUTES', '*').flatMap((definition) => {
        const { IDENTIFIER = '' } = definition.attributes;
        return select(definition, 'DEFAULT-VALUE', '*').map((value): [string, Value] => [
          IDENTIFIER,
          this.read(value, IDENTIFIER),
        ]);
      });
      if (defaults.length > 0) this.defaults.set(type.attributes.IDENTIFIER ?? '', defaults);
    }
  }

  get(identifier: string): XmlElement | undefined {
    return this.elements.get(identifier);
  }

  objectOf(element: XmlElement): SpecObject {
    const { attributes, line } = element;
    const type = referenceIn(element, 'TYPE');
    const written = select(element, 'VALUES', '*').map((value) => [referenceIn(value, 'DEFINITION'), value] as const);
    const given = new Set(written.map(([definition]) => definition));
    const defaults = this.defaults.get(type) ?? [];
    this.defaultsLeft -= defaults.length;
    if (this.defaultsLeft < 0)
      throw new FileError('gives its objects too many default values', 'Export fewer attributes.', line);
    const values = [
      ...written.map(([definition, value]) => this.read(value, definition)),
      ...defaults.flatMap(([definition, value]) => (given.has(definition) ? [] : { ...value, line })),
    ];
    return {
      identifier: attributes.IDENTIFIER ?? '',
      longName: collapseSpace(attributes['LONG-NAME'] ?? ''),
      type: this.nameOf(type),
      values: values.filter(({ markdown }) => markdown !== ''),
      line,
    };
  }

  private nameOf(identifier: string): string {
    return this.get(identifier)?.attributes['LONG-NAME']?.trim() || identifier;
  }

  private read(element: XmlElement, identifier: string): Value {
    const definition = this.get(identifier);
    const datatype = this.nameOf(referenceIn(definition, 'TYPE'));
    const isChoice = element.name.endsWith('ENUMERATION');
    // An attribute needs no name, and a list of choices then says best what it is.
    const name = definition?.attributes['LONG-NAME']?.trim() || (isChoice && datatype) || identifier;
    const about = { name, isText: /(STRING|XHTML)$/.test(element.name), line: element.line };
    const [xhtml] = select(element, 'THE-VALUE');
    if (xhtml) return { ...about, text: xhtmlAsText(xhtml).trim(), markdown: xhtmlAsMarkdown(xhtml) };
    const choices = select(element, 'VALUES', '*').map((choice) => this.nameOf(textIn(choice).trim()));
    const text = (element.attributes['THE-VALUE'] ?? choices.join(', ')).replace(/\r\n?/g, '\n').trim();
    return { ...about, text, markdown: datatype === MARKDOWN_DATATYPE ? text : textAsMarkdown(text) };
  }
}

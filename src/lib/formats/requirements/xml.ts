// XML as a tree, and as text, for ReqIF files and workbooks.
import { legacyHookDecode, normalizeEncoding } from '@exodus/bytes/encoding.js';
import { ReportError } from '../../core/format.ts';
import { LIMITS } from '../../core/model/config.ts';
import { type Problem, unreadable } from '../../core/model/diagnostic.ts';
import { detached } from '../../core/util/text.ts';
import { type Attributes, xmlParser } from '../reports/xml.ts';

export interface XmlElement {
  /** Without its namespace prefix. */
  name: string;
  attributes: Attributes;
  children: (XmlElement | string)[];
  line: number;
}

/** Why a whole file cannot be read. The message follows the file's name. */
export class FileError extends Error {
  readonly hint: string;
  readonly line: number;

  constructor(fault: string, hint: string, line = 1) {
    super(fault);
    this.hint = hint;
    this.line = line;
  }
}

export const SAVE_AGAIN = 'Save or export it again.';
export const SPLIT = 'Split it into several files.';

/** The facts that `read` gives, or none and the reason. */
export function orUnreadable<Facts>(
  file: string,
  read: () => Facts,
): Facts | { declarations: []; problems: Problem[] } {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof FileError)) throw error;
    return { declarations: [], problems: [unreadable(file, `${file} ${error.message}.`, error.hint, error.line)] };
  }
}

/** The root element. The parts of one archive share a `budget` of elements. */
export function parseXml(
  bytes: Uint8Array,
  budget: { elements: number } = { elements: LIMITS.xmlElements },
): XmlElement {
  const text = decodeXml(bytes);
  // The parser opens nothing and expands nothing, so the text that such an entity stands for would be missing.
  if (text.slice(0, text.search(/<[^?!]/)).includes('<!ENTITY'))
    throw new FileError(
      'declares XML entities, which are never read',
      'Write their text in place, and remove the DOCTYPE.',
    );
  const open: XmlElement[] = [{ name: '', attributes: {}, children: [], line: 1 }];
  const localNames = new Map<string, string>();
  const parser = xmlParser({
    open(name, attributes, line) {
      if (--budget.elements < 0)
        throw new FileError(
          `has more than the limit of ${LIMITS.xmlElements.toLocaleString('en')} XML elements`,
          SPLIT,
        );
      // The parser joins a value letter by letter, and each join takes 32 bytes until the value is copied.
      for (const [key, value = ''] of Object.entries(attributes)) attributes[key] = detached(value);
      if (!localNames.has(name)) localNames.set(name, name.slice(name.indexOf(':') + 1));
      const element = { name: localNames.get(name) as string, attributes, children: [], line };
      open.at(-1)?.children.push(element);
      open.push(element);
    },
    text: (piece) => void open.at(-1)?.children.push(piece),
    close: () => void open.pop(),
  });
  try {
    parser.write(text);
    parser.end();
  } catch (error) {
    throw error instanceof ReportError ? new FileError(error.message, SAVE_AGAIN, error.line) : error;
  }
  return elementsOf(open[0])[0] as XmlElement;
}

function decodeXml(bytes: Uint8Array): string {
  const start = String.fromCharCode(...bytes.subarray(0, 100));
  // A file in UTF-16 starts with a byte order mark, which outranks this. Tools also name it in files that are UTF-8.
  const named = /^<\?xml[^>]* encoding=["'](?!utf-16)([\w-]+)/i.exec(start)?.[1] ?? 'utf-8';
  const encoding = normalizeEncoding(named);
  if (!encoding) throw new FileError(`is in the unknown encoding ${named}`, 'Save it as UTF-8.');
  return legacyHookDecode(bytes, encoding).replace(/\r\n?/g, '\n');
}

export function elementsOf(element: XmlElement | undefined): XmlElement[] {
  return element?.children.filter((child) => typeof child !== 'string') ?? [];
}

/** The elements at a path below `element`. `*` is any name. */
export function select(element: XmlElement | undefined, ...path: string[]): XmlElement[] {
  let found = element ? [element] : [];
  for (const step of path) {
    const parents = found;
    found = [];
    for (const { children } of parents)
      for (const child of children)
        if (typeof child !== 'string' && (step === '*' || child.name === step)) found.push(child);
  }
  return found;
}

export function textIn(node: XmlElement | string | undefined): string {
  return typeof node === 'object' ? node.children.map(textIn).join('') : (node ?? '');
}

export const XML_DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n';

/** An element as text. The `children` are XML already. */
export function tag(name: string, attributes: Attributes = {}, ...children: (string | string[])[]): string {
  const written = Object.entries(attributes).map(([key, value]) =>
    value === undefined ? '' : ` ${key}="${escapeXml(value)}"`,
  );
  const content = children.flat().join('');
  return `<${name}${written.join('')}${content ? `>${content}</${name}>` : '/>'}`;
}

/** Safe between tags and in an attribute. A character that XML cannot hold becomes U+FFFD. */
export function escapeXml(text: string): string {
  return text
    .replace(/[^\t\n\r\u0020-\uD7FF\uE000-\uFFFD\u{10000}-\u{10FFFF}]/gu, '\uFFFD')
    .replace(/[&<>"\t\n\r]/g, (character) => `&#${character.charCodeAt(0)};`);
}

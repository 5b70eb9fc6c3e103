import { parse, TomlError } from 'smol-toml';
import type { SpecFacts, SpecOptions } from '../../../core/format.ts';
import { LIMITS } from '../../../core/model/config.ts';
import { type Problem, unreadable } from '../../../core/model/diagnostic.ts';
import type { SourceText } from '../../../core/read/reader.ts';
import type { YamlNode } from '../../../core/read/yaml.ts';
import { append } from '../../../core/util/collections.ts';
import { readDocuments } from '../ledger/read.ts';

/** A ledger in TOML has the keys of one in YAML, but its list is usually named in the singular: `[[requirement]]`. */
export function readToml({ file, text }: SourceText, options: SpecOptions): SpecFacts {
  try {
    const document = toNode(parse(text), 1, linesOfIds(text), 0);
    return readDocuments([document], file, options, splitIds({ file, text }));
  } catch (error) {
    if (!(error instanceof TomlError || error instanceof RangeError)) throw error;
    const message = `${file} is not valid TOML: ${error.message.split('\n', 1)[0]}.`;
    const line = error instanceof TomlError ? error.line : 1;
    return { declarations: [], problems: [unreadable(file, message, 'Correct the syntax.', line)] };
  }
}

const UNQUOTED_DOTTED_ID = /^\s*\[(?:\w+\.)*([A-Za-z][\w-]*(?:\.\d+)+)\]/;

/** TOML takes `[requirements.REQ-1.1]` for a table `1` inside `REQ-1`, which would pass for a field of that. */
function splitIds({ file, text }: SourceText): Problem[] {
  return text.split('\n').flatMap((line, index) => {
    const id = UNQUOTED_DOTTED_ID.exec(line)?.[1];
    return id ? unreadable(file, `TOML splits ${id} at its dot.`, `Put it in quotes: "${id}".`, index + 1) : [];
  });
}

/** `id = "REQ-1"`, or a table's header that ends in the ID. */
const ID = /(?:^|[{,])\s*id\s*=\s*["']([^"']+)["']|^\s*\[(?:\w+\.)*["']?([^[\]"']+)["']?\]/gi;

/** The parser keeps no positions, so a requirement and all its fields are placed where its ID is written. */
function linesOfIds(text: string): Map<string, number[]> {
  const lines = new Map<string, number[]>();
  for (const [index, line] of text.split('\n').entries())
    for (const [, value, header] of line.matchAll(ID)) append(lines, value ?? header, index + 1);
  return lines;
}

function toNode(value: unknown, near: number, lines: Map<string, number[]>, depth: number): YamlNode {
  if (depth > LIMITS.nesting) throw new RangeError(`it nests deeper than ${LIMITS.nesting} levels`);
  const span = { line: near, endLine: near };
  if (Array.isArray(value))
    return { kind: 'list', ...span, items: value.map((item) => toNode(item, near, lines, depth + 1)) };
  if (typeof value !== 'object' || value === null || value instanceof Date) {
    const text = value instanceof Date ? value.toISOString() : String(value).trim();
    return {
      kind: 'scalar',
      ...span,
      text,
      value: typeof value === 'number' || typeof value === 'boolean' ? value : text,
    };
  }
  const line = ('id' in value && lines.get(String(value.id))?.shift()) || near;
  const entries = Object.entries(value).map(([key, member]) => {
    const own = lines.get(key)?.shift() ?? line;
    const name = depth === 0 && /^req(uirement)?$/i.test(key) ? 'requirements' : key;
    return { key: name, line: own, value: toNode(member, own, lines, depth + 1) };
  });
  return { kind: 'map', line, endLine: line, entries };
}

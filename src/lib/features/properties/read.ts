import { posix } from 'node:path';
import type { Loader } from '../../core/load/loader.ts';
import type { LoadState } from '../../core/model/analysis.ts';
import type { Declaration } from '../../core/model/requirement.ts';
import { withoutComments } from '../../core/read/comments.ts';
import { descendants, endLineOf, lineOf, parseMarkdown } from '../../core/read/markdown.ts';
import type { SourceText } from '../../core/read/reader.ts';
import type { Property } from './model.ts';

/** A heading, or a line in bold. */
const OPENING = /^(?:#+ +\**|\*\*)Property (\d+)[:：] *(.*)/;
/** Any heading, or another numbered thing such as `Property 3a` or `Example 1:`. */
const CLOSING = /^#|^[\W_]*(?:Property \d|[A-Z][A-Za-z ]{0,20} \d[\w.]*[*_]*[:：])/;
/** A line that goes on after its numbers may say "in part" or "later". */
const VALIDATES = /^[-*_ ]*Validates[:* ]+(Requirements? [\d.,–\- ]*\d)[.*_\s]*$/;

/** The design beside a spec, if this is one of Kiro's criteria. */
export function designOf({ id, file, scoped }: Declaration): string | undefined {
  return scoped && /^\d+\.\d+$/.test(id) ? posix.join(posix.dirname(file), 'design.md') : undefined;
}

export async function loadProperties(loader: Loader, { declarations }: LoadState): Promise<Property[]> {
  const designs = new Set(declarations.flatMap((each) => designOf(each) ?? []));
  return (await loader.texts([...designs].filter((file) => loader.repository.has(file)))).flatMap(propertiesIn);
}

function propertiesIn({ file, text }: SourceText): Property[] {
  const properties: Property[] = [];
  let open: Pick<Property, 'number' | 'name'> | undefined;
  for (const written of proseLines({ file, text: withoutComments(text) })) {
    const [, number, name] = OPENING.exec(written) ?? [];
    if (CLOSING.test(written)) open = name ? { number: Number(number), name } : undefined;
    const validates = VALIDATES.exec(written)?.[1];
    if (!open || !validates) continue;
    properties.push({ ...open, validates, file });
    open = undefined;
  }
  return properties;
}

/** A design often shows a sample test, whose comments name a property and criteria too. */
function proseLines(source: SourceText): string[] {
  if (!source.text.includes('Property ')) return [];
  const lines = source.text.split('\n');
  for (const node of descendants(parseMarkdown(source).tree))
    if (node.type === 'code') lines.fill('', lineOf(node) - 1, endLineOf(node));
  return lines;
}

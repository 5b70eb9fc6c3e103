import { posix } from 'node:path';
import type { Loader } from '../../core/load/loader.ts';
import type { LoadState } from '../../core/model/analysis.ts';
import type { Declaration } from '../../core/model/requirement.ts';
import { withoutComments } from '../../core/read/comments.ts';
import type { SourceText } from '../../core/read/reader.ts';
import type { Property } from './model.ts';

/** A heading, or a line in bold. */
const OPENING = /^(?:#+ +\**|\*\*)Property (\d+)\b(?:[:：] *(.*))?/;
/** A line that goes on after its numbers may say "in part" or "later". */
const VALIDATES = /^[-*_ ]*Validates[:* ]+(Requirements? [\d.,–\- ]+)[*_\s]*$/;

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
  for (const [index, written] of withoutComments(text).split('\n').entries()) {
    const [opening, number, name] = OPENING.exec(written) ?? [];
    if (opening || written.startsWith('#')) open = name ? { number: Number(number), name } : undefined;
    const validates = VALIDATES.exec(written)?.[1];
    if (!open || !validates) continue;
    properties.push({ ...open, validates, file, line: index + 1 });
    open = undefined;
  }
  return properties;
}

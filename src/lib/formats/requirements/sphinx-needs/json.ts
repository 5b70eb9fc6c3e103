// Reads needs.json, which Sphinx-Needs builds and `needimport` takes in.
import * as z from 'zod';
import { unreadable } from '../../../core/model/diagnostic.ts';
import type { SourceText } from '../../../core/read/reader.ts';
import { rstToMarkdown } from '../rst.ts';
import { emptyFile, type Need, type NeedsFile } from './model.ts';

const optionalText = z.string().nullish();
const needSchema = z.looseObject({
  id: optionalText,
  type: z.string(),
  title: optionalText,
  content: optionalText,
  /** What `content` was called before version 4. */
  description: optionalText,
  doctype: optionalText,
  parent_need: optionalText,
  is_external: z.boolean().nullish(),
});
const fileSchema = z.object({
  project: optionalText,
  current_version: optionalText,
  versions: z.record(z.string(), z.object({ needs: z.record(z.string(), needSchema) })),
});

/** What the build works out, and no author wrote. */
const COMPUTED =
  /^(arch|constraints_\w+|(\w+_)?content|content_\w+|description|docname|doctype|external_\w+|full_title|has_\w+|id|id_\w+|is_\w+|lineno\w*|modifications|parent_needs?|parts|section_name|sections|signature|target_id|title|type|type_\w+|\w+_back)$/;

export function readNeedsJson({ file, text }: SourceText): NeedsFile {
  const refuse = (fault: string, line?: number) => ({
    ...emptyFile(),
    problems: [unreadable(file, `${file} ${fault}.`, 'Build it again with `sphinx-build -b needs`.', line)],
  });
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    const position = /position (\d+)/.exec(String(error))?.[1];
    return refuse('is not valid JSON', position ? text.slice(0, Number(position)).split('\n').length : 1);
  }
  const { data, error } = fileSchema.safeParse(json);
  if (!data) return refuse(`has an unexpected value at ${error.issues[0]?.path.join('.')}`);
  const [only, ...others] = Object.values(data.versions);
  const version = data.versions[data.current_version ?? ''] ?? (others.length === 0 ? only : undefined);
  if (!version?.needs) return refuse('does not say which of its versions is the current one');

  const lines = new Map(text.split('\n').map((line, index) => [/^\s*"([^"]+)": *\{/.exec(line)?.[1], index + 1]));
  const outline = Object.entries(version.needs).map(([key, written]) => {
    const line = lines.get(key) ?? 1;
    const content = written.content ?? written.description ?? '';
    const options = Object.entries(written)
      .filter(([name]) => !COMPUTED.test(name))
      .map(([name, value]) => ({ name, value: [value].flat().filter(isScalar).join(', '), line }));
    const need: Need = {
      id: written.id ?? key,
      type: written.type,
      title: written.title ?? '',
      content: written.doctype === '.md' ? content : rstToMarkdown(content),
      options,
      outer: written.parent_need ?? undefined,
      isExternal: written.is_external ?? undefined,
      file,
      line,
      endLine: line,
    };
    return { need, depth: 1 };
  });
  return { ...emptyFile(), title: data.project ?? '', outline, inertLines: [[1, text.length]] };
}

function isScalar(value: unknown): boolean {
  return typeof value !== 'object';
}

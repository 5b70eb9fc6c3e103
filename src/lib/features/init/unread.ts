// Names the specs that `init` saw and no reader takes, so that a small total is not taken for the whole.
import { posix } from 'node:path';
import type { Registry } from '../../core/feature.ts';
import { fileFormats } from '../../core/format.ts';
import type { Loader } from '../../core/load/loader.ts';
import { filesMatching } from '../../core/load/survey.ts';
import { inWords } from '../../core/util/text.ts';
import { isNeverSpec, roleOf } from './paths.ts';

/** Formats that hold nothing but requirements. */
const REQUIREMENT_FORMATS = ['trlc'];
/** Formats of any document, which are worth naming only where the path says that it is a spec. */
const DOCUMENT_FORMATS = ['rst', 'adoc', 'asciidoc', 'org', 'doc', 'docx', 'odt', 'pdf', 'xls', 'ods'];

/** `unread` are specs in a known format that gave no requirement. */
export async function unreadNotes(loader: Loader, registry: Registry, unread: string[]): Promise<string[]> {
  const formats = fileFormats(registry.requirementFormats);
  const unknown = [...REQUIREMENT_FORMATS, ...DOCUMENT_FORMATS].filter(
    (extension) => !formats.some(({ extensions }) => extensions.includes(extension)),
  );
  const isSpec = (file: string) => !isNeverSpec(file) && roleOf(file) === 'spec';
  const foreign = (await filesMatching(loader, `**/*.{${unknown}}`, `**/.*/**/*.{${unknown}}`)).filter(
    (file) => isSpec(file) || (REQUIREMENT_FORMATS.includes(posix.extname(file).slice(1)) && roleOf(file) !== 'sample'),
  );

  const labels = formats.map(({ label }) => label);
  return [
    foreign.length > 0 &&
      `Not read, since no reader knows the format: ${inWords(foreign, 3)}. Export to ${inWords(labels, 9, 'or')}.`,
    unread.length > 0 &&
      `Not read, since no ID starts an entry there: ${inWords(unread, 3)}. Give each requirement an ID, as in "### REQ-001: Title", or describe your own form in \`declarations\`.`,
  ].filter((note) => note !== false);
}

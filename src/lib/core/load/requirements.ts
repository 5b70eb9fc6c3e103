import type { Registry } from '../feature.ts';
import { fileFormats, type ParsedSpec, specReader } from '../format.ts';
import type { Document } from '../model/requirement.ts';
import { isMarkdownFile } from '../read/reader.ts';
import type { Loader } from './loader.ts';

/** The value of `requirements` when the config has none. */
export function defaultRequirements({ requirementFormats }: Registry): string[] {
  return requirementFormats.flatMap(({ defaultGlobs = [] }) => defaultGlobs);
}

export function listRequirements(loader: Loader, registry: Registry): Promise<string[]> {
  const patterns = loader.config.requirements;
  return loader.select({ setting: 'requirements', patterns, defaults: defaultRequirements(registry), required: true });
}

export async function parseSpecs(loader: Loader, registry: Registry, files: string[]) {
  // Worker threads know only the built-in formats, and take only the reader that is named `spec`.
  const added = registry.requirementFormats.filter((format) => !registry.isBuiltIn(format));
  const readerName = ['spec', ...added.map(({ name, version }) => `${name}@${version}`)].join('+');
  const { families, declarations } = loader.config;
  const readsTraces = registry.features.some(({ readsTraces }) => readsTraces?.(loader.config));
  const options = { families, declarations, readsTraces };
  const reader = specReader(registry.requirementFormats);
  const parsed = await loader.parse(readerName, files, reader, options);
  for (const { name, load } of fileFormats(registry.requirementFormats)) {
    const own = load ? [...parsed].filter(([, { format }]) => format === name) : [];
    if (load && own.length > 0) for (const [file, facts] of await load(new Map(own), loader)) parsed.set(file, facts);
  }
  return parsed;
}

export async function loadRequirements(loader: Loader, registry: Registry, requirementFiles: string[]) {
  const { config } = loader;
  // With no setting, an exceptions table counts in any file that is read for requirements.
  const exceptionFiles = await loader.select({
    setting: 'exceptions',
    patterns: config.exceptions,
    defaults: ['spec/exceptions.md'],
  });
  const files = [...new Set([...requirementFiles, ...exceptionFiles])];
  const parsed = await parseSpecs(loader, registry, files);
  return {
    declarations: requirementFiles.flatMap((file) => parsed.get(file)?.declarations ?? []),
    writtenIds: new Map(requirementFiles.map((file) => [file, parsed.get(file)?.writtenIds ?? []])),
    matrixRows: requirementFiles.flatMap((file) => parsed.get(file)?.matrixRows ?? []),
    exceptionRows: (config.exceptions ? exceptionFiles : files).flatMap(
      (file) => parsed.get(file)?.exceptionRows ?? [],
    ),
    exceptionFiles,
    documents: await documentsOf(loader, parsed),
  };
}

async function documentsOf(loader: Loader, parsed: Map<string, ParsedSpec>): Promise<Document[]> {
  const converted = [...parsed].flatMap(([file, { document, documentIncludes = [] }]) =>
    document ? { file, text: document, convertedFrom: [file, ...documentIncludes] } : [],
  );
  const shown = new Set(converted.flatMap(({ convertedFrom }) => convertedFrom));
  const markdown = await loader.texts([...parsed.keys()].filter((file) => isMarkdownFile(file) && !shown.has(file)));
  return [...markdown, ...converted].map((document) => ({ ...document, kind: 'spec' }));
}

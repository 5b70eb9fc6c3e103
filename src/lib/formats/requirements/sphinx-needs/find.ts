import type { Loader } from '../../../core/load/loader.ts';
import { filesMatching, globsFor, literal, NOT_OURS } from '../../../core/load/survey.ts';
import { globMatcher } from '../../../core/repository/repository.ts';
import { holdsNeeds } from './detect.ts';
import { parseNeeds } from './load.ts';
import { needsIn } from './model.ts';
import { importedFile } from './settings.ts';

/** The sources that hold needs, with the files that they import. Without sources, a needs.json stands for them. */
export async function findNeeds(loader: Loader, isWanted: (path: string) => boolean): Promise<string[]> {
  const all = await filesMatching(loader, '**/*.{rst,md}', '**/*needs*.json');
  const texts = await loader.texts(all);
  const isRst = (file: string) => file.endsWith('.rst');
  const likely = texts.filter((source) => isRst(source.file) || holdsNeeds(source)).map(({ file }) => file);
  const { files } = await parseNeeds(loader, likely);
  const holding = [...files].filter(
    ([, read]) => needsIn(read).length + read.problems.length + read.imports.length + read.extensions.length > 0,
  );
  const own = holding.map(([file]) => file).filter(isWanted);
  const sources = own.filter((file) => !file.endsWith('.json'));
  const imported = sources
    .flatMap((file) => files.get(file)?.imports.map(({ path }) => importedFile(path, file, loader)) ?? [])
    .filter((file) => loader.repository.has(file));
  if (sources.length === 0) return own.map(literal);
  // The wildcard takes in the other pages of a Sphinx project, so that needs that are added to them are found.
  const wildcards = [...new Set(sources.filter(isRst).map(wildcardFor))];
  const isTaken = (file: string) => wildcards.some((glob) => globMatcher(glob)(file));
  const chosen = new Set(sources);
  const samples = holding.map(([file]) => file).filter((file) => !chosen.has(file) && isTaken(file));
  const others = all.filter((file) => file.endsWith('.md') && !chosen.has(file));
  return [
    ...wildcards,
    ...globsFor(
      sources.filter((file) => !isRst(file)),
      others,
    ),
    ...new Set(imported.map(literal)),
    ...samples.map((file) => `!${literal(file)}`),
    ...((await hasTemplates(loader, wildcards)) ? [NOT_OURS] : []),
  ];
}

function wildcardFor(file: string): string {
  const [top = '', below] = file.split('/');
  return below ? `${literal(top)}/**/*.rst` : '*.rst';
}

async function hasTemplates(loader: Loader, globs: string[]): Promise<boolean> {
  const every = await loader.select({ setting: 'init', patterns: undefined, defaults: globs });
  return every.length > (await filesMatching(loader, ...globs)).length;
}

// Files in a requirements tool's own format that lie among tests or examples.
import type { Registry } from '../../core/feature.ts';
import { isDedicated } from '../../core/format.ts';
import type { Loader } from '../../core/load/loader.ts';
import { parseSpecs } from '../../core/load/requirements.ts';
import { filesMatching, globsFor, isSample } from '../../core/load/survey.ts';
import { idKey } from '../../core/model/id.ts';
import type { Declaration } from '../../core/model/requirement.ts';
import { isNeverSpec, roleOf } from './paths.ts';
import { listing, notRead } from './requirements.ts';

/** They are the spec only of a project that has no `declared` requirements. Otherwise they are just named. */
export async function surveySamples(loader: Loader, registry: Registry, declared: Declaration[]) {
  const files = await listSamples(loader, registry);
  const parsed = await parseSpecs(loader, registry, files);
  const taken = new Set(declared.map(({ file }) => file));
  const samples = files
    .map((file) => ({ file, declarations: [], problems: [], ...parsed.get(file) }))
    .filter(({ declarations }) => declarations.some(({ file }) => !taken.has(file)))
    .sort((a, b) => b.declarations.length - a.declarations.length);
  if (declared.length > 0) return { notes: notRead(samples, 'since these files lie among tests or examples') };

  const seen = new Set<string>();
  const chosen = new Set<string>();
  for (const { file, declarations, problems } of samples) {
    const ids = new Set(declarations.map(({ id }) => idKey(id)));
    const isFaulty = ids.size < declarations.length || problems.some(({ rule }) => rule !== 'left-out');
    if (isFaulty || [...ids].some((id) => seen.has(id))) continue;
    for (const id of ids) seen.add(id);
    chosen.add(file);
  }
  const left = samples.filter(({ file }) => !chosen.has(file));
  const notes = notRead(left, 'since they have faults or repeat IDs');
  if (chosen.size === 0) return { notes };
  const passedOver = files.filter((file) => !chosen.has(file));
  return {
    proposals: [listing(globsFor([...chosen].sort(), passedOver))],
    declarations: samples.flatMap(({ file, declarations }) => (chosen.has(file) ? declarations : [])),
    notes: ['The only requirements lie among tests or examples, so those were taken. Check the list.', ...notes],
  };
}

async function listSamples(loader: Loader, { requirementFormats }: Registry): Promise<string[]> {
  const dedicated = (await filesMatching(loader, '**/*')).filter((file) => isDedicated(file, requirementFormats));
  const found = [dedicated.filter((file) => roleOf(file) === 'sample')];
  for (const { find } of requirementFormats)
    if (find) found.push(await filesMatching(loader, ...(await find(loader, isSample))));
  return [...new Set(found.flat())].filter((file) => !isNeverSpec(file));
}

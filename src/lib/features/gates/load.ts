import { type Loader, selectFile } from '../../core/load/loader.ts';
import { settingLocation } from '../../core/model/config.ts';
import { milestoneNumber } from '../../core/read/reader.ts';
import { normalisePath } from '../../core/util/paths.ts';
import type { GateFacts } from './model.ts';
import { readKey, readMilestones } from './read/milestones.ts';

const DEFAULT_REGISTRY = ['spec/gates/*.{yaml,yml}'];
const DEFAULT_MAP = 'spec/milestone-map.md';
const DEFAULT_MILESTONES = 'spec/milestones.yaml';

export async function loadGates(loader: Loader): Promise<GateFacts> {
  const settings = loader.config.gates ?? {};
  const { registry: patterns, specs } = settings;
  const registry = await loader.select({
    setting: 'gates.registry',
    patterns,
    defaults: DEFAULT_REGISTRY,
    required: true,
  });
  const isOff = patterns?.length === 0;
  const map = isOff ? undefined : selectFile(loader, 'gates.map', settings.map, { fallback: DEFAULT_MAP });
  const schedule = await loadSchedule(loader);
  if (isOff || (registry.length === 0 && !map && !specs?.length))
    return { entries: [], isWhole: true, specs: [], corpora: new Map(), documents: [], ...schedule };
  const { loadRecords } = await import('./load-records.ts');
  return { ...(await loadRecords(loader, registry, map)), ...schedule };
}

/** The milestones' titles and status, and which of them is current. */
async function loadSchedule(loader: Loader): Promise<Pick<GateFacts, 'records' | 'current'>> {
  const { milestones, current } = loader.config.gates ?? {};
  const [path, key] = typeof milestones === 'string' ? milestones.split('#') : [];
  const named = selectFile(loader, 'gates.milestones', path ?? milestones, { fallback: DEFAULT_MILESTONES });
  const [stateFile = '', stateKey] = String(current ?? '').split('#');
  // A file that holds the current milestone often lists the others too.
  const file = named ?? (stateKey && milestones === undefined ? normalisePath(stateFile) : undefined);
  const files = file && loader.repository.has(file) ? [file] : [];
  const [read] = (await loader.parse('milestones', files, readMilestones, { key, isNamed: Boolean(named) })).values();
  return { records: read?.records ?? [], current: await loadCurrent(loader, named) };
}

async function loadCurrent(loader: Loader, milestonesFile: string | undefined): Promise<number | undefined> {
  const { config, repository, problems } = loader;
  const setting = config.gates?.current?.toString();
  const given = milestoneNumber(setting ?? '');
  if (given !== undefined || (setting === undefined && !milestonesFile)) return given;

  const refuse = (fault: string, location = settingLocation(config, 'gates', 'current')) => {
    const message = `The current milestone is not known: ${fault}.`;
    const hint = 'Write a whole number, or point `gates.current` at one with file.yaml#dotted.key.';
    problems.push({ rule: 'milestone-unknown', subject: 'gates.current', message, hint, ...location });
    return undefined;
  };
  const [path = '', key] = (setting ?? `${milestonesFile}#current`).split('#');
  const file = normalisePath(path);
  if (!key) return refuse(`"${setting}" is no number, and names no key`);
  if (!repository.has(file)) return refuse(`there is no file ${file}`);
  const found = (await loader.parse('current-milestone', [file], readKey, { key })).get(file)?.found;
  if (!found) return setting === undefined ? undefined : refuse(`${file} has no key \`${key}\``);
  return milestoneNumber(found.text) ?? refuse(`\`${key}\` is "${found.text}"`, { file, line: found.line });
}

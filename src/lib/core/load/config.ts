import { readFileSync } from 'node:fs';
import { basename, isAbsolute, relative, resolve } from 'node:path';
import type * as z from 'zod';
import type { Registry } from '../feature.ts';
import { type Config, type ConfigFault, configError, settingLocation } from '../model/config.ts';
import { UsageError } from '../model/diagnostic.ts';
import { decode, type SourceText } from '../read/reader.ts';
import { isBlank, parseYaml, plainValue, type YamlNode } from '../read/yaml.ts';
import type { Repository } from '../repository/repository.ts';
import { normalisePath } from '../util/paths.ts';
import { inWords, nearest } from '../util/text.ts';

export const CONFIG_FILE = 'tracebook.yaml';
export const CONFIG_NAMES = [CONFIG_FILE, 'tracebook.yml'];

/** The config at a repository's root, or the defaults if it has none. */
export async function loadConfig(repository: Repository, registry: Registry): Promise<Config> {
  const file = CONFIG_NAMES.find((name) => repository.has(name));
  if (!file) return readConfig({ file: CONFIG_FILE, text: '' }, registry);
  const [bytes] = await repository.read([file]);
  return configFrom(file, bytes as Uint8Array | Error, registry);
}

/** A config named with `--config`. Outside the root it goes by its bare name, so no local path is published. */
export function loadConfigFile(path: string, root: string, registry: Registry): Config {
  const inRoot = relative(resolve(root), resolve(path));
  const isOutside = inRoot.startsWith('..') || isAbsolute(inRoot);
  let bytes: Uint8Array;
  try {
    bytes = readFileSync(path);
  } catch (error) {
    throw new UsageError(
      `The config ${path} cannot be opened (${(error as NodeJS.ErrnoException).code}). Check --config.`,
    );
  }
  return isOutside
    ? { ...configFrom(basename(path), bytes, registry), external: true }
    : configFrom(normalisePath(inRoot), bytes, registry);
}

export function configFrom(file: string, bytes: Uint8Array | Error, registry: Registry): Config {
  const text = decode(bytes);
  if (text instanceof Error) throw new UsageError(`${file} ${text.message}.`);
  return readConfig({ file, text }, registry);
}

/** Throws a `UsageError` that lists every fault. */
export function readConfig(source: SourceText, { settings }: Registry): Config {
  const { file } = source;
  const { documents, problems } = parseYaml(source);
  const faults: ConfigFault[] = [...problems];
  const lines: Record<string, number> = {};
  const [root, second] = documents;
  if (second)
    faults.push({ file, line: second.line, message: 'The config holds a second document.', hint: 'Remove the `---`.' });

  function settingsIn(node: YamlNode, path: string[]): unknown {
    if (node.kind === 'list')
      for (const [index, item] of node.items.entries()) lines[[...path, index].join('.')] = item.line;
    if (node.kind !== 'map') return plainValue(node);
    // A blank setting takes its default. The name of an implementation, or an ID that it opts out of, has none.
    const holdsNames = path[0] === 'implementations' && path.length !== 2;
    const entries = node.entries.filter(({ value }) => holdsNames || !isBlank(value));
    return Object.fromEntries(
      entries.map(({ key, line, value }) => {
        const dotted = [...path, key].join('.');
        if (Object.hasOwn(lines, dotted))
          faults.push({ file, line, message: `\`${dotted}\` is set twice.`, hint: 'Merge the two.' });
        lines[dotted] = line;
        return [key, settingsIn(value, [...path, key])];
      }),
    );
  }

  for (const [index, written] of source.text.split('\n').entries()) {
    const colour = /^\s*accent:\s+(#[\da-f]{3,8})\b/i.exec(written)?.[1];
    const message = '`site.accent` is empty, because YAML takes a bare # for the start of a comment.';
    if (colour) faults.push({ file, line: index + 1, message, hint: `Write it in quotes: "${colour}".` });
  }

  const parsed = settings.safeParse(root ? settingsIn(root, []) : {});
  for (const issue of parsed.error?.issues ?? []) faults.push(...explain(issue, settings, { file, lines }));
  if (!parsed.success || faults.length > 0) throw configError(faults);
  return { ...parsed.data, file, lines };
}

function explain(issue: z.core.$ZodIssue, settings: z.ZodType, config: Pick<Config, 'file' | 'lines'>): ConfigFault[] {
  if (issue.code !== 'unrecognized_keys') {
    const name = issue.path.length > 0 ? `\`${issue.path.join('.')}\`` : 'The config';
    const message = `${name} is not valid: ${issue.message.replace(/^Invalid (input|option): /, '')}.`;
    return [
      { ...settingLocation(config, ...issue.path), message, hint: 'docs/configuration.md describes each setting.' },
    ];
  }
  const known = keysAt(settings, issue.path);
  return issue.keys.map((key) => {
    const meant = nearest(key, known);
    return {
      ...settingLocation(config, ...issue.path, key),
      message: `\`${[...issue.path, key].join('.')}\` is not a setting.`,
      hint: meant ? `Did you mean \`${meant}\`?` : `The settings here are ${inWords(known, known.length)}.`,
    };
  });
}

function keysAt(schema: z.core.$ZodType | undefined, path: PropertyKey[]): string[] {
  const definition = schema?._zod.def as { innerType?: z.core.$ZodType; shape?: z.core.$ZodShape } | undefined;
  if (definition?.innerType) return keysAt(definition.innerType, path);
  const shape = definition?.shape ?? {};
  return path.length === 0 ? Object.keys(shape) : keysAt(shape[String(path[0])], path.slice(1));
}

/** Refuses a `rules` setting that names no rule, or that would let a failing test or unread input pass. */
export function checkRuleSettings(config: Config, { rules }: Registry): void {
  const faults = Object.entries(config.rules).flatMap(([name, severity]) => {
    const fault = (message: string, hint: string) => ({ ...settingLocation(config, 'rules', name), message, hint });
    const rule = rules.get(name);
    if (rule?.locked && severity !== 'error')
      return fault(`\`${name}\` is always an error.`, 'Remove the line. To exit 0 despite findings, pass --warn.');
    if (rule) return [];
    const meant = nearest(name, rules.keys());
    const hint = meant ? `Did you mean \`${meant}\`?` : 'docs/rules.md lists the rules.';
    return fault(`\`${name}\` is not a rule.`, hint);
  });
  if (faults.length > 0) throw configError(faults);
}

// Takes the need types from conf.py, or from the TOML file that it names. The Python is never run.
import { posix } from 'node:path';
import type { Loader } from '../../../core/load/loader.ts';
import { nearestFile } from '../../../core/util/paths.ts';

export interface NeedType {
  directive: string;
  title: string;
  prefix: string;
}

export interface NeedsSettings {
  types: NeedType[];
  idLength: number;
  isIdFromTitle: boolean;
  /** The paths that `needimport` may name by a key. */
  importKeys: [key: string, path: string][];
  /** The needs.json files of other projects, with what is put before their IDs. */
  external: { file: string; prefix: string }[];
}

const DEFAULT_TYPES = ['req', 'spec', 'impl', 'test', 'need'].map((directive) => ({
  directive,
  title: '',
  prefix: `${directive.charAt(0).toUpperCase()}_`,
}));

export function confOf(file: string, { repository }: Loader): string | undefined {
  return nearestFile(file, 'conf.py', repository);
}

export async function loadSettings(conf: string | undefined, loader: Loader): Promise<NeedsSettings> {
  const textOf = async (file: string | undefined) => {
    const [source] = file && loader.repository.has(file) ? await loader.texts([file]) : [];
    return source?.text.replace(/^[ \t]*#.*/gm, '') ?? '';
  };
  const python = await textOf(conf);
  const toml = stringAt('needs_from_toml', python);
  const text = `${await textOf(conf && toml && posix.join(posix.dirname(conf), toml))}\n${python}`;
  // A type is a dictionary in Python, and a table in TOML.
  const entries = text.split(/[{}]|dict\(|\[\[/);
  const types = entries.flatMap((entry) => {
    const directive = stringAt('directive', entry);
    return directive
      ? { directive, title: stringAt('title', entry) ?? '', prefix: stringAt('prefix', entry) ?? '' }
      : [];
  });
  return {
    types: [...types, ...DEFAULT_TYPES],
    importKeys: [...text.matchAll(/\b([\w-]+)["']? *[:=] *["']([^"'\n]+\.json)["']/g)].map(
      ([, key = '', path = '']) => [key, path],
    ),
    external: entries.flatMap((entry) => {
      const path = stringAt('json_path', entry);
      const prefix = stringAt('id_prefix', entry)?.toUpperCase() ?? '';
      return path ? { file: posix.join(posix.dirname(conf ?? ''), path), prefix } : [];
    }),
    idLength: Number(/^(?:needs_)?id_length *= *(\d+)/m.exec(text)?.[1] ?? 5),
    isIdFromTitle: /^(needs_)?id_from_title *= *true/im.test(text),
  };
}

function stringAt(key: string, text: string): string | undefined {
  return new RegExp(`\\b${key}["']?\\s*[:=]\\s*["']([^"'\\n]*)["']`).exec(text)?.[1];
}

/** A path in a directive starts at its file, or after a slash at the folder of conf.py. */
export function importedFile(path: string, file: string, loader: Loader): string {
  return posix.join(posix.dirname(path.startsWith('/') ? (confOf(file, loader) ?? '') : file), path);
}

import { isUtf8 } from 'node:buffer';
import { hash } from 'node:crypto';
import { posix } from 'node:path';
import type { Loader } from '../../core/load/loader.ts';
import { isShallow } from '../../core/repository/commits.ts';
import { git, uncommittedFiles } from '../../core/repository/git.ts';
import type { Repository } from '../../core/repository/repository.ts';
import type { RecordFacts, RecordHistory } from './model.ts';
import { readRecords } from './read.ts';

export async function loadRecords(loader: Loader, files: string[], hasCommit: boolean): Promise<RecordFacts> {
  const { repository } = loader;
  const parsed = await loader.parse('records', files, readRecords, { isDefault: !loader.config.records });
  const records = [...parsed.values()].flatMap((facts) => facts.records);
  const evidence = new Map<string, string>();
  for (const file of new Set(records.flatMap((record) => record.evidence ?? []).map((each) => each.file))) {
    const digest = await evidenceDigest(repository, file);
    if (typeof digest === 'string') evidence.set(file, digest);
  }
  const history = repository.directory && hasCommit ? await historyOf(repository.directory, files) : undefined;
  return {
    written: records.map((record) => ({ ...record, ...history?.get(record.file) })),
    bad: files.flatMap((file) => parsed.get(file)?.bad ?? { file, line: 1, names: [] }),
    evidence,
  };
}

/**
 * A file's SHA-256, the same in every checkout: text is hashed with LF line ends, and a Git LFS pointer gives the
 * hash of the file that it stands for. An error's message follows the file's name.
 */
export async function evidenceDigest(repository: Repository, file: string): Promise<string | Error> {
  if (!repository.has(file)) return new Error('is not a file inside the root');
  const [bytes] = (await repository.read([file])) as [Uint8Array | Error];
  if (bytes instanceof Error) return bytes;
  if (bytes.length === 0) return new Error('is empty');
  if (bytes.includes(0) || !isUtf8(bytes)) return hash('sha256', bytes);
  const text = Buffer.from(bytes).toString().replaceAll('\r\n', '\n');
  return /^version https:\/\/git-lfs\S+\noid sha256:(\w{64})\n/.exec(text)?.[1] ?? hash('sha256', text);
}

async function historyOf(directory: string, files: string[]): Promise<Map<string, RecordHistory>> {
  const folders = new Set(files.map((file) => `:(literal)${posix.dirname(file)}`));
  const listing = ['-z', '-c', '--root', '--name-only', '--relative', '--no-renames', '--no-follow'];
  const order = ['--topo-order', '--reverse', '--no-show-signature', '--format=%x01%H%n%P%n%cI%n%aN%x02'];
  const [log, shallow, uncommitted] = await Promise.all([
    git(directory, 'log', ...listing, ...order, 'HEAD', '--', ...folders),
    isShallow(directory),
    uncommittedFiles(directory),
  ]);
  const history = new Map<string, RecordHistory>();
  for (const entry of log.split('\x01').slice(1)) {
    const [header = '', paths = ''] = entry.split('\x02');
    const [commit = '', parents, date = '', author = ''] = header.split('\n');
    for (const file of paths.split(/\0\n?/)) {
      const earlier = history.get(file);
      if (earlier) earlier.edited = { commit, author, date };
      // The oldest commit of a shallow clone seems to add every file.
      else history.set(file, shallow && !parents ? {} : { added: { commit, author, date } });
    }
  }
  for (const file of uncommitted) history.set(file, { ...history.get(file), uncommitted: true });
  return history;
}

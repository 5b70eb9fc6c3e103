import { type AnalyzeOptions, openWorkspace, type Workspace } from '../../core/analyze.ts';
import { openEditableFile, say } from '../../core/command.ts';
import { LIMITS } from '../../core/model/config.ts';
import { UsageError } from '../../core/model/diagnostic.ts';
import { decode } from '../../core/read/reader.ts';
import { tooLarge } from '../../core/repository/repository.ts';
import { normalisePath } from '../../core/util/paths.ts';
import { inWords, plural } from '../../core/util/text.ts';
import { describeOrigin, type PeerGraph, type PeerSetting, peersIn } from './model.ts';
import { readPeerGraph } from './read.ts';
import { wordingIn } from './results.ts';

const TIMEOUT_SECONDS = 60;

/** Refreshes pinned files. Nothing else in this feature uses the network. */
export async function pull(names: string[], options: AnalyzeOptions): Promise<void> {
  const workspace = await openWorkspace(options);
  const peers = peersIn(workspace.config);
  const unknown = names.find((name) => !peers.get(name)?.from);
  const wanted = [...peers].filter(([name, { from }]) => from && (names.length === 0 || names.includes(name)));
  if (unknown !== undefined || wanted.length === 0)
    throw new UsageError(`Set \`peers.${unknown ?? 'NAME'}\` to a \`file\`, and a \`from\` address to pull it from.`);
  for (const [name, setting] of wanted) {
    const fault = await refresh(workspace, name, setting);
    if (!fault) continue;
    say(`${name}: its export ${fault}. ${setting.file} is left as it was.`);
    process.exitCode = 1;
  }
}

/** Returns what is wrong with the export, if it was not written. */
async function refresh(
  workspace: Workspace,
  name: string,
  { file, from = '' }: PeerSetting,
): Promise<string | undefined> {
  const pinned = openEditableFile(workspace, `peers.${name}`, normalisePath(file));
  // The address comes from the config, so that must not be able to put a download in the place of a script.
  if (!/\.json$/i.test(file))
    throw new UsageError(`\`peers.${name}\` names ${file}. Give it a name that ends in .json.`);
  const text = decode(await download(from));
  if (text instanceof Error) return text.message;
  const graph = readPeerGraph(text);
  if ('fault' in graph) return graph.fault;
  const before = readPeerGraph(pinned.text?.replace(/^\uFEFF/, '') ?? '');
  const verb = pinned.write(text) ? 'now holds' : 'already holds';
  say(
    `${file} ${verb} ${describeOrigin({ name, commit: graph.commit })}, with ${plural(graph.requirements.size, 'requirement')}.`,
  );
  if (!('fault' in before)) say(...changes(before, graph));
  return undefined;
}

/** The bytes, or why they cannot be had. No message repeats the address, which may hold a secret. */
async function download(address: string): Promise<Uint8Array | Error> {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) return new Error('has no http or https address');
  if (url.username || url.password) return new Error('has an address with a user or password, and none is ever sent');
  try {
    const response = await fetch(url, { credentials: 'omit', signal: AbortSignal.timeout(TIMEOUT_SECONDS * 1000) });
    if (!response.ok) {
      await response.body?.cancel();
      return new Error(`could not be fetched: the server answered ${response.status}`);
    }
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of response.body ?? []) {
      size += chunk.length;
      if (size > LIMITS.fileBytes) return tooLarge();
      chunks.push(chunk);
    }
    return Buffer.concat(chunks);
  } catch (error) {
    const { message, cause } = error as Error & { cause?: { code?: string } };
    return new Error(`could not be fetched: ${cause?.code ?? message}`);
  }
}

function changes({ requirements: before }: PeerGraph, { requirements: after }: PeerGraph): string[] {
  const groups = {
    Added: [...after.values()].filter(({ id }) => !before.has(id)),
    Removed: [...before.values()].filter(({ id }) => !after.has(id)),
    Reworded: [...after.values()].filter((node) => wordingIn(before.get(node.id) ?? node) !== wordingIn(node)),
  };
  return Object.entries(groups).flatMap(([label, nodes]) =>
    nodes.length > 0
      ? `  ${label}: ${inWords(
          nodes.map(({ id }) => id),
          50,
        )}`
      : [],
  );
}

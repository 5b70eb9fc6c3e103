import { type Loader, selectFile } from '../../core/load/loader.ts';
import type { LoadState } from '../../core/model/analysis.ts';
import { unreadable } from '../../core/model/diagnostic.ts';
import { folderOf } from '../../core/model/id.ts';
import type { Declaration, RequirementFields, WrittenField } from '../../core/model/requirement.ts';
import { isSecondHandCopy } from './export.ts';
import { originOf, type Peer, type PeerRequirement, peersIn } from './model.ts';
import { readPeerGraph } from './read.ts';
import { isExceptionField, writtenTitle } from './results.ts';

/** Reads the pinned files, and declares the requirements that this project takes from them. */
export async function loadPeers(loader: Loader, sources: LoadState): Promise<Peer[]> {
  const { config } = loader;
  const settings = peersIn(config);
  const peers: Peer[] = [];
  for (const [name, setting] of settings) {
    const file = selectFile(loader, `peers.${name}`, setting.file, {
      hint: setting.from && `Run \`tracebook pull ${name}\`, and commit the file.`,
    });
    const [source] = file ? await loader.texts([file]) : [];
    if (!source) continue;
    const graph = readPeerGraph(source.text);
    const hint = `Replace it with a new export of ${name}, as \`tracebook pull ${name}\` does.`;
    if ('fault' in graph)
      loader.problems.push(unreadable(source.file, `${source.file} ${graph.fault}.`, hint, graph.line));
    else peers.push({ ...graph, name, file: source.file });
  }
  const implementing = new Set(Object.values(config.implementations ?? {}).map(({ peer }) => peer));
  const own = new Set(
    sources.declarations
      .filter(({ candidate, tentative, variant }) => !candidate && !tentative && variant !== 'tag')
      .map(({ id }) => id),
  );
  for (const peer of peers) {
    if (!(settings.get(peer.name)?.requirements ?? !implementing.has(peer.name))) continue;
    for (const node of peer.requirements.values())
      if (!own.has(node.id) && !isSecondHandCopy(node, peers, config))
        sources.declarations.push(declarationOf(node, peer));
  }
  return peers;
}

const TEXT_FIELDS = new Map(
  (['rationale', 'notes', 'source', 'status', 'priority', 'domain', 'owner'] as const).map((key) => [
    key as string,
    key,
  ]),
);

/** The peer's wording and fields. Its tests, exception rows and state are its own, and stay behind. */
function declarationOf(node: PeerRequirement, peer: Peer): Declaration {
  const fields: RequirementFields = { title: writtenTitle(node), statement: node.statement };
  const ownFields: WrittenField[] = [];
  for (const field of node.fields ?? []) {
    const [name, { text }] = [field.name.toLowerCase(), field];
    const key = TEXT_FIELDS.get(name);
    if (key && fields[key] === undefined) fields[key] = text;
    else if (name === 'milestone' && /^\d{1,9}$/.test(text)) fields.milestone = Number(text);
    // The peer reports a relative that it lacks, and this project could not correct it.
    else if (name === 'parents' || name === 'successors')
      fields[name] = text.split(', ').filter((id) => peer.requirements.has(id));
    else if (!isExceptionField(field)) ownFields.push(field);
  }
  return {
    ...node.tracing,
    id: node.id,
    capabilityFolder: folderOf(node.id),
    origin: 'markdown',
    form: 'entry',
    file: peer.file,
    line: node.pinnedLine,
    endLine: node.pinnedLine,
    fields,
    ownFields: ownFields.length > 0 ? ownFields : undefined,
    fieldLines: {},
    references: [],
    peer: node.peer ?? originOf(peer),
  };
}

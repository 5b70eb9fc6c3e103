import { titleFrom } from '../../core/link/declarations.ts';
import type { Project } from '../../core/model/analysis.ts';
import type { LinkedRequirement, Requirement, WrittenField } from '../../core/model/requirement.ts';
import { STATE_TRAITS } from '../../core/model/state.ts';
import { plainWording } from '../../core/model/wording.ts';
import { asMarkdown, fieldsByKey, isWording, labelled, wordingFields } from '../../core/model/written-fields.ts';
import { memoise } from '../../core/util/collections.ts';
import type { GraphNode } from '../graph/model.ts';
import { describeOrigin, type Peer } from './model.ts';

type Worded = Pick<GraphNode, 'title' | 'statement' | 'fields'>;

/** Undefined for a title that was cut from the statement. */
export function writtenTitle({ title, statement = '' }: Worded): string | undefined {
  return title === titleFrom(statement) ? undefined : title;
}

export function isExceptionField({ name }: WrittenField): boolean {
  return /^Exception (reason|owner|issue|until)$/.test(name);
}

/** A ledger's statement hides the document's, which is still a part of the wording, and so travels as a field. */
export function hiddenStatement({ statement, markdown }: LinkedRequirement): WrittenField[] {
  const hidden = markdown?.fields.statement;
  return labelled({ 'Statement (in the document)': hidden === statement ? undefined : hidden });
}

/** It is taken from the text and not from a stored fingerprint, so a file cannot show one wording and vouch for another. */
export function wordingIn(node: Worded): string {
  const promised = (node.fields ?? []).filter((field) => isWording(field) && !isExceptionField(field));
  const fields = [...fieldsByKey(promised)].map(([key, { text }]) => `${key}: ${plainWording(asMarkdown(text))}`);
  return [plainWording(writtenTitle(node) ?? ''), plainWording(node.statement ?? ''), ...fields.sort()].join('\n');
}

const theirWording = memoise(wordingIn);
const ourWording = memoise((ours: LinkedRequirement) =>
  wordingIn({ ...ours, fields: [...wordingFields(ours), ...hiddenStatement(ours)] }),
);

/** Whether the peer has this requirement in other words than ours. */
export function isOutdated(peer: Peer, requirement: LinkedRequirement): boolean {
  const theirs = peer.requirements.get(requirement.id);
  return theirs !== undefined && theirWording(theirs) !== ourWording(requirement);
}

/** What a peer's export proves of one of our active requirements. */
function resultFrom(peer: Peer, requirement: LinkedRequirement): Pick<Requirement, 'state' | 'reason'> {
  const theirs = peer.requirements.get(requirement.id);
  const source = `The export of ${describeOrigin(peer)}`;
  if (!theirs) return { state: 'uncovered', reason: `${source} does not have this requirement.` };
  if (theirs.state === 'inactive') return { state: 'uncovered', reason: `${source} takes it for inactive.` };
  const { covered, counted } = STATE_TRAITS[theirs.state];
  // A gap stays a gap: new wording does not mend a failure, nor make a test of none.
  if (isOutdated(peer, requirement) && (covered || !counted))
    return { state: 'not-run', reason: `${source} has a result for other wording, so ${peer.name} has to look again.` };
  return { state: theirs.state, reason: `${source} says: ${theirs.reason ?? theirs.state}` };
}

/** An implementation that is a peer has the states that its export gives. */
export function withPeerResults(requirements: Requirement[], { implementation, peers }: Project): Requirement[] {
  const name = implementation?.peer;
  if (name === undefined) return requirements;
  const peer = peers.find((each) => each.name === name);
  const remedy = `Settle that in ${name}, then refresh its export, as \`tracebook pull ${name}\` does.`;
  const unread = { state: 'not-run', reason: `The export of ${name} could not be read.` } as const;
  return requirements.map((each) =>
    each.state === 'inactive' ? each : { ...each, remedy, ...(peer ? resultFrom(peer, each) : unread) },
  );
}

import { indexOf } from '../link/ids.ts';
import { type UncountedMention, uncountedMentions } from '../link/uncounted.ts';
import { formatLocation } from '../model/location.ts';
import type { Requirement } from '../model/requirement.ts';
import type { TestFile } from '../model/test.ts';
import { opensMarker } from '../read/markers.ts';
import { groupBy } from '../util/collections.ts';

/** Adds to the reason of each uncovered requirement where a test file mentions it, and why that does not count. */
export function withMentions(requirements: Requirement[], testFiles: TestFile[]): Requirement[] {
  const isUnlinked = ({ state, tests, weakestPart }: Requirement) =>
    state === 'uncovered' && tests.length === 0 && !weakestPart;
  if (!requirements.some(isUnlinked)) return requirements;
  const ids = indexOf(requirements.map(({ id, markdown }) => ({ id, clauses: markdown?.clauses })));
  const mentions = groupBy(uncountedMentions(testFiles, ids), ({ id }) => id);
  return requirements.map((requirement) => {
    const all = (isUnlinked(requirement) && mentions.get(requirement.id)) || [];
    const likeliest = all.find(couldCite) ?? all[0];
    if (!likeliest) return requirement;
    const note = `${formatLocation(likeliest)} mentions it ${whyUncounted(likeliest)}.`;
    return { ...requirement, reason: `${requirement.reason} ${note}` };
  });
}

/** A pattern would turn it into a citation. */
function couldCite({ kind, isOnTest }: UncountedMention): boolean {
  return isOnTest && (kind === 'comment' || kind === 'call' || kind === 'name');
}

function whyUncounted({ kind, isOnTest, isOnFile, before }: UncountedMention): string {
  if (kind === 'remark') return 'in a comment that denies it, puts it off or quotes it';
  if (kind === 'string' || kind === 'code') return `in ${kind === 'code' ? 'code' : 'a string'}, which cites nothing`;
  if (kind === 'comment' && isOnTest && opensMarker(before))
    return 'in a marker that does not say that a test verifies it';
  if (isOnFile) return 'in a comment on the whole file, which needs words of a claim from citations.patterns';
  const place = { comment: 'a comment', call: 'a call or annotation', name: 'a name' }[kind];
  return `in ${place} that ${isOnTest ? 'fits none of citations.patterns' : 'belongs to no test'}`;
}

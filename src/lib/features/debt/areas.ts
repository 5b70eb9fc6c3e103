import { hash } from 'node:crypto';
import type { Assessment } from '../../core/model/analysis.ts';
import { isInArea } from '../../core/model/area.ts';
import { type Diagnostic, findingIdentity } from '../../core/model/diagnostic.ts';
import { indexById } from '../../core/model/requirement.ts';

/** How an area's entry names one finding. With 36 bits, a new finding passes for one of 10,000 old ones once in seven million. */
export function fingerprintOf(finding: Pick<Diagnostic, 'rule' | 'subject' | 'detail'>): string {
  return hash('sha256', findingIdentity(finding), 'base64url').slice(0, 6);
}

export const FINGERPRINT = /^[\w-]{6}$/;

/** A finding about a requirement belongs where the requirement is written, wherever the fault was met. */
export function isFindingIn({ subject, file }: Diagnostic, area: string, assessment: Assessment): boolean {
  return isInArea(indexById(assessment).get(subject) ?? { file }, area);
}

export function describeArea(area: string): string {
  return area === '.' ? 'the whole project' : `the area ${area}`;
}

import { hash } from 'node:crypto';
import type { Assessment } from '../../core/model/analysis.ts';
import { type Diagnostic, findingIdentity } from '../../core/model/diagnostic.ts';
import { indexById } from '../../core/model/requirement.ts';
import { foldersAbove, normalisePath } from '../../core/util/paths.ts';

/** How an area's entry names one finding. With 36 bits, a new finding passes for one of 10,000 old ones once in seven million. */
export function fingerprintOf(finding: Pick<Diagnostic, 'rule' | 'subject' | 'detail'>): string {
  return hash('sha256', findingIdentity(finding), 'base64url').slice(0, 6);
}

export const FINGERPRINT = /^[\w-]{6}$/;

/** A folder, file or family as it was typed. The root is `.`. */
export function normaliseArea(area: string): string {
  return normalisePath(area).replace(/\/+$/, '') || '.';
}

/** A finding about a requirement belongs where the requirement is written, wherever the fault was met. */
function placeOf({ subject, file }: Diagnostic, assessment: Assessment): { file: string; family?: string } {
  return indexById(assessment).get(subject) ?? { file };
}

export function isInArea(finding: Diagnostic, area: string, assessment: Assessment): boolean {
  const { file, family } = placeOf(finding, assessment);
  return area === '.' || area === family || `${file}/`.startsWith(`${area}/`);
}

/** The deepest folder that holds all of these findings. */
export function commonFolder(findings: readonly Diagnostic[], assessment: Assessment): string {
  const folders = findings[0] ? foldersAbove(placeOf(findings[0], assessment).file) : [];
  return folders.find((folder) => findings.every((finding) => isInArea(finding, folder, assessment))) ?? '.';
}

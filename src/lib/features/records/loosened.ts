import type { Analysis } from '../../core/model/analysis.ts';
import { type Location, locationOf } from '../../core/model/location.ts';
import type { Requirement } from '../../core/model/requirement.ts';
import { pairsOf } from '../diff/items.ts';
import type { RecordChange } from '../diff/model.ts';
import { methodsOf } from './methods.ts';
import { storedRecordSchema, type VerificationRecord } from './model.ts';
import { describeRecord } from './words.ts';

/** Where a person's word now counts for more, or what a person recorded has been taken back. */
export function loosenedRecords(before: Analysis, after: Analysis): RecordChange[] {
  return pairsOf(before.requirements, after.requirements).flatMap(({ was, now }) => {
    const [had = [], has = []] = [before, after].map(({ records }) => records.byRequirement.get(now.id));
    const at = (where: Location, message: string) => ({ id: now.id, message, ...locationOf(where) });
    const kept = new Set(has.map(contentOf));
    const changes = had
      .filter((record) => !kept.has(contentOf(record)))
      .map((record) => {
        const edited = has.find(({ file }) => file === record.file);
        return at(edited ?? now, `a record was ${edited ? 'edited' : 'removed'}: ${describeRecord(record)}`);
      });
    if (now.state === 'inactive') return changes;
    const [deciding] = has;
    if (deciding && now.state === 'attested' && was.state !== 'attested' && !was.needsOwnProof)
      changes.push(at(deciding, `now rests on a person's word: ${describeRecord(deciding)}`));
    if (was.needsOwnProof && !now.needsOwnProof) changes.push(at(now, 'no longer asks for a record'));
    if (deciding && namesTest(was) && !namesTest(now)) changes.push(at(now, 'no longer asks for a test'));
    return changes;
  });
}

const content = storedRecordSchema.omit({ format: true });

function contentOf(record: VerificationRecord): string {
  return JSON.stringify(content.parse(record));
}

function namesTest(requirement: Requirement): boolean {
  return methodsOf(requirement).includes('test');
}

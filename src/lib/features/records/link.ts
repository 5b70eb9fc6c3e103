import { posix } from 'node:path';
import type { Linker } from '../../core/link/linker.ts';
import type { Facts } from '../../core/model/analysis.ts';
import { type Location, locationOf } from '../../core/model/location.ts';
import { append } from '../../core/util/collections.ts';
import { compareText } from '../../core/util/text.ts';
import { unrecordedMethods } from './methods.ts';
import { type BadRecord, badRecordProblem, dayOf, type RecordFacts, type RecordLinks } from './model.ts';

export function linkRecords({ records, unread, config }: Facts, linker: Linker): RecordLinks {
  const { requirements, ids, everyId, problems } = linker;
  const written = new Map<string, RecordFacts['written']>();
  const misnamed: BadRecord[] = [];
  for (const record of records.written.toSorted((a, b) => compareText(b.date, a.date))) {
    const { requirement, date, file, line } = record;
    const id = ids.resolve(requirement);
    const { implementation } = record;
    if (id && implementation !== undefined && !Object.hasOwn(config.implementations ?? {}, implementation)) {
      const message = `A record of ${id} names the implementation ${implementation}, which \`implementations\` does not list.`;
      problems.push(badRecordProblem(record, message, 'Correct the name, or delete the record.'));
      misnamed.push({ file, line, names: [id] });
    } else if (id) append(written, id, { ...record, requirement: id });
    else if (!everyId.resolve(requirement)) {
      const message = `A record names ${requirement}, which is not one known requirement, so it proves nothing.`;
      const hint = `${ids.hintFor(requirement)} If the requirement is gone, retire it or delete the record.`;
      problems.push({ rule: 'record-unknown', subject: requirement, detail: file, message, hint, file, line });
      misnamed.push({ file, line, date, names: [...ids.candidates(requirement)] });
    }
  }

  // A folder that cannot be opened hides its records altogether.
  const seen = new Set([...records.written, ...records.bad].map(({ file }) => file));
  const hidden = (unread.records ?? []).filter(({ file }) => !seen.has(file));
  const bad: BadRecord[] = [...records.bad, ...hidden.map((problem) => ({ ...locationOf(problem), names: [] }))];
  const byStem = new Map(bad.length + misnamed.length > 0 ? [...ids.all].map((id) => [fileStem(id), id]) : []);
  const suspectsOf = ({ file, names }: BadRecord) => [
    ...names.flatMap((name) => ids.candidates(name)),
    ...[byStem.get(posix.basename(file).replace(AROUND_STEM, '')) ?? []].flat(),
  ];
  const doubts = new Map<string, Location>();
  const doubt = (record: BadRecord, suspects: Iterable<string>) => {
    for (const id of suspects) {
      const { date } = record;
      // It may be of any implementation, so only a record of them all replaces it.
      const later = date ? recordsIn(undefined, written.get(id) ?? []).filter((good) => isBefore({ date }, good)) : [];
      const requirement = requirements.get(id);
      const isReplaced = later.length > 0 && !(requirement && unrecordedMethods(requirement, later).length > 0);
      if (!isReplaced) doubts.set(id, locationOf(record));
    }
  };
  for (const record of misnamed) doubt(record, suspectsOf(record));
  for (const record of bad) {
    const suspects = suspectsOf(record);
    doubt(record, suspects.length > 0 ? suspects : written.keys());
  }
  return { written, doubts, evidence: records.evidence };
}

/** The records that speak of one implementation: its own, and those that name none. */
export function recordsIn(name: string | undefined, records: RecordFacts['written']): RecordFacts['written'] {
  return records.filter(({ implementation = name }) => implementation === name);
}

/** A record with a day and no time is neither before nor after any other of that day. */
export function isBefore(a: { date: string }, b: { date: string }): boolean {
  return a.date === dayOf(a) || b.date === dayOf(b) ? dayOf(a) < dayOf(b) : a.date < b.date;
}

/** How an ID stands in the name of a record's file, between the day and a hash: `2027-01-03-SWR-002-5f3a9c1e.yaml`. */
export function fileStem(id: string): string {
  return id.replace(/[^\p{L}\d._-]+/gu, '_').slice(-60);
}

const AROUND_STEM = /^\d{4}-\d\d-\d\d-|(-[0-9a-f]{8})?\.ya?ml$/g;

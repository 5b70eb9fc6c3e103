import type { Problem } from '../model/diagnostic.ts';
import { familyOf, localId, meansRequirement, withScenarioDots } from '../model/id.ts';
import type { Location } from '../model/location.ts';
import type { Citation } from '../model/test.ts';
import { partsOfMarker } from '../read/markers.ts';
import type { IdIndex } from './ids.ts';
import { idsInText } from './mentions.ts';
import { inFull, numbersBetween } from './ranges.ts';

interface Cited {
  written: string;
  /** Undefined when the text is meant as an ID and does not resolve. */
  id: string | undefined;
  /** The numbered clause of that requirement, where the text names one. */
  clause?: string;
}

/** The IDs in one citation. */
export function readCitation(citation: Citation, index: IdIndex): Cited[] {
  const ids = seenFromCitation(citation, index);
  return idsIn(citation, ids).map((cited) => (cited.id ? cited : { ...cited, ...ids.resolveClause(cited.written) }));
}

/** A citation may name the feature in which its IDs are sought. */
export function seenFromCitation({ text, feature }: Citation, ids: IdIndex): IdIndex {
  if (ids.folders.size === 0) return ids;
  return ids.within(feature ? ids.folders.called(feature) : ids.folders.inText(text));
}

function idsIn({ form, text: source, isFromPattern, isInProse }: Citation, ids: IdIndex): Cited[] {
  const written = ids.folders.size > 0 ? withScenarioDots(source) : source;
  const text =
    form === 'name' ? written : inFull(numbersTest(form, written, ids) ? written : ids.folders.withNames(written), ids);
  if (form === 'marker') return idsInMarker(text, ids);
  if (form === 'comment' && partsOfMarker(text)) {
    const id = ids.resolveMarker(text);
    // In a project that declares nothing by a marker, the comment may be about a spec that is not read.
    return id || ids.markers.size > 0 ? [{ written: text, id }] : [];
  }
  if (isInProse) return idsInText(text, ids);
  if (isFromPattern) {
    const cited = text.split(' ').flatMap((word) => idsInSlot(word, ids));
    return form === 'name' ? cited.map((each) => ({ ...each, written: withMarks(each.written) })) : cited;
  }
  if (form === 'name') return idsInName(text, ids);
  const found = [...idsInText(text, ids), ...numbersInText(text, ids)];
  if (form === 'title') return found;
  // A comment lists only IDs, so one whose prefix is misspelt is still meant as one.
  const others = (text.match(/[A-Za-z][\w.~-]*\d/g) ?? []).filter(
    (word) => !found.some(({ written }) => written.includes(word)),
  );
  const slips = others.filter((word) => !text.includes(`: ${word}`) && ids.resembles(word));
  return [...found, ...slips.map((written) => ({ written, id: undefined }))];
}

/** In a file of `002-cart`, the title `001-FR-004 adds` may be that of the file's first test. */
function numbersTest(form: Citation['form'], text: string, { context, folders }: IdIndex): boolean {
  if (form !== 'title' || context.length === 0 || !/^\d{3}-/.test(text)) return false;
  return !folders.called(text.slice(0, 3)).some((folder) => context.includes(folder));
}

/** The IDs that lead the text, as in `REQ-001, REQ-002` and `REQ-001: its wording`. The first word must be one. */
function idsInMarker(text: string, ids: IdIndex): Cited[] {
  const [list = ''] = text.split(': ', 1);
  const words = list.split(/[\s,;]+/).filter((word) => word && word !== 'and');
  const listed = words.map((written) => ({ written, id: ids.resolve(written) }));
  const prose = listed.findIndex(
    ({ written, id }) => !id && !/\d|\w[-_.~/]\w/.test(written) && !ids.resembles(written),
  );
  return prose < 0 ? listed : listed.slice(0, Math.max(1, prose));
}

/** An identifier as a spec would write it: `FR-001.2` for `FR_001_2`. */
function withMarks(name: string): string {
  return name.replace(/(?<=\d)_(?=\d)/g, '.').replaceAll('_', '-');
}

/** A word that a pattern found. In a name, other words may follow the ID: `1_8_4_ReleasesOnShutdown`. */
export function idsInSlot(word: string, ids: IdIndex, seeksSlips = true): Cited[] {
  // No number is dropped, or a mistyped `1_8_9` would pass for `1_8`.
  const pieces = word.split(/_(?=\p{L})/u);
  const spellings = pieces.map((_, dropped) => pieces.slice(0, pieces.length - dropped).join('_'));
  const known = spellings.find((written) => ids.knows(written) || ids.resolve(written) || ids.resolveClause(written));
  if (known) return [{ written: known, id: ids.resolve(known) }];
  const inside = idsInText(word, ids);
  if (inside.length > 0 || !seeksSlips) return inside;
  const slip = spellings.findLast((written) => ids.resembles(written));
  return slip ? [{ written: slip, id: undefined }] : [];
}

/** `test_req_demo_001_adds`, `TestAdds_REQ_DEMO_001`, `TestREQDEMO001` and `reqDemo001Adds` all cite `REQ-DEMO-001`. */
function idsInName(name: string, ids: IdIndex): Cited[] {
  if (!/\d/.test(name)) return [];
  const words =
    name.replace(/^[Tt]est/, '').match(/(?<=[A-Z]_)[a-z]\d{4,}|\d+(?:[a-z](?![a-z]))?|[A-Z]+(?![a-z])|[A-Z]?[a-z]+/g) ??
    [];
  const lower = words.map((word) => word.toLowerCase());
  const found: Cited[] = [];
  for (let start = 0; start < lower.length; start++) {
    for (let end = start + 1; end < Math.min(lower.length, start + 8); end++) {
      const prefix = lower.slice(start, end).join('-');
      // `usb2` is a word, even beside `US-B-2`.
      const mayBeJoined = /^[A-Z]+$/.test(words[start] ?? '') && /^\d\d/.test(lower[end] ?? '');
      const family = ids.families.get(prefix) ?? (mayBeJoined ? ids.joinedFamilies.get(prefix) : undefined);
      if (family === undefined || !/^[a-z]?\d/.test(lower[end] ?? '') || lower[start - 1] === 'neg') continue;
      let last = end;
      while (/^\d/.test(lower[last + 1] ?? '')) last++;
      // `test_AC_FR02_01` names the spec's `AC-FR02-01`, and not `FR-02-01`.
      if (start > 0 && ids.isWritten(lower.slice(start - 1, last + 1))) continue;
      const numbers = lower.slice(end, last + 1);
      const spellings = numbers.map((_, dropped) => [family, ...numbers.slice(0, numbers.length - dropped)].join('-'));
      // `FR1` has no separator. A lone letter counts only at the start, since `uploads_to_s3` is about storage.
      if (family.length > 1 || start === 0) {
        // Names are padded so that they sort: `req01` is `REQ-1`.
        const unpadded = numbers.join('-').replace(/^0(?=[1-9]$)/, '');
        spellings.push(`${family}${numbers.join('-')}`, `${family}-${unpadded}`);
      }
      const id = spellings.map((spelling) => ids.resolve(spelling)).find(Boolean);
      // `test_run_3_times` is about running; only a padded number marks a mistyped ID.
      const written = `${family}-${lower[end]}`;
      const criterion = lower[last + 1] === 'ac' && /^\d/.test(lower[last + 2] ?? '') && lower[last + 2];
      if (id !== undefined && criterion)
        found.push({ written: `${localId(id)}.AC${criterion}`, id: ids.criterionOf(id, criterion) });
      else if (id !== undefined || (/^0\d/.test(lower[end] ?? '') && isPaddedAlike(written, family, ids)))
        found.push({ written, id });
      start = last;
      break;
    }
  }
  return found;
}

/** `Card08` names a card, where the requirements run from `CARD-001`. `REQ` is never such a word. */
function isPaddedAlike(written: string, family: string, ids: IdIndex): boolean {
  if (meansRequirement(written)) return true;
  for (const id of ids.all) if (localId(id).length === written.length && familyOf(id) === family) return true;
  return false;
}

/** `citer` starts the sentence, as in "The exception row names". */
export function unknownId(written: string, citer: string, { file, line }: Location, index: IdIndex): Problem {
  const ids = index.context.length > 0 ? index : index.from(file);
  const problem = (rule: string, fault: string, hint: string) => {
    return { rule, subject: written, detail: file, message: `${citer} ${written}, which ${fault}.`, hint, file, line };
  };
  const current = ids.currentRevision(written);
  if (current) return problem('id-outdated', `is now ${current}`, 'Check it against the new wording, then update it.');
  if (ids.candidates(written).length === 0) return problem('id-unknown', 'is not a requirement', ids.hintFor(written));
  const fault =
    ids.candidates(written).length > 1 ? 'could be several requirements' : 'does not say which feature it is of';
  return problem('id-ambiguous', fault, ids.hintFor(written));
}

const NUMBER = String.raw`\d{1,4}(?:\.\d{1,4}){0,4}`;
const RANGE = `(${NUMBER})(?: ?[-–] ?(${NUMBER}))?(?!\\w|\\.\\d)`;
const NUMBERED = new RegExp(
  String.raw`\b(?:requirements?|reqs?)[\s:*]{1,6}((?:${RANGE}(?:[,;&\s]|and\b){0,8})+)`,
  'gi',
);

/** Kiro's `Requirements 3.1, 6.1-6.4`. */
function numbersInText(text: string, ids: IdIndex): Cited[] {
  if (!ids.hasNumbers) return [];
  return [...text.matchAll(NUMBERED)]
    .flatMap(([, list = '']) => [...list.matchAll(new RegExp(RANGE, 'g'))])
    .flatMap(([written, first = '', last]) => (last === undefined ? first : (expand(first, last) ?? written)))
    .map((written) => ({ written, id: ids.resolve(written) }));
}

/** `6.1-6.4` or `6.1-4`. A range across requirements, or backwards, has no members. */
function expand(first: string, last: string): string[] | undefined {
  const stem = first.slice(0, first.lastIndexOf('.') + 1);
  return numbersBetween(first, last.startsWith(stem) ? last : stem + last);
}

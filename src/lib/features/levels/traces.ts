// Reads `Traces to`, `Refines` and the like as links between parents and children.
import { unknownId } from '../../core/link/citations.ts';
import { reportUnresolved, type Unresolved } from '../../core/link/external.ts';
import type { IdIndex } from '../../core/link/ids.ts';
import type { Linker } from '../../core/link/linker.ts';
import { Selection } from '../../core/link/selection.ts';
import type { Config } from '../../core/model/config.ts';
import { familyOf, folderOf, idKey, isId, localId } from '../../core/model/id.ts';
import { labelledValues } from '../../core/model/labelled-values.ts';
import { type Location, locationOf } from '../../core/model/location.ts';
import type { LinkedRequirement } from '../../core/model/requirement.ts';
import { plainWording } from '../../core/model/wording.ts';
import { fieldKey } from '../../core/model/written-fields.ts';
import { readSelectors } from '../../core/read/selectors.ts';
import { type Direction, directionOf } from '../../core/read/trace-labels.ts';
import { append } from '../../core/util/collections.ts';
import { levelIndexer } from './model.ts';

/** "None", "N/A" or "Derived", which a reason may follow. */
const NO_PARENT = /^\W*(none|n\/a|not applicable|no parent|derived)\b/i;
/** In `Traces to: derived from SYS-001`, a parent follows after all. */
const DERIVED_FROM = /^\W*derived\W+from\b/i;
/** `SYS 002`, or `SYS–002` with a word processor's dash. */
const LOOSE_ID = /(?<![\w-])([A-Za-z][\w-]{0,40})[ ‐-–](\d+)/g;

export interface Trace {
  label: string;
  where: Location;
  direction: Direction;
  /** The declared IDs that it names. */
  ids: string[];
  /** What it names that has the shape of an ID, and is not declared. */
  unknown: string[];
  /** The parts of its text that are ranges, such as `SYS-001 to SYS-004`. */
  ranges: ReturnType<typeof readSelectors>;
}

export function tracesOf(requirement: LinkedRequirement, index: IdIndex): Trace[] {
  const folder = folderOf(requirement.id);
  const resolve = (word: string) => (folder && index.resolve(`${folder}/${word}`)) || index.resolve(word);
  const isOfOurFamily = (word: string) =>
    isId(word.toUpperCase()) && index.families.has(idKey(familyOf(word.toUpperCase())));
  return labelledValues(requirement, (key) => directionOf(key) !== undefined).flatMap(({ name, text }) => {
    const direction = directionOf(fieldKey(name));
    if (!direction || (NO_PARENT.test(text) && !DERIVED_FROM.test(text))) return [];
    const { markdown } = requirement;
    const labelLine = markdown?.traceLines?.[fieldKey(name)];
    const where = markdown && labelLine ? { file: markdown.file, line: labelLine } : locationOf(requirement);
    const trace: Trace = { label: name, where, direction, ids: [], unknown: [], ranges: [] };
    for (const line of text.split('\n')) {
      const plain = plainWording(line)
        .replace(/[[\]]/g, ' ')
        .replace(LOOSE_ID, (text, prefix, number) => (resolve(`${prefix}-${number}`) ? `${prefix}-${number}` : text));
      // Brackets after an ID hold a remark, as in `SYS-001 (was SYS-009)`. After a title they hold the ID.
      const listed = plain.replace(/(?<=\d ?)\([^()]*\)/g, ' ');
      let previous = '';
      for (const selector of readSelectors({ text: listed, ...where })) {
        if (selector.kind === 'range' && isId(localId(selector.to))) trace.ranges.push(selector);
        else {
          for (const word of wordsIn(selector.text, resolve)) {
            // `SYS-001, 002` and `SYS-001/002` leave the prefix out.
            const isShort = /^[\d/]+$/.test(selector.text.replace(/^\S+?\//, '')) && /^\d+$/.test(word);
            const written = isShort && previous ? previous.replace(/\d+$/, word) : word;
            const id = resolve(written);
            if (id) trace.ids.push(id);
            // In lower case, only a declared family tells `sys-009` from a word such as `utf-8`.
            else if (/^[A-Z]/.test(written) ? isId(written) : isOfOurFamily(written)) trace.unknown.push(written);
            if (id) previous = written;
          }
        }
      }
    }
    return trace;
  });
}

/** A slash parts two IDs, unless it is inside one, as in `001-login/FR-001`. */
function wordsIn(text: string, resolve: (word: string) => string | undefined): string[] {
  const words = text.match(/[\p{L}\d](?:[\p{L}\d_.~/-]{0,200}[\p{L}\d])?/gu) ?? [];
  return words.flatMap((word) => (word.includes('/') && !resolve(word) ? word.split('/') : word));
}

/** Adds what the traces say to `parents`. */
export function linkTraces(linker: Linker, config: Config): void {
  const { requirements, everyId, problems } = linker;
  const indexOf = levelIndexer(config);
  const selection = new Selection(linker);
  const added = new Map<LinkedRequirement, string[]>();
  const unresolved: Unresolved[] = [];
  for (const requirement of requirements.values()) {
    for (const { label, where, direction, ids, unknown, ranges } of tracesOf(requirement, everyId)) {
      const citer = `"${label}" in ${requirement.id} names`;
      for (const text of unknown)
        unresolved.push({ text, ...where, problem: () => unknownId(text, citer, where, everyId) });
      for (const id of [...ids, ...ranges.flatMap((range) => selection.select(range, citer))]) {
        const other = requirements.get(id);
        const isLower = other && (indexOf(other) ?? -1) > (indexOf(requirement) ?? Number.POSITIVE_INFINITY);
        if (direction === 'up' || (direction === 'either' && !isLower)) append(added, requirement, id);
        else if (other) append(added, other, requirement.id);
      }
    }
  }
  for (const [child, parents] of added) child.parents = [...new Set([...child.parents, ...parents])];
  for (const problem of reportUnresolved(unresolved, 'parents', everyId)) problems.push(problem);
}

const REASON_LABEL = /^(derived|derived (requirement|rationale|because)|no parent( reason)?)$/;

/** Why a requirement has no parent, if it says: `Derived: …`, `No parent: …`, or `Traces to: none (…)`. */
export function reasonForNoParent(requirement: LinkedRequirement): string | undefined {
  const isLink = (key: string) => key === 'parents (as written)' || (directionOf(key) ?? 'down') !== 'down';
  const reasons = labelledValues(requirement, (key) => REASON_LABEL.test(key) || isLink(key)).map(({ name, text }) => {
    const plain = plainWording(text);
    if (isLink(fieldKey(name)) && !NO_PARENT.test(plain)) return '';
    if (/^(true|yes|derived)\.?$/i.test(plain)) return 'It is marked as derived.';
    const reason = plain
      .replace(/^(none|n\/a|not applicable|no parent)\b[\s.,:;—–-]*/i, '')
      .replace(/^\((.*)\)\.?$/, '$1');
    return /^\W*(false|no|tb[cd]|todo|yet)?\W{0,3}$/i.test(reason) && !/[^\p{ASCII}—–]/u.test(reason) ? '' : reason;
  });
  return reasons.find(Boolean);
}

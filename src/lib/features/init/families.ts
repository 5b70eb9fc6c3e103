// Proposes `families`, where the specs number more than their requirements.

import type { ParsedSpec } from '../../core/format.ts';
import { asInFolder } from '../../core/link/candidates.ts';
import { commonestFirst, offer, type Proposal } from '../../core/load/survey.ts';
import { ID_PATTERN, isCaseId, isId } from '../../core/model/id.ts';
import type { Declaration } from '../../core/model/requirement.ts';
import { statesObligation } from '../../core/model/wording.ts';
import type { SourceText } from '../../core/read/reader.ts';
import { groupBy } from '../../core/util/collections.ts';
import { inWords } from '../../core/util/text.ts';
import {
  hasUsualFamily,
  isDistinctive,
  mostOf,
  NEVER_PROVEN,
  OBLIGATION,
  prefixOf,
  SEVERAL,
  wordingOf,
} from './candidate.ts';
import { roleOf } from './paths.ts';

const ALWAYS_KEPT = /^(REQ|N?FR|Requirement)$/;
const NEVER_PROVEN_HEADING = /\b(decisions|questions|clarifications|tasks|milestones|out of scope|non-goals)\W*$/i;
const TASK_LIST = /(^|\/)(tasks|todo)\.md$/i;
const OTHER_PREFIX = /^(BUG|EPIC|KPI|RISK)$/;
const OTHER_HEADING =
  /\b(risks?|hazards|hazardous events|threats|failure modes|questions|clarifications|open (issues|items|points)|assumptions|out of scope|non-goals|decisions|milestones|tasks|personas|actors|stakeholders|references|(test|verification) (cases|plan|scenarios))\b/i;
const REQUIREMENTS_HEADING = /requirement|constraint/i;
/** `FR`, `NFR`, `BR` and the like, and constraints. */
const REQUIREMENT_PREFIX = /^(?!DIR|ERR)([A-Z]{1,3}R|REQ|NEG|C|CON|Requirement)$/;
const CRITERIA_HEADING = /criteri|acceptance/i;
const ID = new RegExp(ID_PATTERN, 'g');

/**
 * A family that tests cite stays, since it is what links them, unless they may hold its IDs by chance. Any other is left
 * out if it only has IDs such as `D3` inside requirements, or if its prefix or the heading above it says that it numbers
 * risks, questions, test cases or the like. The spec of a feature numbers nearly everything, so there a family beside
 * `FR` or `REQ` stays only if its prefix or heading says that it holds requirements. A family that only matrices have is
 * left out, and so are those that are `ambiguous`.
 */
export function proposeFamilies(
  declarations: Declaration[],
  inMatrices: Declaration[],
  texts: SourceText[],
  isCited: (id: string) => boolean,
  areFeatures: boolean,
  ambiguous: string[],
): Proposal[] {
  const files = new Set(declarations.map(({ file }) => file));
  const lines = new Map(texts.filter(({ file }) => files.has(file)).map(({ file, text }) => [file, text.split('\n')]));
  const declared = new Set(declarations.map(({ id }) => id));
  const byFamily = groupBy(declarations, familyOf);
  const byFile = groupBy(declarations, ({ file }) => file);

  const headings = new Map([...lines].map(([file, own]) => [file, headingsAbove(own)]));
  const headingOf = ({ file, line, origin }: Declaration) =>
    (origin === 'markdown' && headings.get(file)?.[line - 1]) || '';
  const writtenAs = ({ file, line, endLine }: Declaration) =>
    (lines.get(file) ?? []).slice(line - 1, endLine).join('\n');
  const isUnderOtherHeading = (declaration: Declaration) => {
    const heading = headingOf(declaration);
    // Under "Disputes and risk", items that say what must be done belong to a feature, and are no register of risks.
    const hasOwnSubject = heading.split(/,|&|\band\b/).some((part) => /\p{L}/u.test(part) && !OTHER_HEADING.test(part));
    if (hasOwnSubject && /^.*\b(must|shall)\b/.test(writtenAs(declaration))) return false;
    return headsOtherThings(heading);
  };
  const isNeverProven = (declaration: Declaration) =>
    TASK_LIST.test(declaration.file) ||
    (NEVER_PROVEN_HEADING.test(headingOf(declaration)) && isUnderOtherHeading(declaration));
  // `TC` also stands for a technical constraint. A test case names a requirement or an expected result.
  const isTestCase = (declaration: Declaration) => {
    if (!isCaseId(declaration.id) && prefixOf(declaration.id) !== 'TC') return false;
    const written = writtenAs(declaration);
    const named = (written.match(ID) ?? []).filter(
      (other) => declared.has(other) && prefixOf(other) !== prefixOf(declaration.id),
    );
    return named.length > 0 || /\bexpected( \w+)?\**:/i.test(written);
  };
  /** Whether its prefix, its wording or a heading of its own says that it is a requirement or a criterion. */
  const speaksForItself = (each: Declaration, heading = headingOf(each)) =>
    hasUsualFamily(each.id) ||
    familyOf(each) === 'AC' ||
    REQUIREMENT_PREFIX.test(familyOf(each)) ||
    makesPromise(each) ||
    REQUIREMENTS_HEADING.test(heading) ||
    CRITERIA_HEADING.test(heading);
  // Inside a requirement, `AUTH-001` may be a finer one. An ID with no dash, such as `D3`, only points at something.
  const isRemark = (each: Declaration) => {
    if (each.id.includes('-')) return false;
    const owner = byFile.get(each.file)?.findLast(({ line, endLine }) => line < each.line && endLine >= each.line);
    if (each.form !== 'list' || !owner || !ALWAYS_KEPT.test(familyOf(owner))) return false;
    const heading = headingOf(each) === lines.get(owner.file)?.[owner.line - 1] ? '' : headingOf(each);
    return statesObligation(wordingOf(owner)) && !speaksForItself(each, heading);
  };
  // A test may hold `A3` or `A-003` by chance, so most of such a family must pass for requirements without that.
  const passes = (each: Declaration) => speaksForItself(each) || (/-0\d/.test(each.id) && !isUnderOtherHeading(each));
  const isCitedFamily = (own: Declaration[]) => {
    // A matrix gives the tests of its cases to the requirements that they name.
    if (mostOf(own, (each) => each.isInMatrix === true && isTestCase(each))) return false;
    const cited = own.filter(({ id }) => isCited(id));
    return cited.some(({ id }) => isDistinctive(id)) || (cited.length > 0 && mostOf(own, passes));
  };
  const isKept = (family: string) => {
    const own = byFamily.get(family);
    if (!own) return false;
    if (ALWAYS_KEPT.test(family)) return true;
    if (NEVER_PROVEN.test(family) || mostOf(own, isNeverProven) || isStrayName(own)) return false;
    if (ambiguous.includes(family)) return false;
    // `SPEC-UI-001/spec.md` has the number of its feature, which a test names to say where it belongs.
    if (areFeatures && own.some(({ id, file }) => file.includes(`/${id}/`))) return false;
    if (isCitedFamily(own)) return true;
    if (own.every(isRemark)) return false;
    if (areFeatures && (byFamily.has('FR') || (byFamily.has('REQ') && !mostOf(own, makesPromise))))
      return REQUIREMENT_PREFIX.test(family) || mostOf(own, (each) => REQUIREMENTS_HEADING.test(headingOf(each)));
    return !OTHER_PREFIX.test(family) && !mostOf(own, (each) => isTestCase(each) || isUnderOtherHeading(each));
  };

  const families = commonestFirst([...declarations, ...inMatrices].map(familyOf));
  const kept = families.filter(isKept);
  const left = families.filter((family) => !kept.includes(family));
  return kept.length === 0 || left.length === 0 ? [] : familySettings(kept, left);
}

/** The setting, and a comment that names what it leaves out. */
export function familySettings(kept: string[], left: string[]): Proposal[] {
  const setting = { key: 'families', value: kept, remark: 'Only these prefixes declare requirements.' };
  if (left.length === 0) return [setting];
  const remark = `Not counted as requirements: IDs that start with ${inWords(left)}.`;
  return [setting, offer('families', [...kept, ...left.slice(0, 5)], remark)];
}

/** For specs whose IDs count only once their family is listed. A family is kept if tests cite several of its IDs. */
export function looseFamilies(parsed: Map<string, ParsedSpec>, isCited: (id: string) => boolean) {
  const ids = [...parsed].flatMap(([file, spec]) =>
    roleOf(file) === 'spec' ? spec.declarations.map(({ id }) => id) : [],
  );
  const byPrefix = groupBy(new Set(ids.filter((id) => isId(id) && isDistinctive(id))), prefixOf);
  const isKept = (prefix: string) =>
    !NEVER_PROVEN.test(prefix) && (byPrefix.get(prefix) ?? []).filter(isCited).length >= SEVERAL;
  const prefixes = [...byPrefix.keys()];
  return { kept: prefixes.filter(isKept), left: prefixes.filter((prefix) => !isKept(prefix)) };
}

/** Whether a heading is that of risks, assumptions or the like. */
export function headsOtherThings(heading: string): boolean {
  return OTHER_HEADING.test(heading) && !REQUIREMENTS_HEADING.test(heading);
}

function familyOf(declaration: Declaration): string {
  return prefixOf(asInFolder(declaration));
}

function makesPromise(declaration: Declaration): boolean {
  return OBLIGATION.test(wordingOf(declaration));
}

/** A product or algorithm in bold, such as `CRC-8`, is alone in its family, and its number does not start a series. */
function isStrayName(family: Declaration[]): boolean {
  if (family.some(makesPromise) || !family.some(({ form }) => form === 'list')) return false;
  return family.every(
    ({ id, form }) =>
      form !== 'heading' && id === family[0]?.id && /\d[a-z]?$/.test(id) && !/\D(0\d+|1)[a-z]?$/.test(id),
  );
}

/** For each line, the nearest heading that it stands under. */
function headingsAbove(lines: string[]): string[] {
  const open: { depth: number; text: string }[] = [];
  return lines.map((text) => {
    const depth = /^#+(?= )/.exec(text)?.[0].length;
    while (depth && (open.at(-1)?.depth ?? 0) >= depth) open.pop();
    const above = open.at(-1)?.text ?? '';
    if (depth) open.push({ depth, text });
    return above;
  });
}

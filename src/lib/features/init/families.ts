// Proposes `families`, where the specs number more than their requirements.
import { commonestFirst, offer, type Proposal } from '../../core/load/survey.ts';
import { ID_PATTERN } from '../../core/model/id.ts';
import type { Declaration } from '../../core/model/requirement.ts';
import type { SourceText } from '../../core/read/reader.ts';
import { groupBy } from '../../core/util/collections.ts';
import { inWords } from '../../core/util/text.ts';
import { mostOf, prefixOf } from './choose.ts';

const OTHER_PREFIX = /^(ADR|BUG|KPI|OQ|RISK|TASK|WP)$/;
export const OTHER_HEADING =
  /\b(risks?|hazards|threats|failure modes|questions|open (issues|items|points)|assumptions|decisions|milestones|tasks|personas|actors|stakeholders|references|(test|verification) (cases|plan|scenarios))\b/i;
const ID = new RegExp(ID_PATTERN, 'g');

/**
 * Leaves out the families that number risks, questions, decisions or test cases, by their prefix or the heading above
 * them. One that tests cite stays, since it is what links the tests, unless it numbers decisions.
 */
export function withoutOtherFamilies(
  declarations: Declaration[],
  texts: SourceText[],
  isCited: (id: string) => boolean,
): Proposal[] {
  const files = new Set(declarations.map(({ file }) => file));
  const lines = new Map(texts.filter(({ file }) => files.has(file)).map(({ file, text }) => [file, text.split('\n')]));
  const declared = new Set(declarations.map(({ id }) => id));
  const isUnderOtherHeading = ({ file, line, form, origin }: Declaration) => {
    const own = lines.get(file) ?? [];
    const depthOf = (text = '') => /^#+(?= )/.exec(text)?.[0].length ?? Number.POSITIVE_INFINITY;
    const depth = depthOf(form === 'heading' ? own[line - 1] : '');
    const heading = (origin === 'markdown' && own.slice(0, line - 1).findLast((text) => depthOf(text) < depth)) || '';
    // Under "Disputes and risk", items that say what must be done belong to a feature, and are no register of risks.
    const hasOwnSubject = heading.split(/,|&|\band\b/).some((part) => /\p{L}/u.test(part) && !OTHER_HEADING.test(part));
    if (hasOwnSubject && /\b(must|shall)\b/.test(own[line - 1] ?? '')) return false;
    return OTHER_HEADING.test(heading) && !/requirement|constraint/i.test(heading);
  };
  // `TC` also stands for a technical constraint. A test case names a requirement or an expected result.
  const isTestCase = ({ id, file, line, endLine = line }: Declaration) => {
    if (prefixOf(id) !== 'TC') return false;
    const written = (lines.get(file) ?? []).slice(line - 1, endLine).join('\n');
    const named = (written.match(ID) ?? []).filter((other) => declared.has(other) && prefixOf(other) !== 'TC');
    return named.length > 0 || /\bexpected( \w+)?\**:/i.test(written);
  };
  const isOther = ([family, own]: [string, Declaration[]]) =>
    !/^(REQ|N?FR|Requirement)$/.test(family) &&
    (OTHER_PREFIX.test(family) || mostOf(own, (each) => isTestCase(each) || isUnderOtherHeading(each))) &&
    (family === 'ADR' || !own.some(({ id }) => isCited(id)));
  const left = [...groupBy(declarations, ({ id }) => prefixOf(id))].filter(isOther).map(([family]) => family);
  const value = commonestFirst(declarations.map(({ id }) => prefixOf(id))).filter((family) => !left.includes(family));
  if (left.length === 0 || value.length === 0) return [];
  const remark = `Only these prefixes declare requirements. Left out, since they number other things: ${inWords(left)}.`;
  return [{ key: 'families', value, remark }];
}

/** A feature's spec numbers its success criteria, risks and questions just as it does its requirements. */
export function familyProposals(declarations: Declaration[]): Proposal[] {
  const families = commonestFirst(declarations.map(({ id }) => prefixOf(id)));
  const kept = families.filter((family) => /^(?!ADR|DIR|ERR)([A-Z]{1,3}R|REQ|NEG|C|CON|Requirement)$/.test(family));
  const left = families.filter((family) => !kept.includes(family));
  if (!kept.includes('FR') || left.length === 0) return [];
  const remark = `Not counted as requirements: IDs that start with ${inWords(left)}.`;
  return [
    { key: 'families', value: kept, remark: 'Only these prefixes declare requirements.' },
    offer('families', families.slice(0, kept.length + 5), remark),
  ];
}

// Turns the needs that are requirements into declarations, with their links as parents.
import type { Problem } from '../../../core/model/diagnostic.ts';
import type { Declaration } from '../../../core/model/requirement.ts';
import { append, findCycles } from '../../../core/util/collections.ts';
import { type OwnNames, ownField } from '../columns.ts';
import { textAsMarkdown } from '../document.ts';
import { addOwnField, fieldNamed, newDeclaration, setField } from '../fields.ts';
import type { Option } from '../rst-blocks.ts';
import type { Need } from './model.ts';
import { isTestCaseType } from './types.ts';

const UPWARD =
  /^(satisf(ies|y)|derive[sd]?([-_]?from)?|refines|implements|fulfill?s|reali[sz]es|specifies|covers|traces([-_]?to)?|based[-_]on|parents?)$/;
const SIDEWAYS_OR_DOWNWARD =
  /[-_]by$|block|conflict|depend|require[sd]|relate|see|duplicate|supersede|replace|child|trigger/;
const VERIFIES = /^(fully_)?(verifie[sd]|validate[sd]|tests?|tested|checks|reqs?|requirements?|specs?)([-_]by)?$/;
const PRESENTATION = /^(id|collapse|hide|delete|layout|style|(pre_|post_)?template|jinja_content|title_from_content)$/;
/** Fields whose usual names, such as `requirement` and `tests`, are links or labels in a need. */
const NOT_FROM_OPTIONS = ['title', 'statement', 'tests', 'parents'];

export function mayNameParents({ name }: Pick<Option, 'name'>): boolean {
  return name === 'links' || UPWARD.test(name);
}

/** `needs` are those of every type. */
export function declareNeeds(
  needs: Need[],
  isRequirement: (need: Need) => boolean,
  names: OwnNames,
  problems: Problem[],
): Map<Need, Declaration> {
  const byId = new Map(needs.map((need) => [need.id, need]));
  const saysParent = ({ name }: Option) => UPWARD.test(name) || ownField(name, names) === 'parents';

  function parentsIn(need: Need, option: Option): string[] {
    return linksIn(option.value).flatMap((written) => {
      // `REQ_1.a` is a part of REQ_1.
      const target = byId.get(written) ?? byId.get(written.replace(/\.[\w-]+$/, ''));
      if (!target) return saysParent(option) || option.name === 'links' ? written : [];
      if (!isRequirement(target) && !(target.isExternal && (saysParent(option) || option.name === 'links'))) return [];
      if (saysParent(option)) return target.id;
      // Other links have no direction, but a specification always stands below a requirement.
      const isDownward = /spec/.test(target.type) && !/spec/.test(need.type);
      const isAcrossTypes = target.type !== need.type && !SIDEWAYS_OR_DOWNWARD.test(option.name);
      return !isDownward && (option.name === 'links' || isAcrossTypes) ? target.id : [];
    });
  }

  const requirements = needs.filter(isRequirement);
  const declaredIds = new Set(requirements.map(({ id }) => id));
  const linked = new Map(
    requirements.map((need) => [need.id, need.options.flatMap((option) => parentsIn(need, option))]),
  );
  const inRing = new Set(findCycles(linked.keys(), (id) => linked.get(id) ?? []).flat());
  // Needs that simply link to each other are not each other's parents.
  const isMutual = (need: Need, id: string) =>
    linked.get(id)?.includes(need.id) || byId.get(id)?.outer === need.id || (inRing.has(need.id) && inRing.has(id));

  const testCases = testCasesOf(needs, isRequirement);

  function declare(need: Need): Declaration {
    const { id, file, line, endLine, title, content, options } = need;
    const declared: Declaration = { ...newDeclaration(id, 'heading', file, line), endLine, mayLinkOutside: true };
    const outer = byId.get(need.outer ?? '');
    const parents = new Set(outer && isRequirement(outer) ? [outer.id] : []);
    declared.fields = { title: title || undefined, statement: content || undefined };
    for (const option of options.filter(({ name, value }) => value && !PRESENTATION.test(name))) {
      const { name, value } = option;
      const own = parentsIn(need, option).filter((target) => saysParent(option) || !isMutual(need, target));
      for (const parent of own) parents.add(parent);
      if (own.length > 0) declared.fieldLines.parents ??= option.line;
      const usual = fieldNamed(name);
      const field = ownField(name, names) ?? (NOT_FROM_OPTIONS.includes(usual ?? '') ? undefined : usual);
      if (field && field !== 'id' && field !== 'parents') setField(declared, field, value, option.line, problems);
      // A link stays as it is written unless its parents say it all, which those in other projects do not.
      else if (own.filter((parent) => declaredIds.has(parent)).join() !== splitList(value).join())
        addOwnField(declared, name, textAsMarkdown(value));
      // `in_progress` is one word here.
      if ((field === 'status' || field === 'priority') && /^\w+_\w+$/.test(value))
        declared.fields[field] = value.toLowerCase();
    }
    declared.fields.parents = [...parents];
    declared.testCases = testCases.get(id);
    return declared;
  }

  return new Map(requirements.map((need) => [need, declare(need)]));
}

/** The test cases of each need: those nested in it, and those that a link joins to it in either direction. */
function testCasesOf(needs: Need[], isRequirement: (need: Need) => boolean): Map<string, string[]> {
  const cases = new Set(needs.filter((need) => isTestCaseType(need.type) && !isRequirement(need)).map(({ id }) => id));
  const found = new Map<string, string[]>();
  for (const { id, options, outer = '' } of needs) {
    const linked = options.filter(({ name }) => name === 'links' || UPWARD.test(name) || VERIFIES.test(name));
    for (const other of [outer, ...linked.flatMap(({ value }) => linksIn(value))]) {
      if (cases.has(id)) append(found, other, id);
      else if (cases.has(other) && other !== outer) append(found, id, other);
    }
  }
  return found;
}

function splitList(value: string): string[] {
  return value.split(/[\s,;|]+/).filter(Boolean);
}

/** The IDs in a link option, less conditions such as `[version==2]` and functions such as `[[copy("id")]]`. */
function linksIn(value: string): string[] {
  return splitList(value.replace(/\[\[.{0,500}?\]\]|\[[^[\]]*\]|<<.{0,500}?>>/gs, ' '));
}

// What an author wrote about a requirement besides its title and statement, as labelled texts. Pages, search, exports,
// the diff and the baseline all read these lists, so none of them can miss a field.
import { groupBy } from '../util/collections.ts';
import { collapseSpace } from '../util/text.ts';
import type { Exception } from './exception.ts';
import { domainOf } from './id.ts';
import type { LinkedRequirement, Requirement, WrittenField } from './requirement.ts';

/** Names of fields that say who works on a requirement, when, or how far it has come, and not what it promises. */
const TRACKING_NAMES =
  `status state priority milestone domain owner source parent parents successors id key issue ticket
  assignee assigned author reporter creator reviewer reviewed approver approved date due created updated modified resolved
  resolution done progress sprint estimate effort points tag tags label labels`.split(/\s+/);
const TRACKING = new RegExp(
  `^(last |date |story )?(${TRACKING_NAMES.join('|')})( (at|on|by|to|date|id|key))?( \\(.*\\))?$`,
);

/** `Last updated`, `last_updated` and `lastUpdated` are one field. */
export function fieldKey(name: string): string {
  return collapseSpace(name.replace(/(?<=[a-z])(?=[A-Z][a-z])|[_-]/g, ' ')).toLowerCase();
}

/** Whether one of a team's own fields is part of the promise. It is, unless its name says otherwise. */
export function isWording({ name }: WrittenField): boolean {
  return !TRACKING.test(fieldKey(name));
}

/** The fields that are part of the promise, such as a threshold or a note. */
export function wordingFields({ ownFields = [], rationale, notes }: LinkedRequirement): WrittenField[] {
  return [...ownFields.filter(isWording), ...labelled({ Rationale: rationale, Notes: notes })];
}

/** The fields that track the work. The default status and the domain that the ID gives are not written, so are left out. */
export function trackingFields(requirement: Requirement): WrittenField[] {
  const { id, status, priority, domain, milestone, owner, source, parents, successors, ownFields = [] } = requirement;
  const known = labelled({
    Status: status === 'active' ? undefined : status,
    Priority: priority,
    Domain: domain === domainOf(id, requirement.family) ? undefined : domain,
    Milestone: milestone?.toString(),
    Owner: owner,
    Source: source,
    Parents: parents.toSorted().join(', '),
    Successors: successors.toSorted().join(', '),
  });
  return [...known, ...ownFields.filter((field) => !isWording(field))];
}

export function exceptionFields(row: Exception | undefined): WrittenField[] {
  return labelled({
    'Exception reason': row?.reason,
    'Exception owner': row?.owner,
    'Exception issue': row?.issue,
    'Exception until': row?.until,
  });
}

export function writtenFields(requirement: Requirement): WrittenField[] {
  return [...wordingFields(requirement), ...trackingFields(requirement), ...exceptionFields(requirement.exception)];
}

/** The texts that are not empty, each under its name. */
export function labelled(texts: Record<string, string | undefined>): WrittenField[] {
  const fields: WrittenField[] = [];
  for (const name in texts) if (texts[name]) fields.push({ name, text: texts[name] });
  return fields;
}

/** The fields by their keys. Those that share a key become one. */
export function fieldsByKey(fields: readonly WrittenField[]): Map<string, WrittenField> {
  const groups = [...groupBy(fields, ({ name }) => fieldKey(name))];
  return new Map(
    groups.map(([key, same]) => [key, { name: same[0]?.name ?? key, text: same.map(({ text }) => text).join('\n\n') }]),
  );
}

/** A value on one line is inline Markdown: in `> 99%` or `- 5`, the first character is no quotation mark or bullet. */
export function asMarkdown(text: string): string {
  return text.includes('\n') ? text : text.replace(/^(?=>|[-+*] |#+ )|(?<=^\d+)(?=[.)]( |$))/, '\\');
}

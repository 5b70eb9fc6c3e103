// What a spec object's attributes stand for. ReqIF leaves that open; the `ReqIF.` names are from prostep ivip's guide.
import type { Problem } from '../../../core/model/diagnostic.ts';
import { canBeId, isId } from '../../../core/model/id.ts';
import type { Declaration } from '../../../core/model/requirement.ts';
import { fieldKey, isWording } from '../../../core/model/written-fields.ts';
import { inEnglish, type OwnNames, ownField } from '../columns.ts';
import { addOwnField, type FieldName, fieldNamed, isProse, newDeclaration } from '../fields.ts';
import { KIND_FIELD, type Kind, kindNamed } from '../kinds.ts';
import { setFromCell } from '../rows.ts';
import type { SpecObject, Value } from './model.ts';

/** Starts the names of what our export worked out, such as a state. That is never read back. */
export const COMPUTED = 'Tracebook.';

type Role = FieldName | 'id' | 'heading' | 'kind' | 'prefix' | 'deleted' | 'computed';

const ROLES: [Role, RegExp][] = [
  ['id', /^(reqif\.foreign ?id|(ie )?p?uid|(req(uirement)?|object|item)? ?(id|identifier|key))$/],
  ['statement', /^(reqif\.text|(object|primary|requirement) text)$/],
  ['heading', /^(reqif\.chapter name|object heading)$/],
  ['kind', KIND_FIELD],
  ['prefix', /^reqif\.prefix$/],
  ['deleted', /^reqif\.foreign deleted$/],
];

/** `Modified On` for `ReqIF.ForeignModifiedOn`. */
function labelOf(name: string): string {
  const standard = /^ReqIF\.(?:Foreign)?(.+)/.exec(name)?.[1];
  return standard?.replace(/(?<=[a-z])(?=[A-Z])/g, ' ') ?? name;
}

/** A spec object, with one value for each role that it fills. */
export class Item {
  readonly object: SpecObject;
  private readonly roles = new Map<Role, Value>();
  private readonly kinds: Value[];

  constructor(object: SpecObject, roleOf: (name: string) => Meaning | undefined) {
    this.object = object;
    const meant = object.values.flatMap((value) => {
      const meaning = roleOf(value.name);
      // DOORS numbers its objects, and many teams keep the ID that they cite in another attribute.
      const isNumber = meaning?.role === 'id' && meaning.rank > 0 && /^\d+$/.test(value.text);
      return meaning ? { value, role: meaning.role, rank: meaning.rank + (isNumber ? 3 : 0) } : [];
    });
    for (const { role, value } of meant.sort((a, b) => a.rank - b.rank))
      if (!this.roles.has(role)) this.roles.set(role, value);
    this.kinds = meant.filter(({ role }) => role === 'kind').map(({ value }) => value);
    // Where no attribute is named as wording, the longest text is that.
    if (this.roles.has('statement') || this.roles.has('title') || this.roles.has('heading')) return;
    const texts = object.values.filter(
      ({ name, text, isText }) => isText && !roleOf(name) && isWording({ name: labelOf(name), text }),
    );
    const [longest] = texts.sort((a, b) => b.text.length - a.text.length);
    if (longest) this.roles.set('statement', longest);
  }

  get title(): string {
    const { longName, identifier } = this.object;
    const isName = longName !== identifier && longName !== this.writtenId();
    return (this.roles.get('title') ?? this.roles.get('heading'))?.text ?? (isName ? longName : '');
  }

  get statement(): string {
    return this.roles.get('statement')?.markdown ?? '';
  }

  get prefix(): string | undefined {
    return this.roles.get('prefix')?.text;
  }

  /** Whether its type alone says that it is a heading. */
  get hasHeadingType(): boolean {
    return kindNamed(this.object.type) === 'heading';
  }

  /** Where headings have a type of their own, as in Polarion, a requirement's title is a chapter name too. */
  kind({ areHeadingsTyped, isInTable }: { areHeadingsTyped: boolean; isInTable: boolean }): Kind {
    if (this.kinds.some(isPlainRequirement) && (this.statement || !this.roles.has('heading'))) return 'requirement';
    const named = [...this.kinds.map(({ text }) => text), this.object.type].map(kindNamed).find(Boolean);
    if (named) return named;
    if (isInTable) return 'information';
    if (this.statement) return 'requirement';
    if (this.roles.has('heading') && !areHeadingsTyped) return 'heading';
    return this.title ? 'requirement' : 'empty';
  }

  /** The ID that people see, if it has one. It may have a folder before it, as our own export does. */
  writtenId(prefix = ''): string | undefined {
    const { longName } = this.object;
    const text =
      this.roles
        .get('id')
        ?.text.replace(/[\u2010\u2011]/g, '-')
        .replace(/\s+/g, '-') ?? (isId(longName) ? longName : '');
    const id = /^\d+$/.test(text) ? (this.prefix ?? prefix).replace(/\s+/g, '-') + text : text;
    return id.split('/').every(canBeId) ? id : undefined;
  }

  declare(id: string, file: string, problems: Problem[]): Declaration {
    const { values, line, type } = this.object;
    const declared: Declaration = { ...newDeclaration(id, 'entry', file, line), variant: 'object' };
    const used = new Map([...this.roles].map(([role, value]) => [value, role]));
    if (this.title) setFromCell(declared, 'title', this.title, line, problems);
    for (const value of values) {
      const role = used.get(value);
      const field = role && fieldNamed(role);
      const isSpent =
        role === 'id' || role === 'prefix' || role === 'deleted' || (role === 'heading' && !this.roles.has('title'));
      declared.endLine = Math.max(declared.endLine, value.line);
      if (isSpent || field === 'title' || value.name.startsWith(COMPUTED)) continue;
      if (field) setFromCell(declared, field, isProse(field) ? value.markdown : value.text, value.line, problems);
      else if (!(role === 'kind' && isPlainRequirement(value)))
        addOwnField(declared, labelOf(value.name), value.markdown);
    }
    // Such a type tells a system requirement from a software one.
    if (/\S requirement$/i.test(type)) addOwnField(declared, 'Object type', type);
    if (/^(true|1)$/.test(this.roles.get('deleted')?.text ?? '')) declared.fields.status = 'retired';
    return declared;
  }
}

function isPlainRequirement({ text }: Value): boolean {
  return text.toLowerCase() === 'requirement';
}

/** Of two attributes with one role, that of the lower rank fills it. */
type Meaning = { role: Role; rank: number };

/** Gives what an attribute's name stands for. A file repeats its few names for every object. */
export function meanings(names: OwnNames): (name: string) => Meaning | undefined {
  const known = new Map<string, Meaning | undefined>();
  const find = (name: string): Meaning | undefined => {
    const own = ownField(name, names);
    if (own) return { role: own, rank: 0 };
    if (name.startsWith(COMPUTED)) return { role: 'computed', rank: 0 };
    const english = inEnglish(labelOf(name));
    const role = ROLES.find(([, pattern]) => pattern.test(fieldKey(inEnglish(name))))?.[0] ?? fieldNamed(english);
    const isStandard = name.startsWith('ReqIF.') && name !== 'ReqIF.Description';
    return role && { role, rank: isStandard ? 1 : 2 };
  };
  return (name) => {
    if (!known.has(name)) known.set(name, find(name));
    return known.get(name);
  };
}

import type { ParsedSpec, SpecFacts } from '../../../core/format.ts';
import type { Loader } from '../../../core/load/loader.ts';
import type { Declaration } from '../../../core/model/requirement.ts';
import { fieldKey } from '../../../core/model/written-fields.ts';
import { append } from '../../../core/util/collections.ts';
import { plural } from '../../../core/util/text.ts';
import { textAsMarkdown } from '../document.ts';
import type { Relation } from './model.ts';

export interface ReqifFacts extends SpecFacts {
  /** Each object's identifier, its ID or title, and its place in `declarations`, or -1. */
  objects?: [identifier: string, name: string, declared: number][];
  /** The relations with an end that is not in the file. */
  outward?: Relation[];
}

/** "A is refined by B" and "A has child B" point down, where "B refines A" points up. */
const DOWNWARD =
  /\bby$|^(has |is )?child(ren)?$|^(is )?parent of$|\b(decomposes|contains|(derives|decomposed|flows down) (in)?to)\b/;
const SIDEWAYS =
  /relate[sd]|conflict|contradict|duplicat|depend|block|referenc|cross ?ref|see also|similar|cop(y|ie)|branch|verif|validat|test|supersed|replac|affect|impact|follow/;

export type End = { name: string; declared?: Declaration };

/** Makes each relation a parent, or else an own field of its source. Returns those with an end that is not known. */
export function relate(relations: readonly Relation[], ends: ReadonlyMap<string, End>): Relation[] {
  const parents = new Map<Declaration, string[]>();
  const others = new Map<Declaration, { name: string; text: string }[]>();
  const open = relations.filter(({ type, source, target }) => {
    const [from, to] = [ends.get(source), ends.get(target)];
    if (!from || !to) return true;
    const key = fieldKey(type);
    const [child, parent] = DOWNWARD.test(key) ? [to, from] : [from, to];
    if (child.declared && parent.declared && !SIDEWAYS.test(key)) append(parents, child.declared, parent.name);
    else if (from.declared) append(others, from.declared, { name: type || 'Related', text: textAsMarkdown(to.name) });
    return false;
  });
  for (const [declared, ids] of parents)
    declared.fields = { ...declared.fields, parents: [...new Set([...(declared.fields.parents ?? []), ...ids])] };
  for (const [declared, fields] of others) declared.ownFields = [...(declared.ownFields ?? []), ...fields];
  return open;
}

/** Tools export each module to a file of its own, and relations still join them. */
export function relateAcrossFiles(read: ReadonlyMap<string, ParsedSpec & ReqifFacts>, loader: Loader) {
  const copies = new Map(
    [...read].map(([file, facts]) => [
      file,
      { ...facts, declarations: facts.declarations.map((each) => ({ ...each })) },
    ]),
  );
  const ends = new Map<string, End>();
  for (const { objects = [], declarations } of copies.values())
    for (const [identifier, name, at] of objects) ends.set(identifier, { name, declared: declarations[at] });
  for (const [file, { outward = [] }] of copies) {
    const open = relate(outward, ends);
    if (!open[0]) continue;
    const message = `${file} has ${plural(open.length, 'relation')} with an object that is in no file that is read.`;
    const hint = 'To follow them, export the other module too, and list it under `requirements`.';
    loader.problems.push({
      rule: 'left-out',
      subject: file,
      detail: 'relations',
      message,
      hint,
      file,
      line: open[0].line,
    });
  }
  return copies;
}

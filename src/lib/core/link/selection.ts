import type { Problem } from '../model/diagnostic.ts';
import { domainOf, familyOf, idKey, inFamilies, localId } from '../model/id.ts';
import type { Selector } from '../read/selectors.ts';
import { groupBy } from '../util/collections.ts';
import { nearest } from '../util/text.ts';
import { unknownId } from './citations.ts';
import type { IdIndex } from './ids.ts';
import type { Linker } from './linker.ts';

const NUMERIC = new Intl.Collator('en', { numeric: true });

/** The IDs that are declared or that the baseline remembers, and the selectors that reach them. */
export class Selection {
  readonly ids: IdIndex;
  private readonly linker: Linker;
  /** Each in numeric order, since every requirement may name a range. `position` is the order of declaration. */
  private series: Map<string, { id: string; position: number }[]> | undefined;

  constructor(linker: Linker) {
    this.ids = linker.everyId;
    this.linker = linker;
  }

  /** No IDs means that a problem was recorded. `citer` starts its sentence, as in "The claim core names". */
  select(selector: Selector, citer: string): string[] {
    const refuse = (fault: string, hint: string) => {
      const { text, file, line } = selector;
      const message = `${citer} "${text}", which ${fault}.`;
      return this.fail({ rule: 'selector-invalid', subject: text, detail: file, message, hint, file, line });
    };
    const resolve = (written: string) => {
      const id = this.ids.resolve(written);
      // Covering nothing is safe for a test, but a claim or a record would lose a member.
      return id ? [id] : this.fail({ ...unknownId(written, citer, selector, this.ids), severity: 'error' });
    };
    // IDs such as `login/1` and `req~a~1` have no shape that tells them from a family's name.
    if (this.ids.all.has(selector.text)) return [selector.text];
    if (selector.kind === 'unreadable')
      return refuse('is not an ID, a range or a family', 'Write, for example: all AUTH, RUN-001 through RUN-005.');
    if (selector.kind === 'id') return resolve(selector.id);
    if (selector.kind === 'family') {
      const members = this.family(selector.family);
      if (members.length > 0) return members;
      const meant = nearest(selector.family ?? '', [
        ...this.ids.families.values(),
        ...[...this.ids.all].map((id) => domainOf(id)),
      ]);
      return refuse('takes in no requirement', meant ? `Did you mean ${meant}?` : 'Name a family or a domain.');
    }
    const [[from], [to]] = [resolve(selector.from), resolve(selector.to)];
    if (from === undefined || to === undefined) return [];
    if (seriesOf(from) !== seriesOf(to)) return refuse('runs across two families', 'Write one range for each.');
    if (NUMERIC.compare(from, to) > 0) return refuse('runs backwards', `Write ${to} through ${from}.`);
    return this.range(from, to);
  }

  /** `all SEC` takes in the domain too, so that `NEG-SEC-001` is not left out. */
  private family(name: string | undefined): string[] {
    const all = [...this.ids.all];
    if (name === undefined) return all;
    const key = idKey(name);
    return all.filter(
      (id) =>
        inFamilies(id, [name]) ||
        [seriesOf(id), domainOf(id), this.linker.requirements.get(id)?.domain ?? ''].some(
          (text) => idKey(text) === key,
        ),
    );
  }

  /** The parts of the last ID, such as `FR-005a` and `FR-005.1`, are inside the range. */
  private range(from: string, to: string): string[] {
    this.series ??= new Map(
      Array.from(groupBy(this.ids.all, seriesOf), ([name, ids]) => [
        name,
        ids.map((id, position) => ({ id, position })).sort((a, b) => NUMERIC.compare(a.id, b.id)),
      ]),
    );
    const sorted = this.series.get(seriesOf(from)) ?? [];
    const isPartOfLast = (id: string) => id.startsWith(to) && !/\d/.test(id.charAt(to.length));
    const start = firstWhere(sorted, ({ id }) => NUMERIC.compare(from, id) <= 0);
    const end = firstWhere(sorted, ({ id }) => NUMERIC.compare(id, to) > 0 && !isPartOfLast(id));
    return sorted
      .slice(start, end)
      .sort((a, b) => a.position - b.position)
      .map(({ id }) => id);
  }

  private fail(problem: Problem): [] {
    this.linker.problems.push(problem);
    return [];
  }
}

/** A binary search: every item after the first that passes the test must pass it too. */
function firstWhere<Item>(items: Item[], passes: (item: Item) => boolean): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (passes(items[middle] as Item)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** The folder, if the ID has one, and the family. */
function seriesOf(id: string): string {
  return id.slice(0, -localId(id).length) + familyOf(id);
}

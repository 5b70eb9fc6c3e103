import { findNodeAtLocation, type Node, parseTree } from 'jsonc-parser';
import { compareText } from '../../core/util/text.ts';
import { type AgreedDecrease, BASELINE_FORMAT, type BaselineContent } from './model.ts';

/** The file's text with this content in it. Other keys, their order, the indentation and the line ends stay. */
export function baselineText(written: string | undefined, content: BaselineContent): string {
  const json = new JsonText(written ?? '{\n  "coverage": {}\n}\n');
  const { coverage, reports, concessions, allowlists, requirements } = content;
  if (coverage) {
    json.put(['coverage'], 'overall', (node) => figure(json, coverage.overall, node));
    json.put(['coverage'], 'by_priority', (node) => group(json, coverage.by_priority, node));
    json.put(['coverage'], 'by_domain', (node) => group(json, coverage.by_domain, node));
  }
  json.put([], 'tracebook', (node) => {
    const stored = propertiesOf(node);
    const earlier = propertiesOf(stored.get('requirements'));
    // One line for each ID, in order, so that two branches seldom conflict.
    const records = [...requirements]
      .sort(([a], [b]) => compareText(a, b))
      .map(([id, { wording, fields, standing, proof, priority, successors, parents, implementations }]): Member => {
        const ours = { wording, fields, standing, proof, priority, successors, parents, implementations };
        return [id, inlineObject([...membersOf(ours), ...json.membersBesides(earlier.get(id), Object.keys(ours))])];
      });
    // Agreed decreases are only ever added, so those in the file stay as they are written.
    const kept = stored.get('concessions')?.children?.map((each) => json.sourceOf(each)) ?? [];
    const agreed = [...kept, ...concessions.slice(kept.length).map((each) => agreedDecrease(json, each))];
    const members: Member[] = [
      ...membersOf({ format: BASELINE_FORMAT, reports }),
      ['concessions', json.list(agreed, 2)],
      ['allowlists', json.object(membersOf(allowlists), 2)],
      ['requirements', json.object(records, 2)],
    ];
    const ours = members.map(([key]) => key);
    return json.object([...members, ...json.membersBesides(node, ours)], 1);
  });
  return json.text;
}

/** `100.0` stays as it is typed, unless its value changes. */
function figure(json: JsonText, value: number | null, node: Node | undefined): string {
  return node && node.value === value ? json.sourceOf(node) : JSON.stringify(value);
}

function group(json: JsonText, figures: Map<string, number>, node: Node | undefined): string {
  const stored = propertiesOf(node);
  const names = [...new Set([...stored.keys(), ...figures.keys()])].filter((name) => figures.has(name));
  const isSame = stored.size === figures.size && names.every((name) => stored.get(name)?.value === figures.get(name));
  if (node && isSame) return json.sourceOf(node);
  const members = names.map((name): Member => [name, figure(json, figures.get(name) ?? null, stored.get(name))]);
  const isOnOneLine = node && stored.size > 0 && !json.sourceOf(node).includes('\n');
  return isOnOneLine ? inlineObject(members) : json.object(members, 2);
}

function agreedDecrease(json: JsonText, { date, reason, changes }: AgreedDecrease): string {
  const sentences = changes.map((change) => JSON.stringify(change));
  return json.object([...membersOf({ date, reason }), ['changes', json.list(sentences, 4)]], 3);
}

type Member = [key: string, json: string];

/** A JSON file that is changed one value at a time, in its own indentation and line ends. */
class JsonText {
  text: string;
  private readonly eol: string;
  private readonly unit: string;

  constructor(written: string) {
    this.text = written;
    this.eol = /\r?\n/.exec(written)?.[0] ?? '\n';
    this.unit = /^[ \t]+(?=")/m.exec(written)?.[0] ?? '  ';
  }

  sourceOf({ offset, length }: Node): string {
    return this.text.slice(offset, offset + length);
  }

  /** An object's other members, as they are written. */
  membersBesides(node: Node | undefined, keys: string[]): Member[] {
    return [...propertiesOf(node)].flatMap(([key, value]): Member[] =>
      value && !keys.includes(key) ? [[key, this.sourceOf(value)]] : [],
    );
  }

  /** Sets a key of the object at `path`, which exists. `render` gets the present value, if there is one. */
  put(path: string[], key: string, render: (node: Node | undefined) => string): void {
    // The parser steps over a byte order mark.
    const parent = findNodeAtLocation(parseTree(this.text) as Node, path) as Node;
    const node = findNodeAtLocation(parent, [key]);
    const last = parent.children?.at(-1);
    const json = render(node);
    if (node) this.splice(node.offset, node.length, json);
    else if (last) this.splice(last.offset + last.length, 0, `,${this.newLine(path.length + 1)}${member([key, json])}`);
    else this.splice(parent.offset, parent.length, this.object([[key, json]], path.length));
  }

  object(members: Member[], depth: number): string {
    return `{${this.indented(members.map(member), depth)}}`;
  }

  list(items: string[], depth: number): string {
    return `[${this.indented(items, depth)}]`;
  }

  private indented(items: string[], depth: number): string {
    const lines = items.map((item) => this.newLine(depth + 1) + item).join(',');
    return lines && lines + this.newLine(depth);
  }

  private newLine(depth: number): string {
    return this.eol + this.unit.repeat(depth);
  }

  private splice(offset: number, length: number, content: string): void {
    this.text = this.text.slice(0, offset) + content + this.text.slice(offset + length);
  }
}

function propertiesOf(node: Node | undefined): Map<string, Node | undefined> {
  return new Map(node?.children?.map(({ children = [] }) => [children[0]?.value as string, children[1]]));
}

function membersOf(record: object): Member[] {
  return Object.entries(record).flatMap(([key, value]) => (value === undefined ? [] : [[key, JSON.stringify(value)]]));
}

function inlineObject(members: Member[]): string {
  return `{ ${members.map(member).join(', ')} }`;
}

function member([key, json]: Member): string {
  return `${JSON.stringify(key)}: ${json}`;
}

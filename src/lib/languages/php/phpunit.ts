// Test classes, whose methods are marked by their names, by attributes or by the tags of doc comments.

import { nameOf } from '../annotated.ts';
import { bodyTraits, withHelpers } from '../body.ts';
import { verifiesAbove } from '../comments.ts';
import { hollowTraits } from '../hollow/traits.ts';
import {
  addHelper,
  addTest,
  cites,
  combine,
  enter,
  FILE_SCOPE,
  markerCitations,
  setUpTraits,
  type Title,
  type Traits,
} from '../reading.ts';
import { addGroup, addUse, type SharingReading } from '../shared.ts';
import { childOfType, field, isComment, type Node, partsOf } from '../syntax.ts';
import { IDIOMS } from './idioms.ts';
import { citingTags, PHP, rowsIn, stringsAmong, tableTraits, valuesOf } from './values.ts';

/** What gives the name of a class its full form. */
export interface Names {
  namespace: string;
  imports: Map<string, string>;
}

/** An attribute, or a tag of a doc comment. The two differ only in letter case, so `name` is in lower case. */
interface Mark {
  name: string;
  texts: Title[];
  /** For a tag, how many lines below the start of its comment it stands. */
  offset?: number;
  /** How many rows it lists. */
  rows?: number;
}

export function readClass(type: Node, names: Names, reading: SharingReading): void {
  const name = field(type, 'name') ?? type;
  const base = partsOf(childOfType(type, 'base_clause'))[0];
  const members = partsOf(field(type, 'body'));
  const methods = new Map(
    members.filter(({ type }) => type === 'method_declaration').map((node) => [nameOf(node), node]),
  );
  const isShared = type.type === 'trait_declaration' || hasKeyword(type, 'abstract');
  const dialect = withHelpers(
    PHP,
    [...methods].map(([name, node]) => ({ name, body: field(node, 'body') })),
  );
  const traitsOfBody = (method: Node | undefined) => {
    const body = field(method, 'body');
    return body ? bodyTraits(body, dialect, reading.settings.patterns) : {};
  };
  const setUps = [...methods].filter(
    ([name, node]) => /^setUp(BeforeClass)?$/.test(name) || marksOf(node).some(isSetUp),
  );
  const setUp = combine({}, ...setUps.map(([, node]) => setUpTraits(traitsOfBody(node))));
  const group = {
    name: fullName(name.text, { ...names, imports: new Map() }),
    path: [name.text],
    runsAlone: !isShared,
  };
  const scope = enter(
    { ...FILE_SCOPE, namespace: group.name },
    name.text,
    addGroup(reading, group, type, setUp),
    declarationTraits(type, marksOf(type), reading),
    setUp,
  );
  const isCollected = base !== undefined || type.type === 'trait_declaration';
  for (const [own, method] of methods) {
    const marks = marksOf(method);
    const isPublic = !hasKeyword(method, 'private') && !hasKeyword(method, 'protected');
    const isTest = own.startsWith('test') || marks.some(({ name }) => name === 'test');
    const body = field(method, 'body');
    if (isCollected && isPublic && isTest && body) {
      const traits = [declarationTraits(method, marks, reading), traitsOfBody(method), rowsOf(marks, methods)];
      // A parameter comes from a data provider or another test, which may run the project.
      if (field(method, 'parameters')?.text === '()') traits.push(hollowTraits(body, IDIOMS, reading));
      addTest(reading, enter(scope, own, ...traits), method);
    } else addHelper(reading, [name.text, own], method);
  }
  const used = members.filter(({ type }) => type === 'use_declaration').flatMap(partsOf);
  const parents = [...used.filter(({ type }) => type !== 'use_list'), ...(base ? [base] : [])]
    .map(({ text }) => fullName(text, names))
    .filter((parent) => !parent.startsWith('PHPUnit\\'));
  if (isCollected) addUse(reading, scope, { names: parents, overrides: [...methods.keys()] }, name);
}

function isSetUp({ name }: Mark): boolean {
  return name === 'before' || name === 'beforeclass';
}

function hasKeyword(declaration: Node, word: string): boolean {
  return partsOf(declaration).some(({ type, text }) => type.endsWith('_modifier') && text.toLowerCase() === word);
}

function fullName(written: string, { namespace, imports }: Names): string {
  if (written.startsWith('\\')) return written.slice(1);
  const [first = '', ...rest] = written.split('\\');
  return [imports.get(first) ?? [namespace, first], rest].flat().filter(Boolean).join('\\');
}

const TAG = /^(?:\s*\/?\*+)?[ \t]*@(\w+)\b[ \t]*(.*)/;

function marksOf(declaration: Node): Mark[] {
  const attributes = (field(declaration, 'attributes')?.descendantsOfType('attribute') ?? []).map((node): Mark => {
    const name = partsOf(node)[0]?.text.replace(/.*\\/, '').toLowerCase() ?? '';
    return { name, texts: stringsAmong(valuesOf(node)), rows: Number(/^testwith(json)?$/.test(name)) };
  });
  // A doc comment may stand before the attributes or after them, and other comments may follow it.
  const comments = declaration.namedChildren.filter(isComment).reverse();
  for (let above = declaration.previousNamedSibling; above && isComment(above); above = above.previousNamedSibling)
    comments.push(above);
  const doc = comments.find(({ text }) => text.startsWith('/**'));
  return doc ? [...tagsIn(doc), ...attributes] : attributes;
}

function tagsIn(doc: Node): Mark[] {
  const lines = doc.text.slice(0, -2).split('\n');
  return lines.flatMap((line, offset) => {
    const [, name, text = ''] = TAG.exec(line) ?? [];
    if (!name) return [];
    const rows =
      name === 'testWith'
        ? 1 +
          lines
            .slice(offset + 1)
            .concat('')
            .findIndex((next) => !/^[\s*]*\[/.test(next))
        : 0;
    return { name: name.toLowerCase(), texts: [{ text: text.trim(), templated: false, node: doc }], offset, rows };
  });
}

function declarationTraits(declaration: Node, marks: Mark[], reading: SharingReading): Traits {
  const name = field(declaration, 'name') ?? declaration;
  const afterAttributes = field(declaration, 'attributes') && partsOf(declaration)[1];
  const comments = [declaration, afterAttributes].map((node) => (node ? verifiesAbove(node, reading) : {}));
  const marked = marks.map((mark) => {
    const traits = markTraits(mark, reading);
    return {
      ...traits,
      citations: traits.citations?.map((each) => ({ ...each, line: each.line + (mark.offset ?? 0) })),
    };
  });
  return combine(cites('name', name.text, name), ...comments, ...marked);
}

function markTraits({ name, texts }: Mark, { settings }: SharingReading): Traits {
  if (settings.markers.some((marker) => marker.toLowerCase() === name)) return markerCitations(texts);
  if (/^(group|ticket|testdox)$/.test(name)) return citingTags(texts);
  if (!name.startsWith('requires')) return {};
  return { mode: 'conditional', reason: ['Requires', ...texts.map(({ text }) => text)].join(' ') };
}

/** The rows that a method lists, and those of its providers in the same class. A computed provider only adds more. */
function rowsOf(marks: Mark[], methods: Map<string, Node>): Traits {
  const counts = marks.flatMap(({ name, texts: [provider], rows }) => {
    if (name.startsWith('dataprovider'))
      return [
        name === 'dataprovider' ? providedRows(methods.get(provider?.text.replace(/\(\)$/, '') ?? '')) : undefined,
      ];
    return rows ? [rows] : [];
  });
  const rows = counts.reduce<number>((sum, count) => sum + (count ?? 0), 0);
  return counts.length === 0 || (rows === 0 && counts.includes(undefined)) ? {} : tableTraits(rows);
}

/** A provider that only returns an array literal, or only yields. */
function providedRows(provider: Node | undefined): number | undefined {
  const statements = partsOf(field(provider, 'body'));
  const [first] = statements;
  if (first?.type === 'return_statement') return rowsIn(partsOf(first)[0]);
  return first && statements.every(({ text }) => /^yield\s(?!\s*from\b)/.test(text)) ? statements.length : undefined;
}

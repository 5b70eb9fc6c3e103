import type { Problem } from '../../core/model/diagnostic.ts';
import { Fields } from '../../core/read/fields.ts';
import type { SourceText } from '../../core/read/reader.ts';
import { readSelectors } from '../../core/read/selectors.ts';
import { entryOf, itemsOf, parseYaml, type YamlEntry, type YamlNode } from '../../core/read/yaml.ts';
import { STRENGTH_LEVELS } from '../proof/model.ts';
import { claimSlug, type WrittenClaim } from './model.ts';

/** Claims are a map by name or a list, at the top or under `claims`. A file with one claim may be just its fields. */
export function readClaims(source: SourceText): { claims: WrittenClaim[]; problems: Problem[] } {
  const { file } = source;
  const { documents, problems } = parseYaml(source);
  const claims = documents
    .flatMap((document) => namedEntries(entryOf(document, 'claims')?.value ?? document, file))
    .flatMap((entry) => readClaim(entry, file, problems) ?? []);
  return { claims, problems };
}

function namedEntries(node: YamlNode, file: string): YamlEntry[] {
  if (node.kind !== 'map') return itemsOf(node).map((value) => ({ key: '', line: value.line, value }));
  if (!entryOf(node, 'requirements')) return node.entries;
  return [{ key: file.replace(/^.*\/|\.\w+$/g, ''), line: node.line, value: node }];
}

function readClaim({ key, line, value }: YamlEntry, file: string, problems: Problem[]): WrittenClaim | undefined {
  const entries = value.kind === 'map' ? value.entries : [{ key: 'requirements', line, value }];
  const fields = new Fields({ ...value, kind: 'map', entries }, 'A claim', file, problems);
  fields.refuseSlips(['name', 'title', 'description', 'requirements', 'needs', 'attested', 'strength']);
  const name = fields.text('name', 'id') ?? key;
  const slug = claimSlug(name);
  if (slug === '') {
    fields.refuse(line, 'has no name', 'Give it a `name` with a letter or a digit in it.');
    return undefined;
  }
  const selectors = fields.mentions('requirements').flatMap(readSelectors);
  if (selectors.length === 0)
    fields.refuse(line, 'names no requirements', 'Under `requirements`, write IDs, ranges or families.');
  const needs = fields.choice('needs', ['covered', 'verified']) ?? 'covered';
  const attested = fields.choice('attested', ['allow', 'refuse']);
  return {
    name,
    slug,
    title: fields.text('title') ?? name,
    description: fields.text('description'),
    needs,
    allowsAttested: attested ? attested === 'allow' : needs === 'covered',
    strength: fields.choice('strength', [...STRENGTH_LEVELS]),
    selectors,
    file,
    line,
  };
}

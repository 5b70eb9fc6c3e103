import { stringify } from 'csv-stringify/sync';
import { analyzeRepository, openWorkspace } from '../../core/analyze.ts';
import { type CommonOptions, passes } from '../../core/command.ts';
import { showWhile } from '../../core/load/progress.ts';
import type { Analysis } from '../../core/model/analysis.ts';
import type { Config } from '../../core/model/config.ts';
import { UsageError } from '../../core/model/diagnostic.ts';
import { formatLocation } from '../../core/model/location.ts';
import type { Requirement, WrittenField } from '../../core/model/requirement.ts';
import { fieldKey, fieldsByKey, labelled } from '../../core/model/written-fields.ts';
import { writeAtomically } from '../../core/repository/disk.ts';
import { plural } from '../../core/util/text.ts';
import { levelOf } from '../levels/model.ts';
import { loadRanker } from '../suggestions/ranker.ts';
import { graphOf } from './graph.ts';
import { graphJson } from './json.ts';
import { type Connection, nodeKey, provenanceLabel } from './model.ts';
import { writeVault } from './vault.ts';

/** An export shows the project as it is, gaps included, so findings fail it only under `--strict`. */
export async function exportProject(options: CommonOptions & { format: string; out?: string }): Promise<void> {
  const { format, out, strict } = options;
  if (format === 'obsidian' && !out) throw new UsageError('A vault is a folder. Name it with --out.');
  if (format === 'xlsx' && !out) throw new UsageError('A workbook is not text. Name its file with --out.');
  const workspace = await openWorkspace(options);
  const analysis = await analyzeRepository(workspace);
  if (format === 'json' || format === 'obsidian') await loadRanker(analysis, workspace.repository);
  if (format === 'obsidian' && out) console.error(`Wrote ${plural(writeVault(analysis, out), 'note')} to ${out}.`);
  else {
    const write = await writerOf(format);
    const content = showWhile('Exporting', () => write(analysis));
    if (out) writeAtomically(out, content);
    else process.stdout.write(content);
  }
  if (!analysis.ok)
    console.error(`The project has ${plural(analysis.findings.errors, 'error')}; \`tracebook check\` lists them.`);
  if (strict && !passes(analysis, options)) process.exitCode = 1;
}

async function writerOf(format: string): Promise<(analysis: Analysis) => string | Uint8Array> {
  if (format === 'csv') return formatMatrix;
  if (format === 'reqif') return (await import('../../formats/requirements/reqif/write.ts')).writeReqif;
  if (format !== 'xlsx') return graphJson;
  const { writeWorkbook } = await import('../../formats/requirements/xlsx/write.ts');
  return (analysis) => writeWorkbook('Traceability', matrixOf(analysis));
}

const COLUMNS = ['ID', 'Kind', 'Title', 'Statement', 'Priority', 'Milestone', 'State', 'Reason', 'Location'];
const LINK_COLUMNS: Record<string, (link: Connection) => boolean> = {
  Decisions: ({ node }) => node.kind === 'decision',
  Proves: ({ relation, direction }) => relation === 'proves' && direction === 'out',
  Gates: ({ node }) => node.kind === 'gate',
  Tests: ({ node }) => node.kind === 'test',
  Evidence: ({ relation }) => relation === 'evidenced-by',
  Code: ({ relation, node }) => node.kind === 'code' && relation !== 'evidenced-by',
};

/** Excel holds 32,767 characters in a cell, and spills the rest into a new row. */
const CELL_LENGTH = 32_000;

export function formatMatrix(analysis: Analysis): string {
  // The byte order mark is how Excel knows UTF-8. Quoting every cell keeps it whole where the list separator is `;`.
  const options = { bom: true, escape_formulas: true, quoted: true, record_delimiter: 'windows' };
  return stringify(matrixOf(analysis), options);
}

/** A row for each requirement and gate. Suggestions are left out: in a matrix they would be taken for proof. */
function matrixOf(analysis: Analysis): string[][] {
  const graph = graphOf(analysis);
  const items = [
    ...analysis.requirements.map((requirement) => ({ ...requirement, kind: 'requirement' as const })),
    ...analysis.gates.all.map((gate) => ({ ...gate, kind: 'gate' as const, priority: undefined })),
  ];
  const fixed = [...COLUMNS, ...Object.keys(LINK_COLUMNS), 'Parents', 'Children'];
  const fieldsIn = (item: (typeof items)[number]) => {
    const all = graph.nodes.get(nodeKey(item.kind, item.id))?.fields ?? [];
    if (item.kind !== 'requirement') return all;
    // The parents as written are worth a column only where they differ from those that were found.
    const found = analysis.relatives.get(item.id)?.parents ?? [];
    const isRepeat = item.parents.every((parent) => found.includes(parent));
    const own = all.filter(({ name }) => !(isRepeat && name === 'Parents'));
    return withGroups(own, item, analysis.config);
  };
  const written = fieldColumns(items.flatMap(fieldsIn), fixed);
  const rows = items.map((item) => {
    const { id, kind, title, statement, priority, milestone, state, reason } = item;
    const links = graph.connections(nodeKey(kind, id));
    const linked = Object.values(LINK_COLUMNS).map((belongs) => links.filter(belongs).map(describeLink).join('\n'));
    const fields = fieldsByKey(fieldsIn(item));
    const { parents = [], children = [] } = (kind === 'requirement' && analysis.relatives.get(id)) || {};
    const rest = [
      ...linked,
      parents.join(', '),
      children.join(', '),
      ...[...written.keys()].map((key) => fields.get(key)?.text),
    ];
    return [id, kind, title, statement, priority, milestone, state, reason, formatLocation(item), ...rest].map(cell);
  });
  return [[...fixed, ...written.values()], ...rows];
}

/** Adds the level and the `fields` of the config, whose values replace what was typed, so that a sheet can filter by them. */
function withGroups(written: WrittenField[], requirement: Requirement, config: Config): WrittenField[] {
  const values = Object.entries(requirement.fields ?? {}).map(([name, own]) => [name, own.join(', ')]);
  const level = written.some(({ name }) => fieldKey(name) === 'level') ? 'Level (configured)' : 'Level';
  const groups = labelled({ [level]: levelOf(config, requirement), ...Object.fromEntries(values) });
  const keys = new Set(groups.map(({ name }) => fieldKey(name)));
  return [...groups, ...written.filter(({ name }) => !keys.has(fieldKey(name)))];
}

/** The header of a column for each field that is in use and has none among `fixed`, by the field's key. */
function fieldColumns(fields: WrittenField[], fixed: string[]): Map<string, string> {
  const taken = new Set(fixed.map(fieldKey));
  const headers = new Map<string, string>();
  for (const name of new Set(fields.map((field) => field.name))) {
    const key = fieldKey(name);
    if (key !== 'priority' && key !== 'milestone') headers.set(key, taken.has(key) ? `${name} (as written)` : name);
  }
  return headers;
}

function describeLink({ node, provenance, agent }: Connection): string {
  return `${node.id} (${node.state ? `${node.state}, ` : ''}${provenanceLabel({ provenance, agent })})`;
}

function cell(value: string | number | undefined): string {
  const text = String(value ?? '').trim();
  return text.length > CELL_LENGTH ? `${text.slice(0, CELL_LENGTH)}… (cut short; the JSON export has it all)` : text;
}

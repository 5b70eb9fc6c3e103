import * as z from 'zod';
import { reportSchema } from '../src/lib/core/report/json.ts';
import { comparisonSchema } from '../src/lib/features/diff/model.ts';
import { graphSchema } from '../src/lib/features/graph/model.ts';
import { snapshotSchema } from '../src/lib/features/history/snapshot.ts';
import { linksFileSchema } from '../src/lib/features/links/model.ts';
import { storedRecordSchema } from '../src/lib/features/records/model.ts';
import { registry } from '../src/lib/registry.ts';

/** The input side allows more properties, so that a stored schema still accepts a later release's output. */
function jsonSchema(title: string, schema: z.ZodType): string {
  return `${JSON.stringify({ title, ...z.toJSONSchema(schema, { io: 'input' }) }, null, 2)}\n`;
}

function rulesPage(): string {
  const sections = [...registry.ruleGroups].map(([group, rules]) => {
    const rows = rules.map(
      ({ name, severity, locked, summary, explanation }) =>
        `| \`${name}\` | ${severity}${locked ? ', always' : ''} | **${summary}.** ${explanation.replaceAll('|', '\\|')} |\n`,
    );
    return `## ${group}\n\n| Rule | Severity | Meaning |\n|---|---|---|\n${rows.join('')}`;
  });
  return `<!-- Written by \`npm run generate\` from the rules in the registry. -->

# Rules

Every finding names one of these rules. An error fails the run, a warning fails it with \`--strict\`, and info never does.
Set \`rules: { NAME: error | warning | off }\` in \`tracebook.yaml\` to change one. Rules marked "always" cannot be changed,
and their findings cannot be accepted as debt.

${sections.join('\n')}`;
}

function formatsPage(): string {
  const code = (items: readonly string[] = []) => items.map((item) => `\`${item}\``).join(', ');
  const labelOf = (name: string) => registry.requirementFormats.find((format) => format.name === name)?.label;
  const specs = registry.requirementFormats.map((format) => {
    const files =
      'read' in format ? code(format.extensions.map((each) => `.${each}`)) : `Within ${labelOf(format.within)}`;
    return `| ${format.label} | ${files} | ${code(format.defaultGlobs)} | ${'draft' in format ? 'yes' : 'no'} |\n`;
  });
  const pages = {
    results: '[Test results](reports.md)',
    coverage: '[Line coverage](line-coverage.md)',
    faults: '[Planted faults](proof.md)',
  };
  const reports = registry.reportFormats.map(({ label, holds }) => `| ${label} | ${pages[holds]} |\n`);
  return `<!-- Written by \`npm run generate\` from the formats in the registry. -->

# Formats

[Requirements](requirements.md) and [Other styles](styles.md) show how each of these is written. The default files are
read when \`requirements\` is not set.

| Requirements | Files | Default files | \`new\` writes it |
|---|---|---|---|
${specs.join('')}
The format of a report is told from its content, whatever the file is called.

| Report | Holds |
|---|---|
${reports.join('')}`;
}

/** The committed files that are made from the code, by path. */
export function generatedFiles(): Record<string, string> {
  return {
    'schemas/config.schema.json': jsonSchema('tracebook.yaml', registry.settings),
    'schemas/report.schema.json': jsonSchema('tracebook check --format json', reportSchema(registry)),
    'schemas/graph.schema.json': jsonSchema('tracebook export --format json', graphSchema),
    'schemas/diff.schema.json': jsonSchema('tracebook diff --format json', comparisonSchema),
    'schemas/snapshot.schema.json': jsonSchema('A Tracebook snapshot', snapshotSchema),
    'schemas/record.schema.json': jsonSchema('A record of manual verification', storedRecordSchema),
    'schemas/links.schema.json': jsonSchema('The links that tracebook link records', linksFileSchema),
    'docs/formats.md': formatsPage(),
    'docs/rules.md': rulesPage(),
  };
}

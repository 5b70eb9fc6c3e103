import * as z from 'zod';
import type { Feature } from '../../core/feature.ts';
import type { Rule } from '../../core/model/analysis.ts';
import { plural } from '../../core/util/text.ts';
import { linkComments } from './link.ts';
import { type ImportSummary, type Imports, importSettings, importSummarySchema } from './model.ts';

const rules: Rule[] = [
  {
    name: 'import-unresolved',
    severity: 'warning',
    summary: "Another tool's link leads nowhere",
    explanation:
      'It names a section, file or symbol that does not exist, so it is left out. See [imports](imports.md).',
  },
  {
    name: 'import-not-on-test',
    severity: 'info',
    summary: 'A `@lat:` comment names a test spec, but is on no test',
    explanation:
      'It links the code to the spec, and proves nothing. Put it inside a test, or directly above a test or suite.',
  },
];

export const imports = {
  name: 'imports',
  settings: importSettings,
  rules: { Imports: rules },
  async load(loader, sources) {
    const { lat, graphify } = loader.config.imports ?? {};
    const found: Imports = { summaries: [], authored: [], inferred: [], comments: [] };
    if (lat !== undefined) await (await import('./lat.ts')).importLat(loader, lat, sources, found);
    if (graphify !== undefined) await (await import('./graphify.ts')).importGraphify(loader, graphify, sources, found);
    return found;
  },
  link: linkComments,
  summaryRows: ({ imports }) => imports.summaries.map((summary) => [summary.tool, describe(summary)]),
  json: {
    shape: { imports: z.array(importSummarySchema).optional() },
    of: ({ imports: { summaries } }) => (summaries.length > 0 ? { imports: summaries } : {}),
  },
  count: ({ imports }) => [imports.authored.length + imports.inferred.length, 'imported link'],
} satisfies Feature<'imports'>;

function describe({ taken, dropped, unresolved }: ImportSummary): string {
  const list = (counts: Record<string, number>) =>
    Object.entries(counts)
      .map(([kind, count]) => `${count} ${kind}`)
      .join(', ');
  const total = Object.values(taken).reduce((sum, count) => sum + count, 0);
  const parts = [
    `${plural(total, 'link')} taken${total > 0 ? ` (${list(taken)})` : ''}`,
    `${unresolved} unresolved`,
    list(dropped) && `dropped ${list(dropped)}`,
  ];
  return parts.filter(Boolean).join('; ');
}

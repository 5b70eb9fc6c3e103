import type { Analysis } from '../../core/model/analysis.ts';
import { shortHash } from '../../core/model/revision.ts';
import { html } from '../../site/html.ts';
import type { Comparison } from '../diff/model.ts';
import { changes } from './changes.ts';
import { openItems } from './open-items.ts';
import { OPENING } from './opening.ts';
import { claims, cover, testReports, totals } from './overview.ts';
import { gates, manualRecords, matrix, requirements } from './proof.ts';
import type { Sources } from './sources.ts';
import { styleSheet } from './style.ts';

/** The whole report. It depends on its arguments alone, and takes every state and total from the analysis. */
export function formatReport(analysis: Analysis, sources: Sources, comparison?: Comparison): string {
  const { config, revision } = analysis;
  const sections = [
    totals(analysis),
    claims(analysis),
    openItems(analysis),
    testReports(analysis, sources),
    comparison && changes(comparison),
    requirements(analysis),
    gates(analysis),
    matrix(analysis),
    manualRecords(analysis),
  ].flatMap((section) => section ?? []);
  const changed = sources.uncommitted.length > 0 ? ', with uncommitted changes' : '';
  const footer = revision.commit ? `Commit ${shortHash(revision.commit)}${changed}` : 'No commit';
  const page = html`<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Release report: ${config.title}</title>
<style>${styleSheet(footer)}</style>
</head>
<body>
<header><h1>Release report: ${config.title}</h1>
${cover(analysis, sources)}</header>
<nav aria-label="Contents"><ol>${sections.map(({ id, title }) => html`<li><a href="#${id}">${title}</a></li>`)}</ol></nav>
<main>
${sections.map(({ id, title, body }, index) => html`<section id="${id}"><h2>${index + 1}. ${title}</h2>\n${body}</section>\n`)}</main>
</body>
</html>
`;
  return OPENING + page.html;
}

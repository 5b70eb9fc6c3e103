import { statSync } from 'node:fs';
import { analyzeRepository, openWorkspace } from '../../core/analyze.ts';
import { type CommonOptions, type HistoryOptions, passes, wantsColour } from '../../core/command.ts';
import { showWhile } from '../../core/load/progress.ts';
import { UsageError } from '../../core/model/diagnostic.ts';
import { formatText, printable } from '../../core/report/text.ts';
import { writeAtomically } from '../../core/repository/disk.ts';
import { compareWithRef } from '../diff/compare.ts';
import { formatReport } from './document.ts';
import { readSources } from './sources.ts';

interface ReportOptions extends CommonOptions, HistoryOptions {
  out: string;
  claim?: string[];
  since?: string;
}

/** Exits as `check` does. The file is written whatever the verdict, so that an older one never stands in for it. */
export async function writeReport(options: ReportOptions): Promise<void> {
  const { out, claim, since, history } = options;
  if (!/\.html?$/i.test(out))
    throw new UsageError('The report is HTML, so end --out in .html. For a PDF, print that file from a browser.');
  if (statSync(out, { throwIfNoEntry: false })?.isDirectory())
    throw new UsageError(`${out} is a folder. Give --out a file.`);
  const workspace = await openWorkspace({ ...options, claims: claim });
  const analysis = await analyzeRepository(workspace);
  const comparison = since === undefined ? undefined : await compareWithRef(workspace, analysis, since, history);
  const sources = await readSources(workspace.repository.directory, analysis, out);
  const html = showWhile('Writing the report', () => formatReport(analysis, sources, comparison));
  writeAtomically(out, html);
  process.stdout.write(formatText(analysis, { colour: wantsColour() }));
  console.error(printable(`Wrote ${out}.`));
  process.exitCode = passes(analysis, options) ? 0 : 1;
}

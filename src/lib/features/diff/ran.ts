import { diffArrays } from 'diff';
import type { Analysis } from '../../core/model/analysis.ts';
import { append } from '../../core/util/collections.ts';
import { inWords } from '../../core/util/text.ts';
import { type CodeRange, codeRunFor, describeRange, type LineRange, measuredFiles, overlaps } from '../proof/lines.ts';
import type { ChangedFiles } from './touched.ts';

/** Comparing takes quadratic time, so a file with more edits than this counts as changed throughout. */
const MAX_EDITS = 2000;

/**
 * The edits that each requirement's tests ran, by its ID, and notes on what that leaves out. `current` has the reports,
 * so the lines are those of the working tree.
 */
export function editsRun(changed: ChangedFiles, current: Analysis) {
  const measured = measuredFiles(current);
  for (const { file } of current.testFiles) measured.delete(file);
  const edits = new Map(
    [...changed].flatMap(([file, { before, after }]) =>
      measured.has(file) ? [[file, editedLines(before, after)] as const] : [],
    ),
  );
  const runFor = codeRunFor(current, (file) => edits.has(file));
  const byRequirement = new Map<string, CodeRange[]>();
  const reached = new Set<LineRange>();
  for (const requirement of edits.size > 0 ? current.requirements : []) {
    for (const [file, ran] of runFor(requirement)) {
      for (const edit of edits.get(file)?.filter((each) => overlaps(ran, each)) ?? []) {
        reached.add(edit);
        append(byRequirement, requirement.id, codeRange(file, edit));
      }
    }
  }
  const missed = [...edits].flatMap(([file, all]) =>
    all.filter((edit) => !reached.has(edit)).map((edit) => describeRange(codeRange(file, edit))),
  );
  const note = `The reports show no linked test running ${inWords(missed, 3, 'or')}, so what those edits touch is not known.`;
  return { byRequirement, notes: [...(missed.length > 0 ? [note] : []), ...staleNotes(current)] };
}

function staleNotes({ run, registry }: Analysis): string[] {
  const measures = registry.reportFormats.filter(({ holds }) => holds !== 'results').map(({ name }) => name);
  const stale = run.reports.filter(({ status, format = '' }) => status === 'stale' && measures.includes(format));
  if (stale.length === 0) return [];
  const files = `${inWords(
    stale.map(({ file }) => file),
    3,
  )} ${stale.length === 1 ? 'is' : 'are'}`;
  return [`${files} stale, so requirements whose tests run an edited line may not be listed as touched.`];
}

function codeRange(file: string, [line, endLine]: LineRange): CodeRange {
  return { file, line, endLine };
}

/** The lines of `after` that are new, without blank ones. Lines that were only removed are stood for by their neighbours. */
export function editedLines(before: string[], after: string[]): LineRange[] {
  const filled = (lines: string[]) =>
    lines.map((text, index) => ({ text: text.trimEnd(), line: index + 1 })).filter(({ text }) => text !== '');
  const [had, has] = [filled(before), filled(after)];
  const texts = (lines: typeof has) => lines.map(({ text }) => text);
  const span = (first: number, last: number): LineRange => [
    has[Math.max(first, 0)]?.line ?? 1,
    has[Math.min(last, has.length - 1)]?.line ?? 1,
  ];
  const parts = diffArrays(texts(had), texts(has), { maxEditLength: MAX_EDITS });
  if (!parts) return [span(0, has.length)];
  const edits: LineRange[] = [];
  let next = 0;
  for (const [index, { added, removed, count }] of parts.entries()) {
    if (added) edits.push(span(next, next + count - 1));
    if (!removed) next += count;
    else if (!parts[index + 1]?.added && !parts[index - 1]?.added) edits.push(span(next - 1, next));
  }
  return edits;
}

import type { Problem } from '../../../core/model/diagnostic.ts';
import { descendants, isPlaceholder, parseMarkdown, textOf } from '../../../core/read/markdown.ts';
import { milestoneNumber, type SourceText } from '../../../core/read/reader.ts';
import { collapseSpace } from '../../../core/util/text.ts';
import type {
  CensusColumn,
  CensusRow,
  GridRow,
  ItemName,
  MapRow,
  MilestoneMap,
  OwnershipRow,
  StepRange,
  WrittenCensus,
} from '../model.ts';
import { gateIdsIn, gateKindOf } from '../model.ts';
import { cellText, findColumn, findHeader, fixedWidthGrids, type Grid, isMostly, markdownGrid } from './grid.ts';
import { outlineOf } from './spec.ts';

type ReadMap = MilestoneMap & { problems: Problem[] };

/** Where a table stands: its file, and the heading above it. */
interface TableContext {
  file: string;
  section: number;
  title: string;
}

const CENSUS_HEADING = /\bcensus\b/i;

/** Reads the milestone map. Each table is known by what it holds, so headings and column order are the team's own. */
export function readMap(source: SourceText): ReadMap {
  const { file } = source;
  const { tree, problems } = parseMarkdown(source);
  // A repair rewrites whole rows, and must keep their comments.
  const lines = (source.written ?? source.text).split('\n');
  const map: ReadMap = { file, rows: [], ownership: [], steps: [], censuses: [], problems };
  let underCensus: Grid | undefined;
  for (const { line: section, title, blocks } of outlineOf(tree)) {
    const context = { file, section, title };
    const rowsBefore = map.rows.length;
    const grids = blocks
      .flatMap((block) => descendants(block))
      .flatMap((node) => {
        if (node.type === 'table') return markdownGrid(node, lines);
        return node.type === 'code' ? fixedWidthGrids(node, lines) : [];
      });
    for (const grid of grids) addGrid(map, grid, context);
    if (CENSUS_HEADING.test(title)) underCensus ??= grids.find(({ rows }) => rows.length > 0);
    // A sentence such as "step 1 is M2" names no spec, so it applies only to the gates under the same heading.
    if (map.rows.length === rowsBefore) continue;
    const prose = blocks.filter(({ type }) => type === 'paragraph');
    for (const range of prose.flatMap((block) => stepsInText(textOf(block)))) map.steps.push({ ...range, section });
  }
  if (underCensus && map.censuses.length === 0) problems.push(unreadCensus(file, underCensus.line));
  return map;
}

function unreadCensus(file: string, line: number): Problem {
  const message = 'This table was not understood as a census, so its figures are not checked.';
  const hint = 'Give it a row for each milestone, under the headers "Milestone", "New gates" and "Cumulative".';
  return { rule: 'gate-census', severity: 'warning', subject: file, detail: 'unread', message, hint, file, line };
}

function addGrid(map: ReadMap, grid: Grid, context: TableContext): void {
  if (idColumn(grid) !== undefined) {
    for (const row of readGateRows(grid, context, map.problems)) map.rows.push(row);
    for (const row of readOwnership(grid, context.file)) map.ownership.push(row);
    return;
  }
  const steps = readSteps(grid, context.section);
  const census = steps.length > 0 && !CENSUS_HEADING.test(context.title) ? undefined : readCensus(grid, context);
  if (census) map.censuses.push(census);
  else for (const range of steps) map.steps.push(range);
}

const SPEC_HEADER = /^(owning |declaring )?(spec(ification)?|doc(ument)?|file|source)$|^(declared|stated|defined) in$/;
const STEP_HEADER = /\bsteps?\b/;

const MILESTONE_HEADER = /^(m|ms|m#)$|\b(milestones?|due|phase|release|stage|target|when|since|from|lands)\b/;

function isCount(text: string): boolean {
  return /^\d{1,9}$/.test(text);
}

/** A cell may go on after the number, as in `M2: Storage`, but not into a second one, as in `2-3` or `1.5`. */
function leadingMilestone(text: string): number | undefined {
  return milestoneNumber(/^(?:[a-z]+ ?)?\d+(?=\.?$|:|\.? (?![-–]? ?\d))/i.exec(text)?.[0] ?? '');
}

/** The column whose header speaks of milestones, or else whose cells read `M3`. */
function milestoneColumn(grid: Grid, taken: (number | undefined)[] = []): number | undefined {
  const isMilestone = (text: string) => leadingMilestone(text) !== undefined;
  const named = grid.headers.findIndex(
    (header, column) => MILESTONE_HEADER.test(header) && !taken.includes(column) && isMostly(grid, column, isMilestone),
  );
  if (named >= 0) return named;
  return (
    findColumn(grid, (text) => /^m/i.test(text) && isMilestone(text), taken) ?? findHeader(grid, /^(m|milestone)$/)
  );
}

const NUMBER_HEADER = /^(#|n|no\.?|nr\.?|num(ber)?|item|row|(item|gate|spec) (#|no\.?|number))$/;
const ALIAS_OF_HEADER = /^(alias (of|for|to)|same (gate )?as|restates)$/;
const ALIAS = /\b(?:alias (?:of|for|to)|alias:|same (?:gate )?as) +(gate\.[\w.-]*\w)/i;

/** A map with a row for each milestone lists its gates in one cell. */
const ID_LIST = /^gate\.[\w.-]+(?:(?:[,; ]|and |<br ?\/?>)+gate\.[\w.-]+)+$/i;

function idColumn(grid: Grid): number | undefined {
  return findColumn(grid, (text) => /^gate\./i.test(text) || ALIAS.test(text));
}

/** The rows of a table that schedules gates; none for any other table. Its columns are known by what they hold. */
function readGateRows(grid: Grid, { file, section, title }: TableContext, problems: Problem[]): MapRow[] {
  const id = idColumn(grid);
  if (id === undefined || recordsMoves(grid)) return [];
  const kind = findColumn(grid, gateKindOf, [id]) ?? findHeader(grid, /^kind$/);
  const step = findHeader(grid, STEP_HEADER);
  const spec = findHeader(grid, SPEC_HEADER);
  const numbered = findHeader(grid, NUMBER_HEADER);
  const named = milestoneColumn(grid, [id, step, numbered]);
  const number = numbered ?? (id > 0 && findColumn(grid, isCount, [named, step]) === 0 ? 0 : undefined);
  const underHeading = /^(?:m|milestone )(\d{1,6})\b/i.exec(title)?.[1];
  const milestone =
    named ?? (kind === undefined || underHeading ? undefined : findColumn(grid, isCount, [number, step]));
  const aliasOf = findHeader(grid, ALIAS_OF_HEADER);
  const listsAliases = aliasOf === id && spec !== undefined;
  if (milestone === undefined && underHeading === undefined && !listsAliases) return [];

  return grid.rows.flatMap((row) => {
    const written = milestone === undefined ? (underHeading ?? '') : cellText(row, milestone);
    const scheduled = leadingMilestone(written);
    const alias = gateIdsIn(cellText(row, aliasOf))[0] ?? aliasIn(row, id, kind);
    const name = alias ?? gateIdsIn(cellText(row, id))[0];
    // A row with neither an ID nor a milestone is a subheading or a note.
    if (name === undefined && (scheduled === undefined || milestone === undefined || !cellText(row, id))) return [];
    const subject = name ?? cellText(row, id);
    const { line } = row;
    if (scheduled === undefined && !(alias && isPlaceholder(written))) {
      const message = `The map's row for ${subject} has ${written ? `"${written}" as its` : 'no'} milestone.`;
      problems.push({ rule: 'schema', subject, message, hint: 'Write a whole number, as in 3 or M3.', file, line });
    }
    const specCell = row.cells[spec ?? -1];
    const position = /^#?(\d{1,6})\.?$/.exec(cellText(row, number)) ?? /#(\d{1,6})$/.exec(specCell?.text ?? '');
    const kindText = cellText(row, kind).toLowerCase();
    const listed = !alias && ID_LIST.test(cellText(row, id)) ? gateIdsIn(cellText(row, id)) : [subject];
    return listed.map((each) => ({
      id: each,
      isAlias: alias !== undefined,
      file,
      line,
      table: grid.line,
      section,
      heading: title,
      number: position ? Number(position[1]) : undefined,
      milestone: scheduled,
      kind: kind === undefined || (alias && !gateKindOf(kindText)) ? undefined : kindText,
      steps: cellText(row, step).match(/\d+/g)?.map(Number) ?? [],
      spec: (specCell?.link ?? specCell?.text)?.replace(/ ?#.*/, '') || undefined,
    }));
  });
}

/** A log of gates that were rescheduled gives milestones that no longer hold. */
function recordsMoves(grid: Grid): boolean {
  return [/^(moved )?(from|was|old|previous)\b/, /^(moved )?(to|now|new)\b/].every(
    (pattern) => findHeader(grid, pattern) !== undefined,
  );
}

/** `(alias of gate.a.b)` in place of the ID or beside it, or the ID with `alias` for a kind or a note. */
function aliasIn(row: GridRow, id: number, kind: number | undefined): string | undefined {
  const own = cellText(row, id);
  const [ownId] = gateIdsIn(own);
  if (/\(alias\)$/i.test(own) || /^\(?alias\)?$/i.test(cellText(row, kind))) return ownId;
  // In the notes on a gate's own row, "same as gate.a.b" is only a remark.
  const cells = row.cells.filter(({ text }, column) => column === id || !ownId || /^\(?alias\b/i.test(text));
  return cells.map(({ text }) => ALIAS.exec(text)?.[1]).find(Boolean);
}

/** The rows of a table with a column for the specs that restate a gate; none for any other table. */
function readOwnership(grid: Grid, file: string): OwnershipRow[] {
  const id = idColumn(grid);
  const aliases = findHeader(grid, /^alias(es)?( in| specs?)?$|^(also|aliased|restated|repeated)\b.*\b(in|by|at)$/);
  if (id === undefined || aliases === undefined || aliases === id) return [];
  const owner = findHeader(grid, /^own(er|ed|ing)\b/);
  return grid.rows.flatMap((row) => {
    const [gate] = gateIdsIn(cellText(row, id));
    // A column of other IDs for a gate names no spec.
    const restated = itemNames(cellText(row, aliases)).filter(({ spec }) => gateIdsIn(spec).length === 0);
    const owners = owner === undefined ? undefined : itemNames(cellText(row, owner));
    return gate && restated.length > 0 ? [{ id: gate, owners, aliases: restated, file, line: row.line }] : [];
  });
}

/** `storage #4, queue.md item 2`. A milestone after a name, as in `the plan, M0`, names no second spec. */
function itemNames(cell: string): ItemName[] {
  return cell
    .split(/[,;]|(?<=\d|\.md) (?:and )?/)
    .map((name) => name.trim())
    .filter((name) => !isPlaceholder(name) && !/^(m|milestone )\d+$/i.test(name))
    .reduce<ItemName[]>((names, name) => {
      const [, spec = name, number] = /^(.*?) ?\(?(?:#|item |gate |no\. ?)(\d{1,6})\)?$/i.exec(name) ?? [];
      const last = names.at(-1);
      if (spec === '' && last && last.number === undefined) last.number = Number(number);
      else
        names.push({ spec: spec || (last?.spec ?? name), number: number === undefined ? undefined : Number(number) });
      return names;
    }, []);
}

const RUN = /(\d{1,6})(?: ?(?:[-–]|to|through|and) ?(\d{1,6}))?/.source;
const ASSIGNMENT = new RegExp(`\\bsteps? ${RUN}(?::| is| are| in| at)? (?:M|Milestone )(\\d{1,6})\\b`, 'gi');

type Range = Omit<StepRange, 'section' | 'spec'>;

/** "step 1 M1", "steps 2-7 are Milestone 3" and the like. */
function stepsInText(text: string): Range[] {
  return [...collapseSpace(text).matchAll(ASSIGNMENT)].map(([, first, last = first, milestone]) => ({
    first: Number(first),
    last: Number(last),
    milestone: Number(milestone),
  }));
}

/** A table with a row for each step and its milestone, or a row for each spec that assigns its steps in words. */
function readSteps(grid: Grid, section: number): StepRange[] {
  const step = findHeader(grid, STEP_HEADER);
  if (step === undefined) return [];
  const spec = findHeader(grid, SPEC_HEADER);
  const column = milestoneColumn(grid, [step]);
  return grid.rows.flatMap((row) => {
    const ranges = row.cells.flatMap(({ text }) => [...stepsInText(text), ...allSteps(text)]);
    const milestone = leadingMilestone(cellText(row, column));
    const [, first, last = first] = new RegExp(RUN).exec(cellText(row, step)) ?? [];
    if (ranges.length === 0 && first && milestone !== undefined)
      ranges.push({ first: Number(first), last: Number(last), milestone });
    const name = row.cells[spec ?? -1];
    return ranges.map((range) => ({ ...range, section, spec: name?.link ?? name?.text }));
  });
}

/** Only where the cell says nothing more: "all M2, except the export" does not say which step is which. */
function allSteps(text: string): Range[] {
  const milestone = /^all (?:steps )?(?:M|Milestone )(\d{1,6})$/i.exec(text)?.[1];
  return milestone ? [{ first: 0, last: Number.MAX_SAFE_INTEGER, milestone: Number(milestone) }] : [];
}

const ADDED =
  /^(# |(no\.|number) of )?(new |hard )*(new|added|adds|introduced|count|gates?)( (gates?|added|introduced|count|here))*$/;
const CUMULATIVE =
  /^(total |gates )?(cumulative|cum\.?|running|so far|to date|in force|due)( (total|gates|count|sum))*$/;
const TOTAL = /^total( gates)?$/;

/** A table that counts gates by milestone, or undefined for any other. */
function readCensus(grid: Grid, { file, title }: TableContext): WrittenCensus | undefined {
  const isCensus = CENSUS_HEADING.test(title);
  const milestone = milestoneColumn(grid) ?? (isCensus && isMostly(grid, 0, isCount) ? 0 : undefined);
  if (milestone === undefined) return undefined;
  const rows = grid.rows.flatMap((row): CensusRow[] => {
    const text = cellText(row, milestone);
    const number = /^(total|all|sum)\b/i.test(text) ? 'total' : leadingMilestone(text);
    return number === undefined ? [] : [{ ...row, milestone: number }];
  });
  if (rows.length === 0 && grid.rows.length > 0) return undefined;
  const holdsCounts = (column: number) =>
    grid.rows.length === 0 || isMostly(grid, column, (text) => /^(\+?\d[\d,]*|[-–—]+)$/.test(text));
  const counts = [...grid.headers.keys()].filter((column) => column !== milestone && holdsCounts(column));
  const headed = (pattern: RegExp) => counts.find((column) => pattern.test(grid.headers[column] ?? ''));
  const figures = (column: number) =>
    rows.filter((row) => row.milestone !== 'total').map((row) => Number(cellText(row, column)));

  let added = headed(ADDED);
  let cumulative = headed(CUMULATIVE);
  const total = headed(TOTAL);
  const byKind = counts.filter((column) => gateKindOf(grid.headers[column] ?? ''));
  // "Total" is the running one beside a count of new gates, and the sum across beside counts by kind.
  if (added !== undefined) cumulative ??= total;
  else if (byKind.length > 0 || cumulative !== undefined) added = total;
  const [first, second] = counts.filter((column) => !byKind.includes(column));
  // `fix` overwrites these figures, so a column must mention gates: one of steps or weeks is left alone.
  const countsGates = (column: number) => /\bgates?\b/.test(grid.headers[column] ?? '');
  const mentionsGates = isCensus || /\bgates\b/i.test([title, ...grid.headers].join(' '));
  if (mentionsGates && first !== undefined && second !== undefined) {
    const isPair =
      (isCensus && countsGates(first) && countsGates(second)) || isRunningSum(figures(first), figures(second));
    if (isPair && (added ?? first) === first && (cumulative ?? second) === second)
      [added, cumulative] = [first, second];
  } else if (isCensus && cumulative === undefined) added ??= total ?? [first ?? -1].find(countsGates);
  if (!mentionsGates && cumulative === undefined && grid.headers[added ?? -1] === 'count') return undefined;
  if (added === undefined && cumulative === undefined && byKind.length === 0) return undefined;

  const columns = grid.headers.map((header, column): CensusColumn => {
    if (column === milestone) return 'milestone';
    if (column === added) return 'added';
    if (column === cumulative) return 'cumulative';
    return (byKind.includes(column) && gateKindOf(header)) || 'note';
  });
  return { file, line: grid.line, columns, rows };
}

/** True of most rows, so that a census with a wrong figure in it is still known for one. */
function isRunningSum(added: number[], running: number[]): boolean {
  return (
    added.filter((count, index) => running[index] === (running[index - 1] ?? 0) + count).length * 2 >= added.length
  );
}

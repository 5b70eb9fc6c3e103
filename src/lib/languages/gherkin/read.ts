import type { Comment, Feature, Location, Rule, Scenario, Tag } from '@cucumber/messages';
import type { CitationSettings } from '../../core/model/config.ts';
import { type Citation, restrictMode, type Test, type TestFile } from '../../core/model/test.ts';
import { type CitationPattern, compilePattern } from '../../core/read/citation-patterns.ts';
import {
  fillIn,
  GHERKIN_HINT,
  lastLineOf,
  markedIn,
  parseGherkin,
  reportedName,
  rowName,
  type ScenarioRun,
  scenariosOf,
} from '../../core/read/gherkin.ts';
import type { SourceText } from '../../core/read/reader.ts';
import { verifiesInText } from '../comments.ts';
import { inTitleOrName } from '../patterns.ts';
import { isRemark } from '../remarks.ts';
import { UNWRITTEN } from '../sample.ts';

export interface ScenarioData {
  feature: string;
  scenario: string;
  /** What runners call it. Rows may share the last of these. */
  names: string[];
}

/** A feature, rule, scenario or table of examples. */
interface Element {
  location: Location;
  name: string;
  tags: readonly Tag[];
}

/** Cucumber gives these no meaning. Other runners skip them, and teams filter them out, so a pass overrules them. */
const SKIP_TAG = /^@(skip|skipped|ignore|ignored|disabled|wip|pending|todo|fixme|manual)$/i;

/** One test for each scenario and for each row of an outline, as a runner counts them. */
export async function readScenarios(
  { file, text }: SourceText,
  settings: CitationSettings,
): Promise<TestFile<ScenarioData>> {
  const { feature, comments, errorLine: line } = await parseGherkin(text);
  if (line !== undefined) {
    const message = `${file} does not parse here, so its scenarios prove nothing.`;
    const hint = `${GHERKIN_HINT} If the file is not a test, leave it out of \`tests\` in the config.`;
    return {
      file,
      tests: [],
      helpers: [],
      problems: [{ rule: 'test-syntax', subject: file, file, line, message, hint }],
    };
  }
  if (!feature) return { file, tests: [], helpers: [], problems: [] };
  const patterns = settings.patterns.map(compilePattern);
  const commentAt = new Map(comments.map((comment) => [comment.location.line, comment]));
  const tests = scenariosOf<Scenario, Rule>(feature).map((run) => {
    const elements = [feature, run.rule, run.scenario, run.example?.table].filter((each) => each !== undefined);
    const citations = elements.flatMap((element) => [
      ...withPatterns(labelsOf(element, run, settings), patterns),
      ...commentsAbove(element, commentAt).flatMap((comment) => citationsIn(comment, patterns)),
    ]);
    return { ...testOf(file, feature, run, elements), citations };
  });
  const helpers = feature.children.flatMap(({ background }) =>
    background ? { path: [feature.name, background.name], line: background.location.line } : [],
  );
  return { file, tests, helpers, problems: [] };
}

function testOf(file: string, feature: Feature, run: ScenarioRun<Scenario, Rule>, elements: Element[]) {
  const { rule, scenario, example } = run;
  const { line } = (example?.row ?? scenario).location;
  const filled = fillIn(scenario.name, run);
  const behaveName = example ? [`${filled} -- @${example.number} ${fillIn(example.table.name, run)}`] : [];
  const test: Omit<Test<ScenarioData>, 'citations'> = {
    file,
    line,
    endLine: example ? line : lastLineOf(scenario),
    path: [feature.name, rule?.name, scenario.name, rowName(run)].filter((name) => name !== undefined),
    mode: 'live',
    data: { feature: feature.name, scenario: scenario.name, names: [reportedName(run), ...behaveName, filled] },
  };
  const tags = elements.flatMap((element) => element.tags.map(({ name }) => name));
  const skip = tags.find((tag) => SKIP_TAG.test(tag));
  if (scenario.steps.length === 0) test.mode = 'empty';
  if (scenario.steps.some(({ text }) => text === UNWRITTEN)) test.mode = 'todo';
  if (tags.includes('@xfail')) test.mode = 'expected-failure';
  if (skip && test.mode === 'live') test.isSkipInferred = true;
  if (skip) restrictMode(test, { mode: 'skipped', reason: skip });
  return test;
}

/** The element's name and tags. behave fills in an outline's tags too, as in `@<requirement>`. */
function labelsOf({ name, location, tags }: Element, run: ScenarioRun, { markers }: CitationSettings): Citation[] {
  const tagged = tags.map((tag): Citation => {
    const text = fillIn(tag.name, run);
    const marked = markedIn(text, markers);
    return { form: marked ? 'marker' : 'title', text: marked ?? text, line: tag.location.line };
  });
  return [...tagged, { form: 'title', text: fillIn(name, run), line: location.line }];
}

function withPatterns(citations: Citation[], patterns: CitationPattern[]): Citation[] {
  return patterns.reduce((all, pattern) => all.flatMap((each) => inTitleOrName(each, pattern)), citations);
}

/** Those among the element's tags or directly above. A blank line detaches a comment. */
function commentsAbove({ location, tags }: Element, commentAt: Map<number, Comment>): Comment[] {
  const tagLines = new Set(tags.map((tag) => tag.location.line));
  const found: Comment[] = [];
  for (let line = location.line - 1; tagLines.has(line) || commentAt.has(line); line--) {
    const comment = commentAt.get(line);
    if (comment) found.push(comment);
  }
  return found.reverse();
}

function citationsIn({ text, location: { line } }: Comment, patterns: CitationPattern[]): Citation[] {
  const claimed = patterns.filter(({ expression }) =>
    [...text.matchAll(expression)].every(({ 0: all, index }) => !isRemark(text, index, index + all.length)),
  );
  const inPatterns = withPatterns([{ form: 'title', text, line }], claimed)
    .filter(({ isFromPattern }) => isFromPattern)
    .map((citation): Citation => ({ ...citation, form: 'comment' }));
  return [...verifiesInText(text, line), ...inPatterns];
}

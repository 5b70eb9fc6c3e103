// Learns `citations.patterns` from how the tests already mention the declared IDs.
import { analyzeRepository, type Workspace } from '../../core/analyze.ts';
import { indexOf } from '../../core/link/ids.ts';
import { type UncountedMention, uncountedMentions } from '../../core/link/uncounted.ts';
import { literal } from '../../core/load/survey.ts';
import type { Analysis } from '../../core/model/analysis.ts';
import { formatLocation } from '../../core/model/location.ts';
import { testAddress } from '../../core/model/test.ts';
import { IN_BRACKETS, IN_PROSE, patternFault } from '../../core/read/citation-patterns.ts';
import { opensMarker } from '../../core/read/markers.ts';
import { groupBy } from '../../core/util/collections.ts';
import { collapseSpace, plural } from '../../core/util/text.ts';
import { LINT_DIRECTIVE } from '../../languages/remarks.ts';
import { wordsOf } from './paths.ts';

export interface LearntPattern {
  pattern: string;
  /** How much it links, with an example. */
  evidence: string;
  /** Its words do not say that the test proves the requirement, so a person must decide. */
  isDoubtful: boolean;
}

/** Mentions that are written alike. `meaning` is what their words say of the test and the ID; `bare` has no words. */
interface Form {
  pattern: string;
  meaning: 'claim' | 'bare' | 'prose' | 'unknown' | 'remark';
  mentions: UncountedMention[];
}

/** `gained` are the requirements that only this pattern linked, when it was tried. */
type Trial = LearntPattern & { gained: Set<string> };

const FEWEST_USES = 2;
/** Each trial parses test files again. */
const MOST_TRIALS = 12;
/** A form that is no label, and adds less than this share to what is linked, is a turn of phrase. */
const LEAST_GAIN = 0.03;
/** Where a smaller share of a form's IDs can be told apart, it would give little but errors. */
const LEAST_RESOLVED = 0.25;
/** Links for each mention, past which a form is about whole files. */
const BROAD = 4;
/** The fewest requirements that make free wording a habit. */
const HABIT = 4;

/** The patterns that link more tests to requirements than `analysis` has. Each is tried before it is returned. */
export async function learnPatterns(workspace: Workspace, analysis: Analysis): Promise<LearntPattern[]> {
  const ids = indexOf(
    analysis.requirements.flatMap(({ id, markdown, caseIds = [] }) => [
      { id, clauses: markdown?.clauses },
      ...caseIds.map(({ text }) => ({ id: text })),
    ]),
  );
  const mentions = uncountedMentions(analysis.testFiles, ids).filter(
    ({ isOnTest, before }) => isOnTest && !LINT_DIRECTIVE.test(before) && !opensMarker(before),
  );
  const usable = formsOf(mentions).filter(({ pattern, meaning }) => meaning !== 'remark' && !patternFault(pattern));
  // A team that labels its claims does so in several ways, so the labels need only recur between them.
  const labelled = usesOf({ mentions: usable.filter(isLabel).flatMap(({ mentions }) => mentions) });
  const forms = usable
    .filter((form) => (isLabel(form) ? labelled : usesOf(form)) >= FEWEST_USES)
    .sort((a, b) => Number(a.meaning === 'unknown') - Number(b.meaning === 'unknown') || usesOf(b) - usesOf(a));

  const linked = new Set(linksOf(analysis).map(({ id }) => id));
  const known = new Set(linksOf(analysis).map(({ key }) => key));
  // Teams mix titles with comments. A marker, a tag or a table of exceptions shows that they keep to a rule.
  const isSetWay = ({ via }: { via: string }) => analysis.exceptions.length > 0 || (via !== 'title' && via !== 'name');
  const inSetWay = new Set(
    linksOf(analysis)
      .filter(isSetWay)
      .map(({ id }) => id),
  );
  // What a trial reads with its own pattern is of no use to the next.
  const cache = { get: (key: string) => workspace.cache.get(key), set() {} };
  const learnt: Trial[] = [];
  const trials = [...forms];
  let tried = 0;
  const firstUnknown = trials.filter(({ meaning }) => meaning !== 'unknown').length;
  trials.splice(firstUnknown, 0, ...bracketForm(mentions), ...proseForm(mentions, forms, linked));
  for (const form of trials) {
    const { pattern, meaning, mentions } = form;
    // Another spelling of the team's label need add no requirement: a test that is left unlinked could fail unnoticed.
    const isRespelling = meaning === 'claim' && isLabel(form) && learnt.some(({ isDoubtful }) => !isDoubtful);
    const usualLeast = meaning === 'prose' || isLabel(form) ? 1 : Math.max(1, linked.size * LEAST_GAIN);
    const least = isRespelling ? 0 : usualLeast;
    // An ID that several features have can link only through a pattern that names the feature.
    const resolved = mentions.filter(({ id }) => id || pattern.includes('{feature}'));
    if (resolved.length < mentions.length * LEAST_RESOLVED) continue;
    if (resolved.filter(({ id }) => !id || !linked.has(id)).length < least) continue;
    if (meaning !== 'prose' && tried++ >= MOST_TRIALS) continue;
    const { config } = workspace;
    const tests = [...new Set(mentions.map(({ file }) => literal(file)))];
    const citations = { ...config.citations, patterns: [pattern] };
    const trial = await analyzeRepository({ ...workspace, cache, config: { ...config, tests, citations } });
    const links = linksOf(trial).filter(({ key }) => meaning === 'prose' || !known.has(key));
    const gained = new Set(links.map(({ id }) => id).filter((id) => !linked.has(id)));
    const faults = trial.diagnostics.filter(({ rule }) => rule === 'id-unknown' || rule === 'id-ambiguous');
    const isNew = ({ file, line }: (typeof faults)[number]) =>
      !analysis.diagnostics.some((old) => old.file === file && old.line === line);
    if (links.length === 0 || gained.size < least || faults.filter(isNew).length > links.length) continue;

    const example = mentions.find(({ id }) => id && gained.has(id)) ?? (mentions[0] as UncountedMention);
    const counts = `${plural(new Set(links.map(({ test }) => test)).size, 'test')} to ${plural(new Set(links.map(({ id }) => id)).size, 'requirement')}`;
    const written = collapseSpace(example.before + example.written + example.after);
    // Where tests cite one by one, a list at the top of their file is a table of contents.
    const isBroad =
      meaning !== 'prose' && learnt.some(({ isDoubtful }) => !isDoubtful) && links.length > mentions.length * BROAD;
    // With no word of claim, an ID in a comment is a citation only where the team has no set way that most tests keep to.
    const isAside = (meaning === 'bare' || meaning === 'prose') && gained.size * 2 < inSetWay.size;
    // No list of words tells every remark from a claim, so IDs among any words are for a person to judge.
    const isFree = pattern === IN_PROSE || pattern === IN_BRACKETS;
    const isDoubtful = meaning === 'unknown' || isFree || isBroad || isAside;
    learnt.push({
      pattern,
      evidence: `${pattern} links ${counts}, as at ${formatLocation(example)}: ${written}`,
      isDoubtful,
      gained,
    });
    if (isDoubtful) continue;
    for (const { id, key } of links) {
      linked.add(id);
      if (meaning === 'claim') inSetWay.add(id);
      known.add(key);
    }
  }
  // A doubtful form may since have been taken in by a wider one. The one that would add most comes first.
  const gainOf = ({ gained }: Trial) => [...gained].filter((id) => !linked.has(id)).length;
  const doubtful = learnt.filter((each) => each.isDoubtful && gainOf(each) > 0).sort((a, b) => gainOf(b) - gainOf(a));
  return [...learnt.filter(({ isDoubtful }) => !isDoubtful), ...doubtful];
}

/** IDs in brackets after a test's description, if several requirements are named so. */
function bracketForm(mentions: UncountedMention[]): Form[] {
  const bracketed = mentions.filter(({ kind, before }) => kind === 'comment' && withoutIds(before).endsWith('('));
  const isHabit = new Set(bracketed.flatMap(({ id }) => id ?? [])).size >= HABIT;
  return isHabit ? [{ pattern: IN_BRACKETS, meaning: 'prose', mentions: bracketed }] : [];
}

/** IDs in any words, if tests name several requirements. If nearly all have one label, that is more exact. */
function proseForm(mentions: UncountedMention[], forms: Form[], linked: ReadonlySet<string>): Form[] {
  const comments = mentions.filter(({ kind }) => kind === 'comment');
  const named = new Set([...linked, ...comments.flatMap(({ id }) => id ?? [])]);
  if (named.size < HABIT) return [];
  const isUsual = ({ pattern, meaning, mentions }: Form) =>
    meaning === 'unknown' && /\p{L}: ?\{/u.test(pattern) && mentions.length >= comments.length * 0.9;
  return [{ pattern: forms.find(isUsual)?.pattern ?? IN_PROSE, meaning: 'prose', mentions: comments }];
}

/** An ID that leads its comment, or follows a claim of a word or two. */
function isLabel({ pattern, meaning }: Form): boolean {
  return meaning === 'bare' || (meaning === 'claim' && wordsOf(pattern.replace(/\{\w+\}/g, '')).length <= 2);
}

function usesOf({ mentions }: Pick<Form, 'mentions'>): number {
  return new Set(mentions.map((mention) => `${formatLocation(mention)} ${mention.written}`)).size;
}

function linksOf({ requirements }: Analysis) {
  return requirements.flatMap(({ id, tests }) =>
    tests.map(({ test, via }) => ({
      id,
      via,
      test: `${testAddress(test)}:${test.line}`,
      key: `${id} ${testAddress(test)}:${test.line}`,
    })),
  );
}

const CLAIM =
  /^(tests?|tested|testing|(verif|validat|cover|satisf|implement|fulfil|exercis|demonstrat|traceab)\w*|trace[ds]?|proves?|checks?|asserts?|ensures?|meets|reqs?|requirements?|specs?|specifications?|criteri(on|a)|[hl]lr|srs|story)$/;
const REMARK =
  /^(not?|never|without|see|cf|related?|relates|similar|like|unlike|notes?|todo|fixme|later|pending|planned|future|missing|gaps?|un(tested|covered|verified|implemented)|block\w*|depend\w*|requires|needs?|assum\w*|given|pre(condition|requisite)s?|setup|skip\w*|ignored?|disabled?|xfail|was|formerly|replac\w*|supersede\w*|removed|deprecated|obsolete|workaround|partial\w*|partly|example|background|context|manual\w*|elsewhere|violat\w*|breaks?|contradicts?|exclud\w*|defer\w*)$/;
/** Go's comments start with the test's name, whose words, as in `TestMissingFile`, are no remark on the ID. */
const TEST_NAME = /\bTest[A-Z_]\w*/g;
/** A function with such a word in its name takes the ID as data. */
const HANDLES_DATA =
  /^(new|get|set|add|find|has|is|load|parse|make|create|build|write|read|update|delete|remove|run|expect|assert|equals?|contains|mock|fake)$/;

function formsOf(mentions: UncountedMention[]): Form[] {
  const ofKind = (wanted: UncountedMention['kind']) => mentions.filter(({ kind }) => kind === wanted);
  return [...nameForms(ofKind('name')), ...callForms(ofKind('call')), ...commentForms(ofKind('comment'))];
}

/** `Test_S_003_FR_004_Parity` gives `Test_S_{feature}_{id}`. */
function nameForms(mentions: UncountedMention[]): Form[] {
  const groups = groupBy(mentions, ({ before }) => `${before.replace(/\d+/, '{feature}')}{id}`);
  return [...groups].map(([pattern, mentions]) => ({ pattern, meaning: 'claim', mentions }));
}

/**
 * `trace.Req(t, "REQ-1")` gives `trace.Req(t, "{ids}")`. Earlier arguments that are strings are skipped, but
 * where the ID alone is ambiguous, the first may say whose it is.
 */
function callForms(mentions: UncountedMention[]): Form[] {
  const groups = groupBy(mentions, ({ before, id }) =>
    withoutIds(before)
      .replace(/(?<=\()(\w+ ?[=:] ?)?.*["'], *(?=\w+ ?[=:] ?\W*$)/, (_, name = '') =>
        id ? '' : `${name}"{feature}", ... `,
      )
      .replace(/[[{] ?(?=["']$)/, '')
      .replaceAll("'", '"'),
  );
  return [...groups].map(([lead, mentions]) => {
    const words = wordsOf(lead);
    const callee = wordsOf(/[\w]*(?=!?\()/.exec(lead)?.[0] ?? '');
    const isMark = /^@|\bmark\./.test(lead);
    const isRemark =
      words.some((word) => REMARK.test(word)) || /parametri[sz]e|Source\(|InlineData|TestCase/.test(lead);
    // `Requirement(id="REQ-1")` builds an object for the test to work on.
    const isConstructor =
      /^[A-Z][a-z]\w*\(/.test(lead) && mentions.every(({ file }) => /\.(py|[cm]?[jt]sx?)$/.test(file));
    const handlesData = callee.some((word) => HANDLES_DATA.test(word)) && !/propert|label|tag|annot/i.test(lead);
    const isData = !isMark && (isConstructor || handlesData);
    const isClaim =
      isMark ||
      wordsOf(lead.replace(/\(\w+,/, '(')).some((word) => CLAIM.test(word) && !/^(test|check|assert)/.test(word));
    const meaning = isRemark || isData ? 'remark' : isClaim ? 'claim' : 'unknown';
    return { pattern: `${lead}{ids}${/[(=:,] ?"[^"]*$/.test(lead) ? '"' : ''})`, meaning, mentions };
  });
}

/** Comments are grouped by the last word before the ID, and the pattern has the words that nearly all of a group share. */
function commentForms(mentions: UncountedMention[]): Form[] {
  const leads = new Map(mentions.map((mention) => [mention, leadOf(mention)]));
  const tokens = (mention: UncountedMention) => leads.get(mention) ?? [];
  const groups = groupBy(mentions, (mention) => {
    const lead = tokens(mention);
    const lastWord = lead.findLastIndex((token) => /^(?!\{n\}).*\p{L}/u.test(token));
    return lastWord < 0 ? barePattern(lead.join(''), mention.after) : lead.slice(lastWord).join('').toLowerCase();
  });
  return [...groups].map(([key, mentions]): Form => {
    if (key.includes('{id'))
      return {
        pattern: key,
        meaning:
          key === '({ids})' || (key === '{ids}' && mentions.filter(isSubject).length > mentions.length / 2)
            ? 'unknown'
            : 'bare',
        mentions,
      };
    const phrase = sharedEnding(mentions.map(tokens));
    const isRemark = (mention: UncountedMention) =>
      wordsOf(tokens(mention).slice(-5).join('').replace(TEST_NAME, '')).some((word) => REMARK.test(word));
    const remarks = mentions.filter(isRemark).length;
    const isTag = /^@\w+:? $|^[A-Z]{2,}: $/.test(phrase);
    // In `SPEC-006 FR-001`, the word is part of another ID.
    const saysSo = isTag || wordsOf(phrase.replace(/\S*\d\S*/g, '')).some((word) => CLAIM.test(word));
    // In "Login tests (TC-100+)", the word is a noun in a heading.
    const isClaim = saysSo && !/\btests \($/i.test(phrase) && (remarks === 0 || remarks < mentions.length / 20);
    const meaning = remarks > mentions.length / 2 ? 'remark' : isClaim ? 'claim' : 'unknown';
    return { pattern: `${phrase}{ids}${{ '(': ')', '[': ']' }[phrase.at(-1) ?? ''] ?? ''}`, meaning, mentions };
  });
}

/** The words and marks between the start of a comment's sentence and its list of IDs. Each keeps the space after it. */
function leadOf({ before }: UncountedMention): string[] {
  const sentence =
    withoutIds(before.replace(/^.*(?:\/\/[/!]?|\/\*+|#+ |"""|''')|^[\s*#]+/, '').replace(/<\/?(?:p|summary)>/g, ''))
      .split(/(?<=\w[.!?]) /)
      .at(-1) ?? '';
  // `Test 1: …` and `Test 2: …` are one form.
  const tokens = sentence.trimStart().match(/(?:@?[\p{L}\d_]+|\S) ?/gu) ?? [];
  return tokens.map((token, at) =>
    /^(test|case) $/i.test(tokens[at - 1] ?? '') ? token.replace(/^\d+[a-z]?\b/, '{n}') : token,
  );
}

/** For an ID that starts its line, or that only a bullet or a bracket precedes. */
function barePattern(marks: string, after: string): string {
  const closing = { '[': ']', '(': ')' }[marks.trim()];
  if (closing) return `${marks.trim()}{ids}${closing}`;
  return `${marks.trim() === '-' ? '- ' : ''}{ids}${/^ ?[:—–]|^ -(?= )/.exec(after.replace('：', ':'))?.[0] ?? ''}`;
}

/** Whether a sentence is about the ID, as in "REQ-1 was split", and not about what the test does. */
function isSubject({ after }: UncountedMention): boolean {
  const [next = ''] = wordsOf(after);
  return /^(is|are|were|has|have|had|s)$/.test(next) || REMARK.test(next);
}

/** Drops the IDs that come earlier in the same list. */
function withoutIds(before: string): string {
  return before.replace(
    /(?:[A-Za-z][\w.~/-]{0,80}\d[a-z]?(?: #\d+)?(?:["'], ?["']| ?[,;&/] ?(?:and )?| and | (?:->|→) ))+$/,
    '',
  );
}

function sharedEnding(leads: string[][]): string {
  let ending = '';
  for (let length = 1; length <= 8; length++) {
    const long = leads.filter((lead) => lead.length >= length).map((lead) => lead.slice(-length).join(''));
    const [commonest = []] = [...groupBy(long, (text) => text.toLowerCase()).values()].sort(
      (a, b) => b.length - a.length,
    );
    if (commonest.length < leads.length * 0.98) break;
    ending = commonest[0] as string;
  }
  return ending.replace(/^[^\p{L}\d@[]+/u, '');
}

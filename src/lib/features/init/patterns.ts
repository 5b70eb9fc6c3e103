// Learns `citations.patterns` from how the tests already mention the declared IDs.
import { analyzeRepository, type Workspace } from '../../core/analyze.ts';
import { indexOf } from '../../core/link/ids.ts';
import { type UncountedMention, uncountedMentions } from '../../core/link/uncounted.ts';
import { literal } from '../../core/load/survey.ts';
import type { Analysis } from '../../core/model/analysis.ts';
import type { CitationSettings } from '../../core/model/config.ts';
import { familyOf } from '../../core/model/id.ts';
import { formatLocation } from '../../core/model/location.ts';
import { testAddress } from '../../core/model/test.ts';
import { IN_PROSE, patternFault } from '../../core/read/citation-patterns.ts';
import { opensMarker } from '../../core/read/markers.ts';
import { collapseSpace, plural } from '../../core/util/text.ts';
import { LINT_DIRECTIVE } from '../../languages/remarks.ts';
import { type Form, formsOf } from './forms.ts';
import { wordsOf } from './paths.ts';

/** Stands among the patterns for the setting of this name, which is tried as they are. */
const DESCRIPTIONS = 'descriptions';

/** The `citations` settings that put these in force. */
export function settingsFor(learnt: { pattern: string }[]): Partial<CitationSettings> {
  const patterns = learnt.map(({ pattern }) => pattern).filter((pattern) => pattern !== DESCRIPTIONS);
  return { ...(patterns.length > 0 && { patterns }), ...(patterns.length < learnt.length && { descriptions: true }) };
}

export interface LearntPattern {
  pattern: string;
  /** How much it links, with an example. */
  evidence: string;
  /** Its words do not say that the test proves the requirement, so a person must decide. */
  isDoubtful: boolean;
  /** Its IDs are of several features, so it links little until `features` places the files. */
  needsFeatures?: true;
}

/** `gained` are the requirements that only this pattern linked, when it was tried. */
type Trial = LearntPattern & { gained: Set<string>; isOneByOne: boolean };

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
    .filter((form) => (isLabel(form) ? labelled : new Set(form.mentions.map(formatLocation)).size) >= FEWEST_USES)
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
  const unplaced: Form[] = [];
  const trials = [...forms];
  let tried = 0;
  const firstUnknown = trials.filter(({ meaning }) => meaning !== 'unknown').length;
  trials.splice(firstUnknown, 0, ...descriptionForm(mentions), ...proseForm(mentions, forms, linked));
  for (const form of trials) {
    const { pattern, meaning, mentions } = form;
    // Another spelling of the team's label need add no requirement: a test that is left unlinked could fail unnoticed.
    const isRespelling = meaning === 'claim' && isLabel(form) && learnt.some(({ isDoubtful }) => !isDoubtful);
    const usualLeast = meaning === 'prose' || isLabel(form) ? 1 : Math.max(1, linked.size * LEAST_GAIN);
    const least = isRespelling ? 0 : usualLeast;
    // An ID that several features have can link only through a pattern that names the feature.
    const resolved = mentions.filter(({ id }) => id || pattern.includes('{feature}'));
    if (resolved.length < mentions.length * LEAST_RESOLVED) {
      if (meaning !== 'unknown' && pattern !== IN_PROSE && usesOf(form) >= HABIT) unplaced.push(form);
      continue;
    }
    if (resolved.filter(({ id }) => !id || !linked.has(id)).length < least) continue;
    if (meaning !== 'prose' && tried++ >= MOST_TRIALS) continue;
    const { config } = workspace;
    const tests = [...new Set(mentions.map(({ file }) => literal(file)))];
    // What a description cites depends on the claims that stand in it.
    const beside = pattern === DESCRIPTIONS ? learnt.filter(({ isDoubtful }) => !isDoubtful) : [];
    const citations = { ...config.citations, ...settingsFor([...beside, form]) };
    const trial = await analyzeRepository({ ...workspace, cache, config: { ...config, tests, citations } });
    const links = linksOf(trial).filter(
      ({ key }) => (meaning === 'prose' && pattern !== DESCRIPTIONS) || !known.has(key),
    );
    const gained = new Set(links.map(({ id }) => id).filter((id) => !linked.has(id)));
    const faults = trial.diagnostics.filter(({ rule }) => rule === 'id-unknown' || rule === 'id-ambiguous');
    const isNew = ({ file, line }: (typeof faults)[number]) =>
      !analysis.diagnostics.some((old) => old.file === file && old.line === line);
    const newFaults = faults.filter(isNew);
    if (links.length === 0 || gained.size < least || newFaults.length > links.length) continue;

    const example = exampleOf(mentions, gained, trial);
    const counts = `${plural(new Set(links.map(({ test }) => test)).size, 'test')} to ${plural(new Set(links.map(({ id }) => id)).size, 'requirement')}`;
    // Where tests cite one by one, a list at the top of their file is a table of contents.
    const isOneByOne = links.length <= mentions.length * BROAD;
    const isBroad = meaning !== 'prose' && !isOneByOne && learnt.some((each) => !each.isDoubtful && each.isOneByOne);
    // With no word of claim, an ID in a comment is a citation only where the team has no set way that most tests keep to.
    // It may lead comments with the IDs of criteria, and keep to a set way for the requirements above them.
    const families = new Set([...gained].map(familyOf));
    const rivals = [...inSetWay].filter((id) => meaning === 'prose' || families.has(familyOf(id)));
    const isRare = gained.size * 2 < rivals.length || gained.size < inSetWay.size * LEAST_GAIN;
    const isAside = (meaning === 'bare' || meaning === 'prose') && isRare;
    // Comments that name more unknown IDs than known ones are about the tests' data, or about some other spec.
    const unknown = new Set(newFaults.flatMap(({ rule, subject }) => (rule === 'id-unknown' ? subject : [])));
    const isAboutOthers = meaning !== 'claim' && unknown.size > gained.size;
    const isLoneRemark = meaning === 'prose' && linked.size + gained.size < FEWEST_USES;
    // No list of words tells every remark from a claim, so IDs among any words are for a person to judge.
    const isDoubtful =
      meaning === 'unknown' || pattern === IN_PROSE || isBroad || isAside || isAboutOthers || isLoneRemark;
    learnt.push({
      pattern,
      evidence: evidenceFor(pattern, `links ${counts}`, example),
      isDoubtful,
      gained,
      isOneByOne,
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
  return [
    ...learnt.filter(({ isDoubtful }) => !isDoubtful),
    ...unplaced.slice(0, 1).map(awaitingFeatures),
    ...doubtful,
  ];
}

function awaitingFeatures(form: Form): LearntPattern {
  const unresolved = form.mentions.filter(({ id }) => !id);
  const finding = `finds ${plural(usesOf({ mentions: unresolved }), 'citation')} of IDs that several features have`;
  const evidence = evidenceFor(form.pattern, finding, unresolved[0] as UncountedMention);
  return { pattern: form.pattern, evidence, isDoubtful: true, needsFeatures: true };
}

function evidenceFor(pattern: string, finding: string, example: UncountedMention): string {
  const written = collapseSpace(example.before + example.written + example.after);
  return `${pattern === DESCRIPTIONS ? 'descriptions: true' : pattern} ${finding}, as at ${formatLocation(example)}: ${written}`;
}

/** A mention that the trial read as a citation, of a requirement that it gained if there is one. */
function exampleOf(
  mentions: UncountedMention[],
  gained: ReadonlySet<string>,
  { testFiles }: Analysis,
): UncountedMention {
  const citations = testFiles.flatMap(({ file, tests }) =>
    tests.flatMap(({ citations }) => citations.map(({ line }) => formatLocation({ file, line }))),
  );
  const citing = new Set(citations);
  const read = mentions.filter((mention) => citing.has(formatLocation(mention)));
  return read.find(({ id }) => id && gained.has(id)) ?? read[0] ?? (mentions[0] as UncountedMention);
}

/** IDs in the descriptions of tests, if comments name several requirements. */
function descriptionForm(mentions: UncountedMention[]): Form[] {
  const comments = mentions.filter(({ kind, isOnFile }) => kind === 'comment' && !isOnFile);
  return usesOf({ mentions: comments }) >= FEWEST_USES
    ? [{ pattern: DESCRIPTIONS, meaning: 'prose', mentions: comments }]
    : [];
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

/** An ID that leads its comment, or follows a claim of a word or two. Before a bracket, `check` may be any sentence's noun. */
function isLabel({ pattern, meaning }: Form): boolean {
  return (
    meaning === 'bare' ||
    (meaning === 'claim' && !pattern.includes(' ({ids}') && wordsOf(pattern.replace(/\{\w+\}/g, '')).length <= 2)
  );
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

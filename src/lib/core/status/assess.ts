import type { Assessment, Project, Question } from '../model/analysis.ts';
import { type Exception, evidenceOf, hasExpired } from '../model/exception.ts';
import type { LinkedRequirement, Requirement } from '../model/requirement.ts';
import { isLive, type TestFile } from '../model/test.ts';
import { memoise } from '../util/collections.ts';
import { inWords, plural } from '../util/text.ts';
import { summarise } from './coverage.ts';
import { withMentions } from './mentions.ts';
import { cappedByRival, withParts } from './parts.ts';
import { hasBrokenTest, hasFailed, proofOf, proofOfLinks } from './proof.ts';

/** Gives everything its state, and computes every total. */
export function assess(project: Project, question: Question): Assessment {
  const requirements = withMentions(withStates(project, question), project.testFiles);
  const summary = summarise(requirements, project);
  const assessment = { ...project, question, requirements, summary } as unknown as Assessment;
  for (const { name, assess } of project.registry.features)
    if (assess) Object.assign(assessment, { [name]: assess(project, assessment) });
  return assessment;
}

export function withStates(project: Project, question: Question): Requirement[] {
  const judge = (view: Project) => judgeAsOne(view, question);
  for (const { judgeInParts } of project.registry.features) {
    const requirements = judgeInParts?.(project, question, judge);
    if (requirements) return requirements;
  }
  return judge(project);
}

function judgeAsOne(project: Project, question: Question): Requirement[] {
  const { features } = project.registry;
  const own = features.reduce(
    (requirements, { reviseStates }) => reviseStates?.(requirements, project, question) ?? requirements,
    assessRequirements(project, question.today).map(cappedByRival),
  );
  return features.reduce(
    (requirements, { rollUp }) => rollUp?.(requirements, project, own) ?? requirements,
    withParts(own, project.relatives),
  );
}

/** Any other word counts as active, so that a typo cannot hide a requirement. */
const INACTIVE_STATUSES = new Set(['proposed', 'deprecated', 'retired']);

type StateWithReason = Pick<Requirement, 'state' | 'reason'>;

interface StateInputs extends Pick<Project, 'run'> {
  today: string;
  /** What the tests in a file show when it is cited as evidence. Undefined if it is no test file. */
  evidenceIn(file: string): (StateWithReason & { hasFailure: boolean }) | undefined;
}

function assessRequirements({ requirements, testFiles, run }: Project, today: string): Requirement[] {
  const byFile = new Map(testFiles.map((testFile) => [testFile.file, testFile]));
  const judge = memoise(({ tests }: TestFile) => ({
    ...proofOf(tests.filter(isLive), run),
    hasFailure: tests.some(hasFailed),
  }));
  const evidenceIn = (file: string) => {
    const testFile = byFile.get(file);
    return testFile && judge(testFile);
  };
  const inputs = { run, today, evidenceIn };
  return requirements.map((requirement) => {
    const { state, reason } = stateOf(requirement, inputs);
    // New members go first. After the spread, V8 would give each copy a shape of its own, which slows all that reads it.
    return { state, reason, ...requirement };
  });
}

/** The first state that fits, in the order of `STATES`. */
function stateOf(
  { status, tests, exception, deadReferences }: LinkedRequirement,
  inputs: StateInputs,
): StateWithReason {
  const { run, today, evidenceIn } = inputs;
  if (INACTIVE_STATUSES.has(status)) return { state: 'inactive', reason: `Its status is ${status}.` };
  const { state, reason, hasFullPass } = proofOfLinks(tests, run);
  if (state === 'failing') return { state, reason };
  const failing = exception?.files.map(({ path }) => path).filter((path) => evidenceIn(path)?.hasFailure);
  if (failing?.length) return { state: 'failing', reason: `A test failed in its evidence, ${inWords(failing)}.` };
  if (status === 'manual')
    return { state: 'process', reason: 'Its status is manual: people check it, and no test can.' };
  // A row that is out of date or incomplete must not raise coverage.
  const row = exception && !exception.faulty && !hasExpired(exception, today) ? exception : undefined;
  if (row?.status === 'process' && row.reason && row.owner)
    return { state: 'process', reason: 'Its exception row says that no test can discharge it.' };
  if (state === 'verified' && !hasFullPass)
    return { state: 'tested', reason: 'Each test that passed says that it verifies only a part of it.' };
  if (state !== 'hollow' && state !== 'skipped' && state !== 'uncovered') return { state, reason };
  const fromEvidence = row && !hasBrokenTest(tests) && stateFromEvidence(row, inputs);
  if (fromEvidence) return fromEvidence;
  if (exception?.status === 'deferred' && exception.owner) {
    return { state: 'deferred', reason: `No test proves it yet. Its exception row defers it to: ${exception.owner}` };
  }
  if (state !== 'uncovered') return { state, reason };
  if (exception) return { state, reason: 'No test is linked to it, and its exception row is not valid.' };
  if (deadReferences.length === 0)
    return { state, reason: 'No test is linked to it, and no exception row explains that.' };
  return { state, reason: `It names ${plural(deadReferences.length, 'test')}, but none can be found.` };
}

/** With reports, each cited test file must have run and passed, as if the requirement named it as its test. */
function stateFromEvidence(row: Exception, { run, evidenceIn }: StateInputs): StateWithReason | undefined {
  const files = evidenceOf(row);
  if (files.length === 0) return undefined;
  const absent = files.find((file) => run.filesNotRun?.includes(file));
  if (absent) return { state: 'not-run', reason: `Its evidence is ${absent}. The reports place no case in that file.` };
  const proofs = files.map((file) => ({ file, ...evidenceIn(file) }));
  const missing = proofs.find(({ state }) => state === 'not-run');
  if (missing) return { state: 'not-run', reason: `Its evidence is ${missing.file}. ${missing.reason}` };
  const skipped = proofs.find(({ state }) => state === 'skipped');
  if (skipped)
    return { state: 'skipped', reason: `Its evidence is ${skipped.file}, whose tests showed nothing in this run.` };
  return { state: 'evidence', reason: `No live test cites it. Its exception row cites ${inWords(files)}.` };
}

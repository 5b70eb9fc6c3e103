import { analyzeRepository, openWorkspace } from '../../core/analyze.ts';
import { type CommonOptions, say } from '../../core/command.ts';
import { isInArea } from '../../core/model/area.ts';
import { UsageError } from '../../core/model/diagnostic.ts';
import type { Requirement } from '../../core/model/requirement.ts';
import { isLive, testAddress } from '../../core/model/test.ts';
import { formatFindings } from '../../core/report/text.ts';
import { plural } from '../../core/util/text.ts';
import { type LinkEditor, openEditor, personAt } from './editor.ts';
import type { Namesakes } from './fingerprints.ts';
import { type Author, type LinkChange, pairKey } from './model.ts';
import { writeLinks } from './store.ts';

type Mode = 'review' | 'confirm' | 'reject' | 'remove' | 'prune';
type LinkOptions = CommonOptions & Partial<Record<Mode | 'agent', true>> & { by?: string };

interface Outcome extends LinkChange {
  lines: string[];
}

export async function runLink(subject: string | undefined, tests: string[], options: LinkOptions): Promise<void> {
  // Links are judged from source, so stale or missing reports must not stand in the way.
  const workspace = await openWorkspace({ ...options, reports: false });
  const author = { by: await personAt(workspace, options.by), agent: options.agent };
  const editor = await openEditor(workspace, await analyzeRepository(workspace));
  if ((options.review || options.confirm || options.prune) && tests.length > 0)
    throw new UsageError('--review, --confirm and --prune take no tests.');
  if (options.review) return (await import('./terminal.ts')).reviewInTerminal(workspace, editor, subject, author);
  const outcome = outcomeOf(editor, subject, tests, author, options);
  await writeLinks(workspace, outcome);
  say(...outcome.lines);
}

function outcomeOf(editor: LinkEditor, id: string | undefined, tests: string[], author: Author, options: LinkOptions) {
  if (options.confirm) return confirm(editor, id, author);
  if (options.prune) return prune(editor, id);
  if (id === undefined || (tests.length === 0 && !options.remove))
    throw new UsageError(
      'Name a requirement and a test: tracebook link ID file::test. Or run tracebook link --review.',
    );
  if (!options.remove) return record(editor, id, tests, author, options.reject);
  const remove = editor.entriesNamed(id, tests, author);
  return { remove, lines: remove.map((entry) => `Removed ${entry.id} → ${entry.test}`) };
}

function record(editor: LinkEditor, id: string, written: string[], author: Author, rejected?: true): Outcome {
  const requirement = editor.requirement(id);
  const tests = [...new Set(written.flatMap((each) => editor.tests(each)))];
  const lines = tests.map(([test]) => {
    const caution = rejected || isLive(test) ? '' : ` (${test.mode}, so it proves nothing yet)`;
    return `${rejected ? 'Rejected' : 'Linked'} ${requirement.id} → ${testAddress(test)}${caution}`;
  });
  const pairs = tests.map((each): [Requirement, Namesakes] => [requirement, each]);
  return { ...editor.decide(pairs, author, rejected), lines };
}

/** A link that someone else rejected is a disagreement, which only naming it or reviewing it settles. */
function confirm(editor: LinkEditor, area: string | undefined, author: Author): Outcome {
  const { all, rejected } = editor.analysis.links;
  const ids = new Set(editor.inArea(area).map(({ id }) => id));
  const doubted = all.filter(
    ({ status, current, tests }) =>
      status === 'doubted' &&
      !rejected.has(pairKey(current)) &&
      (ids.has(current.id) || tests.some(({ file }) => area !== undefined && isInArea({ file }, area))),
  );
  const pairs = doubted.map(({ current }): [Requirement, Namesakes] => [
    editor.requirements.get(current.id) as Requirement,
    editor.fingerprints.tests.get(current.test) as Namesakes,
  ]);
  const lines = doubted.map(({ current, fault }) => `Confirmed ${current.id} → ${current.test} (${fault})`);
  const none = `No link is in doubt${area === undefined ? '' : ` in ${area}`}.`;
  return { ...editor.decide(pairs, author), lines: lines.length > 0 ? lines : [none] };
}

function prune({ analysis }: LinkEditor, area: string | undefined): Outcome {
  if (area !== undefined) throw new UsageError('--prune takes no ID. Remove one link with --remove.');
  const unread = analysis.diagnostics.filter(({ rule }) => rule === 'file-unreadable' || rule === 'test-syntax');
  if (unread.length > 0) {
    const why = 'Nothing was removed, because what cannot be read would look gone.';
    throw new UsageError(formatFindings(unread, analysis.registry) + why);
  }
  const remove = analysis.links.all.filter(({ status }) => status === 'broken').map(({ entry }) => entry);
  const lines = remove.map(({ id, test }) => `Removed ${id} → ${test}`);
  return { remove, lines: [...lines, `Removed ${plural(remove.length, 'broken link')}.`] };
}

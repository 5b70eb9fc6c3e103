import { type AnalyzeOptions, analyzeRepository, type Workspace } from '../../core/analyze.ts';
import { withoutReports } from '../../core/analyze-commit.ts';
import { LiveWorkspace } from '../../core/live-workspace.ts';
import type { Analysis } from '../../core/model/analysis.ts';
import { memoise } from '../../core/util/collections.ts';
import { type LinkEditor, openEditor } from '../links/editor.ts';
import { loadRanker, type TestRanker } from '../suggestions/ranker.ts';
import { suggestionsOf } from './suggestions.ts';

/** What a tool answers from. Each part is made when a tool first needs it, and kept until something changes. */
export interface Current {
  workspace: Workspace;
  analysis: Analysis;
  ranker(): Promise<TestRanker>;
  editor(): Promise<LinkEditor>;
}

/** Runs one call of a tool, on the project as it is when the call's turn comes. */
export type Session = <Result>(
  ask: (current: Current) => Result | Promise<Result>,
  options?: { reports?: false },
) => Promise<Result>;

/** A bad root or config is refused now, where a person sees it, and not only in every answer. */
export async function openSession(options: AnalyzeOptions): Promise<Session> {
  const live = new LiveWorkspace(options);
  await live.use(() => {});
  return async (ask, { reports } = {}) => {
    const answer = await live.use(async (workspace) => {
      // Whether a report is stale depends on every file of the checkout, so an analysis that reads one is not kept.
      const readsReports = reports !== false && workspace.config.reports?.length;
      const current = await (readsReports ? analyzed(workspace) : fromSource(workspace));
      // A question that is refused is no reason to forget the project.
      const [outcome] = await Promise.allSettled([(async () => ask(current))()]);
      return outcome;
    });
    if (answer.status === 'rejected') throw answer.reason;
    return answer.value;
  };
}

const fromSource = memoise((workspace: Workspace) =>
  analyzed(workspace.config.reports?.length ? { ...workspace, config: withoutReports(workspace.config) } : workspace),
);

async function analyzed(workspace: Workspace): Promise<Current> {
  const analysis = await analyzeRepository(workspace);
  suggestionsOf(analysis).shareWith(workspace.repository);
  let ranker: TestRanker | undefined;
  let editor: LinkEditor | undefined;
  return {
    workspace,
    analysis,
    async ranker() {
      ranker ??= await loadRanker(analysis, workspace.repository);
      return ranker;
    },
    async editor() {
      editor ??= await openEditor(workspace, analysis);
      return editor;
    },
  };
}

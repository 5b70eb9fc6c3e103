import { analyzeRepository, openWorkspace } from '../../core/analyze.ts';
import { type CommonOptions, openEditableFile, say } from '../../core/command.ts';
import { normaliseArea } from '../../core/model/area.ts';
import { UsageError } from '../../core/model/diagnostic.ts';
import { groupBy } from '../../core/util/collections.ts';
import { plural } from '../../core/util/text.ts';
import { fingerprintOf, isFindingIn } from './areas.ts';
import { debtText, narrowingOf, removalOf } from './file.ts';
import { debtFile } from './model.ts';
import { reconcileDebt } from './status.ts';

/** Takes the findings of these areas out of the debt, so that they fail the check until they are settled. */
export async function adoptAreas(written: string[], options: CommonOptions): Promise<void> {
  const workspace = await openWorkspace(options);
  const stored = openEditableFile(workspace, 'debt', debtFile(workspace.config));
  const analysis = await analyzeRepository(workspace);
  const { findingsOf } = reconcileDebt(analysis);
  const carried = [...findingsOf].flatMap(([entry, findings]) => findings.map((finding) => ({ entry, finding })));
  const adopted = new Set(
    written.map(normaliseArea).flatMap((area) => {
      const within = carried.filter(({ finding }) => isFindingIn(finding, area, analysis));
      if (within.length > 0) return within;
      throw new UsageError(
        `${stored.file} carries no finding in ${area}. Name a folder or file from the root, a family or an ID.`,
      );
    }),
  );
  const edits = [...groupBy(adopted, ({ entry }) => entry)].flatMap(([entry, own]) => {
    const fingerprints = own.map(({ finding }) => fingerprintOf(finding));
    const edit = entry.holds ? narrowingOf(entry, fingerprints) : removalOf(entry);
    if (edit) return edit;
    throw new UsageError(`${entry.file}:${entry.line}  This entry cannot be edited by lines. Remove it by hand.`);
  });
  stored.write(debtText(stored, [], edits));
  const left = carried.length - adopted.size;
  say(`Took ${plural(adopted.size, 'finding')} out of ${stored.file}, which carries ${left} more.`);
  say('`tracebook check` now reports them.');
}

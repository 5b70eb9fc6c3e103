import { linkedTestsOf } from '../../core/link/shared-lists.ts';
import type { Analysis } from '../../core/model/analysis.ts';
import { findingIdentity, unfolded } from '../../core/model/diagnostic.ts';
import type { Requirement } from '../../core/model/requirement.ts';
import { type Test, type TestLink, testAddress } from '../../core/model/test.ts';
import { plainWording } from '../../core/model/wording.ts';
import { groupBy, memoisePair } from '../../core/util/collections.ts';
import { collapseSpace } from '../../core/util/text.ts';

/** The lines of the files that differ. A file that one side lacks has none there. */
export type ChangedFiles = ReadonlyMap<string, { before: string[]; after: string[] }>;

/** The files whose changes can touch a requirement or a gate, and those whose findings would follow them in a rename. */
export function linkedFiles({ requirements, gates, decisions, diagnostics }: Analysis): string[] {
  const files = [...linkedTestsOf(requirements).map(({ file }) => file), ...requirements.flatMap(evidenceOf)];
  const findings = unfolded(diagnostics).filter((finding) => findingIdentity(finding).includes(finding.file));
  const others = [...gates.all.flatMap(({ tests }) => tests), ...decisions.implementations, ...findings];
  return [...new Set([...files, ...others.map(({ file }) => file)])];
}

/** A test's own lines, with white space collapsed. Empty if its file did not change. */
export function sourceOfTest(changed: ChangedFiles, { file, line, endLine }: Test, side: 'before' | 'after'): string {
  const lines = changed.get(file)?.[side] ?? [];
  return collapseSpace(lines.slice(line - 1, endLine).join(' '));
}

/** A test is touched if it is new or its own lines changed; evidence and annotated code, if the file did. */
export function touchedBy(changed: ChangedFiles, { decisions }: Analysis) {
  const implementations = groupBy(decisions.implementations, ({ id }) => id);
  const testsOf = (links: TestLink[]) => links.map(({ test }) => test).filter(({ file }) => changed.has(file));
  const touchedTests = memoisePair((was: TestLink[], now: TestLink[]) => {
    const earlier = new Set(testsOf(was).map((test) => sourceOfTest(changed, test, 'before')));
    const tests = testsOf(now).filter((test) => !earlier.has(sourceOfTest(changed, test, 'after')));
    return [...new Set(tests.map(testAddress))];
  });

  return (was: Requirement, now: Requirement): { tests: string[]; code: string[] } => {
    const code = [...evidenceOf(now), ...(implementations.get(now.id)?.map(({ file }) => file) ?? [])];
    return {
      tests: touchedTests(was.tests, now.tests),
      code: [...new Set(code)].filter((file) => changed.has(file)),
    };
  };
}

/** Gives the IDs of a requirement's source decisions if none of them changed, and otherwise no IDs. */
export function unchangedSources(before: Analysis, after: Analysis): (id: string) => string[] {
  const earlier = new Map(before.decisions.all.map((decision) => [decision.id, decision]));
  const sources = groupBy(
    after.decisions.all.flatMap((decision) => decision.requirements.map((id) => ({ id, decision }))),
    ({ id }) => id,
  );
  return (id) => {
    const decisions = sources.get(id)?.map(({ decision }) => decision) ?? [];
    const areUnchanged = decisions.every((decision) => {
      const was = earlier.get(decision.id);
      return was?.requirements.includes(id) && haveSameWording(was, decision);
    });
    return areUnchanged ? decisions.map((decision) => decision.id) : [];
  };
}

export function editedDocuments(before: Analysis, after: Analysis): string[] {
  const earlier = new Map(before.documents.map((document) => [document.file, document]));
  return after.documents.filter((now) => !haveSameWording(earlier.get(now.file), now)).map(({ file }) => file);
}

function haveSameWording(was: { text: string } | undefined, now: { text: string }): boolean {
  return was !== undefined && (was.text === now.text || plainWording(was.text) === plainWording(now.text));
}

function evidenceOf({ exception }: Requirement): string[] {
  return exception?.files.map(({ path }) => path) ?? [];
}

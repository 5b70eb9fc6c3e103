import type { Linker } from '../../core/link/linker.ts';
import type { Facts, Project } from '../../core/model/analysis.ts';
import type { Test } from '../../core/model/test.ts';
import { append } from '../../core/util/collections.ts';
import type { Imports, SpecComment } from './model.ts';

/** Gives each test spec the tests that carry its `@lat:` comment. */
export function linkComments({ imports }: Facts, { recorded, problems }: Linker, { testFiles }: Project): Imports {
  if (imports.comments.length === 0) return imports;
  const byFile = new Map(testFiles.map(({ file, tests }) => [file, tests.filter(({ reportOnly }) => !reportOnly)]));
  for (const comment of imports.comments) {
    const { requirement, file, line } = comment;
    const tests = testsOf(comment, byFile.get(file) ?? []);
    for (const test of tests) append(recorded, requirement, { test, provenance: 'derived', via: 'comment' });
    if (tests.length > 0) continue;
    const message = `This comment names ${requirement}, and is on no test, so it proves nothing.`;
    const hint = 'If it is meant as proof, put it inside a test, or directly above a test or suite.';
    problems.push({ rule: 'import-not-on-test', subject: requirement, detail: file, message, hint, file, line });
  }
  return imports;
}

/** The test or suite directly below the comment, or else the innermost test around it. */
function testsOf({ line, above }: SpecComment, tests: Test[]): Test[] {
  const below = above ? tests.filter((test) => test.line >= above.line && test.line <= above.endLine) : [];
  if (below.length > 0) return below;
  const around = tests.filter((test) => test.line <= line && line <= test.endLine);
  const innermost = Math.max(...around.map((test) => test.line));
  return around.filter((test) => test.line === innermost);
}

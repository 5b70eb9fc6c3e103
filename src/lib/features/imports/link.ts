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

/** The test directly below the comment, or else the innermost one around it, or else those of the suite below it. */
function testsOf({ line, above }: SpecComment, tests: Test[]): Test[] {
  const below = above ? tests.filter((test) => test.line >= above.line && test.line <= above.endLine) : [];
  if (below.length > 0) return below;
  const around = tests.filter((test) => test.line <= line && line <= test.endLine);
  const innermost = Math.max(...around.map((test) => test.line));
  if (around.length > 0 || !above) return around.filter((test) => test.line === innermost);
  const later = tests.filter((test) => test.line > line).sort((a, b) => a.line - b.line);
  const suites = later[0]?.path.slice(0, -1) ?? [];
  const opens = (name: string) =>
    [`('${name}',`, `("${name}",`, `(\`${name}\`,`, `class ${name}:`, `class ${name}(`].some((form) =>
      above.heading.includes(form),
    );
  const suite = suites.slice(0, suites.findLastIndex(opens) + 1);
  if (suite.length === 0) return [];
  const end = later.findIndex(({ path }) => suite.some((name, depth) => path[depth] !== name));
  return end < 0 ? later : later.slice(0, end);
}

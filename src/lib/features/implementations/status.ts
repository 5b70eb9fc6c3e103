import { unknownId } from '../../core/link/citations.ts';
import type { Linker } from '../../core/link/linker.ts';
import type { Facts, Project, Question } from '../../core/model/analysis.ts';
import { settingLocation } from '../../core/model/config.ts';
import type { LinkedRequirement, Requirement } from '../../core/model/requirement.ts';
import { STATE_TRAITS } from '../../core/model/state.ts';
import type { TestLink } from '../../core/model/test.ts';
import { proofOfLinks } from '../../core/status/proof.ts';
import { memoise } from '../../core/util/collections.ts';
import { inWords } from '../../core/util/text.ts';
import { recordsIn } from '../records/link.ts';
import { belongsToOthers, expectsResults, implementationsOf, judgedImplementations } from './config.ts';
import type { Implementation, OptOuts } from './model.ts';
import { testIn } from './results.ts';

export function linkOptOuts({ config }: Facts, { ids, requirements, problems }: Linker, project: Project): OptOuts {
  const optOutsOf = ({ name, except }: Implementation) => {
    const reasons = new Map<string, string>();
    for (const [written, reason] of Object.entries(except)) {
      const id = ids.resolve(written);
      const where = settingLocation(config, 'implementations', name, 'except', written);
      if (id) reasons.set(id, reason);
      else problems.push(unknownId(written, `${name} opts out of`, where, ids));
    }
    // The criteria and scenarios of a whole go with it.
    for (const [id, reason] of reasons) {
      const parts = requirements.get(id)?.markdown?.needs ? project.relatives.get(id)?.children : [];
      for (const part of parts ?? [])
        if (!reasons.has(part) && project.relatives.get(part)?.parents.every((whole) => reasons.has(whole)))
          reasons.set(part, reason);
    }
    return reasons;
  };
  return new Map(implementationsOf(config).map((each) => [each.name, optOutsOf(each)]));
}

/** The project as one implementation sees it: without the tests, evidence and code of the others. */
function narrowed(project: Project, implementation: Implementation): Project {
  const { name, peer } = implementation;
  const mayUse = ({ file }: { file: string }) => !belongsToOthers(project.config, name, file);
  const narrowLinks = memoise((links: TestLink[]) =>
    links.flatMap((link) => {
      const test = testIn(implementation, link.test);
      return test ? { ...link, test } : [];
    }),
  );
  const narrow = (requirement: LinkedRequirement): LinkedRequirement => {
    const { id, status, tests, exception, coveringTags } = requirement;
    return {
      ...requirement,
      // Wholes and parents take no account of what is inactive.
      status: project.implementations.get(name)?.has(id) ? 'retired' : status,
      tests: narrowLinks(tests),
      exception: exception && { ...exception, files: exception.files.filter(({ path }) => mayUse({ file: path })) },
      coveringTags: coveringTags?.filter(mayUse),
    };
  };
  return {
    ...project,
    implementation: { name, peer },
    run: { ...project.run, supplied: project.run.supplied && expectsResults(project.config, implementation) },
    requirements: project.requirements.map(narrow),
    testFiles: project.testFiles.map((testFile) =>
      implementation.hasFile(testFile.file)
        ? { ...testFile, tests: testFile.tests.flatMap((test) => testIn(implementation, test) ?? []) }
        : testFile,
    ),
    records: {
      ...project.records,
      written: new Map([...project.records.written].map(([id, all]) => [id, recordsIn(name, all)])),
    },
    proof: { ...project.proof, marks: new Map([...project.proof.marks].map(([id, all]) => [id, all.filter(mayUse)])) },
  };
}

/** Judges each implementation by itself, and gives each requirement the least proven of its states. */
export function judgeEach(project: Project, question: Question, judge: (project: Project) => Requirement[]) {
  const judged = judgedImplementations(project.config, question).map((implementation) => ({
    name: implementation.name,
    byId: new Map(judge(narrowed(project, implementation)).map((each) => [each.id, each])),
  }));
  if (judged.length === 0) return undefined;
  const isAlone = question.implementation !== undefined;
  return judge(project).map((whole): Requirement => {
    if (whole.state === 'inactive') return whole;
    const own = judged.map(({ name, byId }) => {
      const optOut = project.implementations.get(name)?.get(whole.id);
      const requirement = byId.get(whole.id) as Requirement;
      return { name, optOut, requirement: optOut ? { ...requirement, reason: optOut } : requirement };
    });
    const implementations = own.map(({ name, optOut, requirement }) => {
      const { state, reason, tests, weakestPart, parts, remedy } = requirement;
      return { name, state, reason, tests, weakestPart, parts, remedy, ...(optOut && { optedOut: true as const }) };
    });
    const applying = own.filter(({ optOut }) => !optOut).sort((a, b) => rankOf(a.requirement) - rankOf(b.requirement));
    const [weakest] = isAlone ? own : applying;
    if (!weakest) return { ...whole, implementations };
    if (isAlone) return { ...weakest.requirement, status: whole.status, exception: whole.exception, implementations };
    const { state, reason, weakestPart, parts, remedy, awaitsRecord } = weakest.requirement;
    // A failure counts even in a test of no implementation, or of one that has opted out.
    if (state !== 'failing' && whole.state === 'failing' && proofOfLinks(whole.tests, project.run).state === 'failing')
      return { ...whole, implementations };
    const alike = applying.filter(({ requirement }) => requirement.state === state).map(({ name }) => name);
    const likewise = alike.length > 1 ? ` It is also ${state} in ${inWords(alike.slice(1))}.` : '';
    const summary = `In ${weakest.name}: ${reason}${likewise}`;
    return { ...whole, state, reason: summary, weakestPart, parts, remedy, awaitsRecord, implementations };
  });
}

function rankOf({ state }: Requirement): number {
  return STATE_TRAITS[state].partRank;
}

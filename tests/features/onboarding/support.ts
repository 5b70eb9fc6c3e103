import { loadHosts } from '../../../src/lib/features/onboarding/hosts.ts';
import { siteOf } from '../../site/support.ts';
import { memoryRepository } from '../../support/project.ts';

/** What the guide's views are given, for a project in memory. */
export async function guideOf(files) {
  const site = await siteOf(files);
  return { ...site, hosts: await loadHosts(memoryRepository(files), site.analysis) };
}

/** An offered test with a statement in place of its placeholder. */
export function withBody(text, statement = 'run()') {
  return text.replace(/[^\s*].*"Write this test"\)?|"Write this test"/, statement);
}

/** The project after a newcomer has done with a test what its step says. */
export function pasted(files, { step, test }, edit = (text) => text) {
  const file = step.source.text;
  const old = files[file] ?? '';
  const at = step.before.includes('into the class') ? old.lastIndexOf('}') : old.length;
  return { ...files, [file]: `${old.slice(0, at)}\n${edit(test)}\n${old.slice(at)}` };
}

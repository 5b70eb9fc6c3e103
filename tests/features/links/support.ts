import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { readTestSources } from '../../../src/lib/core/read/test-source.ts';
import { LinkEditor } from '../../../src/lib/features/links/editor.ts';
import { editLinks } from '../../../src/lib/features/links/file.ts';
import { analyzeFiles, lines, memoryRepository } from '../../support/project.ts';

export const LINKS = 'spec/links.yaml';
export const SPEC = 'openspec/specs/auth/spec.md';
export const TESTS = 'tests/auth.test.js';
export const LOCKED = ['auth/sign-in.locked', `${TESTS}::refuses a locked account`];
export const EXPIRED = ['auth/sign-in.expired', `${TESTS}::renews an expired password`];

export const PROJECT = {
  [SPEC]: lines(
    ...['# Auth', '', '## Requirements', '', '### Requirement: Sign in', 'The app SHALL sign users in.', ''],
    ...['#### Scenario: Locked', '- **WHEN** the account is locked', '- **THEN** refuse', ''],
    ...['#### Scenario: Expired', '- **WHEN** the password has expired', '- **THEN** ask for another'],
  ),
  [TESTS]: lines(
    "import { signIn } from '../src/auth.js';",
    "it('refuses a locked account', () => expect(signIn('locked')).toBe(false));",
    "it('renews an expired password', () => expect(signIn('old')).toBe('renew'));",
  ),
};

/** The project with these pairs recorded, in memory. */
export async function linked(files, pairs, author = { by: 'ada' }, rejected = undefined) {
  const sourceOf = await readTestSources(memoryRepository(files), Object.keys(files));
  const editor = new LinkEditor(await analyzeFiles(files), sourceOf);
  const named = pairs.map(([id, test]) => [editor.requirement(id), editor.tests(test)[0]]);
  const { put } = editor.decide(named, author, rejected);
  return { ...files, [LINKS]: editLinks(LINKS, files[LINKS], (entries) => [...entries, ...put]) };
}

export function edited(files, file, from, to) {
  if (!files[file].includes(from)) throw new Error(`${file} does not hold ${from}`);
  return { ...files, [file]: files[file].replace(from, to) };
}

export function entriesIn(root) {
  return readFileSync(join(root, LINKS), 'utf8').match(/^ {2}- .*/gm) ?? [];
}

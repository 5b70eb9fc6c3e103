import { existsSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import type { Ignore } from 'ignore';
import ignore from 'ignore';
import { UsageError } from '../model/diagnostic.ts';
import { OpenError, readIfFile } from './disk.ts';
import { findCheckout, gitLookupSync, userGitFile } from './git.ts';
import { type Memory, NO_MEMORY } from './memory.ts';

/** The files of rules that apply in one folder, strongest first. `prefix` is the folder's path from where they start. */
type RuleStack = { rules: Ignore; prefix: string }[];

/** What git is told to ignore under a root: by `.gitignore` files, `.git/info/exclude` and the user's global excludes. */
export class IgnoreRules {
  private readonly top: string;
  private readonly known = new Map<string, RuleStack>();
  private readonly memory: Memory;

  constructor(root: string, memory = NO_MEMORY) {
    this.memory = memory;
    this.top = memory.note(() => findCheckout(root)) ?? root;
  }

  /** Whether a rule matches an entry of a folder. `name` ends in a slash if the entry is a folder. */
  matches(directory: string, name: string): boolean {
    for (const { rules, prefix } of this.stackIn(directory)) {
      const { ignored, unignored } = rules.test(prefix + name);
      if (ignored || unignored) return ignored;
    }
    return false;
  }

  /** Whether git leaves a file out: a rule matches it or a folder around it, and it is not tracked all the same. */
  ignores(file: string): boolean {
    for (let path = file; path !== this.top && path !== dirname(path); path = dirname(path)) {
      const name = basename(path);
      if (name === '.git') return true;
      if (this.matches(dirname(path), path === file ? name : `${name}/`))
        return !gitLookupSync(dirname(file), '--literal-pathspecs', 'ls-files', '--', basename(file));
    }
    return false;
  }

  /** Remembered, since each of a project's globs passes through the same folders. */
  private stackIn(directory: string): RuleStack {
    let stack = this.known.get(directory);
    if (!stack) {
      const isCheckout = this.memory.note(() => existsSync(join(directory, '.git')));
      const outer = isCheckout ? this.excludesOf(directory) : this.inherited(directory);
      stack = [...this.rulesFrom(join(directory, '.gitignore')), ...outer];
      this.known.set(directory, stack);
    }
    return stack;
  }

  private inherited(directory: string): RuleStack {
    const parent = dirname(directory);
    if (directory === this.top || directory === parent) return [];
    const name = `${basename(directory)}/`;
    // An ignored folder is entered only where the user named it, so rules that would hide all of it do not apply.
    if (this.matches(parent, name)) return [];
    return this.stackIn(parent).map(({ rules, prefix }) => ({ rules, prefix: prefix + name }));
  }

  /** The rules that a checkout or submodule has beside its `.gitignore` files. */
  private excludesOf(checkout: string): RuleStack {
    const files = this.memory.askGit(checkout, 'excludes', () => [
      gitLookupSync(checkout, 'rev-parse', '--git-path', 'info/exclude') ?? '.git/info/exclude',
      gitLookupSync(checkout, 'config', '--path', '--get', 'core.excludesFile') ?? userGitFile('ignore'),
    ]);
    return files.flatMap((file) => this.rulesFrom(resolve(checkout, file)));
  }

  private rulesFrom(file: string): RuleStack {
    const bytes = this.memory.note(() => readIfFile(file));
    // Going on without the rules could publish what they keep private.
    if (bytes instanceof OpenError)
      throw new UsageError(`${file} ${bytes.message}, so Tracebook cannot tell which files to skip. Make it readable.`);
    return bytes?.length ? [{ rules: ignore({ ignorecase: false }).add(bytes.toString()), prefix: '' }] : [];
  }
}

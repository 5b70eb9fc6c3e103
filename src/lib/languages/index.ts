import type { Grammar, Language } from '../core/language.ts';
import { cpp } from './cpp/index.ts';
import { csharp } from './csharp/index.ts';
import { gherkin } from './gherkin/index.ts';
import { go } from './go/index.ts';
import { java } from './java/index.ts';
import { javascript } from './javascript/index.ts';
import { kotlin } from './kotlin/index.ts';
import { php } from './php/index.ts';
import { python } from './python/index.ts';
import { ruby } from './ruby/index.ts';
import { rust } from './rust/index.ts';
import { swift } from './swift/index.ts';

/** The built-in languages. */
export const languages: Language[] = [
  javascript,
  python,
  go,
  java,
  csharp,
  rust,
  cpp,
  kotlin,
  swift,
  ruby,
  php,
  gherkin,
];

/** Code from which no tests are read, with its grammar where there is one. */
const OTHER_CODE: [files: RegExp, grammar?: Grammar][] = [
  [/\.pyi$/, { name: 'python' }],
  [/\.rake$/, { name: 'ruby', separator: '::' }],
  [/\.(sh|bash)$/, { name: 'bash' }],
  [/\.(kts|scala|groovy|mm?|dart|exs?|erl|hs|clj[sc]?|fs|vb|lua|pl|r|jl|zig|vue|svelte|astro|sql)$/i],
];

export function grammarOf(file: string): Grammar | undefined {
  const language = languages.find(({ files }) => files.test(file));
  return language?.grammarOf?.(file) ?? OTHER_CODE.find(([files]) => files.test(file))?.[1];
}

export function isCode(file: string, known: readonly Language[]): boolean {
  return known.some(({ files }) => files.test(file)) || OTHER_CODE.some(([files]) => files.test(file));
}

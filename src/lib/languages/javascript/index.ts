import type { Grammar, Language } from '../../core/language.ts';
import { treeReader } from '../read.ts';
import { sampleTest } from './sample.ts';

const EXTENSIONS = '{js,jsx,mjs,cjs,ts,tsx,mts,cts}';

export const javascript: Language = {
  name: 'JavaScript and TypeScript',
  files: /\.([cm]?[jt]s|[jt]sx)$/,
  defaultTests: [`**/*.{test,spec}.${EXTENSIONS}`, `**/{test,tests,__tests__}/**/*.${EXTENSIONS}`],
  grammarOf,
  read: treeReader(grammarOf, () => import('./read.ts')),
  convention: async () => (await import('./reports.ts')).convention,
  sampleTest,
};

function grammarOf(file: string): Grammar {
  // JSX is common in `.js` files, but in a `.ts` file `<T>` starts a cast.
  const name = file.endsWith('.tsx') ? 'tsx' : file.endsWith('ts') ? 'ts' : 'jsx';
  return { name, parse: async (text) => (await import('./syntax/parse.ts')).parseScript(text, name) };
}

import { type OxcError, type ParserOptions, parseSync, rawTransferSupported } from 'oxc-parser';
import type { Node } from '../../../core/model/node.ts';
import { overflowsParser } from './nesting.ts';
import { ScriptTree } from './tree.ts';

export type Dialect = 'jsx' | 'ts' | 'tsx';

const FLOW_PRAGMA = /^[\s/*]*@(no)?flow\b/m;

/** A file with a syntax error has no tree but that error, since its runner would load none of it either. */
export function parseScript(text: string, dialect: Dialect): Node {
  // Most of Flow's annotations are also TypeScript's.
  const lang = dialect === 'jsx' && text.includes('flow') && FLOW_PRAGMA.test(text) ? 'tsx' : dialect;
  const options: ParserOptions = { lang, sourceType: 'unambiguous', rawTransfer: rawTransferSupported() };
  if (overflowsParser(text, options)) return tooDeep(text);
  try {
    const { program, comments, errors } = parseSync('', text, options);
    const gaveUp = program.body.length === 0;
    const error = errors.find((each) => each.severity === 'Error' && (gaveUp || stopsRunner(each, lang)));
    if (!error) return new ScriptTree(text, program, comments).rootNode;
    return new ScriptTree(text, Math.min(error.labels[0]?.start ?? 0, text.trimEnd().length)).rootNode;
  } catch (error) {
    if (error instanceof RangeError) return tooDeep(text);
    throw error;
  }
}

/** TypeScript's number for a `return` outside any function, which CommonJS allows. */
const TOP_LEVEL_RETURN = '1108';

/** Runners strip types without checking them, so they load a file that breaks only a rule of the type checker. */
function stopsRunner({ code }: OxcError, dialect: Dialect): boolean {
  return code?.scope !== 'TS' || (dialect === 'jsx' && code.name !== TOP_LEVEL_RETURN);
}

function tooDeep(text: string): Node {
  const tree = new ScriptTree(text, 0);
  tree.isTooDeep = true;
  return tree.rootNode;
}

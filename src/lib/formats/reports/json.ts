import { JSONParser, TokenType } from '@streamparser/json';
import { ReportError, type ReportParser } from '../../core/format.ts';
import { LIMITS } from '../../core/model/config.ts';

/** Hands over the values at these paths, each with the keys that lead to it, and keeps nothing else in memory. */
export function jsonParser(paths: string[], read: (value: unknown, keys: string[]) => void): ReportParser {
  const json = new JSONParser({ paths, keepStack: false });
  let depth = 0;
  json.onToken = ({ token }) => {
    if (token === TokenType.LEFT_BRACE || token === TokenType.LEFT_BRACKET) depth++;
    if (token === TokenType.RIGHT_BRACE || token === TokenType.RIGHT_BRACKET) depth--;
    if (depth > LIMITS.nesting) throw new ReportError(`nests more than ${LIMITS.nesting} levels deep`);
  };
  json.onValue = ({ value, key, stack }) => read(value, [...stack.slice(1).map((each) => each.key), key].map(String));
  json.onError = (error) => {
    throw error instanceof ReportError ? error : new ReportError('is cut short, or is not valid JSON');
  };
  return { write: (piece) => json.write(piece), end: () => void (json.isEnded || json.end()) };
}

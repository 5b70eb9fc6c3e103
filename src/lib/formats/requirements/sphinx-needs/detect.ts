// Tells MyST with needs from other Markdown, and needs.json from a ledger. Every command loads this file.
import type { SourceText } from '../../../core/read/reader.ts';

/** A line that opens or closes a fence: its indent, its marks, and what follows them. */
export const FENCE = /^(\s*(?:[-*+] +|\d+[.)] +)?)(`{3,}(?![^`]*`)|~{3,}|:{3,})\s*(.*)/;
export const FENCED_DIRECTIVE = /^\{([\w.:+-]+)\}\s*(.*)/;

export function closesFence(line: string, marks: string): boolean {
  return line.trim().startsWith(marks) && line.trim().replaceAll(marks.charAt(0), '') === '';
}

export function holdsNeeds({ file, text }: SourceText): boolean {
  if (/\.json$/i.test(file)) return /"versions":\s*\{/.test(text) && /"needs":\s*\{/.test(text);
  if (!/[`~:]{3} *\{/.test(text)) return false;
  let code: string | undefined;
  let isInDirective = false;
  for (const line of text.split('\n')) {
    const [, , marks, info = ''] = FENCE.exec(line) ?? [];
    const name = FENCED_DIRECTIVE.exec(info)?.[1];
    if (code) code = closesFence(line, code) ? undefined : code;
    else if (name && /(^|_)req$|^spec$/.test(name)) return true;
    else if (name && !/code/.test(name)) isInDirective = true;
    else if (marks && !info && isInDirective) isInDirective = false;
    else if (marks && !marks.startsWith(':')) code = marks;
    else if (isInDirective && /^\s*:?id: /.test(line)) return true;
  }
  return false;
}

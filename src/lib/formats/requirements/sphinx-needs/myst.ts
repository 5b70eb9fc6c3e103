// MyST as the blocks that reStructuredText has: headings, directives, and the Markdown between them.
import { LIMITS } from '../../../core/model/config.ts';
import { itemsOf, parseYaml, scalarText } from '../../../core/read/yaml.ts';
import {
  type Block,
  dedent,
  holdsCode,
  joinLines,
  type Line,
  type Option,
  parseRst,
  readOptions,
} from '../rst-blocks.ts';
import { roleText } from '../rst-inline.ts';
import { closesFence, FENCE, FENCED_DIRECTIVE } from './detect.ts';

export function parseMyst(lines: Line[], depth = 0): Block[] {
  const spanOf = (some: Line[]) => ({ line: some[0]?.number ?? 1, endLine: some.at(-1)?.number ?? 1 });
  if (depth > LIMITS.nesting) return [{ kind: 'too-deep', text: joinLines(lines), ...spanOf(lines) }];
  const blocks: Block[] = [];
  let prose: Line[] = [];
  const endProse = () => {
    const text = joinLines(prose).replace(/\{([\w:.-]{1,60})\}`([^`]+)`/g, (_, role, text) => roleText(role, text));
    if (text) blocks.push({ kind: 'markdown', text, ...spanOf(prose.slice(prose.findIndex(({ text }) => text))) });
    prose = [];
  };

  for (let at = depth === 0 ? endOfFrontMatter(lines) : 0; at < lines.length; at++) {
    const line = lines[at] as Line;
    const [, , marks, info = ''] = FENCE.exec(line.text) ?? [];
    const [, name, argument = ''] = FENCED_DIRECTIVE.exec(info) ?? [];
    const [, hashes, heading = ''] = /^(#{1,6}) +(.*)/.exec(line.text) ?? [];
    const isComment = /^\s*%|^\([\w-]+\)=$/.test(line.text);
    const isFence = marks !== undefined && (name !== undefined || !marks.startsWith(':'));
    if (!isFence && !hashes && !isComment) {
      prose.push(line);
      continue;
    }
    endProse();
    if (!isFence) {
      const span = spanOf([line]);
      const text = heading.replace(/`([^`]+)`/g, '``$1``');
      blocks.push(hashes ? { kind: 'heading', text, style: hashes, ...span } : { kind: 'comment', text: '', ...span });
      continue;
    }
    const start = at++;
    while (at < lines.length && !closesFence(lines[at]?.text ?? '', marks)) at++;
    const inside = dedent(lines.slice(start + 1, at));
    const span = { ...spanOf(lines.slice(start, at + 1)), isUnclosed: at === lines.length };
    if (!name) blocks.push({ kind: 'code', text: joinLines(inside), language: info, ...span });
    else if (name === 'eval-rst') for (const block of parseRst(inside, depth + 1)) blocks.push(block);
    else {
      const [options, content] = splitOptions(inside);
      const body = holdsCode(name) ? [] : parseMyst(content, depth + 1);
      blocks.push({ kind: 'directive', name, argument, options, text: joinLines(content), body, ...span });
    }
  }
  endProse();
  return blocks;
}

function endOfFrontMatter(lines: Line[]): number {
  return lines[0]?.text === '---' ? lines.findIndex(({ text }, index) => index > 0 && text === '---') + 1 : 0;
}

/** Options are `:name: value` lines, or YAML between two `---` lines. */
function splitOptions(lines: Line[]): [options: Option[], content: Line[]] {
  const yamlEnd = endOfFrontMatter(lines);
  if (yamlEnd === 0) {
    const end = lines.findIndex(({ text }) => !/^:[\w+-]+:/.test(text));
    const options = readOptions(end < 0 ? lines : lines.slice(0, end));
    for (const option of options) option.value = option.value.replace(/^(["'])(.*)\1$/, '$2');
    return [options, end < 0 ? [] : lines.slice(end)];
  }
  const [root] = parseYaml({ file: '', text: joinLines(lines.slice(0, yamlEnd - 1)) }).documents;
  if (root?.kind !== 'map') return [[], lines];
  const options = root.entries.map(({ key, line, value }) => ({
    name: key,
    value: itemsOf(value).map(scalarText).join(', '),
    line: lines[line - 1]?.number ?? 1,
  }));
  return [options, lines.slice(yamlEnd)];
}

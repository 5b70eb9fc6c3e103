import type { Problem } from '../../../core/model/diagnostic.ts';
import type { CitedPath, ExceptionRow } from '../../../core/model/exception.ts';
import { isNamedId } from '../../../core/model/id.ts';
import { EXCEPTION_STATUSES } from '../../../core/model/state.ts';
import { type Cell, descendants, isPlaceholder, type MarkdownTable } from '../../../core/read/markdown.ts';
import { readDate } from '../../../core/util/dates.ts';
import { linkedPath, normalisePath } from '../../../core/util/paths.ts';
import { collapseSpace } from '../../../core/util/text.ts';

const HEADERS = {
  id: /^(id|req|requirement|(req|requirement) id)$/,
  status: /^(status|kind|type|disposition|exception)$/,
  reason: /evidence|reason|justification/,
  owner: /owner|gate/,
  issue: /issue|ticket/,
  until: /until|expir|exit date|deadline/,
};
type Column = keyof typeof HEADERS;

function columnsOf(table: MarkdownTable, name: Column): number[] {
  return table.headers.flatMap((header, column) => (HEADERS[name].test(header) ? [column] : []));
}

function statusOf(cell: Cell | undefined): ExceptionRow['status'] | undefined {
  return EXCEPTION_STATUSES.find((status) => status === cell?.text.toLowerCase());
}

/** A table of requirements can have ID, status and evidence columns too, but it also has their wording. */
export function isExceptionTable(table: MarkdownTable): boolean {
  const [id] = columnsOf(table, 'id');
  const [status] = columnsOf(table, 'status');
  if (id === undefined || status === undefined) return false;
  // A list of deferred topics has the same columns, with words in place of IDs.
  const topics = table.rows.filter(
    ({ cells }) => /^[^\d/~_.]+$/.test(cells[id]?.text ?? '') && !isNamedId(cells[id]?.text ?? ''),
  );
  const statuses = table.rows.map(({ cells }) => statusOf(cells[status]));
  if (statuses.includes('evidence') || statuses.includes('process')) return true;
  const worded = table.headers.some(
    (header, column) => column !== id && /requirement|description|statement|title/.test(header),
  );
  return (
    !worded &&
    (topics.length === 0 || topics.length < table.rows.length) &&
    columnsOf(table, 'reason').length > 0 &&
    (statuses.includes('deferred') ||
      (table.headers.some((header) => /reason/.test(header)) && columnsOf(table, 'owner').length > 0))
  );
}

export function readExceptionTable(table: MarkdownTable, file: string, problems: Problem[]): ExceptionRow[] {
  return table.rows.flatMap(({ line, cells }) => {
    const filled = (name: Column) =>
      columnsOf(table, name)
        .flatMap((column) => cells[column] ?? [])
        .filter((cell) => !isPlaceholder(cell.text));
    const textIn = (name: Column) =>
      collapseSpace(
        filled(name)
          .map((cell) => cell.text)
          .join('; '),
      ) || undefined;
    const id = filled('id')[0]?.text;
    const refuse = (fault: string, hint: string) => {
      const message = `The exception row${id ? ` for ${id}` : ''} ${fault}.`;
      problems.push({ rule: 'schema', subject: id ?? file, detail: fault, message, hint, file, line });
      return [];
    };
    if (!id) return refuse('names no requirement', 'Put the ID in its column, or remove the row.');
    const status = statusOf(filled('status')[0]);
    if (!status) return refuse(`has the status "${textIn('status') ?? ''}"`, 'Use evidence, deferred or process.');
    const written = textIn('until');
    const until = written === undefined ? { day: undefined } : readDate(written);
    if ('fault' in until) refuse(`ends on "${written}", which ${until.fault}`, 'Write it as YYYY-MM-DD.');
    return {
      id,
      status,
      reason: filled('reason')
        .map((cell) => cell.markdown)
        .join(' — '),
      owner: textIn('owner'),
      issue: textIn('issue'),
      ...('fault' in until ? { faulty: true as const } : { until: until.day }),
      cited: status === 'evidence' ? filled('reason').flatMap((cell) => citedPaths(cell, file)) : [],
      file,
      line,
    };
  });
}

function citedPaths(cell: Cell, file: string): CitedPath[] {
  const linked = new Set<unknown>();
  return descendants(cell.node).flatMap((node) => {
    if (linked.has(node)) return [];
    if (node.type === 'inlineCode') return codePaths(node.value);
    if (node.type === 'text')
      return node.value
        .split(/[\s,;()]+/)
        .map(withoutPosition)
        .flatMap(asPath);
    if (node.type !== 'link') return [];
    if (/^([a-z]+:|#)/i.test(node.url)) {
      if (node.children[0]?.type === 'text') linked.add(node.children[0]);
      return [];
    }
    for (const label of descendants(node)) linked.add(label);
    return asPath(linkedPath(withoutPosition(node.url), file));
  });
}

/** A span with spaces is a path if it starts in a folder, as `docs/test plan.md` does and `run docs/x.sh` does not. */
function codePaths(code: string): CitedPath[] {
  return asPath(withoutPosition(code)).map(({ path, certain }) => ({
    path,
    certain: certain && !/^[^/]*\s/.test(path),
  }));
}

/** Less the test, anchor or line after the file's name, and the punctuation that ends a sentence. */
function withoutPosition(word: string): string {
  return word.replace(/(::|#|:\d).*$/, '').replace(/[.:]$/, '');
}

function asPath(word: string): CitedPath[] {
  const path = normalisePath(word);
  if (!/\.[A-Za-z]\w*$/.test(path) || path.includes('://')) return [];
  return [
    { path, certain: path.includes('/') || /(^|[._-])(test|spec)s?[._-].*|\.(py|md|ts|go|rs|java|cs)$/.test(path) },
  ];
}

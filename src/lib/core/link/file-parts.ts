// A line means little in a workbook or an archive, so a finding there also names the sheet or file that it is in.
import type { Facts } from '../model/analysis.ts';
import type { Problem } from '../model/diagnostic.ts';
import { localId } from '../model/id.ts';
import type { PartLocation } from '../model/location.ts';
import { groupBy } from '../util/collections.ts';
import { inWords } from '../util/text.ts';

export function locationsInParts({ declarations, writtenIds }: Facts): PartLocation[] {
  const written = [...writtenIds].flatMap(([file, ids]) =>
    ids.filter(({ part }) => part).map((id) => ({ ...id, file, endLine: id.line })),
  );
  return [...declarations.filter(({ part }) => part), ...written];
}

export function withFileParts(problems: Problem[], locations: PartLocation[]): Problem[] {
  if (locations.length === 0) return problems;
  const byId = groupBy(locations, ({ file, id }) => `${file}\0${localId(id)}`);
  const byLine = groupBy(locations, ({ file, line, id }) => `${file}\0${line}\0${localId(id)}`);
  return problems.map((problem) => {
    const { file, line, subject, message } = problem;
    // A finding about a parent or a test names the requirement first.
    const named = [subject, message.split(' ', 1)[0] ?? ''].map(localId).flatMap((id) => {
      const [first] = byId.get(`${file}\0${id}`) ?? [];
      return (
        byLine.get(`${file}\0${line}\0${id}`) ?? (first && first.line <= line && line <= first.endLine ? first : [])
      );
    });
    const parts = [...new Set(named.flatMap(({ part }) => part ?? []))];
    if (parts.length === 0 || parts.some((part) => message.includes(`See ${part}`))) return problem;
    return { ...problem, message: `${message} ${seePart(inWords(parts), line)}` };
  });
}

export function seePart(part: string, line: number): string {
  return `See ${part}, ${part.startsWith('sheet "') ? 'row' : 'line'} ${line}.`;
}

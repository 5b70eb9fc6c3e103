// What the columns of a Markdown table or a CSV sheet stand for.
import type { DeclarationSettings } from '../../core/model/config.ts';
import type { Declaration } from '../../core/model/requirement.ts';
import { addOwnField, type FieldName, fieldNamed } from './fields.ts';

export type Columns = (FieldName | undefined)[];

export const ID_HEADER =
  /^(((.* )?(req(uirement)?|statement)\.? ?)?(#|no\.?|number)|ref|req|(sub-?)?requirement|(.*[ -])?(id|key)|identifier)$/;
/** `Requirement type` and `Story points` say something about the wording, and do not hold it. */
const WORDING =
  /\b(requirement|description|statement|constraint|story)s?\b(?![ _-]*(type|kind|category|class|level|group|area|source|status|priority|owner|version|points|id|key|link)s?\b)/;

/** The column of IDs in `Code | Requirement`, or -1. Beside other headers, `Code` more often lists errors or source files. */
export function codeColumn(headers: string[]): number {
  const column = headers.indexOf('code');
  return column < headers.indexOf('requirement') ? column : -1;
}

export type OwnNames = DeclarationSettings['columns'];

/** The field, or `id`, that the team has given this name to. */
export function ownField(name: string, names: OwnNames): keyof OwnNames | undefined {
  return (Object.keys(names) as (keyof OwnNames)[]).find((field) =>
    names[field]?.some((own) => own.toLowerCase() === name.trim().toLowerCase()),
  );
}

/** The headers, with each of the team's own names as the field that it stands for. No other column then holds that field. */
export function withOwnNames(headers: string[], names: OwnNames): string[] {
  const own = headers.map((header) => ownField(header, names));
  return headers.map((header, column) => {
    // `Requirement` may head either the IDs or the wording.
    const usual = [fieldNamed(header), ID_HEADER.test(header.toLowerCase()) ? ('id' as const) : undefined].filter(
      Boolean,
    );
    return own[column] ?? (usual.length > 0 && usual.every((field) => own.includes(field)) ? '' : header);
  });
}

export function isWorded(columns: Columns): boolean {
  return columns.includes('statement') || columns.includes('title');
}

export function fieldColumns(headers: string[], ids: number): Columns {
  const columns: Columns = headers.map((header, column) =>
    column === ids ? undefined : (fieldNamed(header) ?? (WORDING.test(header) ? 'statement' : undefined)),
  );
  const measure = headers.findIndex((header) =>
    /\b(threshold|criteri(on|a)|outcome)\b|^(details?|feature|capability|behaviou?r|(business )?rule)$/.test(header),
  );
  if (!isWorded(columns) && measure >= 0 && measure !== ids) columns[measure] = 'statement';
  return columns;
}

const ROW_NUMBER = /^(#|n[or]\.?|№)$/i;

/** Keeps the cells of a row that are neither its ID nor a known field. A row's number changes as rows move, so is left out. */
export function addOwnColumns(
  declared: Declaration,
  cells: string[],
  { labels, ids, columns }: { labels: string[]; ids: number; columns: Columns },
): void {
  for (const [column, cell] of cells.entries()) {
    const label = labels[column] || `Column ${column + 1}`;
    const isRowNumber = ROW_NUMBER.test(label) && /^\d+\.?$/.test(cell);
    if (column !== ids && !columns[column] && !isRowNumber) addOwnField(declared, label, cell);
  }
}

/**
 * Column headers in German, Dutch, Swedish, French, Spanish, Portuguese, Italian, Polish, Russian, Chinese, Japanese
 * and Korean, under the English header that each stands for.
 */
const TRANSLATIONS = {
  id: `kennung anforderungsnummer identifiant référence réf. identificador identificativo código codice identyfikator код идентификатор
    编号 編號 需求编号 需求編號 需求id 标识 标识符 要件番号 要件id 要求id 식별자`,
  number: 'nr nr. nummer n° nº numer № номер 番号 번호',
  requirement: `anforderung anforderungen eis vereiste krav exigence exigences requisito requerimiento wymaganie
    требование 需求 要求 要件 요구사항`,
  description: `beschreibung anforderungstext beschrijving omschrijving beskrivning énoncé descripción descrição
    descrizione opis описание 描述 需求描述 需求内容 説明 설명`,
  title: 'titel bezeichnung titre intitulé título titolo tytuł название 标题 標題 需求名称 タイトル 要件名 제목',
  priority: `priorität prioriteit prioritet priorité prioridad prioridade priorità priorytet приоритет 优先级 優先級
    優先度 우선순위`,
  status: 'statut état estado stato статус 状态 狀態 状態 ステータス 상태',
};

const IN_ENGLISH = new Map(
  Object.entries(TRANSLATIONS).flatMap(([english, words]) => words.split(/\s+/).map((word) => [word, english])),
);

/** The English for a column's header, in lower case, or the header as it is. */
export function inEnglish(header: string): string {
  const lower = header.normalize('NFC').toLowerCase();
  // In `Requisito funcional` and `Descrição do requisito`, the later words only qualify the first.
  const noun = IN_ENGLISH.get(lower.split(' ', 1)[0] ?? '');
  const holdsWording = (noun === 'requirement' || noun === 'description') && !/\bid\b/.test(lower);
  return IN_ENGLISH.get(lower) ?? (holdsWording ? noun : header);
}

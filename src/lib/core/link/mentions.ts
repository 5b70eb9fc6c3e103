import { ANY_ID_PATTERN, familyOf, folderOf, idKey, isId, REVISED_ID_PATTERN, wholeOfCriterion } from '../model/id.ts';
import type { IdIndex } from './ids.ts';

interface IdInText {
  written: string;
  index: number;
  /** Undefined when the text is meant as an ID and does not resolve. */
  id: string | undefined;
}

/**
 * Digits, and Latin, Greek and Cyrillic letters: scripts without spaces do not join an ID. Ranges match several times
 * faster than script properties.
 */
const LETTER = '\\dA-Za-z\\xc0-\\xd6\\xd8-\\xf6\\xf8-\\u02af\\u0386\\u0388-\\u052f\\u1e00-\\u1fbc';
/** A word with a digit, or words joined by the marks that IDs and folders hold. */
const RUN = new RegExp(
  `(?<![${LETTER}])(?=[${LETTER}]*(?:\\d|[-_.~/][${LETTER}]))[${LETTER}]+(?:[-_.~/][${LETTER}]+){0,40}`,
  'g',
);
const SHAPED = new RegExp(`^(?:${REVISED_ID_PATTERN}|${ANY_ID_PATTERN})(?![${LETTER}]|[-.]\\d)`, 'u');

/** Finds the IDs that stand in free text, such as a test title or a paragraph. */
export function idsInText(text: string, ids: IdIndex): IdInText[] {
  const found: IdInText[] = [];
  RUN.lastIndex = 0;
  // `matchAll` would copy the expression for each of a project's hundreds of thousands of texts.
  for (let match = RUN.exec(text); match; match = RUN.exec(text)) {
    const { 0: run, index } = match;
    if (ids.folders.size === 0 && isDeclared(run, ids)) {
      found.push({ written: run, index, id: run });
      continue;
    }
    let offset = 0;
    let folder = '';
    for (const piece of piecesOf(run, ids)) {
      const path = run.slice(0, Math.max(0, offset - 1));
      const mentions = piece.length > 500 ? [] : inPiece(piece, folder && ids.folders.size > 0 ? path : '', ids);
      for (const mention of mentions) found.push({ ...mention, index: mention.index + index + offset });
      // In `FR-001/FR-002` the slash means "and".
      folder = mentions.length > 0 || (isId(piece) && !ids.folders.endOf(piece)) ? '' : piece;
      offset += piece.length + 1;
    }
  }
  return text.includes('__') ? withTypedIds(found, text, ids) : found;
}

/** What stands between the slashes. In `auth/sign-in/locked`, the last is a scenario, and the whole is not cited. */
function piecesOf(run: string, ids: IdIndex): string[] {
  const pieces = run.split('/');
  if (pieces.length < 3 || !pieces.slice(-2).every(isName) || !ids.all.has(folderOf(run)) || ids.all.has(run))
    return pieces;
  return [...pieces.slice(0, -2), pieces.slice(-2).join('.')];
}

/** As OpenSpec's are written. Between numbers, as in `login/1/2`, a slash means "and". */
function isName(piece: string): boolean {
  return /[a-z]/.test(piece) && !/[A-Z.]|^\d+[a-z]$/.test(piece);
}

/** Adds IDs such as `comp_req__json__parse`, which a run ends within, in place of the pieces that were found in them. */
function withTypedIds(found: IdInText[], text: string, ids: IdIndex): IdInText[] {
  const typed = [...text.matchAll(/\w+/g)]
    .filter(([word]) => word.includes('__') && ids.all.has(word))
    .map(({ 0: written, index }) => ({ written, index, id: written }));
  const isPiece = ({ index }: IdInText) =>
    typed.some((each) => each.index <= index && index < each.index + each.written.length);
  return [...found.filter((each) => !isPiece(each)), ...typed].sort((a, b) => a.index - b.index);
}

function inPiece(piece: string, path: string, ids: IdIndex): IdInText[] {
  const feature = path && (ids.folders.endOf(path) ?? path);
  if (feature) {
    const local = SHAPED.exec(piece)?.[0] ?? piece;
    const written = `${path.endsWith(feature) ? feature : path}/${local}`;
    const id = ids.resolve(`${feature}/${piece}`) ?? ids.resolve(written) ?? asCriterion(written, ids);
    const isOfFamily = isId(local) && ids.families.get(idKey(familyOf(local))) === familyOf(local);
    const isMeant = id !== undefined || isOfFamily || isMisspeltName(feature, piece, ids);
    if (isMeant && !ids.all.has(local)) return [{ written, index: local.length - written.length, id }];
  }
  if (isDeclared(piece, ids)) return [{ written: piece, index: 0, id: piece }];
  // The same in a folder. Read in pieces, `REQ-002-FR-005` would cite two other IDs.
  const whole = ids.folders.size > 0 && /^[A-Z]+-\d+-[A-Z]/.test(piece) ? ids.resolve(piece) : undefined;
  if (whole) return [{ written: piece, index: 0, id: whole }];
  const found: IdInText[] = [];
  for (let index = 0; index < piece.length; ) {
    const rest = piece.slice(index);
    const written = SHAPED.exec(rest)?.[0];
    const mention = written === undefined ? undefined : asMention(written, ids);
    if (mention) found.push({ ...mention, index });
    // In `pre-RUN-018` the ID starts after the word, but `NEG-MCP-001` is not `MCP-001`.
    const passed = mention?.written ?? /^[A-Z]?[a-z][A-Za-z\d]*(?=[-_.])/.exec(rest)?.[0];
    if (passed === undefined) break;
    index += passed.length + 1;
  }
  return found;
}

/** `auth/sign-in.lokced`. A path such as `auth/sign-in.ts` is not meant as an ID. */
function isMisspeltName(feature: string, name: string, ids: IdIndex): boolean {
  if (!ids.folders.endOf(feature) || !/[-.]/.test(name)) return false;
  const [requirement = '', part = ''] = name.split('.');
  return (part.length > 4 && ids.knows(`${feature}/${requirement}`)) || ids.resembles(`${feature}/${name}`);
}

/** An ID of no usual shape, such as `auth.login`, is found only whole and as it is spelled. */
function isDeclared(word: string, ids: IdIndex): boolean {
  return ids.all.has(word) && /\p{L}/u.test(word) && /[-_.\d]/.test(word);
}

function asCriterion(written: string, ids: IdIndex): string | undefined {
  const whole = wholeOfCriterion(written);
  const id = whole && ids.resolve(whole);
  return id && ids.criterionOf(id, written);
}

function asMention(written: string, ids: IdIndex): Omit<IdInText, 'index'> | undefined {
  const family = familyOf(written);
  const declared = ids.families.get(idKey(family));
  if (declared === undefined) return undefined;
  const id = ids.resolve(written) ?? asCriterion(written, ids);
  const whole = id === undefined && wholeOfCriterion(written);
  // The fault is in the requirement's ID, which may be ambiguous.
  if (whole && !ids.resolve(whole)) return asMention(whole, ids);
  // `run-3` in a title is a word, even where there is a RUN family, and so is `S3` beside `S-1`.
  const isMeant =
    family === declared &&
    (/^[-~.]/.test(written.slice(family.length)) || ids.knows(written) || ids.knows(`${family}1`));
  return id !== undefined || isMeant ? { written, id } : undefined;
}

const PREFIX = '[A-Za-z][A-Za-z0-9]{0,39}(?:[-_.](?:[A-Za-z]|\\d[A-Z]{2})[A-Za-z0-9]{0,39}){0,7}';
/** An acceptance criterion after its requirement's ID, as in `FR-1.AC2`, `FR-1-AC2` and `FR-1_AC-2`. */
const CRITERION = '[-._]AC-?\\d{1,3}';
/** A small letter may lead a long number, as in `REQ-d00080`. */
const NUMBER = `(?:(?<=[A-Z][-_])[a-z](?=\\d{4}))?\\d{1,12}[A-Za-z]?(?:[-.]\\d{1,12}[A-Za-z]?){0,7}(?:${CRITERION}|[-.][A-Z](?![\\w-]))?`;
/** With a dot or nothing before the number, only capitals tell `SYS.1.2` and `FR1` from `fig.1` and `utf8`. */
const CAPITALS = '[A-Z]{1,20}(?:[-_.][A-Z]{1,20}){0,7}';

/** Before a dot, the words after the first may be in any case, as in `LCV-CorrFull.1`. */
const WORDS = '[A-Z]{2,20}(?:-(?:[A-Za-z]|\\d[A-Z]{2})[A-Za-z0-9]{0,39}){1,7}';

/** Regular expression source for an ID such as `RUN-001`, `REQ-MCP-001`, `FR-028a` or `FR-001.1`. */
export const ID_PATTERN = `${PREFIX}[-_]${NUMBER}`;
/** Also `SYS.1.2` and `FR1`. */
export const ANY_ID_PATTERN = `(?:${PREFIX}[-_]|${CAPITALS}\\.?|${WORDS}\\.)${NUMBER}`;
/** OpenFastTrace's `type~name~revision`. */
export const REVISED_ID_PATTERN = '[A-Za-z]{1,40}~[\\p{L}\\d_.-]{1,200}~\\d{1,9}';

/** Running text may go on after an underscore, as `REQ_1_404` does. A whole ID may not, so `SRS_IO_16_001` is one. */
const WHOLE_ID = new RegExp(
  `^(?:(${PREFIX})[-_]|(${CAPITALS}|${WORDS}(?=\\.))\\.?)${NUMBER}(?:(?<=_\\d+)_\\d{1,12}){0,7}$`,
);
/** A last word such as `XXX`, `XYZ` or `NNN` is a template's blank, and `FR-1-FR-5` is a range. */
const NAMED_ID =
  /^(?!([A-Z]+)-.*-\1-\d)[A-Z][A-Z\d]{0,19}(?:-[A-Za-z\d]{1,40}){1,8}(?<!-(?:[XYZ]+|[xyz]+|[Nn]+|IDs?))$/;

/** An OpenSpec name may end in a number, as `returns-404` does. A serial number is padded, or follows a usual prefix. */
const SLUG = /^(?!(req|neg|n?fr)-|.*-0\d)[a-z][a-z\d.-]*$/;

export function isId(text: string): boolean {
  return WHOLE_ID.test(text);
}

const ENDS_IN_CRITERION = new RegExp(`(?<=\\d[a-z]?)${CRITERION}$`);

/** `FR-1` for `FR-1.AC2`. Undefined for an ID that is no criterion of another. */
export function wholeOfCriterion(id: string): string | undefined {
  const start = id.includes('AC') ? id.search(ENDS_IN_CRITERION) : -1;
  return start < 0 ? undefined : id.slice(0, start);
}

/** `2a` for `FR-1.AC02a`. */
export function numberOfCriterion(id: string): string {
  return id.replace(/^.*AC\D?/, '').replace(/^0+/, '');
}

/** An ID with a name in place of a number, such as `REQ-LOGIN`. `READ-ONLY` has the same shape. */
export function isNamedId(text: string): boolean {
  return NAMED_ID.test(text);
}

/** What related families share: `REQ-` for both `REQ-MCP-001` and `REQ_2`, and `S` for `S3`, which is not of `S-1`. */
export function stemOf(id: string): string {
  return /^[A-Za-z]*(?:\d+[A-Za-z]+)?[-_.]?/.exec(localId(id))?.[0].replace(/[_.]$/, '-') ?? '';
}

/** These prefixes mean a requirement in any project, also after an area's name, as in `PERF_NFR001`. */
export function meansRequirement(id: string): boolean {
  return /^(REQ|Req|NEG|N?FR)-?$/.test(stemOf(id)) || /^[A-Z]+[-_](REQ|N?FR)[-_]?\d+$/.test(id);
}

/** Where a key or a column says that it is an ID, any one word will do, such as `1.10` or `auth.login`. */
export function canBeId(text: string): boolean {
  return /^[\p{L}\d](?:[\p{L}\d_.~-]{0,198}[\p{L}\d])?$/u.test(text);
}

/** `LPC-001.2` for a part that is written `LPC-001/2`, since a slash would make a folder of its whole. */
export function withDottedPart(text: string): string {
  return text.replace(/(?<=-\d{3,12})\/(?=[1-9]\d?$)/, '.');
}

/** The ID without its folder: `FR-001` for `001-login/FR-001`. */
export function localId(id: string): string {
  return id.slice(id.lastIndexOf('/') + 1);
}

/** `001-login` for `001-login/FR-001`; empty for an ID with no folder. */
export function folderOf(id: string): string {
  return id.slice(0, Math.max(0, id.lastIndexOf('/')));
}

/** The prefix: `REQ-MCP` for `REQ-MCP-001`, `dsn` for `dsn~name~1`, and `Requirement` for a bare number or name. */
export function familyOf(id: string): string {
  const local = localId(id);
  if (local.includes('~')) return local.slice(0, local.indexOf('~'));
  // Sphinx-Needs projects put the type first, as in `comp_req__json__parse`.
  if (local.indexOf('__') > 0) return local.slice(0, local.indexOf('__'));
  if (local !== id && SLUG.test(local)) return 'Requirement';
  const [, separated, joined] = WHOLE_ID.exec(local) ?? [];
  return separated ?? joined ?? /^[A-Z][A-Z\d]*(?=[-_.])/.exec(local)?.[0] ?? 'Requirement';
}

/** `REQ` takes in `REQ-MCP`, but not `REQUEST`. */
export function inFamilies(id: string, families: readonly string[]): boolean {
  const family = `${idKey(familyOf(id))}-`;
  return families.some((prefix) => family.startsWith(`${idKey(prefix).replace(/-$/, '')}-`));
}

/** Letter case and separators set aside: `REQ-MCP-001` and `req_mcp_001` have one key. */
export function idKey(id: string): string {
  return id.toLowerCase().replace(/[_.]/g, '-');
}

/** `auth/sign-in.locked` for `auth/sign-in#locked`, which would otherwise be read as the whole requirement. */
export function withScenarioDots(text: string): string {
  return text.replace(/#(?<=\/[a-z\d-]{1,200}#)(?=[A-Z]?[a-z]|\d)/g, '.');
}

/** `dsn~login` for OpenFastTrace's `dsn~login~2`. Any other ID stays as it is. */
export function withoutRevision(id: string): string {
  return id.replace(/~\d+$/, '');
}

/** `2` for `dsn~login~2`, and empty for an ID with no revision. */
export function revisionOf(id: string): string {
  return id.slice(withoutRevision(id).length + 1);
}

/** Whether an OpenFastTrace type is a kind of test, as `utest` and `itest` are. */
export function isTestType(type: string): boolean {
  return /test$/i.test(type);
}

/** Regular expression source for how the ID of a test case starts, as in `TC-004` and `UT-CART-2`. */
export const CASE_PREFIX = '(?:TC|TEST|[UIE]?T)[-_]';
const STARTS_AS_CASE = new RegExp(`^${CASE_PREFIX}`);

export function isCaseId(text: string): boolean {
  return STARTS_AS_CASE.test(text) && isId(text);
}

export function isNegative(id: string): boolean {
  return /^NEG[-_.]/i.test(localId(id));
}

/** `MCP` for both `REQ-MCP-001` and `NEG-MCP-001`; the folder for a folder-scoped ID. */
export function domainOf(id: string, family = familyOf(id)): string {
  return folderOf(id) || family.replace(/^(REQ|NEG)[-_.]/i, '');
}

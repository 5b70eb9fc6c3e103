// Compares the IDs that stand in the text of spec files with those that were read, and reports what is left over.
import type { Facts } from '../model/analysis.ts';
import { type Config, scopeOf } from '../model/config.ts';
import type { Problem } from '../model/diagnostic.ts';
import {
  familyOf,
  idKey,
  inFamilies,
  isId,
  localId,
  meansRequirement,
  numberOfCriterion,
  stemOf,
  wholeOfCriterion,
} from '../model/id.ts';
import type { Declaration, LinkedRequirement } from '../model/requirement.ts';
import type { Lead, WrittenId } from '../read/scan.ts';
import { append, getOrCompute, groupBy } from '../util/collections.ts';
import { inWords } from '../util/text.ts';
import { confirmed, groupHeadings } from './candidates.ts';
import type { IdIndex } from './ids.ts';
import { namesFeature } from './matrices.ts';

/** Standards, algorithms and records, which specs list by number. */
const NEVER_REQUIREMENTS = /^(ADR|AES|CVE|CWE|EN|HTTP|IEC|IEEE|ISO|PEP|RFC|RSA|SHA|TLS|UTF)(?![A-Z])|^(v|ECMA-)\d/;
/** `FR-XXX`, `REQ-00N` and `REQ-ID` stand for any ID. */
const PLACEHOLDER = /[-_.]\d*([XYZ]+|N+|x{2,}|ID|IDs)$/;

/** A number that counts, as in `PAY-7`, `E001` and `V2`. That of `W32` or `ADD_I64` is part of a name. */
const SERIAL = /[-_.]\d|^[A-Z]+(0|\d$|\d{3})/;

type LeadingId = WrittenId & { lead: Lead };

export function accountForIds(
  facts: Facts,
  requirements: LinkedRequirement[],
  ids: IdIndex,
  problems: Problem[],
): Problem[] {
  const declared = new DeclaredIds(requirements, facts);
  const reported = new Set(problems.filter(namesUnreadId).map(({ subject }) => localId(subject)));
  const unreadable = new Set(problems.filter(({ rule }) => rule === 'file-unreadable').map(({ file }) => file));
  const found: Problem[] = [];
  const mentions: (WrittenId & { file: string })[] = [];

  // Under a feature's heading, a matrix's row refers to an ID of another folder.
  const ofFeatures = facts.matrixRows.filter(({ headings = [] }) => headings.some(namesFeature));
  const matrices = new Set(ofFeatures.map(({ file }) => file));
  // In a matrix that declares nothing, a row refers to any ID that it can reach.
  const declaring = new Set(requirements.map(({ file }) => file));
  const onlyMatrices = new Set(facts.matrixRows.map(({ file }) => file).filter((file) => !declaring.has(file)));
  for (const [file, written] of facts.writtenIds) {
    const refers = (id: string) =>
      matrices.has(file) ? declared.isDeclaredAnywhere(id) : onlyMatrices.has(file) && ids.from(file).resolve(id);
    const isInMatrix = ({ id, lead }: WrittenId) => lead?.table && !lead.isLost && refers(id);
    const left = written.filter((each) => !declared.accountsFor(each, file) && !isInMatrix(each));
    if (left.length === 0) continue;
    const leads = left.filter((each): each is LeadingId => each.lead !== undefined && !reported.has(each.id));
    const unread = leads.filter((each) => declared.wouldCount(each));
    if (unreadable.has(file)) found.push(...lostWithFile(file, unread));
    else
      found.push(
        ...unreadLeads(file, unread, 'error', declared),
        ...unreadLeads(file, declared.series(leads), 'warning', declared),
      );
    for (const each of left) if (!each.lead && declared.isInUse(each.id)) mentions.push({ ...each, file });
  }
  for (const { subject, detail = '' } of found) for (const id of [subject, ...detail.split(' ')]) reported.add(id);
  for (const { id, file, line } of mentions) {
    if (reported.has(id)) continue;
    reported.add(id);
    const message = `${id} is named here, and declared nowhere.`;
    const hint = `Correct the ID, or declare it. If it is retired, strike it through: ~~${id}~~.`;
    found.push({ rule: 'id-undeclared', subject: id, message, hint, file, line });
  }
  return [...found, ...unreadFiles(facts, declared)];
}

function namesUnreadId({ rule }: Problem): boolean {
  return rule === 'id-unknown' || rule === 'id-outdated' || rule === 'schema';
}

interface Scope {
  keys: Set<string>;
  groups: Set<string>;
  /** By requirement, the numbers of its criteria that have IDs. */
  criteria: Map<string | undefined, string[]>;
}

/** The IDs that were read, and the families that they put in use. */
class DeclaredIds {
  private readonly config: Config;
  private readonly requirements: LinkedRequirement[];
  private byLocalId?: Map<string, LinkedRequirement[]>;
  private readonly keys = new Set<string>();
  /** By file, the keys of the IDs and groups that are declared in its scope. */
  private readonly scopes = new Map<string, Scope>();
  private readonly scopesByFolder = new Map<string, Scope>();
  private readonly styles = new Set<string>();
  private readonly families = new Set<string>();
  private readonly lines: ReadonlySet<string>;
  /** The files whose requirements all have IDs of their own, and no names as OpenSpec's do. */
  private readonly numbered = new Set<string>();
  /** The keywords, such as `Scenario`, that start some heading that was read. */
  private readonly keywords = new Set<string | undefined>();

  constructor(requirements: LinkedRequirement[], { config, declarations, writtenIds, remembered }: Facts) {
    this.config = config;
    this.requirements = requirements;
    for (const { id, family, markdown, ledger } of requirements) {
      this.families.add(family);
      const local = localId(id);
      const key = idKey(local);
      this.add(key, local, markdown, markdown?.clauses);
      this.add(key, local, ledger, markdown?.clauses);
      if (!markdown?.scoped && !markdown?.marker) this.styles.add(styleOf(local));
    }
    for (const { id, file } of groupHeadings(declarations)) this.scopeOf(file).groups.add(idKey(id));
    for (const { id } of remembered) this.keys.add(idKey(localId(id)));
    const headed = [...writtenIds].filter(([, written]) => written.some(({ lead }) => lead?.keyword || lead?.isLost));
    this.lines = new Set(headed.length > 0 ? declarations.map(({ file, line }) => `${file}:${line}`) : []);
    for (const [file, own] of groupBy(headed.length > 0 ? declarations : [], ({ file }) => file))
      if (!own.some(({ named }) => named)) this.numbered.add(file);
    for (const [file, written] of headed)
      for (const { lead, line } of written) if (this.lines.has(`${file}:${line}`)) this.keywords.add(lead?.keyword);
  }

  private add(key: string, local: string, declared: Declaration | undefined, clauses: readonly string[] = []): void {
    if (!declared) return;
    const { keys, groups, criteria } = this.scopeOf(declared.file);
    const whole = wholeOfCriterion(local);
    if (whole) append(criteria, whole, numberOfCriterion(local));
    for (const each of [key, ...clauses.map((clause) => `${key}-${idKey(clause)}`)]) {
      this.keys.add(each);
      keys.add(each);
    }
    if (/\d[-.]\d+$/.test(local)) groups.add(key.replace(/-\d+$/, ''));
  }

  /** Whether the ID is a declared one, or is known to be no requirement. */
  accountsFor({ id, line, lead }: WrittenId, file: string): boolean {
    // Where a file's requirements have IDs, its scenarios illustrate them and are parts of none.
    if (lead?.keyword === 'Scenario' && this.numbered.has(file)) return true;
    if (lead?.keyword) return this.lines.has(`${file}:${line}`);
    const key = idKey(id);
    const scope = this.scopeOf(file);
    if (scope.keys.has(key)) return !lead?.isLost || this.lines.has(`${file}:${line}`);
    // `FR-1` may head the group of `FR-1.1` and `FR-1.2`.
    if (scope.groups.has(key)) return true;
    const { families } = this.config;
    if (PLACEHOLDER.test(id) || (families?.length && !inFamilies(id, families))) return true;
    // `E2E` has an ID's shape, but beside `E2E-NAV-01` it is the name of the family.
    if (this.styles.has(`${key}-0`) || this.families.has(id)) return true;
    if (lead?.isLabel) return false;
    // A sentence may be about another folder's ID, a retired one, or a part such as `FR-1a` of a declared one.
    const mayBePart = !lead && scope.criteria.get(wholeOfCriterion(id))?.includes(numberOfCriterion(id)) !== false;
    return this.keys.has(key) || (mayBePart && this.keys.has(key.replace(/(?<=\d)[a-z]?(-\w+)*$/, '')));
  }

  isDeclaredAnywhere(id: string): boolean {
    return this.keys.has(idKey(id));
  }

  get scope(): Config['scope'] {
    return this.config.scope;
  }

  /** The full form of an ID that this file's scope lacks and another has. */
  inOtherScope(id: string, file: string): string | undefined {
    if (this.scope === 'project' || this.scopeOf(file).keys.has(idKey(id))) return undefined;
    this.byLocalId ??= groupBy(this.requirements, (each) => localId(each.id));
    return this.byLocalId.get(id)?.[0]?.id;
  }

  isInUse(id: string): boolean {
    return this.styles.has(styleOf(id)) && !NEVER_REQUIREMENTS.test(id) && !id.includes('~');
  }

  /** Whether the lead would be a requirement, had it been read. */
  wouldCount({ id, line, lead }: LeadingId): boolean {
    if (lead.keyword) return this.keywords.has(lead.keyword);
    if (lead.isCustom || (lead.isLost && this.isDeclaredAnywhere(id))) return true;
    // OpenFastTrace has its own ways to refer to an item, and to switch one off.
    if (id.includes('~')) return Boolean(lead.hiddenBy) && this.styles.has(styleOf(id));
    if (this.isInUse(id)) return true;
    // `REQ001` and `REQ-LOGIN` are slips or newcomers beside `REQ-001`, where `C4` is none beside `C-001`.
    const prefix = prefixOf(id);
    // `SHOP_API_KEY` is a variable and `US-based` a word, even beside `SHOP-001` and `US-1`.
    const isWord = /^[A-Z_]+_[A-Z]+$/.test(id) || (/^[A-Z]+-[a-z]+$/.test(id) && !meansRequirement(id));
    const isShaped = /^[A-Z]/.test(id) && !isWord;
    if (prefix.length > 1 && lead.isLabel && lead.wording && isShaped && this.styles.has(`${prefix}-0`)) return true;
    if (!isId(id) || !/^[A-Z]/.test(id) || NEVER_REQUIREMENTS.test(id)) return false;
    if (lead.hiddenBy && lead.isLabel && /[-_]\d/.test(id)) return true;
    // A listed family is in use even if none of it was read. `C4` and `NEG_I32` only start like one.
    const isMeant = Boolean(this.config.families?.length) || meansRequirement(id);
    const isExpected = isMeant && /[-_.]\d|^[A-Z]{2,}\d/.test(id);
    // A row with no sentence, under a header, may only map one ID to another.
    return isExpected && Boolean(lead.wording ?? (lead.isLabel && (lead.table ?? line) === line));
  }

  /** The leads of no family in use that still look like requirements: several of one prefix, as rows or as obligations. */
  series(leads: LeadingId[]): LeadingId[] {
    const worded = leads.filter(({ id, line, lead }) => {
      const isWorded = lead.table ? lead.wording : lead.wording === 'obligation';
      return isWorded && isId(id) && !NEVER_REQUIREMENTS.test(id) && !this.wouldCount({ id, line, lead });
    });
    const groups = groupBy(worded, ({ id, lead }) => `${lead.table} ${prefixOf(id)}`);
    return [...groups.values()].filter((group) => group.length > 1 && group.some(({ id }) => SERIAL.test(id))).flat();
  }

  private scopeOf(file: string): Scope {
    return getOrCompute(this.scopes, file, () => {
      const folder = scopeOf(file, this.config);
      return getOrCompute(this.scopesByFolder, folder, () => ({
        keys: new Set(),
        groups: new Set(),
        criteria: new Map(),
      }));
    });
  }
}

/** `req` for `REQ-001`, `REQ-MCP-001` and `REQ1`. */
function prefixOf(id: string): string {
  return stemOf(id).toLowerCase().replace(/-$/, '');
}

/** What the IDs of one family have in common: `req-0` for `REQ-MCP-001`, `fr0` for `FR1`, `req-a` for `REQ-LOGIN`. */
function styleOf(id: string): string {
  if (/^\d/.test(id)) return '0';
  // One letter is too little to go by, so `C-LANES-1` is not of the family of `C-001`.
  const stem = stemOf(id);
  const subfamily = /^[^-]-?$/.test(stem) ? familyOf(id).slice(1) : '';
  return `${stem}${subfamily}${isId(id) ? '0' : 'a'}`.toLowerCase();
}

function unreadLeads(
  file: string,
  leads: LeadingId[],
  severity: 'error' | 'warning',
  declared: DeclaredIds,
): Problem[] {
  const otherwise = severity === 'warning' ? ' If they are no requirements, list those that are in `families`.' : '';
  const tables = groupBy(leads, ({ lead }) =>
    lead.hiddenBy && lead.hiddenBy.markup !== 'header' ? undefined : lead.table,
  );
  return [...tables].flatMap(([table, rows]): Problem[] => {
    if (table === undefined)
      return rows.map(({ id, line, lead }) => {
        const message = `${id} stands where a requirement starts, but was not read as one.`;
        return {
          rule: 'id-unread',
          severity,
          subject: id,
          message,
          hint: remedy(file, id, lead) + otherwise,
          file,
          line,
        };
      });
    const ids = rows.map(({ id }) => id);
    const elsewhere = declared.inOtherScope(ids.find((id) => declared.isDeclaredAnywhere(id)) ?? '', file);
    const fault = elsewhere ? `which this ${declared.scope} does not declare` : 'which nothing declares';
    const referring = elsewhere
      ? `If it refers to another's requirements, write their IDs in full, as in ${elsewhere}. `
      : '';
    return [
      {
        rule: 'table-unread',
        severity,
        subject: ids[0] as string,
        detail: ids.join(' '),
        message: `This table has ${ids.length > 1 ? 'rows' : 'a row'} for ${inWords(ids)}, ${fault}.`,
        hint: `${referring}Head the IDs \`ID\` and their wording \`Requirement\`, or name your headers in \`declarations.columns\`. The header needs a line such as |---|---| under it, with as many cells.${otherwise}`,
        file,
        line: table,
      },
    ];
  });
}

function remedy(file: string, id: string, { hiddenBy, keyword }: Lead): string {
  if (hiddenBy?.markup === 'fence') return `The code fence at line ${hiddenBy.line} has no partner. Close each fence.`;
  if (hiddenBy?.markup === 'comment') return `Close the comment that opens at line ${hiddenBy.line}.`;
  if (hiddenBy) return `Put a blank line after the HTML at line ${hiddenBy.line}.`;
  if (keyword?.endsWith('[]'))
    return 'Start a paragraph or a block quote with the marker. Its ID is words joined by dots, and a version starts at +1.';
  if (/[\u0391-\u052f]/.test(id) && !keyword)
    return 'Write the ID in Latin letters, or give its form in `declarations.patterns`, such as "**{id}**".';
  if (keyword) return 'Write the heading as the others are, unquoted and at their level.';
  if (/\.xls[xm]$/i.test(file))
    return 'Put it in the ID column, under a header row with `ID` and `Statement` or `Title`.';
  if (/\.[ct]sv$/i.test(file)) return 'Close any quote that is left open above it, and put the ID in the ID column.';
  if (/\.(ya?ml|json)$/i.test(file))
    return 'Indent it as the other requirements are, and close any quote that is left open above it.';
  return `Write it as \`- **${id}:** wording\` or \`### ${id}: Title\`, outside any quote. If it only refers to a requirement, correct the ID.`;
}

/** The file has an error of its own, so one finding says what is lost with it. */
function lostWithFile(file: string, leads: LeadingId[]): Problem[] {
  const [first] = leads;
  if (!first) return [];
  const ids = leads.map(({ id }) => id);
  const message = `${inWords(ids)} ${ids.length > 1 ? 'are' : 'is'} not read, because ${file} cannot be.`;
  const hint = "Correct the file's own error.";
  return [{ rule: 'id-unread', subject: first.id, detail: ids.join(' '), message, hint, file, line: first.line }];
}

/** The files that no setting names, and that hold requirements which are declared nowhere else. */
function unreadFiles({ unlistedSpecs, config }: Facts, declared: DeclaredIds): Problem[] {
  return unlistedSpecs.flatMap(({ file, isBeside, declarations, writtenIds }) => {
    const leads = writtenIds.filter((each): each is LeadingId => each.lead !== undefined && !each.lead.keyword);
    // A README or a changelog lies beside a spec at the root, and numbers other things.
    const isStrict = !file.includes('/') && config.requirements;
    const read = confirmed(declarations, config.families).filter(
      ({ id }) => declared.isInUse(id) || !(isStrict || NEVER_REQUIREMENTS.test(id)),
    );
    const scanned = leads.filter((each) => each.lead.wording && !declared.accountsFor(each, file));
    const unread = [
      ...read,
      ...scanned.filter((each) => declared.wouldCount(each)),
      ...(isStrict ? [] : declared.series(scanned)),
    ]
      .filter(({ id }) => !declared.isDeclaredAnywhere(id))
      .sort((a, b) => a.line - b.line);
    const [first] = unread;
    if (!first) return [];
    const ids = [...new Set(unread.map(({ id }) => id))];
    return {
      rule: 'file-unread',
      // A list of files in the config is a choice, where a default is only a guess.
      severity: isBeside && !config.requirements ? 'error' : 'warning',
      subject: file,
      message: `${file} holds ${inWords(ids)}, but is not among the files that are read for requirements.`,
      hint: `List it under \`requirements\` in ${config.file}. If it is no spec, put "!${file}" in that list.`,
      file,
      line: first.line,
    };
  });
}

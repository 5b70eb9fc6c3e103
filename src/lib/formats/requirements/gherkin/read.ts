import type { Background, Examples, Feature, Rule, Scenario, Step, TableRow } from '@cucumber/messages';
import type { SpecFacts } from '../../../core/format.ts';
import { unreadable } from '../../../core/model/diagnostic.ts';
import { isId, meansRequirement } from '../../../core/model/id.ts';
import type { Declaration } from '../../../core/model/requirement.ts';
import { GHERKIN_HINT, lastLineOf, parseGherkin } from '../../../core/read/gherkin.ts';
import type { SourceText } from '../../../core/read/reader.ts';
import { collapseSpace } from '../../../core/util/text.ts';
import { type DocumentBlock, fenced, markdownTable, textAsMarkdown, writeDocument } from '../document.ts';

type Element = Feature | Rule | Background | Scenario | Examples;

/** A feature, rule, scenario or table of examples declares the IDs in its tags, and the one that starts its name. */
export async function readFeature({ file, text }: SourceText): Promise<SpecFacts> {
  const { feature, errorLine } = await parseGherkin(text);
  if (errorLine !== undefined) {
    return {
      declarations: [],
      problems: [unreadable(file, `${file} is not valid Gherkin here.`, GHERKIN_HINT, errorLine)],
    };
  }
  if (!feature) return { declarations: [], problems: [] };
  const declared = new Map<string, Declaration>();
  const blocks: DocumentBlock[] = [];

  function read(element: Element, depth: number, parents: string[], outer?: Element): void {
    const { ids, title } = idsOf(element);
    const prose = proseOf(element);
    const fresh = ids.filter((id) => !declared.has(id));
    for (const id of fresh) {
      const requirement: Declaration = {
        id,
        file,
        line: element.location.line,
        endLine: endLineOf(element),
        origin: 'markdown',
        form: 'list',
        variant: 'tag',
        fields: { title: title || outer?.name || undefined, statement: prose || textAsMarkdown(title), parents },
        fieldLines: {},
        references: [],
      };
      declared.set(id, requirement);
      // An element with several IDs gets a heading for each, and its text under the last.
      const shown = id === fresh.at(-1) ? requirement : { ...requirement, fields: { title: requirement.fields.title } };
      blocks.push({ requirement: shown, depth: Math.max(1, depth) });
    }
    if (fresh.length === 0) {
      if (depth > 0) blocks.push({ heading: [element.keyword, element.name].filter(Boolean).join(': '), depth });
      blocks.push({ prose: textAsMarkdown(ids.join(', ')) }, { prose });
    }
    for (const child of childrenOf(element)) read(child, depth + 1, ids.length > 0 ? ids : parents, element);
  }

  read(feature, 0, []);
  return { declarations: [...declared.values()], document: writeDocument(feature.name, blocks), problems: [] };
}

function idsOf(element: Element): { ids: string[]; title: string } {
  const tags = 'tags' in element ? element.tags : [];
  // `@REQ-001`, or `@requirement:REQ-001`.
  const tagged = tags.flatMap(({ name }) => name.replace(/^@([\w.-]+[:=(])?|\)$/g, '').split(','));
  const [, first = '', rest = ''] = /^\[?([\w.-]*\w)\]?[:.]?(?:\s+[-–—])?(?:\s+|$)(.*)/.exec(element.name) ?? [];
  const ids = [first, ...tagged].filter(isRequirementId);
  return { ids: [...new Set(ids)], title: isRequirementId(first) ? rest : element.name };
}

/** Tags such as `@P1` and `@ie-11` select scenarios, and name no requirement. */
function isRequirementId(word: string): boolean {
  return isId(word) && (/^[A-Z].*[-_.]/.test(word) || meansRequirement(word.toUpperCase()));
}

function childrenOf(element: Element): readonly Element[] {
  if ('examples' in element) return element.examples;
  if (!('children' in element)) return [];
  return element.children.flatMap(
    (child) => ('rule' in child && child.rule) || child.background || child.scenario || [],
  );
}

function endLineOf(element: Element): number {
  const last = childrenOf(element).at(-1);
  if (last) return endLineOf(last);
  if ('steps' in element) return lastLineOf(element);
  return (('tableBody' in element && element.tableBody.at(-1)) || element).location.line;
}

/** The element's own text as Markdown. Cucumber's reports show a description as Markdown too. */
function proseOf(element: Element): string {
  const parts = [unindented(element.description)];
  if ('steps' in element) parts.push(element.steps.map(stepAsItem).join('\n'));
  if ('tableBody' in element && element.tableHeader) parts.push(tableOf([element.tableHeader, ...element.tableBody]));
  return parts.filter(Boolean).join('\n\n');
}

function unindented(text: string): string {
  const margin = text.search(/\S/);
  return text.replace(new RegExp(`^[ \\t]{0,${Math.max(0, margin)}}`, 'gm'), '').trim();
}

function stepAsItem({ keyword, text, docString, dataTable }: Step): string {
  const word = keyword.trim() === '*' ? '' : `**${keyword.trim()}** `;
  const argument = docString ? fenced(docString.content) : dataTable && tableOf(dataTable.rows);
  return `- ${word}${textAsMarkdown(text)}${argument ? `\n\n${argument.replace(/^/gm, '  ')}\n` : ''}`;
}

function tableOf(rows: readonly TableRow[]): string {
  return markdownTable(rows.map(({ cells }) => cells.map(({ value }) => textAsMarkdown(collapseSpace(value)))));
}

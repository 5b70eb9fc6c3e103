// Gherkin is read as tests, as requirements, and from inside Cucumber's messages. This is what the three share.
import type { Background, Comment, Feature, Scenario } from '@cucumber/messages';

interface Row {
  cells: readonly { value: string }[];
}

interface ExamplesNode {
  name: string;
  tableHeader?: Row;
  tableBody: readonly Row[];
}

interface ScenarioNode {
  name: string;
  examples: readonly ExamplesNode[];
}

interface RuleNode<Scenario> {
  name: string;
  children: readonly { scenario?: Scenario }[];
}

/** What a runner runs once: a scenario, or one row of an outline's examples. */
export interface ScenarioRun<Scenario extends ScenarioNode = ScenarioNode, Rule = { name: string }> {
  rule?: Rule;
  scenario: Scenario;
  example?: {
    table: Scenario['examples'][number];
    row: Scenario['examples'][number]['tableBody'][number];
    /** `2.1` is the first row of the second table. */
    number: string;
  };
}

export function scenariosOf<Scenario extends ScenarioNode, Rule extends RuleNode<Scenario>>(feature: {
  children: readonly { scenario?: Scenario; rule?: Rule }[];
}): ScenarioRun<Scenario, Rule>[] {
  return feature.children.flatMap(({ rule, scenario }) =>
    (rule?.children ?? [{ scenario }]).flatMap(({ scenario }): ScenarioRun<Scenario, Rule>[] => {
      if (!scenario) return [];
      if (scenario.examples.length === 0) return [{ rule, scenario }];
      return scenario.examples.flatMap((table, tableIndex) =>
        table.tableBody.map((row, rowIndex) => ({
          rule,
          scenario,
          example: { table, row, number: `${tableIndex + 1}.${rowIndex + 1}` },
        })),
      );
    }),
  );
}

/** The text with each `<column>` replaced by the row's value. */
export function fillIn(text: string, { example }: ScenarioRun): string {
  const columns = example?.table.tableHeader?.cells ?? [];
  return text.replace(
    /<([^<>]*)>/g,
    (written, column) => example?.row.cells[columns.findIndex(({ value }) => value === column)]?.value ?? written,
  );
}

/** The name in Cucumber's JUnit reports: `Rule - Totals <count> items - Small - #1.2: Totals 2 items`. */
export function reportedName(run: ScenarioRun): string {
  const { rule, scenario, example } = run;
  return [rule?.name, scenario.name, example?.table.name, rowName(run)].filter(Boolean).join(' - ');
}

export function rowName(run: ScenarioRun): string | undefined {
  const { scenario, example } = run;
  const filled = fillIn(scenario.name, run);
  return example && (filled === scenario.name ? `#${example.number}` : `#${example.number}: ${filled}`);
}

export function lastLineOf({ location, steps }: Background | Scenario): number {
  const last = steps.at(-1);
  const { docString, dataTable } = last ?? {};
  if (docString)
    return docString.location.line + docString.content.split('\n').length + Number(docString.content !== '');
  return (dataTable?.rows.at(-1) ?? last ?? { location }).location.line;
}

/** What a marker holds, in a tag such as `@requirement:login`, `@requirement=login` or `@requirement(login)`. */
export function markedIn(tag: string, markers: readonly string[]): string | undefined {
  const [, key = '', value] = /^@([\w.-]+)[:=(](.+?)\)?$/.exec(tag) ?? [];
  return markers.some((marker) => marker.toLowerCase() === key.toLowerCase()) ? value?.replace(/["']/g, '') : undefined;
}

export const GHERKIN_HINT = 'Fix the syntax. Keywords that are not English need a first line such as `# language: de`.';

/** `errorLine` is the line of the first syntax error. A file that has one runs no scenario at all. */
export async function parseGherkin(
  text: string,
): Promise<{ feature?: Feature; comments: readonly Comment[]; errorLine?: number }> {
  const { AstBuilder, Errors, GherkinClassicTokenMatcher, Parser } = await import('@cucumber/gherkin');
  let ids = 0;
  try {
    return new Parser(new AstBuilder(() => String(ids++)), new GherkinClassicTokenMatcher()).parse(text);
  } catch (error) {
    if (!(error instanceof Errors.GherkinException)) throw error;
    const [first = error] = (error.errors ?? []) as InstanceType<typeof Errors.GherkinException>[];
    return { comments: [], errorLine: first.location?.line ?? 1 };
  }
}

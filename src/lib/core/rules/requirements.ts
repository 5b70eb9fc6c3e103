import type { Rule } from '../model/analysis.ts';
import { settingLocation } from '../model/config.ts';
import type { Finding } from '../model/diagnostic.ts';
import { fieldNamed, fieldsOf, valuesOf } from '../model/fields.ts';
import { formatLocation, locationOf } from '../model/location.ts';
import { type Declaration, isPriority, OBLIGATIONS, PRIORITIES } from '../model/requirement.ts';
import { testAddress } from '../model/test.ts';
import { collapseSpace, inWords, nearest } from '../util/text.ts';

/** Priorities in other languages that are spelled nearly as ours are, and are no slip. */
const NEAR_NAMESAKES = /^(hoch|muss|moet|måste|musi|medi[ao]|crítica|critico)$/;

export const idRules: Rule[] = [
  {
    name: 'id-duplicate',
    severity: 'error',
    summary: 'An ID is declared twice',
    explanation:
      'A test that cites the ID would seem to prove both. Until one has a new ID, only the first is used, and it is not `verified` if their wordings differ.',
  },
  {
    name: 'id-unknown',
    severity: 'error',
    summary: 'An ID is cited but not declared',
    explanation:
      'The requirement was removed, or the ID has a slip. In titles, only IDs of a declared family are checked, so `SHA-256` is left alone.',
  },
  {
    name: 'id-external',
    severity: 'warning',
    summary: 'Links name what this project does not declare',
    explanation:
      "A need's links and a test's `RecordProperty` may name what another repository or tool keeps. Such a link proves nothing here. An unknown ID of a declared family is still an error.",
  },
  {
    name: 'id-ambiguous',
    severity: 'warning',
    summary: 'An ID could mean several requirements',
    explanation:
      'It covers none of them. Where IDs restart in each folder, put the folder first, as in `001-login/FR-001`, or list the test file under `features`.',
  },
  {
    name: 'feature-unknown',
    severity: 'error',
    summary: 'The config lists tests under a feature that does not exist',
    explanation:
      'The bare IDs of those tests cover nothing. Correct the key of `features`. See [IDs that restart](styles.md#ids-that-restart-in-each-folder).',
  },
  {
    name: 'id-outdated',
    severity: 'error',
    summary: 'An ID is cited at another revision',
    explanation:
      'The item changed after this was written, so the link proves nothing. Check it against the new wording, then update the revision.',
  },
  {
    name: 'priority-unknown',
    severity: 'error',
    summary: 'A priority is not one of those in use',
    explanation:
      "The requirement would escape its priority's threshold. A scheme of your own, such as P0 to P3, is fine; mixing needs a threshold for the extra word.",
    check({ requirements, config, summary }) {
      const limited = Object.keys(config.thresholds?.priority ?? {}).map((name) => name.toLowerCase());
      const known = [...PRIORITIES, ...limited, ...(limited.some(isPriority) ? [] : OBLIGATIONS)];
      const used = Object.keys(summary.byPriority);
      const usesKnown = config.thresholds?.priority !== undefined || used.some((name) => known.includes(name));
      if (used.every((name) => known.includes(name))) return [];
      return requirements.flatMap(({ id, priority, ledger, markdown }) => {
        if (priority === undefined || known.includes(priority)) return [];
        const meant = nearest(priority, known, priority.length > 3 && !NEAR_NAMESAKES.test(priority) ? 2 : 0);
        const declaration = ledger?.fields.priority ? ledger : markdown;
        if (!declaration || !(meant || usesKnown)) return [];
        return {
          subject: id,
          // With no threshold to escape, a word of the team's own does no harm.
          severity:
            meant || (ledger === declaration && ledger.variant !== 'row') || config.thresholds?.priority
              ? undefined
              : 'info',
          message: `${id} has the priority "${priority}".`,
          hint: meant ? `Did you mean ${meant}?` : `Use ${PRIORITIES.join(', ')}, or give "${priority}" a threshold.`,
          file: declaration.file,
          line: declaration.fieldLines.priority ?? declaration.line,
        };
      });
    },
  },
  {
    name: 'field-value-unknown',
    severity: 'error',
    summary: 'A field has a value that its setting does not list',
    explanation: "The requirement would escape its value's threshold. Only a field that lists its `values` is checked.",
    check: ({ requirements, config }) =>
      fieldsOf(config).flatMap(({ name, values }) =>
        (values ? requirements : []).flatMap((requirement) =>
          valuesOf(requirement, name)
            .filter((value) => requirement.state !== 'inactive' && !values?.includes(value))
            .map((value) => ({
              subject: requirement.id,
              detail: name,
              message: `${requirement.id} has "${value}" for ${name}.`,
              hint: `Use ${inWords(values ?? [], 8, 'or')}, or add it to the field's \`values\`.`,
              ...locationOf(requirement),
            })),
        ),
      ),
  },
  {
    name: 'field-unused',
    severity: 'warning',
    summary: 'No requirement has a field that the config names',
    explanation: 'A slip in its name is the usual cause. Letter case, spaces, `-` and `_` make no difference.',
    check: ({ config, summary }) =>
      (config.fields ?? []).flatMap((field, index) => {
        const name = typeof field === 'string' ? field : field.name;
        if (Object.keys(summary.byField?.[fieldNamed(config, name)?.name ?? name] ?? {}).length > 0) return [];
        return {
          subject: name,
          message: `No requirement has the field ${name}.`,
          hint: `Remove it, or write it as a column, a key, or a line such as "${name}: …".`,
          ...settingLocation(config, 'fields', index),
        };
      }),
  },
];

const COMPARED = ['title', 'statement', 'source', 'status', 'priority', 'domain', 'milestone', 'owner'] as const;

export const ledgerRules: Rule[] = [
  {
    name: 'ledger-missing',
    severity: 'error',
    summary: 'The ledger lacks a documented requirement',
    explanation:
      'Where there is a ledger it is the inventory, and other tools that read it would miss this requirement.',
    check({ requirements }) {
      if (!requirements.some(({ ledger }) => ledger)) return [];
      const hint = 'Add it to the ledger.';
      // Kiro and OpenSpec IDs come from the document's layout, so no ledger lists them.
      return requirements
        .filter(({ ledger, markdown }) => !ledger && !markdown?.scoped)
        .map(({ id, file, line }) => ({ subject: id, message: `${id} is not in the ledger.`, hint, file, line }));
    },
  },
  {
    name: 'ledger-only',
    severity: 'warning',
    summary: 'A ledger entry is in no document',
    explanation: 'Readers of the documents never see it. A project with a ledger and no Markdown gets no such finding.',
    check({ requirements }) {
      if (!requirements.some(({ markdown }) => markdown && !markdown.scoped)) return [];
      const hint = 'Describe it in Markdown, under a heading that starts with its ID.';
      return requirements
        .filter(({ markdown }) => !markdown)
        .map(({ id, file, line }) => ({ subject: id, message: `${id} is only in the ledger.`, hint, file, line }));
    },
  },
  {
    name: 'ledger-drift',
    severity: 'warning',
    summary: 'The ledger and a document disagree',
    explanation:
      "The ledger's fields are used, and the tests of both. Correct one side, or keep the field in one place only.",
    check: ({ requirements }) =>
      requirements
        .filter(({ ledger }) => ledger)
        .flatMap(({ id, markdown, ledger }) => (markdown && ledger ? drift(id, markdown, ledger) : [])),
  },
];

function drift(id: string, markdown: Declaration, ledger: Declaration): Finding[] {
  const finding = (field: (typeof COMPARED)[number] | 'tests', message: string, hint: string) => ({
    ...locationOf(markdown),
    line: markdown.fieldLines[field] ?? markdown.line,
    subject: id,
    detail: field,
    message,
    hint: `${hint} The ledger's is at ${formatLocation({ ...ledger, line: ledger.fieldLines[field] ?? ledger.line })}.`,
  });
  const findings = COMPARED.flatMap((field) => {
    const [written, recorded] = [markdown.fields[field], ledger.fields[field]];
    if (written === undefined || recorded === undefined || comparable(written) === comparable(recorded)) return [];
    const values = field === 'statement' ? 'another statement' : `the ${field} "${written}" here and "${recorded}"`;
    return finding(field, `${id} has ${values} in the ledger.`, 'Make the two agree.');
  });
  if (markdown.fieldLines.tests && ledger.fieldLines.tests && testList(markdown) !== testList(ledger)) {
    findings.push(finding('tests', `${id} has another list of tests in the ledger.`, 'Both lists count; keep one.'));
  }
  return findings;
}

function comparable(value: string | number): string {
  return collapseSpace(String(value).replace(/[`*]/g, '')).toLowerCase();
}

function testList({ references }: Declaration): string {
  return [...new Set(references.map(({ target }) => testAddress(target)))].sort().join('\n');
}

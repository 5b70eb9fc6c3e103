// The body of evidence: each requirement and gate with its proof, the matrix, and the manual records.
import type { Analysis } from '../../core/model/analysis.ts';
import { formatLocation } from '../../core/model/location.ts';
import type { Requirement } from '../../core/model/requirement.ts';
import type { Test, TestLink } from '../../core/model/test.ts';
import {
  asMarkdown,
  exceptionFields,
  fieldsByKey,
  trackingFields,
  wordingFields,
} from '../../core/model/written-fields.ts';
import { append, memoise } from '../../core/util/collections.ts';
import { capitalise, compareText, inWords } from '../../core/util/text.ts';
import { type Html, html } from '../../site/html.ts';
import { badge, stateBadge } from '../../site/marks.ts';
import { outcomeLabel, testDetails, testName } from '../../site/tests.ts';
import { levelIndexer, levelOf } from '../levels/model.ts';
import { methodsOf } from '../records/methods.ts';
import type { VerificationRecord } from '../records/model.ts';
import { describeHistory, recordLabel, recordSentence } from '../records/words.ts';
import { anchorOf, commas, facts, idLinks, note, place, type Section, subsection, table } from './parts.ts';
import { prose } from './prose.ts';

/** From the top level down, and within a level as they are written. Those in no level come last. */
function inOrder({ requirements, config }: Analysis): Requirement[] {
  const rank = (requirement: Requirement) => levelIndexer(config)(requirement) ?? config.levels?.length ?? 0;
  return requirements.toSorted((a, b) => rank(a) - rank(b));
}

/** Each linked test in the order of the source, with the IDs that it is linked to and a number to refer to it by. */
const linkedTests = memoise(({ requirements, gates }: Analysis) => {
  const idsByTest = new Map<Test, string[]>();
  for (const { id, tests } of requirements) for (const { test } of tests) append(idsByTest, test, id);
  for (const { id, tests } of gates.all) for (const test of tests) append(idsByTest, test, id);
  const sorted = [...idsByTest].sort(([a], [b]) => compareText(a.file, b.file) || a.line - b.line);
  return new Map(sorted.map(([test, ids], index) => [test, { number: `T${index + 1}`, ids: [...new Set(ids)] }]));
});

function testLink(analysis: Analysis, test: Test): Html {
  const number = linkedTests(analysis).get(test)?.number;
  return html`<a href="#${number}">${number}</a>`;
}

function testLine(analysis: Analysis, link: Pick<TestLink, 'test'> & Partial<TestLink>): Html {
  const { test, by, agent, clauses, isPartial } = link;
  const details = testDetails(test);
  const remarks = [
    test.reason,
    details?.failure && `${details.failure}.`,
    details?.notes,
    clauses && `Clauses: ${inWords(clauses, clauses.length)}.`,
    isPartial && 'It verifies only a part.',
    by && `Linked by ${by}${agent ? ', an agent' : ''}.`,
  ].filter(Boolean);
  const outcome = badge(outcomeLabel({ analysis }, test));
  return html`<div class="test">${outcome} ${testLink(analysis, test)} ${testName(test)}${remarks.length > 0 && note(remarks.join(' '))}</div>`;
}

function entry(
  analysis: Analysis,
  item: Pick<Requirement, 'id' | 'title' | 'statement' | 'file'>,
  state: Html,
  rest: Html,
) {
  const { id, title, statement, file } = item;
  return html`<article id="${anchorOf(id)}"><h3>${state} <span class="id">${id}</span> ${title}</h3>
${statement !== title && html`<div class="wording">${prose(analysis, statement, file)}</div>`}${rest}</article>\n`;
}

export function requirements(analysis: Analysis): Section {
  const body = inOrder(analysis).map((requirement) =>
    entry(analysis, requirement, stateBadge(requirement.state), requirementFacts(analysis, requirement)),
  );
  return { id: 'requirements', title: 'Requirements', body: body.length > 0 ? body : html`<p>None.</p>` };
}

function requirementFacts(analysis: Analysis, requirement: Requirement): Html {
  const { id, file, statement, negative, reason, tests, deadReferences, exception, markdown } = requirement;
  const { config, relatives, levels, records, baseline, proof } = analysis;
  const { parents, children } = relatives.get(id) ?? {};
  const written = [...wordingFields(requirement), ...trackingFields(requirement), ...exceptionFields(exception)];
  const fields = fieldsByKey(written);
  if (parents?.length === requirement.parents.length) fields.delete('parents');
  // A ledger's statement hides the document's, which is the one that people read.
  const inDocument = markdown?.fields.statement;
  const strength = proof.strengths.get(id);
  const evidence = exception?.files.map(
    ({ path, exists, fault }) => html`<div>${path} ${exists ? fault : 'is missing'}</div>`,
  );
  return facts([
    ['In the document', inDocument && inDocument !== statement && prose(analysis, inDocument, file)],
    ['Obligation', negative && 'Negative: this must never happen'],
    ...Array.from(
      fields.values(),
      ({ name, text }) => [capitalise(name), prose(analysis, asMarkdown(text), file)] as const,
    ),
    ['Level', levelOf(config, requirement)],
    ['Traces up to', idLinks(analysis, parents)],
    ['No parent', levels.derived.get(id)],
    ['Traces down to', idLinks(analysis, children)],
    ['Method', commas(methodsOf(requirement))],
    ['Written in', formatLocation(requirement)],
    ['Proof', reason],
    [
      'Implementations',
      requirement.implementations?.map(
        (each) => html`<div>${stateBadge(each.state)} ${each.name}: ${each.reason}</div>`,
      ),
    ],
    ['In doubt', baseline.reworded.has(id) && 'It was reworded, and its proof needs another look.'],
    ['In doubt', baseline.inDoubt.has(id) && 'A parent of it was reworded.'],
    ['Tests', tests.map((link) => testLine(analysis, link))],
    ['Tests not found', commas(deadReferences.map(({ text }) => text))],
    ['Strength', strength && `Runs its code: ${strength.runs}. Catches a fault: ${strength.catches}.`],
    ['Cited files', evidence],
    ['Records', records.byRequirement.get(id)?.map((record) => html`<div>${recordSentence(record)}</div>`)],
  ]);
}

export function gates(analysis: Analysis): Section | undefined {
  const body = analysis.gates.all.map((gate) => {
    const details = facts([
      ['Milestone', gate.milestone?.toString()],
      ['Written in', formatLocation(gate)],
      ['Proof', gate.reason],
      ['Tests', gate.tests.map((test) => testLine(analysis, { test }))],
    ]);
    return entry(analysis, gate, stateBadge(gate.state), details);
  });
  return body.length > 0 ? { id: 'gates', title: 'Gates', body } : undefined;
}

export function matrix(analysis: Analysis): Section {
  const { relatives, levels, records } = analysis;
  const down = inOrder(analysis).map(({ id, state, tests }) => [
    idLinks(analysis, [id]),
    stateBadge(state),
    idLinks(analysis, relatives.get(id)?.children),
    commas([
      ...tests.map(({ test }) => testLink(analysis, test)),
      ...(records.byRequirement.get(id) ?? [])
        .filter(({ status }) => status !== 'superseded')
        .map((record) => `manual record (${recordLabel(record).label.toLowerCase()})`),
    ]),
  ]);
  const up = inOrder(analysis).flatMap(({ id, state }) => {
    const parents = relatives.get(id)?.parents ?? [];
    const none = levels.orphans.has(id)
      ? badge({ label: 'None, and no reason given', tone: 'bad' })
      : levels.derived.get(id);
    const target = parents.length > 0 ? idLinks(analysis, parents) : none;
    return target ? [[idLinks(analysis, [id]), stateBadge(state), target]] : [];
  });
  const tests = Array.from(linkedTests(analysis), ([test, { number, ids }]) => [
    html`<span id="${number}">${number}</span>`,
    [testName(test), place(test)],
    badge(outcomeLabel({ analysis }, test)),
    idLinks(analysis, ids),
  ]);
  const unlinked = analysis.testFiles
    .flatMap((file) => file.tests)
    .filter((test) => ![test, test.passingRows ?? test].some((each) => linkedTests(analysis).has(each)))
    .map((test) => ['', [testName(test), place(test)], badge(outcomeLabel({ analysis }, test)), 'Nothing']);
  return {
    id: 'matrix',
    title: 'Traceability matrix',
    body: [
      subsection(
        'From requirements down to children and tests',
        table({ Requirement: 20, State: 13, Children: 28, 'Own proof': 39 }, down),
      ),
      subsection(
        'From tests up to requirements',
        table({ 'No.': 8, Test: 57, Result: 13, 'Linked to': 22 }, [...tests, ...unlinked]),
      ),
      up.length > 0 &&
        subsection('From requirements up to parents', table({ Requirement: 20, State: 13, Parents: 67 }, up)),
    ],
  };
}

export function manualRecords(analysis: Analysis): Section {
  const body = [...analysis.records.byRequirement].flatMap(([id, all]) =>
    all.map((record) => recordEntry(analysis, id, record)),
  );
  return { id: 'records', title: 'Manual records', body: body.length > 0 ? body : html`<p>None.</p>` };
}

function recordEntry(analysis: Analysis, id: string, record: VerificationRecord): Html {
  const { wording, fields = [], commit, expires, evidence = [], changedEvidence, file } = record;
  const files = evidence.map(({ file: path, sha256 }) => [
    path,
    changedEvidence.includes(path) && ' (missing or changed)',
    note(html`<code>${sha256}</code>`),
  ]);
  return html`<article><h3>${badge(recordLabel(record))} ${idLinks(analysis, [id])}</h3>${facts([
    ['Record', recordSentence(record)],
    ['Note', record.note],
    ['Wording checked', [wording, ...fields].join(' — ')],
    ['Commit checked', commit && html`<code>${commit}</code>`],
    ['Holds until', expires],
    ['Evidence', files],
    ['File', file],
    ['In git', describeHistory(record)],
  ])}</article>\n`;
}

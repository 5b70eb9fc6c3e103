import { hash } from 'node:crypto';
import type { Analysis } from '../../../core/model/analysis.ts';
import { domainOf } from '../../../core/model/id.ts';
import type { Requirement, WrittenField } from '../../../core/model/requirement.ts';
import { testAddress } from '../../../core/model/test.ts';
import { labelled } from '../../../core/model/written-fields.ts';
import { groupBy } from '../../../core/util/collections.ts';
import { escapeXml, tag, XML_DECLARATION } from '../xml.ts';
import { COMPUTED } from './attributes.ts';
import { MARKDOWN_DATATYPE } from './model.ts';

/** The requirements as ReqIF, with a specification for each file. Every value is a string, so no text becomes markup. */
export function writeReqif({ requirements, relatives, config, revision }: Analysis): string {
  const time = revision.date ?? new Date().toISOString();
  const title = config.title ?? 'Requirements';
  // Identifiers last from one export to the next, so that a tool updates what it imported before.
  const identifier = (...key: string[]) => `_${hash('sha256', [title, ...key].join('\0'), 'hex').slice(0, 32)}`;
  const named = (name: string | undefined, ...key: string[]) => ({
    IDENTIFIER: identifier(...key),
    'LAST-CHANGE': time,
    'LONG-NAME': name,
  });
  const ref = (role: string, kind: string, ...key: string[]) =>
    tag(role, {}, tag(`${kind}-REF`, {}, identifier(...key)));
  const lines = (name: string, children: string[]) =>
    tag(
      name,
      {},
      '\n',
      children.map((child) => `${child}\n`),
    );

  const values = new Map(requirements.map((requirement) => [requirement.id, attributesOf(requirement)]));
  const all = [...values.values()].flat();
  const longest = all.reduce((most, { text }) => Math.max(most, text.length), 32_000);
  const datatype = tag('DATATYPE-DEFINITION-STRING', {
    ...named(MARKDOWN_DATATYPE, 'datatype'),
    'MAX-LENGTH': `${longest}`,
  });
  const definitions = [...new Set(all.map(({ name }) => name))].map((name) =>
    tag(
      'ATTRIBUTE-DEFINITION-STRING',
      named(name, 'attribute', name),
      ref('TYPE', 'DATATYPE-DEFINITION-STRING', 'datatype'),
    ),
  );
  const types = [
    tag('SPEC-OBJECT-TYPE', named('Requirement', 'object type'), lines('SPEC-ATTRIBUTES', definitions)),
    tag('SPEC-RELATION-TYPE', named('Parent', 'relation type')),
    tag('SPECIFICATION-TYPE', named('Specification', 'specification type')),
  ];
  const objects = [...values].map(([id, attributes]) => {
    const written = attributes.map(({ name, text }) =>
      tag(
        'ATTRIBUTE-VALUE-STRING',
        { 'THE-VALUE': text },
        ref('DEFINITION', 'ATTRIBUTE-DEFINITION-STRING', 'attribute', name),
      ),
    );
    return tag(
      'SPEC-OBJECT',
      named(undefined, 'object', id),
      lines('VALUES', written),
      ref('TYPE', 'SPEC-OBJECT-TYPE', 'object type'),
    );
  });
  const relations = requirements.flatMap(({ id }) =>
    (relatives.get(id)?.parents ?? [])
      .filter((parent) => values.has(parent))
      .map((parent) =>
        tag('SPEC-RELATION', named(undefined, 'relation', id, parent), [
          ref('SOURCE', 'SPEC-OBJECT', 'object', id),
          ref('TARGET', 'SPEC-OBJECT', 'object', parent),
          ref('TYPE', 'SPEC-RELATION-TYPE', 'relation type'),
        ]),
      ),
  );
  const specifications = [...groupBy(requirements, ({ file }) => file)].map(([file, own]) => {
    const children = own.map(({ id }) =>
      tag('SPEC-HIERARCHY', named(undefined, 'place', id), ref('OBJECT', 'SPEC-OBJECT', 'object', id)),
    );
    return tag(
      'SPECIFICATION',
      named(file, 'specification', file),
      lines('CHILDREN', children),
      ref('TYPE', 'SPECIFICATION-TYPE', 'specification type'),
    );
  });
  // Files of ReqIF 1.2 still give their version as 1.0.
  const about = {
    'CREATION-TIME': time,
    'REQ-IF-TOOL-ID': 'Tracebook',
    'REQ-IF-VERSION': '1.0',
    'SOURCE-TOOL-ID': 'Tracebook',
    TITLE: title,
  };
  const header = Object.entries(about).map(([name, text]) => tag(name, {}, escapeXml(text)));
  const content = lines('REQ-IF-CONTENT', [
    lines('DATATYPES', [datatype]),
    lines('SPEC-TYPES', types),
    lines('SPEC-OBJECTS', objects),
    lines('SPEC-RELATIONS', relations),
    lines('SPECIFICATIONS', specifications),
  ]);
  const root = tag('REQ-IF', { xmlns: 'http://www.omg.org/spec/ReqIF/20110401/reqif.xsd' }, [
    lines('THE-HEADER', [tag('REQ-IF-HEADER', { IDENTIFIER: identifier('header', time) }, header)]),
    lines('CORE-CONTENT', [content]),
  ]);
  return `${XML_DECLARATION}${root}\n`;
}

function attributesOf(requirement: Requirement): WrittenField[] {
  const { id, status, domain, markdown, ledger, ownFields = [] } = requirement;
  const known = labelled({
    'ReqIF.ForeignID': id,
    'ReqIF.Category': 'Requirement',
    // A title that was cut from the statement is cut again on reading.
    'ReqIF.Name': ledger?.fields.title ?? markdown?.fields.title,
    'ReqIF.Text': requirement.statement,
    Rationale: requirement.rationale,
    Notes: requirement.notes,
    Status: status,
    Priority: requirement.priority,
    Domain: domain === domainOf(id) ? undefined : domain,
    Milestone: requirement.milestone?.toString(),
    Owner: requirement.owner,
    Source: requirement.source,
    Successors: requirement.successors.join(', '),
    'Verified by': [markdown, ledger].flatMap((each) => each?.references.map(({ text }) => text) ?? []).join('\n'),
  });
  const computed = labelled({
    [`${COMPUTED}State`]: requirement.state,
    [`${COMPUTED}Reason`]: requirement.reason,
    [`${COMPUTED}Tests`]: requirement.tests.map(({ test }) => testAddress(test)).join('\n'),
  });
  // An object has one value for each attribute.
  const byName = groupBy([...known, ...ownFields, ...computed], ({ name }) => name);
  return [...byName].map(([name, same]) => ({ name, text: same.map(({ text }) => text).join('\n\n') }));
}

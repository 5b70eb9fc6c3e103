import { writeArchive } from '../../../src/lib/formats/requirements/archive.ts';
import { analyzeFiles } from '../../support/project.ts';

/** Analyses a project whose requirements are in the files that are not JavaScript. */
export function analyzeSpecs(files, config = {}) {
  const requirements = Object.keys(files).filter((file) => !file.endsWith('.js'));
  return analyzeFiles({ 'tracebook.yaml': JSON.stringify({ requirements, ...config }), ...files });
}

export function messagesOf({ diagnostics }, rule) {
  return diagnostics.filter((each) => each.rule === rule).map(({ message }) => message);
}

const ref = (role, identifier) => `<${role}><REF>${identifier}</REF></${role}>`;

/** A value that starts with `<` is XHTML. An attribute with no definition goes by its identifier. */
export function specObject(identifier, values, type = 'Object') {
  const written = Object.entries(values).map(([name, text]) =>
    text.startsWith('<')
      ? `<ATTRIBUTE-VALUE-XHTML>${ref('DEFINITION', name)}<THE-VALUE>${text}</THE-VALUE></ATTRIBUTE-VALUE-XHTML>`
      : `<ATTRIBUTE-VALUE-STRING THE-VALUE="${text}">${ref('DEFINITION', name)}</ATTRIBUTE-VALUE-STRING>`,
  );
  return `<SPEC-OBJECT IDENTIFIER="${identifier}">${ref('TYPE', type)}<VALUES>${written.join('')}</VALUES></SPEC-OBJECT>`;
}

export const requirement = (id, values = {}) =>
  specObject(`_${id}`, { 'ReqIF.ForeignID': id, 'ReqIF.Text': `It shall do ${id}.`, ...values });

export function specification(name, identifiers, values = '') {
  const children = identifiers.map((each) => `<SPEC-HIERARCHY>${ref('OBJECT', each)}</SPEC-HIERARCHY>`);
  return `<SPECIFICATION LONG-NAME="${name}"><VALUES>${values}</VALUES><CHILDREN>${children.join('')}</CHILDREN></SPECIFICATION>`;
}

/** The objects start at line 2, one on each. A relation is `[source ID, type, target ID]`. */
export function reqif(objects, { relations = [], specifications = [] } = {}) {
  const types = relations.map(([, type], at) => `<SPEC-RELATION-TYPE IDENTIFIER="t${at}" LONG-NAME="${type}"/>`);
  const links = relations.map(
    ([from, , to], at) =>
      `<SPEC-RELATION>${ref('SOURCE', `_${from}`)}${ref('TARGET', `_${to}`)}${ref('TYPE', `t${at}`)}</SPEC-RELATION>`,
  );
  return `<REQ-IF><CORE-CONTENT><REQ-IF-CONTENT><SPEC-TYPES>${types.join('')}</SPEC-TYPES><SPEC-OBJECTS>
${objects.join('\n')}
</SPEC-OBJECTS><SPEC-RELATIONS>${links.join('')}</SPEC-RELATIONS>
<SPECIFICATIONS>${specifications.join('')}</SPECIFICATIONS></REQ-IF-CONTENT></CORE-CONTENT></REQ-IF>`;
}

/** Sheets by name, as rows of inline strings. A cell that starts with `<` is written as it is. */
export function workbook(sheets) {
  const cell = (text) => (text.startsWith('<') ? text : `<c t="inlineStr"><is><t>${text}</t></is></c>`);
  const sheet = (rows) =>
    `<worksheet><sheetData>${rows.map((cells) => `<row>${cells.map(cell).join('')}</row>`).join('')}</sheetData></worksheet>`;
  const names = Object.keys(sheets);
  return writeArchive({
    'xl/workbook.xml': `<workbook><sheets>${names.map((name, at) => `<sheet name="${name}" r:id="s${at}"/>`).join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${names.map((_, at) => `<Relationship Id="s${at}" Target="/xl/${at}.xml"/>`).join('')}</Relationships>`,
    ...Object.fromEntries(names.map((name, at) => [`xl/${at}.xml`, sheet(sheets[name])])),
  });
}

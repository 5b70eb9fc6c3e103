import type { Exception } from '../core/model/exception.ts';
import { localId } from '../core/model/id.ts';
import type { Requirement, WrittenField } from '../core/model/requirement.ts';
import { asMarkdown, fieldsByKey, isWording, wordingFields } from '../core/model/written-fields.ts';
import { capitalise, collapseSpace } from '../core/util/text.ts';
import { findingList, findingsAbout } from './findings.ts';
import type { PageOptions } from './layout.ts';
import { linkedText } from './prose/ids.ts';
import { renderInline, renderMarkdown } from './prose/markdown.ts';
import { issueUrl, type Source, sourceOf } from './refs.ts';
import { changeOf, type Label, panelsOn, type SiteData } from './site.ts';
import { testList, testsUrl } from './tests.ts';
import { documentUrl, findingsUrl, requirementsUrl, requirementUrl } from './urls.ts';

/** What a requirement's page shows beyond the fields of its entry. */
export function requirementPage(site: SiteData, requirement: Requirement) {
  const { id, title, domain, state, statement, ownFields = [], source, file, tests, exception } = requirement;
  const { revision } = site.analysis;
  const options: PageOptions = {
    url: requirementUrl(site, id),
    ...(hasOwnTitle(requirement) ? { title, id } : { title: id }),
    state,
    width: 'text',
    change: changeOf(site, 'requirement', id),
    crumbs: [
      { label: 'Requirements', href: requirementsUrl() },
      { label: domain, href: requirementsUrl({ domain }) },
    ],
  };
  const shown = (fields: WrittenField[], render: typeof renderMarkdown) =>
    Array.from(fieldsByKey(fields).values(), ({ name, text }) => ({
      name: capitalise(name),
      text: render(site, asMarkdown(text), file),
    }));
  const trackingFields = ownFields.filter((field) => !isWording(field));
  const document = documentUrl(site, file);
  return {
    options,
    statement: statement === title ? undefined : renderMarkdown(site, statement, file),
    asides: shown(wordingFields(requirement), renderMarkdown),
    ownFacts: shown(trackingFields, renderInline),
    reason: linkedText(site, requirement.reason, file),
    source: source ? linkedText(site, source, file) : undefined,
    writtenIn: sourceOf(revision, requirement),
    contextUrl: document && `${document}#${localId(id)}`,
    ledger: requirement.markdown && requirement.ledger && sourceOf(revision, requirement.ledger),
    tests: tests.length > 0 ? testList(site, tests, testsUrl(site, requirement)) : undefined,
    exception: exception && exceptionCard(site, exception),
    findings: findingList(site, findingsAbout(site, id), findingsUrl({ id })),
    panels: panelsOn(site, 'requirement', requirement),
  };
}

/** A title that was cut from the statement would only say its first words twice. */
function hasOwnTitle({ title, statement }: Requirement): boolean {
  if (title === '' || title === statement) return title !== '';
  const opening = statement.slice(0, 2 * title.length).replace(/[*_`]/g, '');
  return !title.endsWith('…') && !collapseSpace(opening).startsWith(`${title.replace(/[*_`]/g, '')}.`);
}

function exceptionCard(site: SiteData, exception: Exception) {
  const { status, reason, owner, issue, until, file, files } = exception;
  const { revision } = site.analysis;
  return {
    status,
    reason: renderMarkdown(site, reason, file),
    owner: owner ? renderInline(site, owner, file) : undefined,
    issue,
    issueUrl: issueUrl(issue),
    until,
    evidence: files.map(({ path, exists, fault, own }): { source: Source; caution?: Label } => {
      if (!exists) return { source: { text: path }, caution: { label: 'Missing', tone: 'bad' } };
      const caution: Label = { label: 'Not evidence', tone: fault ? 'bad' : 'neutral' };
      return { source: sourceOf(revision, { file: path }), caution: fault || own ? caution : undefined };
    }),
    writtenIn: sourceOf(revision, exception),
  };
}

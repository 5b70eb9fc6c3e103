import { STATES } from '../../core/model/state.ts';
import { countStates } from '../../core/status/coverage.ts';
import { catalogue } from '../documents.ts';
import { html } from '../html.ts';
import { changed, sourceLink, stateBar } from '../marks.ts';
import { requirementsByDocument } from '../prose/markdown.ts';
import { changeOf, type SiteData } from '../site.ts';
import { cell, type Listing, numericColumns, row } from './listing.ts';

export function documentListing(site: SiteData): Listing {
  const declares = catalogue(site).some(({ file }) => requirementsByDocument(site).has(file));
  const rows = catalogue(site).map(({ file, title, url, group }) => {
    const declared = requirementsByDocument(site).get(file) ?? [];
    const bar = declared.length > 0 && stateBar({ counts: countStates(declared, STATES) });
    const name = html`<a href="${url}">${title}</a>${changed(changeOf(site, 'document', file))}`;
    return row(
      { folder: group },
      cell(html`${name}<p class="meta">${sourceLink({ text: file })}</p>`, 'main'),
      declares && [cell(bar, 'bar-cell'), cell(declared.length || '', 'number')],
    );
  });
  return {
    name: 'documents',
    title: 'Documents',
    lead: 'The specifications and guides in this repository, with every ID linked to its state.',
    columns: declares ? ['Document', 'States', ...numericColumns('Requirements')] : ['Document'],
    filters: ['folder'],
    rows,
    empty: { title: 'No documents', advice: 'List the Markdown to publish under “docs” in tracebook.yaml.' },
  };
}

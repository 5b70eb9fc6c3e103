import { MOST_SHARED } from '../../core/link/shared-lists.ts';
import type { Test } from '../../core/model/test.ts';
import { hasFailed } from '../../core/status/proof.ts';
import { groupBy } from '../../core/util/collections.ts';
import { countOf, formatCount, type Html, html } from '../html.ts';
import { badge, idLink, sourceLink } from '../marks.ts';
import { sourceOf } from '../refs.ts';
import type { SiteData } from '../site.ts';
import { type LinkedItems, linksByTest, outcomeLabel, testName, testSource } from '../tests.ts';
import { cell, type Listing, type Row, row } from './listing.ts';

/** Past this, tests that prove nothing would be most of the site, so they are listed by file. */
const MOST_UNLINKED = 2000;
const NOTHING = cell(html`<span class="muted">Nothing</span>`);

/** What each test is linked to: the reverse of a requirement's page. */
export function testListing(site: SiteData): Listing {
  const links = linksByTest(site);
  const tests = site.analysis.testFiles.flatMap((file) => file.tests);
  const linked = tests.filter((test) => links.has(test));
  const unlinked = tests.filter((test) => !links.has(test));
  const isFolded = (test: Test) => unlinked.length > MOST_UNLINKED && !hasFailed(test) && !test.reportOnly;
  return {
    name: 'tests',
    title: 'Tests',
    lead: `What does each test prove? ${formatCount(linked.length)} of ${formatCount(tests.length)} are linked to a requirement or a gate.`,
    columns: ['Test', 'Result', 'Linked to'],
    filters: ['result', 'linked', 'id'],
    rows: [
      ...[...linked, ...unlinked.filter((test) => !isFolded(test))].map((test) => testRow(site, test, links.get(test))),
      ...[...groupBy(unlinked.filter(isFolded), ({ file }) => file)].map(([file, { length }]) =>
        fileRow(site, file, length),
      ),
    ],
    empty: { title: 'No tests were found', advice: 'List the test files under “tests” in tracebook.yaml.' },
  };
}

function testRow(site: SiteData, test: Test, items: LinkedItems | undefined): Row {
  const outcome = outcomeLabel(site, test);
  return row(
    { result: outcome.label, linked: items ? 'linked' : 'unlinked', id: items?.filterValues },
    cell(html`${testName(test)} <p class="meta">${sourceLink(testSource(site, test))}</p>`, 'main'),
    cell(badge(outcome)),
    items ? linkedCell(items) : NOTHING,
  );
}

function linkedCell({ refs, count }: LinkedItems): Html {
  const ids = refs.slice(0, MOST_SHARED).map((ref, index) => [index > 0 && ' ', idLink(ref)]);
  const rest = count > ids.length && html` <span class="muted">and ${formatCount(count - ids.length)} more</span>`;
  return cell([ids, rest], 'ids');
}

function fileRow({ analysis }: SiteData, file: string, count: number): Row {
  const source = sourceLink(sourceOf(analysis.revision, { file }));
  const name = html`${countOf(count, 'test')} <p class="meta">${source}</p>`;
  return row({ linked: 'unlinked' }, cell(name, 'main'), cell(''), NOTHING);
}

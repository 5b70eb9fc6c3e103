import type { Workspace } from '../../core/analyze.ts';
import { linkedTestsOf } from '../../core/link/shared-lists.ts';
import type { Analysis } from '../../core/model/analysis.ts';
import type { Requirement } from '../../core/model/requirement.ts';
import type { Test, TestLink } from '../../core/model/test.ts';
import { readTestSources } from '../../core/read/test-source.ts';
import { memoise } from '../../core/util/collections.ts';
import { plural } from '../../core/util/text.ts';
import { renderMarkdown } from '../../site/prose/markdown.ts';
import { type Panels, perSite, type SiteData, type SiteOptions } from '../../site/site.ts';
import { testName, testSource } from '../../site/tests.ts';

declare module '../../site/site.ts' {
  interface SiteData {
    /** Present only where the site may show source: with `site.code`, or under `dev`. */
    code?: { excerptOf(test: Test): Excerpt | undefined };
  }
}

interface Excerpt {
  text: string;
  isCut: boolean;
}

const MOST_TESTS = 10;
const MOST_LINES = 80;
const MOST_CHARACTERS = 6000;

export async function load(
  { repository }: Workspace,
  { config, requirements }: Analysis,
  { dev }: SiteOptions,
): Promise<Partial<SiteData>> {
  if (!config.site.code && !dev) return {};
  const files = linkedTestsOf(requirements).map(({ file }) => file);
  const sourceOf = await readTestSources(repository, files);
  const excerptOf = memoise((test: Test) => {
    const source = sourceOf(test, { withDecorators: true });
    return source ? excerpt(source) : undefined;
  });
  return { code: { excerptOf } };
}

/** The start of a test, moved left by the indent of its first line. */
function excerpt(source: string): Excerpt {
  const lines = source.slice(0, MOST_CHARACTERS).split('\n');
  const indent = /^[ \t]*/.exec(lines[0] ?? '')?.[0] ?? '';
  const shown = lines.slice(0, MOST_LINES).map((line) => (line.startsWith(indent) ? line.slice(indent.length) : line));
  return { text: shown.join('\n'), isCut: source.length > MOST_CHARACTERS || lines.length > MOST_LINES };
}

export const panels: Panels = {
  requirement: [{ component: 'code/components/RequirementPanel.astro', order: 41, view: sourcePanel }],
};

const excerpts = perSite((site) =>
  memoise((links: TestLink[]) => {
    const found = links
      .toSorted((a, b) => Number(a.isWholeFile ?? false) - Number(b.isWholeFile ?? false))
      .flatMap(({ test }) => {
        const shown = site.hasFile(test.file) && site.code?.excerptOf(test);
        return shown ? { test, shown } : [];
      });
    return { first: found.slice(0, MOST_TESTS), count: found.length };
  }),
);

export function sourcePanel(site: SiteData, { tests, title, statement, file }: Requirement) {
  if (!site.code) return undefined;
  const { first, count } = excerpts(site)(tests);
  if (count === 0) return undefined;
  const { html } = renderMarkdown(site, statement || title, file);
  return {
    // The page shows the statement twice, and an anchor must be unique.
    wording: { html: html.replace(/(<\w[^<>]*?) id="[^"]*"/g, '$1') },
    tests: first.map(({ test, shown }) => ({ name: testName(test), source: testSource(site, test), ...shown })),
    more: count > MOST_TESTS ? `And ${plural(count - MOST_TESTS, 'more test')}.` : undefined,
  };
}

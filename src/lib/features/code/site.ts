import type { Workspace } from '../../core/analyze.ts';
import type { Analysis } from '../../core/model/analysis.ts';
import type { Requirement } from '../../core/model/requirement.ts';
import type { Test } from '../../core/model/test.ts';
import { readTestSources } from '../../core/read/test-source.ts';
import { memoise } from '../../core/util/collections.ts';
import { plural } from '../../core/util/text.ts';
import { renderMarkdown } from '../../site/prose/markdown.ts';
import type { Panels, SiteData, SiteOptions } from '../../site/site.ts';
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
  const files = requirements.flatMap(({ tests }) => tests.map(({ test }) => test.file));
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

export function sourcePanel(site: SiteData, { tests, title, statement, file }: Requirement) {
  const { code } = site;
  if (!code) return undefined;
  const found = tests
    .toSorted((a, b) => Number(a.isWholeFile ?? false) - Number(b.isWholeFile ?? false))
    .flatMap(({ test }) => {
      const shown = site.hasFile(test.file) && code.excerptOf(test);
      return shown ? { test, shown } : [];
    });
  if (found.length === 0) return undefined;
  const { html } = renderMarkdown(site, statement || title, file);
  return {
    // The page shows the statement twice, and an anchor must be unique.
    wording: { html: html.replace(/(<\w[^<>]*?) id="[^"]*"/g, '$1') },
    tests: found
      .slice(0, MOST_TESTS)
      .map(({ test, shown }) => ({ name: testName(test), source: testSource(site, test), ...shown })),
    more: found.length > MOST_TESTS ? `And ${plural(found.length - MOST_TESTS, 'more test')}.` : undefined,
  };
}

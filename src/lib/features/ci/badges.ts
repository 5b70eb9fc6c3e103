import * as z from 'zod';
import type { Analysis } from '../../core/model/analysis.ts';
import { BY_EVIDENCE, BY_RECORD, formatPercent } from '../../core/model/summary.ts';
import { plural } from '../../core/util/text.ts';
import { collection } from '../../site/site.ts';

export const collections = {
  badges: collection({
    schema: z.object({ name: z.string(), svg: z.string() }),
    items: ({ analysis }) => Object.entries(makeBadges(analysis)).map(([name, svg]) => ({ name, svg })),
    id: ({ name }) => name,
  }),
};

/** Each is dark enough for white text. */
const COLOURS = { good: '#1a7f37', partial: '#9a6700', bad: '#cf222e', unknown: '#59636e' };

/** The SVG of each badge, by name. A badge holds figures and fixed words, never a repository's text. */
export function makeBadges({ ok, findings, summary, run }: Analysis): Record<string, string> {
  const { counted, covered, byEvidence, percent } = summary;
  const toneOf = (isEnough: boolean) => (!ok ? 'bad' : isEnough ? 'good' : 'partial');
  const coverageTone = percent === null ? 'unknown' : toneOf(summary.met ?? covered === counted);
  const verified = summary.byState.verified ?? 0;
  const attested = summary.byState.attested ? `, ${summary.byState.attested} of ${covered} ${BY_RECORD}` : '';
  const cited = byEvidence > 0 ? `, ${byEvidence} of ${covered} ${BY_EVIDENCE}` : '';
  return {
    check: badge('tracebook', ok ? 'passing' : plural(findings.errors, 'error'), toneOf(true)),
    coverage: badge('requirements covered', formatPercent(percent) + attested + cited, coverageTone),
    verified:
      run.supplied && counted > 0
        ? badge('requirements verified', `${verified} of ${counted}`, toneOf(verified === counted))
        : badge('requirements verified', 'no results', 'unknown'),
  };
}

function badge(label: string, value: string, tone: keyof typeof COLOURS): string {
  // The text is fitted to its box, so an estimate of its width serves for any font.
  const [left, right] = [label, value].map(({ length }) => Math.round(length * 6.4) + 12) as [number, number];
  const text = (words: string, x: number, width: number) =>
    `<text x="${x + 6}" y="14" textLength="${width - 12}" lengthAdjust="spacingAndGlyphs">${words}</text>`;
  return `<svg xmlns="http://www.w3.org/2000/svg" width="${left + right}" height="20" role="img" aria-label="${label}: ${value}">
<title>${label}: ${value}</title>
<clipPath id="corners"><rect width="${left + right}" height="20" rx="3"/></clipPath>
<g clip-path="url(#corners)"><rect width="${left}" height="20" fill="#3d444d"/><rect x="${left}" width="${right}" height="20" fill="${COLOURS[tone]}"/></g>
<g fill="#fff" font-family="Verdana,DejaVu Sans,sans-serif" font-size="11">${text(label, 0, left)}${text(value, left, right)}</g>
</svg>
`;
}

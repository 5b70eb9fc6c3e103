import { STATE_TRAITS } from '../../core/model/state.ts';
import type { Html } from '../../site/html.ts';

/** The report is a paper document, so it has only the light theme. `footer` must hold none of the user's text. */
export function styleSheet(footer: string): Html {
  const states = Object.entries(STATE_TRAITS).map(
    ([state, { colour }]) => `[data-state="${state}"] { --ink: ${colour.ink} }`,
  );
  const tones = ['good', 'bad', 'warning', 'info', 'neutral'].map(
    (tone) => `[data-tone="${tone}"] { --ink: var(--${tone}) }`,
  );
  return {
    html: `
:root { color-scheme: only light; --good: #116c35; --bad: #b81c25; --warning: #855400; --info: #0b5fae; --neutral: #555d6d; --rule: 1px solid #d3d7df }
${[...states, ...tones].join('\n')}
@page {
  margin: 16mm 15mm 18mm;
  @bottom-left { content: "${footer}"; font: 8pt sans-serif; color: #555d6d }
  @bottom-right { content: "Page " counter(page) " of " counter(pages); font: 8pt sans-serif; color: #555d6d }
}
body { max-width: 62rem; margin: 2rem auto; padding: 0 1rem; background: #fff; color: #1a1e27; font: 15px/1.4 system-ui, sans-serif; overflow-wrap: anywhere }
h1 { font-size: 1.9em; margin: 0 0 .6em }
h2 { font-size: 1.4em; margin: 1.6em 0 .6em; padding-bottom: .2em; border-bottom: 2px solid }
h3 { font-size: 1.05em; margin: 1.2em 0 .4em }
h2, h3, thead { break-after: avoid }
p, ul, ol, pre, blockquote { margin: .35em 0 }
a { color: inherit; text-decoration-color: #b0b6c2 }
a.id { display: inline-block }
code, pre { font: .92em ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace }
pre { white-space: pre-wrap }
pre code { font-size: 1em }
pre, blockquote { padding-left: .8em; border-left: var(--rule) }
table { width: 100%; margin: .5em 0; border-collapse: collapse }
table.list { table-layout: fixed }
th, td { padding: .25em .6em .25em 0; border-bottom: var(--rule); text-align: left; vertical-align: top }
th { border-bottom-color: #555d6d }
tr, .test { break-inside: avoid }
article { padding: .7em 0 .4em; border-bottom: var(--rule) }
article > h3 { margin-top: 0 }
.facts { margin: .5em 0 }
.facts > dt { float: left; clear: left; width: 9.5em; color: var(--neutral); break-after: avoid }
.facts > dd { min-height: 1.4em; margin: 0 0 .15em 10em }
.facts > dd::after { content: ""; display: block; clear: left }
.facts > dd > :first-child { margin-top: 0 }
.facts > dd > :last-child { margin-bottom: 0 }
.badge { color: var(--ink); font-weight: 600 }
h3 > .badge { float: right; margin-left: 1em }
.note, .muted { color: var(--neutral) }
.note { font-size: .9em }
.verdict { padding: .3em .7em; border-left: 4px solid; color: var(--ink); font-size: 1.15em; font-weight: 600 }
.notice { margin: 1em 0; padding: .5em .7em; border: var(--rule) }
#changes del { color: var(--bad) }
#changes del + ins { margin-left: .3em }
#changes ins { color: var(--info) }
@media screen and (max-width: 40em) {
  body { font-size: 12px }
}
@media print {
  body { max-width: none; margin: 0; padding: 0; font-size: 9pt }
  a { text-decoration: none }
  #requirements, #matrix { break-before: page }
  article { break-inside: avoid }
}
`,
  };
}

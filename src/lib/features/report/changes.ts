import { capitalise } from '../../core/util/text.ts';
import { type Content, html } from '../../site/html.ts';
import { stateBadge } from '../../site/marks.ts';
import type { Comparison } from '../diff/model.ts';
import { type Change, describeComparison } from '../diff/sections.ts';
import { facts, note, type Section, subsection, table } from './parts.ts';

/** What `diff` says, with each wording in full. */
export function changes(comparison: Comparison): Section {
  const { basis, headline, coverage, sections } = describeComparison(comparison);
  const { ref, commit } = comparison.base;
  return {
    id: 'changes',
    title: `Changes since ${ref}`,
    body: [
      facts([
        ['Compared with', html`<code>${commit}</code>, the merge base with ${ref}`],
        ['Basis', basis.join(' ')],
        ['In short', `${headline} ${coverage}`],
      ]),
      sections.map(({ title, changes: listed }) =>
        subsection(`${title} (${listed.length})`, table({ Subject: 24, Change: 76 }, listed.map(changeCells))),
      ),
    ],
  };
}

function changeCells({ subject, title, states, severity, words = [], details }: Change): Content[] {
  const wording = words.map(({ kind, text }) =>
    kind === 'same' ? text : kind === 'added' ? html`<ins>${text}</ins>` : html`<del>${text}</del>`,
  );
  const state = states && [states.from && [stateBadge(states.from), ' → '], stateBadge(states.to), ' '];
  return [
    [subject, severity && note(capitalise(severity))],
    [
      state,
      title,
      words.length > 0 && html`<div>${wording}</div>`,
      details.map(({ text }) => html`<div>${text}</div>`),
    ],
  ];
}

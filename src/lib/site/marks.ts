import type { Provenance } from '../core/model/location.ts';
import { DISPLAY_ORDER, type GateState, STATE_TRAITS } from '../core/model/state.ts';
import { attribute, escapeHtml, formatCount, type Html, html } from './html.ts';
import { refSummary, type Source } from './refs.ts';
import type { Label, Ref } from './site.ts';

// The rows of long lists hold these marks, and the browser draws those rows too. So each is a template, which the
// component of the same name draws on other pages. What a site repeats for every requirement or test writes the template
// with `unescaped` instead, since a component costs several times as much.

/** Shorter names fit on a phone's line, so they are spared the extra markup. */
const LONG_NAME = /(?:^|[\s-])[^\s-]{25}/;
/** The punctuation inside a name, and the letter before each hump of camel case. No HTML entity holds either. */
const JOINT = /[_./:#](?=\p{L})|\p{Ll}(?=\p{Lu})/gu;

/** Lets a long name such as `test_refuses_a_wrong_key_twice` wrap between its words. Browsers see it as one word. */
export function wrappable(name: string): Html {
  return LONG_NAME.test(name) ? withJoints(name) : { html: escapeHtml(name) };
}

/** The same for a name of any length, in a narrow box. */
export function withJoints(name: string): Html {
  return { html: escapeHtml(name).replace(JOINT, '$&<wbr>') };
}

export function badge({ label, tone }: Label): Html {
  return html`<span class="badge"${attribute('data-tone', tone)}>${label}</span>`;
}

export function stateBadge(state: GateState): Html {
  return html`<span class="badge" data-state="${state}">${STATE_TRAITS[state].label}</span>`;
}

/** How a preview marks an item, such as "Reworded". */
export function changed(change: string | undefined): Html | undefined {
  return change ? html` <span class="changed">${change}</span>` : undefined;
}

/** An ID as a link that shows its state. */
export function idLink(ref: Ref): Html {
  const state = attribute('data-state', ref.state);
  return html`<a class="id" href="${ref.href}"${state} title="${refSummary(ref)}">${wrappable(ref.id)}</a>`;
}

export function sourceLink({ text, href }: Source): Html {
  const name = wrappable(text);
  return href ? html`<a class="source" href="${href}">${name}</a>` : html`<span class="source">${name}</span>`;
}

export type StateCounts = Partial<Record<GateState, number>>;

export interface Bar {
  counts: StateCounts;
  /** Puts a tick at this percentage. */
  threshold?: number;
}

export function stateBar({ counts, threshold }: Bar): Html {
  const present = presentStates(counts);
  const label = present.map(({ state, count }) => `${formatCount(count)} ${STATE_TRAITS[state].label}`).join(', ');
  const parts = present.map(({ state, count }) => html`<i data-state="${state}" style="flex:${count}"></i>`);
  const tick = threshold !== undefined && html`<b style="left:${threshold}%"></b>`;
  return html`<span class="bar" role="img" aria-label="${label || 'None'}" title="${label}">${parts}${tick}</span>`;
}

export function presentStates(counts: StateCounts): { state: GateState; count: number }[] {
  return DISPLAY_ORDER.map((state) => ({ state, count: counts[state] ?? 0 })).filter(({ count }) => count > 0);
}

export function provenanceMark(provenance: Provenance, score?: number): Html {
  const label = score === undefined ? provenance : `${provenance} ${score.toFixed(2)}`;
  return html`<span class="provenance ${provenance}" title="${PROVENANCE_MEANINGS[provenance]}">${label}</span>`;
}

export const PROVENANCE_MEANINGS: Record<Provenance, string> = {
  derived: 'Parsed from code or a report',
  authored: 'Written by a person in a ledger, table or decision',
  inferred: 'A suggestion from text similarity, which changes no state',
};

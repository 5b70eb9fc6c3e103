// The pieces that the report's sections share. The command does not load Astro, so they are templates.
import type { Analysis } from '../../core/model/analysis.ts';
import { formatLocation, type Location } from '../../core/model/location.ts';
import { indexById } from '../../core/model/requirement.ts';
import { type Content, type Html, html } from '../../site/html.ts';

export interface Section {
  id: string;
  title: string;
  body: Content;
}

/** Each column is its header and its share of the width, in percent. With no rows it is the sentence `empty`. */
export function table(columns: Record<string, number>, rows: readonly Content[][], empty = 'None.'): Html {
  if (rows.length === 0) return html`<p>${empty}</p>\n`;
  const headers = Object.entries(columns).map(([name, width]) => html`<th style="width:${width}%">${name}</th>`);
  const body = rows.map((cells) => html`<tr>${cells.map((cell) => html`<td>${cell}</td>`)}</tr>\n`);
  return html`<table class="list"><thead><tr>${headers}</tr></thead><tbody>\n${body}</tbody></table>\n`;
}

/** Labelled values, less those that are empty. */
export function facts(entries: readonly (readonly [name: string, value: Content])[]): Html {
  const given = entries.filter(([, value]) => value && !(Array.isArray(value) && value.length === 0));
  return html`<dl class="facts">${given.map(([name, value]) => html`<dt>${name}</dt><dd>${value}</dd>`)}</dl>\n`;
}

export function subsection(title: string, ...body: Content[]): Html {
  return html`<h3>${title}</h3>\n${body}`;
}

export function note(text: Content): Html {
  return html`<div class="note">${text}</div>`;
}

export function place(location: Location): Html {
  return note(formatLocation(location));
}

export function commas(items: readonly Content[]): Content[] {
  return items.map((item, index) => [index > 0 && ', ', item]);
}

export function anchorOf(id: string): string {
  return `req-${id}`;
}

/** IDs, each linked to its entry if it has one. */
export function idLinks(analysis: Analysis, ids: readonly string[] = []): Content[] {
  const declared = indexById(analysis);
  return commas(ids.map((id) => (declared.has(id) ? html`<a class="id" href="#${anchorOf(id)}">${id}</a>` : id)));
}

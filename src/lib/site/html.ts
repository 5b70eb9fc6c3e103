import { plural } from '../core/util/text.ts';

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;', "'": '&#39;' };

/** Safe between tags and inside a quoted attribute. */
export function escapeHtml(text: string | number): string {
  const plain = String(text);
  return /[&<>"']/.test(plain) ? plain.replace(/[&<>"']/g, (character) => ENTITIES[character] ?? character) : plain;
}

/** Markup that is safe to write into a page: sanitised prose, or what `html` made. */
export interface Html {
  html: string;
}

export type Content = Html | string | number | false | undefined | readonly Content[];

/**
 * A template that escapes every value but `Html`. Markup belongs in components: this is for what the browser must draw
 * too, for links inside prose, and for the navigation.
 */
export function html(parts: TemplateStringsArray, ...values: Content[]): Html {
  let whole = parts[0] as string;
  for (let index = 0; index < values.length; index++) whole += written(values[index]) + parts[index + 1];
  return { html: whole };
}

function written(content: Content): string {
  if (content === false || content === undefined) return '';
  if (typeof content !== 'object') return escapeHtml(content);
  return Array.isArray(content) ? content.map(written).join('') : (content as Html).html;
}

/** ` name="value"`, or nothing where there is no value. */
export function attribute(name: string, value: string | number | undefined): Html | undefined {
  return value === undefined ? undefined : html` ${name}="${value}"`;
}

const NUMBERS = new Intl.NumberFormat('en-US');

export function formatCount(count: number): string {
  return Number.isInteger(count) && count > 0 && count < 1000 ? String(count) : NUMBERS.format(count);
}

/** The link from part of a list to the page that has it whole: "All 1,200 tests". */
export function linkToAll(count: number, href: string, noun = '') {
  return { label: `All ${formatCount(count)} ${noun}`.trim(), href };
}

/** The first items of a list that could make a page too heavy, and a sentence about the others. */
export function firstOf<Item, View>(items: readonly Item[], limit: number, where: string, view: (item: Item) => View) {
  const more = items.length - limit;
  return {
    shown: items.slice(0, limit).map(view),
    rest: more > 0 ? `${formatCount(more)} more are in ${where}.` : undefined,
  };
}

/** "1 test", "7,859 tests". */
export function countOf(count: number, noun: string): string {
  return plural(count, noun).replace(String(count), formatCount(count));
}

/** Data as a classic script, since a page opened from `file://` can load a script but cannot fetch. */
export function dataScript(data: unknown): Response {
  return scriptResponse(`document.currentScript.data=${JSON.stringify(data)}`);
}

export function scriptResponse(source: string): Response {
  return new Response(source, { headers: { 'content-type': 'text/javascript; charset=utf-8' } });
}

import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseMarkdown, textOf } from '../../src/lib/core/read/markdown.ts';
import { rstToMarkdown } from '../../src/lib/formats/requirements/rst.ts';

describe('SPHINX-001: reStructuredText as Markdown', () => {
  it.each([
    ['headings', '===\nTop\n===\n\nOne\n===\n\nSub\n---\n\nTwo\n===', '# Top\n\n## One\n\n### Sub\n\n## Two'],
    ['inline markup', 'A **b** *c* ``d*`` :ref:`e <x>` :func:`f`.', 'A **b** *c* `d*` e `f`.'],
    ['links', '`a <http://a.test>`_ and B_\n\n.. _b: http://b.test', '[a](http://a.test) and [B](http://b.test)'],
    ['lists', '* a\n\n  #. b\n  #. c\n* d', '- a\n\n  1. b\n  2. c\n- d'],
    ['a literal block', 'So::\n\n  a\n    ```', 'So:\n\n````\na\n  ```\n````'],
    ['code', '.. code-block:: c\n   :linenos:\n\n   int *a;', '```c\nint *a;\n```'],
    ['a note', '.. note:: Hot.\n\n   Very.', '> **Note**\n>\n> Hot.\n>\n> Very.'],
    ['comments', 'a\n\n.. hidden\n   too\n\nb', 'a\n\nb'],
    ['a definition', 'Term\n\tIts meaning.', '**Term**\n\nIts meaning.'],
    ['a grid table', '+---+---+\n| a | b |\n+===+===+\n| c | d |\n+---+---+', '| a | b |\n| --- | --- |\n| c | d |'],
    ['a simple table', '== ==\na  b\n== ==\nc  d\n   e\n== ==', '| a | b |\n| --- | --- |\n| c | d e |'],
    ['a list table', '.. list-table::\n   :header-rows: 1\n\n   * - a\n   * - b|c', '| a |\n| --- |\n| b\\|c |'],
    ['a directive that only Sphinx draws', '.. needflow::\n   :tags: a', '*\\[needflow\\]*'],
  ])('converts %s', (_, rst, markdown) => {
    expect(rstToMarkdown(rst)).toBe(markdown);
  });

  it('keeps plain text plain', () => {
    const word = fc.constantFrom('<b>', '[a](b)', 'a_b', '__a__', '&amp;', '~~a~~', '2 * 3', '#', '>', '$a$', '![a]');
    const keepsText = (words) => {
      const text = `So ${words.join(' ')}`;
      expect(textOf(parseMarkdown({ file: 'a.md', text: rstToMarkdown(text) }).tree)).toBe(text);
    };
    fc.assert(fc.property(fc.array(word, { minLength: 1 }), keepsText), { seed: 1 });
  });

  it('shows what nests past the limit as code', () => {
    expect(rstToMarkdown(`${'- '.repeat(5000)}end`)).toContain('```');
  });
});

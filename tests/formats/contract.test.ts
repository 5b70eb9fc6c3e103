import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { registry } from '../../src/lib/registry.ts';
import { analyzeFiles } from '../support/project.ts';

/**
 * One module for each format, which exports:
 * - `format`, its name in the registry, and `requirements`, the globs to list;
 * - `files`, a project with a heading that is no requirement and two requirements. One says "The cart shall add
 *   items.", and the other "The total shall include tax.";
 * - `ids`, those of the two, and `test`, a JavaScript test that cites the second;
 * - `hasParents` if the first is the parent of the second, and `hasDocument` if the site gets a page for them.
 */
const SAMPLES = Object.values(import.meta.glob('./contract/*.ts', { eager: true }));

describe.each(registry.requirementFormats)('$name', ({ name }) => {
  const { files, requirements, ids, test, hasParents, hasDocument } = SAMPLES.find(({ format }) => format === name);
  const analyzeWith = (changed = {}) =>
    analyzeFiles({ 'tracebook.yaml': JSON.stringify({ requirements }), 'cart.test.js': test, ...files, ...changed });
  const outline = (analysis) =>
    analysis.requirements.map(({ id, line, state, statement }) => [id, line, state, statement]);
  const errorsOf = ({ diagnostics }) => diagnostics.filter(({ severity }) => severity === 'error');

  it('FMT-001 reads each requirement with its wording, parents and test, and raises no false alarm', async () => {
    const analysis = await analyzeWith();
    const [first, second] = ids.map((id) => analysis.requirements.find((each) => each.id === id));
    expect(analysis.requirements).toHaveLength(2);
    expect(`${first.title} ${first.statement}`).toContain('The cart shall add items');
    expect(`${second.title} ${second.statement}`).toContain('The total shall include tax');
    expect(second.state).toBe('tested');
    expect(analysis.relatives.get(second.id)?.parents ?? []).toEqual(hasParents ? [first.id] : []);
    expect(analysis.diagnostics.filter(({ subject, severity }) => subject !== first.id && severity !== 'info')).toEqual(
      [],
    );
  });

  it('FMT-001 gives the site a document, if the format has them', async () => {
    const { documents } = await analyzeWith();
    expect(documents.some(({ text }) => text.includes('The total shall include tax'))).toBe(Boolean(hasDocument));
  });

  it('FMT-001 reads files saved on Windows the same', async () => {
    const saved = Object.entries(files).map(([file, text]) => [
      file,
      typeof text === 'string' ? `\uFEFF${text.replaceAll('\n', '\r\n')}` : text,
    ]);
    expect(outline(await analyzeWith(Object.fromEntries(saved)))).toEqual(outline(await analyzeWith()));
  });

  it('FMT-001 never throws over a damaged file, and gives each error a place and a remedy', async () => {
    await fc.assert(
      fc.asyncProperty(fc.constantFrom(...Object.keys(files)), fc.nat(), fc.nat(40), async (file, at, length) => {
        const whole = Buffer.from(files[file]);
        const start = at % whole.length;
        const cut = Buffer.concat([whole.subarray(0, start), whole.subarray(start + length)]);
        for (const error of errorsOf(await analyzeWith({ [file]: cut })))
          expect(error).toMatchObject({ file: expect.any(String), line: expect.any(Number), hint: expect.any(String) });
      }),
      { numRuns: 25 },
    );
  });
});

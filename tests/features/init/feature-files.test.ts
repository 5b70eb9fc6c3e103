import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { initIn, listing } from './support.ts';

const FEATURE = 'Feature: Cart\n  @REQ-001 @REQ-002 @REQ-003 @REQ-009\n  Scenario: Adds\n    * a step\n';

it('RES-006 lists feature files where there is no other spec', async () => {
  const { config } = await initIn({ 'src/test/resources/cart.feature': FEATURE });
  expect(config.requirements).toEqual(['src/test/resources/*.feature']);
});

it('RES-006 leaves feature files to cite where there is one', async () => {
  const { config } = await initIn({ 'spec/cart.feature': FEATURE, 'spec/requirements.md': listing('REQ') });
  expect(config.requirements).toEqual(['spec/*.md']);
});

it.each([
  ['Shop/TestResults/run.trx', '<TestRun></TestRun>'],
  ['TestResult.xml', '<test-run></test-run>'],
  ['reports/run.tap', '1..1\nok 1\n'],
  ['cucumber.ndjson', '{"meta":{"protocolVersion":"32.2.0"}}\n'],
  ['target/site/jacoco/jacoco.xml', '<report><sessioninfo/></report>'],
])('RES-001 RES-002 RES-003 RES-004 offers the report %s', async (file, text) => {
  const { root } = await initIn({ 'spec/requirements.md': listing('REQ'), [file]: text });
  expect(readFileSync(`${root}/tracebook.yaml`, 'utf8')).toMatch(
    new RegExp(`# reports:.*\\.${file.split('.').at(-1)}`),
  );
});

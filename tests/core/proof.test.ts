import { expect, it } from 'vitest';
import { proofOf } from '../../src/lib/core/status/proof.ts';

/** `live:passed hollow` is two tests, named 1 and 2, of which only the first has a result. */
function judge(written, supplied) {
  const tests = (written.match(/\S+/g) ?? []).map((each, index) => {
    const [mode, outcome] = each.split(':');
    return { path: [String(index + 1)], mode, result: outcome && { outcome } };
  });
  const proof = proofOf(tests, { supplied });
  return [proof.state, proof.reason];
}

const NOTHING_RUNS = 'Every linked test is skipped, a todo or empty.';

it.each([
  ['live:passed live:failed live', 'failing', '"2" failed.'],
  ['live:passed live', 'not-run', 'The reports hold no current result for "2".'],
  ['live:passed live:skipped', 'not-run', 'The run skipped or filtered out "2".'],
  ['conditional', 'not-run', 'The reports hold no current result for "1".'],
  ['live:passed expected-failure:passed', 'skipped', 'A failure is expected of "2".'],
  ['live:passed conditional:skipped hollow:passed skipped', 'verified', '1 test ran and passed.'],
  ['hollow:passed empty:passed', 'hollow', '"1" checks nothing.'],
  ['conditional:skipped hollow:passed', 'skipped', NOTHING_RUNS],
  ['empty:passed', 'skipped', NOTHING_RUNS],
  ['', 'uncovered', 'No test is linked to it.'],
])('STATE-001 STATE-002 with reports, the tests %j are %s', (tests, ...proof) => {
  expect(judge(tests, true)).toEqual(proof);
});

it.each([
  ['live hollow', 'tested', 'It has 1 live test in source. No reports were supplied, so no result is known.'],
  ['live expected-failure', 'skipped', 'A failure is expected of "2".'],
  ['todo', 'skipped', '"1" is not written yet.'],
  ['todo todo', 'skipped', '"1" and "2" are not written yet.'],
  ['todo skipped', 'skipped', NOTHING_RUNS],
])('STATE-001 STATE-002 with no reports, the tests %j are %s', (tests, ...proof) => {
  expect(judge(tests, false)).toEqual(proof);
});

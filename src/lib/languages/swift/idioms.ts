import { type Idioms, oneOf } from '../hollow/idioms.ts';

export const IDIOMS: Idioms = {
  inert: oneOf('true false nil try await _ Int String Bool'),
  asserts: oneOf('#expect #require XCTAssert(True|False|(Not)?(Equal|Nil))?'),
  fails: oneOf('XCTFail Issue.record'),
  logs: oneOf('print'),
  members: oneOf('count isEmpty'),
  hasCharacters: true,
  interpolates: /\\\(/,
  declarers: oneOf('let var'),
  testsAssertions: /@testable\b.*\bimport (Testing|XCTest)\b/,
  hooks: /\bfunc (setUp|tearDown)|\b(init\(\)|deinit\b)/g,
};

// The Markdown project, with its tests in each language but the two that are timed against OpenFastTrace.
import { functionName, markdown, perChapter, type Style } from './projects.ts';

/** `*` stands for the chapter's name, and `%s` in `around` for its tests. */
function language(path: string, around: string, test: (id: string, words: string, name: string) => string): Style {
  return (corpus) =>
    markdown(
      corpus,
      perChapter(
        corpus,
        (name) => `tests/${path.replace('*', name)}`,
        ({ name, items }) => {
          const tests = items.flatMap(({ id, tests }) =>
            tests.map((words) => test(id, words, functionName(`${id.replaceAll('-', '_')} ${words}`))),
          );
          return `${around.replace('*', name).replace('%s', tests.join('\n\n'))}\n`;
        },
      ),
    );
}

export const LANGUAGES: Record<string, Style> = {
  Go: language(
    '*_test.go',
    'package app\n\nimport "testing"\n\n%s',
    (_id, _words, name) => `func T${name.slice(1)}(t *testing.T) {\n\tif !run() {\n\t\tt.Fatal("failed")\n\t}\n}`,
  ),
  Java: language(
    '*Test.java',
    'class *Test {\n%s\n}',
    (id, _words, name) => `  @Test @Tag("${id}")\n  void ${name}() {\n    assertTrue(run());\n  }`,
  ),
  Kotlin: language(
    '*Test.kt',
    'class *Test {\n%s\n}',
    (id, words) => `  @Test\n  fun \`${id} ${words}\`() {\n    assertTrue(run())\n  }`,
  ),
  'C#': language(
    '*Tests.cs',
    'public class *Tests {\n%s\n}',
    (id, _words, name) =>
      `  [Fact, Trait("Requirement", "${id}")]\n  public void ${name}() {\n    Assert.True(Run());\n  }`,
  ),
  Rust: language(
    '*.rs',
    'use app::run;\n\n%s',
    (_id, _words, name) => `#[test]\nfn ${name}() {\n    assert!(run());\n}`,
  ),
  'C++': language(
    '*_test.cpp',
    '#include <gtest/gtest.h>\n\n%s',
    (_id, _words, name) => `TEST(App, ${name}) {\n  EXPECT_TRUE(run());\n}`,
  ),
  Swift: language(
    '*Tests.swift',
    'import Testing\n\n%s',
    (id, words, name) => `@Test("${id} ${words}")\nfunc ${name}() {\n  #expect(run())\n}`,
  ),
  Ruby: language(
    '*_spec.rb',
    "RSpec.describe '*' do\n%s\nend",
    (id, words) => `  it '${id} ${words}' do\n    expect(run).to be(true)\n  end`,
  ),
  PHP: language(
    '*Test.php',
    '<?php\nclass *Test extends TestCase {\n%s\n}',
    (_id, _words, name) => `  public function ${name}(): void {\n    $this->assertTrue(run());\n  }`,
  ),
  Gherkin: language('*.feature', 'Feature: *\n\n%s', (id, words) => `  @${id}\n  Scenario: ${words}\n    Then it runs`),
};

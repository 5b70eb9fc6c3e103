import type { Sample, SampleSubject } from '../../core/language.ts';
import type { SourceText } from '../../core/read/reader.ts';
import { memoise } from '../../core/util/collections.ts';
import type { SampleCitation } from '../sample.ts';
import { commentCitation, indented, isNumber, ownCitation, pascalName, snakeName, UNWRITTEN } from '../sample.ts';

const SYNTAX = { comment: '#', prefix: 'test' };

/** A site offers thousands of tests for one file, so the file is searched once. */
const habitsOf = memoise(({ text }: Pick<SourceText, 'text'>) => ({
  // `python -m unittest` passes over a function outside a class.
  isUnittest: /^class \w+\(.*TestCase\b/m.test(text) && !/^(async )?def test/m.test(text),
  notImported: ['pytest', 'unittest'].filter((module) => !new RegExp(`^import ${module}\\s*$`, 'm').test(text)),
}));

export function sampleTest(subject: SampleSubject): Sample | undefined {
  const cited = ownCitation(subject, SYNTAX) ?? builtInCitation(subject);
  if (!cited) return undefined;
  const { isUnittest, notImported } = habitsOf(subject.host ?? { text: '' });
  const { above, statement, name = `test_${snakeName(subject)}` } = cited;
  const body = indented([statement, `raise NotImplementedError(${UNWRITTEN})`]);
  const definition = [...above, `def ${name}(${isUnittest ? 'self' : ''}):`, ...body];
  const lines = isUnittest
    ? [`class Test${pascalName(subject)}(unittest.TestCase):`, ...indented(definition)]
    : definition;
  const test = lines.join('\n');
  const imports = notImported.filter((module) => test.includes(`${module}.`)).map((module) => `import ${module}\n`);
  const text = imports.length > 0 ? `${imports.join('')}\n\n${test}` : test;
  return { text, newFile: subject.host ? undefined : `tests/test_${snakeName(subject)}.py` };
}

/** A marker that the project does not use comes last, since `--strict-markers` refuses one that is not registered. */
function builtInCitation(subject: SampleSubject): SampleCitation | undefined {
  const { id, host, settings, isCitedByKey, usesMarkers } = subject;
  const marked = (marker?: string) =>
    marker ? { above: [`@pytest.mark.${marker}(${JSON.stringify(id)})`] } : undefined;
  const inComment = settings.comments || isNumber(id) ? commentCitation(subject, SYNTAX) : undefined;
  return (
    marked(settings.markers.find((marker) => host?.text.includes(`mark.${marker}(`))) ??
    inComment ??
    (isCitedByKey && !usesMarkers ? { above: [] } : marked(settings.markers[0]))
  );
}

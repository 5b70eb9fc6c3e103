import type { Language } from '../../core/language.ts';
import type { CppFile } from './instances.ts';
import type { CppTest } from './reports.ts';
import { sampleTest } from './sample.ts';

const SOURCES = '{c,cc,cpp,cxx,h,hh,hpp,hxx}';

export const cpp: Language<CppTest, CppFile> = {
  name: 'C and C++',
  files: /\.(c|cc|cpp|cxx|h|hh|hpp|hxx)$/,
  defaultTests: [
    `**/{test,tests,Test,Tests,*_test,*_tests,unittest,unittests}/**/*.${SOURCES}`,
    `**/{test*,Test*,*[-_.]test*,*Test,*Tests,*_unittest}.${SOURCES}`,
    `!**/{third_party,third-party,thirdparty,3rdparty,extern,external,_deps,CMakeFiles,googletest,googlemock,Catch2}/**/*.${SOURCES}`,
  ],
  grammarOf: () => ({ name: 'cpp', separator: '::' }),
  read: async (source, settings) => (await import('./read.ts')).read(source, settings),
  // A file for another framework is left to its reports, like one in a language that is not read.
  load: async (testFiles) =>
    (await import('./instances.ts'))
      .addInstances(testFiles)
      .filter(({ tests, problems, data }) => tests.length + problems.length > 0 || !data?.isOfOtherFramework),
  convention: async () => (await import('./reports.ts')).convention,
  sampleTest,
};

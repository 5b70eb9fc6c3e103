import { type ReportFormat, type RequirementFormat, specReader } from '../core/format.ts';
import { csv } from './requirements/csv/index.ts';
import { doorstop } from './requirements/doorstop/index.ts';
import { kiro } from './requirements/kiro/index.ts';
import { ledger } from './requirements/ledger/index.ts';
import { markdown } from './requirements/markdown/index.ts';
import { openFastTrace } from './requirements/openfasttrace/index.ts';
import { openSpec } from './requirements/openspec/index.ts';
import { reqif } from './requirements/reqif/index.ts';
import { sphinxNeeds } from './requirements/sphinx-needs/index.ts';
import { strictDoc } from './requirements/strictdoc/index.ts';
import { tracey } from './requirements/tracey/index.ts';
import { xlsx } from './requirements/xlsx/index.ts';

// Every command loads this file, so each entry imports its reader only when it has a file to read.

export const requirementFormats: RequirementFormat[] = [
  // Where several formats fit a file, the last reads it.
  markdown,
  ledger,
  csv,
  xlsx,
  reqif,
  doorstop,
  sphinxNeeds,
  kiro,
  openSpec,
  openFastTrace,
  tracey,
  strictDoc,
];

/** For worker threads. */
export const readSpec = specReader(requirementFormats);

export const reportFormats: ReportFormat[] = [
  {
    name: 'junit',
    label: 'JUnit XML',
    holds: 'results',
    searchGlobs: [
      '{junit,report,test-results}.xml',
      '{reports,test-results,test-reports,target/surefire-reports,build/test-results}/**/*.xml',
    ],
    detect: ({ xmlRoot }) => xmlRoot === 'testsuites' || xmlRoot === 'testsuite',
    open: async (...input) => (await import('./reports/junit.ts')).junitParser(...input),
  },
  {
    name: 'ctrf',
    label: 'CTRF',
    holds: 'results',
    detect: ({ start }) => start.startsWith('{'),
    open: async (...input) => (await import('./reports/ctrf.ts')).ctrfParser(...input),
  },
  {
    name: 'go-test',
    label: 'go test -json',
    holds: 'results',
    // `go test` may print what it downloads before its first event.
    detect: ({ start, xmlRoot }) => !xmlRoot && /^\{.{0,500}"Action":\s*"/m.test(start),
    open: async (...input) => (await import('./reports/go-test.ts')).goTestParser(...input),
  },
  {
    name: 'lcov',
    label: 'LCOV',
    holds: 'coverage',
    detect: ({ start }) => /^(TN|SF):/.test(start),
    open: async (content) => (await import('./reports/coverage.ts')).lcovParser(content),
  },
  {
    name: 'cobertura',
    label: 'Cobertura',
    holds: 'coverage',
    detect: ({ xmlRoot }) => xmlRoot === 'coverage',
    open: async (content) => (await import('./reports/coverage.ts')).coberturaParser(content),
  },
  {
    name: 'go-cover',
    label: 'Go cover profile',
    holds: 'coverage',
    detect: ({ start }) => /^mode: (set|count|atomic)/.test(start),
    open: async (content) => (await import('./reports/coverage.ts')).goCoverParser(content),
  },
];

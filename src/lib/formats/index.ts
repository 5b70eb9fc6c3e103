import { type ReportFormat, type RequirementFormat, specReader } from '../core/format.ts';
import { csv } from './requirements/csv/index.ts';
import { doorstop } from './requirements/doorstop/index.ts';
import { gherkin } from './requirements/gherkin/index.ts';
import { kiro } from './requirements/kiro/index.ts';
import { ledger } from './requirements/ledger/index.ts';
import { markdown } from './requirements/markdown/index.ts';
import { openFastTrace } from './requirements/openfasttrace/index.ts';
import { openSpec } from './requirements/openspec/index.ts';
import { reqif } from './requirements/reqif/index.ts';
import { sphinxNeeds } from './requirements/sphinx-needs/index.ts';
import { strictDoc } from './requirements/strictdoc/index.ts';
import { toml } from './requirements/toml/index.ts';
import { tracey } from './requirements/tracey/index.ts';
import { xlsx } from './requirements/xlsx/index.ts';

// Every command loads this file, so each entry imports its reader only when it has a file to read.

export const requirementFormats: RequirementFormat[] = [
  // Where several formats fit a file, the last reads it.
  markdown,
  ledger,
  toml,
  csv,
  xlsx,
  reqif,
  doorstop,
  sphinxNeeds,
  gherkin,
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
    name: 'trx',
    label: 'TRX',
    holds: 'results',
    searchGlobs: ['**/*.trx'],
    detect: ({ xmlRoot }) => xmlRoot === 'TestRun',
    open: async (...input) => (await import('./reports/trx.ts')).trxParser(...input),
  },
  {
    name: 'nunit',
    label: 'NUnit XML',
    holds: 'results',
    searchGlobs: ['**/[Tt]est[Rr]esult{,s}.xml', '**/TestResults/*.xml'],
    detect: ({ xmlRoot }) => /^test-(run|results|suite)$/.test(xmlRoot ?? ''),
    open: async (...input) => (await import('./reports/nunit.ts')).nunitParser(...input),
  },
  {
    name: 'tap',
    label: 'TAP',
    holds: 'results',
    searchGlobs: ['*.tap', '{reports,test-results,test-reports}/**/*.tap'],
    // npm prints the script that it runs before the first line of TAP.
    detect: ({ start }) => !/^[<{[]/.test(start) && /^(K?TAP version \d|1\.\.\d|(not )?ok \d)/m.test(start),
    open: async (...input) => (await import('./reports/tap.ts')).tapParser(...input),
  },
  {
    name: 'cucumber',
    label: 'Cucumber messages',
    holds: 'results',
    searchGlobs: ['**/*{cucumber,messages}*.ndjson', '{reports,test-results,test-reports}/**/*.ndjson'],
    detect: ({ start, xmlRoot }) =>
      !xmlRoot && /^\{ ?"(meta":.{0,2000}"protocolVersion"|gherkinDocument"|testRunStarted")/m.test(start),
    open: async (...input) => (await import('./reports/cucumber.ts')).cucumberParser(...input),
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
    name: 'jacoco',
    label: 'JaCoCo',
    holds: 'coverage',
    searchGlobs: ['**/jacoco*.xml'],
    detect: ({ xmlRoot }) => xmlRoot === 'report',
    open: async (content) => (await import('./reports/coverage.ts')).jacocoParser(content),
  },
  {
    name: 'go-cover',
    label: 'Go cover profile',
    holds: 'coverage',
    detect: ({ start }) => /^mode: (set|count|atomic)/.test(start),
    open: async (content) => (await import('./reports/coverage.ts')).goCoverParser(content),
  },
  {
    name: 'coverage-py',
    label: 'coverage.py JSON',
    holds: 'coverage',
    detect: ({ start }) =>
      start.startsWith('{') && /"(branch_coverage|executed_lines)"\s*:|"contexts"\s*:\s*\{\s*"\d+"/.test(start),
    open: async (content) => (await import('./reports/coverage-py.ts')).coveragePyParser(content),
  },
  {
    name: 'stryker',
    label: 'Stryker JSON',
    holds: 'faults',
    // A file's whole source may come before its mutants.
    detect: ({ start }) =>
      start.startsWith('{') &&
      /"mutants"\s*:\s*\[|"files"\s*:\s*\{\s*"[^"]*"\s*:\s*\{\s*"(language|source)"/.test(start),
    open: async (content) => (await import('./reports/stryker.ts')).strykerParser(content),
  },
  {
    name: 'pit',
    label: 'PIT XML',
    holds: 'faults',
    detect: ({ xmlRoot }) => xmlRoot === 'mutations',
    open: async (content) => (await import('./reports/pit.ts')).pitParser(content),
  },
];

import * as z from 'zod';
import type { Convention, Language } from '../../core/language.ts';
import { listOf, type SettingsOf } from '../../core/model/config.ts';
import type { Measurement } from '../../core/model/measurement.ts';
import type { Origin, TestReport } from '../../core/model/report.ts';
import type { LineCoverage, ReportSummary } from '../../core/model/run.ts';

export const resultSettings = {
  jobs: listOf('Stamped runs that must all be present when reports are given.').optional(),
  failureText: z
    .boolean()
    .default(false)
    .describe('Publish failure messages and captured output, which can hold secrets.'),
};

/** A current measurement, with the paths of the repository. */
export interface LocatedMeasurement extends Omit<Measurement, 'tests'> {
  report: string;
  tests: { name: string; origin: Origin }[];
}

export interface ReportFacts {
  supplied: boolean;
  /** The reports that hold test results. */
  tests: TestReport[];
  /** A run failed and does not say where, or a job is missing, so any test may have failed. */
  verifiesNothing?: boolean;
  /** Every report that was asked for. */
  listed: ReportSummary[];
  conventions: Map<Language, Convention>;
  lineCoverage?: LineCoverage;
  measurements?: LocatedMeasurement[];
}

declare module '../../core/model/analysis.ts' {
  interface FeatureParts {
    results: { facts: ReportFacts; links: undefined; status: undefined };
  }
}

declare module '../../core/model/config.ts' {
  interface Settings extends SettingsOf<typeof resultSettings> {}
}

import * as z from 'zod';
import { listOf, type SettingsOf } from '../../core/model/config.ts';

const REASON = 'expected the reason why it does not apply';

const implementationSchema = z
  .strictObject({
    tests: listOf('Its test files. A folder, as in `web/**`, stands for the test files in it.').default([]),
    reports: listOf('Its test reports, which prove no test of another implementation.').default([]),
    peer: z.string().trim().min(1).optional().describe('The peer whose export holds its results.'),
    except: z
      .record(z.string(), z.string({ error: REASON }).trim().min(1, REASON), {
        error: 'expected each ID with a reason, as in { REQ-002: It has no screen. }',
      })
      .default({})
      .describe('The requirements that do not apply to it, each with the reason.'),
  })
  .refine(({ tests, reports, peer }) => tests.length + reports.length > 0 || peer, 'expected tests, reports or a peer');

export const implementationSettings = {
  implementations: z
    .record(z.string(), implementationSchema, { error: 'expected names, as in { web: { tests: [web/**] } }' })
    .optional()
    .describe('The implementations of one spec, by name. Each must prove every requirement by itself.'),
};

export interface Implementation extends z.infer<typeof implementationSchema> {
  name: string;
  /** Whether a test file or a piece of code lies under its `tests`. */
  hasFile(file: string): boolean;
  /** Whether a report lies under its `reports`. */
  hasReport(file: string): boolean;
}

/** By implementation, and then by the ID of a requirement, why that does not apply. */
export type OptOuts = ReadonlyMap<string, ReadonlyMap<string, string>>;

declare module '../../core/model/analysis.ts' {
  interface FeatureParts {
    implementations: { links: OptOuts; status: OptOuts };
  }
  interface Project {
    /** Present while one implementation is judged. The project then has only that one's tests. */
    implementation?: Pick<Implementation, 'name' | 'peer'>;
  }
}

declare module '../../core/model/config.ts' {
  interface Settings extends SettingsOf<typeof implementationSettings> {}
}

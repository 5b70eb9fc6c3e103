import * as z from 'zod';
import { ReportError, type ReportParser } from '../../core/format.ts';
import type { Fault } from '../../core/model/measurement.ts';
import type { ReportContent } from '../../core/model/report.ts';
import { jsonParser } from './json.ts';
import { MeasurementBuilder, sourceHash } from './measurement.ts';

const LONGEST_REPLACEMENT = 200;

/** Null for a mutant that was never planted. */
const OUTCOMES = {
  Killed: 'killed',
  Survived: 'survived',
  NoCoverage: 'survived',
  Timeout: 'undecided',
  RuntimeError: 'undecided',
  Pending: 'undecided',
  CompileError: null,
  Ignored: null,
} satisfies Record<string, Fault['outcome'] | null>;

const id = z.union([z.string(), z.number()]);
const position = z.object({ line: z.int().min(0), column: z.number() });

const mutantSchema = z.object({
  mutatorName: z.string(),
  replacement: z.string().nullish(),
  status: z.enum(Object.keys(OUTCOMES) as (keyof typeof OUTCOMES)[]),
  static: z.boolean().nullish(),
  coveredBy: z.array(id).nullish(),
  killedBy: z.array(id).nullish(),
  location: z.object({ start: position, end: position }),
});

const testSchema = z.object({ id, name: z.string() });

const PATHS = [
  '$.files.*.mutants.*',
  '$.files.*.source',
  '$.testFiles.*.tests.*',
  '$.testFiles.*.source',
  '$.config.disableBail',
];

/** The mutation-testing report schema, which Stryker and other tools write. */
export function strykerParser(content: ReportContent): ReportParser {
  const builder = new MeasurementBuilder();
  const { measurement } = builder;
  content.measurement = measurement;
  // Mutants name tests by ID, and usually come before the list that gives each ID its name.
  const unnamed = () => ({ name: '' });
  const indexOf = (test: string | number) => builder.test(String(test), unnamed);

  function addMutant(path: string, mutant: z.infer<typeof mutantSchema>): void {
    const { mutatorName, status, coveredBy, killedBy, location } = mutant;
    const outcome = OUTCOMES[status];
    if (!outcome) return;
    const { start, end } = location;
    builder.file(path).probes.push({
      line: start.line,
      endLine: end.line,
      ranBy: new Uint32Array(coveredBy?.map(indexOf) ?? []),
      isShared: mutant.static === true || (!coveredBy?.length && status !== 'NoCoverage'),
      fault: {
        description: mutatorName,
        replacement: mutant.replacement?.slice(0, LONGEST_REPLACEMENT),
        position: `${start.column}-${end.line}:${end.column}`,
        outcome,
        killedBy: killedBy?.map(indexOf) ?? [],
      },
    });
  }

  return jsonParser(PATHS, (value, [top, path = '', member, place]) => {
    const parse = <Schema extends z.ZodType>(schema: Schema, noun: string) => {
      const { data, error } = schema.safeParse(value);
      if (!error) return data;
      const field = error.issues[0]?.path.join('.') || noun;
      throw new ReportError(`has no valid \`${field}\` for ${noun} ${Number(place) + 1} of a file`);
    };
    if (top === 'config') measurement.listsEveryKiller = value === true;
    else if (member === 'mutants') addMutant(path, parse(mutantSchema, 'mutant'));
    else if (member === 'tests') {
      const { id, name } = parse(testSchema, 'test');
      measurement.tests[indexOf(id)] = { name, file: path || undefined };
    } else if (typeof value === 'string' && value !== '') builder.file(path).hash = sourceHash(value);
  });
}

/** A test as a coverage or mutation report names it. */
export interface ReportedTest {
  name: string;
  classname?: string;
  file?: string;
}

/** A fault that a mutation tool planted. */
export interface Fault {
  /** The kind of change, such as `EqualityOperator`. */
  description: string;
  /** The code that was put in, where the report gives it. */
  replacement?: string;
  /** Tells it from other faults of its kind on its line. */
  position: string;
  /** `undecided`: it timed out, crashed the runner or was not tried. */
  outcome: 'killed' | 'survived' | 'undecided';
  killedBy: readonly number[];
}

/** A line of code, or a planted fault, with the tests that ran it. Tests are indexes into `Measurement.tests`. */
export interface Probe {
  line: number;
  endLine: number;
  ranBy: number[] | Uint32Array;
  /** Other tests may depend on it too: it ran on import or in a fixture, or the report does not say who ran it. */
  isShared: boolean;
  fault?: Fault;
}

export interface MeasuredFile {
  /** The path as the report writes it. */
  path: string;
  probes: Probe[];
  /** The `sourceHash` of the text that was measured, where the report holds that. */
  hash?: string;
}

/** What one report says of the code that each test ran, and of the faults that each caught. */
export interface Measurement {
  tests: ReportedTest[];
  /** The code, and any test files whose text the report holds. */
  files: MeasuredFile[];
  /** It leaves out the tests that ran no measured code, as coverage.py does. */
  omitsIdleTests?: boolean;
  /** The runner went on after the first test that caught a fault. */
  listsEveryKiller?: boolean;
}

/** A colour for each theme, or a token from `src/styles/site/tokens.css`. */
type Colour = `light-dark(#${string}, #${string})` | `var(--${string})`;

interface StateTraits {
  label: string;
  meaning: string;
  /** Whether it adds to coverage, and whether it is in the total that coverage is a share of. */
  covered: boolean;
  counted: boolean;
  /** A new test would close the gap. */
  needsTest: boolean;
  /** Its place in bars, legends and charts: proven first, then gaps with the worst last, then what is not counted. */
  order: number;
  /** How much stands behind the promise. A move to a lower rank is a regression; one within a rank is no change. */
  rank: number;
  /** A requirement made of parts takes the state of its lowest part. States that are not counted come last. */
  partRank: number;
  /** `ink` is for text and `fill` for areas. Green is kept for what ran and passed. */
  colour: { ink: Colour; fill: Colour };
  /** From `src/styles/site/icons.css`. */
  icon: string;
}

/**
 * Every state of a requirement, in order of precedence: it takes the first that fits. Lists of states, the site's
 * colours and the guide all come from these rows. Stored files name states, so the order here can change.
 */
const REQUIREMENT_STATES = {
  inactive: {
    label: 'Inactive',
    meaning: 'Proposed, deprecated or retired, so nothing is expected of it.',
    covered: false,
    counted: false,
    needsTest: false,
    order: 13,
    rank: 3,
    partRank: 13,
    colour: { ink: 'var(--neutral)', fill: 'light-dark(#cfd3db, #434a58)' },
    icon: 'minus',
  },
  failing: {
    label: 'Failing',
    meaning: 'A linked test, a test in a file cited as evidence, or a manual check failed.',
    covered: false,
    counted: true,
    needsTest: false,
    order: 10,
    rank: 0,
    partRank: 1,
    colour: { ink: 'var(--bad)', fill: 'light-dark(#d62a33, #f4575a)' },
    icon: 'cross',
  },
  process: {
    label: 'Process',
    meaning: 'No test can discharge it; people check it.',
    covered: false,
    counted: false,
    needsTest: false,
    order: 11,
    rank: 3,
    partRank: 11,
    colour: { ink: 'var(--neutral)', fill: 'light-dark(#8c94a3, #7d8596)' },
    icon: 'person',
  },
  'not-run': {
    label: 'Not run',
    meaning: 'One of its tests has no current result in the reports, or its manual record has lapsed.',
    covered: false,
    counted: true,
    needsTest: false,
    order: 9,
    rank: 1,
    partRank: 3,
    colour: { ink: 'light-dark(#943f10, #eba273)', fill: 'light-dark(#b4541c, #c9713c)' },
    icon: 'question',
  },
  verified: {
    label: 'Verified',
    meaning: 'Its tests ran and passed.',
    covered: true,
    counted: true,
    needsTest: false,
    order: 1,
    rank: 5,
    partRank: 10,
    colour: { ink: 'var(--good)', fill: 'light-dark(#1f9d55, #3fbf74)' },
    icon: 'check',
  },
  tested: {
    label: 'Tested',
    meaning: 'It has a live test in source. No reports show a pass for the whole of it.',
    covered: true,
    counted: true,
    needsTest: false,
    order: 2,
    rank: 5,
    partRank: 9,
    colour: { ink: 'var(--info)', fill: 'light-dark(#2a7fd4, #4b9df0)' },
    icon: 'flask',
  },
  attested: {
    label: 'Attested',
    meaning: "A person's current record says that it passed.",
    covered: true,
    counted: true,
    needsTest: false,
    order: 3,
    rank: 4,
    partRank: 8,
    colour: { ink: 'light-dark(#0b6674, #6fd3e3)', fill: 'light-dark(#1b9cb3, #38b9cf)' },
    icon: 'pen',
  },
  evidence: {
    label: 'Evidence',
    meaning: 'No test cites it, but an exception row names files that cover it.',
    covered: true,
    counted: true,
    needsTest: false,
    order: 4,
    rank: 4,
    partRank: 7,
    colour: { ink: 'light-dark(#6240c0, #bba7ff)', fill: 'light-dark(#8a6ae0, #a188f0)' },
    icon: 'file',
  },
  deferred: {
    label: 'Deferred',
    meaning: 'A known gap, with an owner or a future gate.',
    covered: false,
    counted: true,
    needsTest: true,
    order: 5,
    rank: 2,
    partRank: 6,
    colour: { ink: 'var(--warning)', fill: 'light-dark(#d9a013, #dcae3c)' },
    icon: 'clock',
  },
  hollow: {
    label: 'Hollow',
    meaning: 'It has tests that run, and each is shown to check nothing.',
    covered: false,
    counted: true,
    needsTest: true,
    order: 7,
    rank: 1,
    partRank: 4,
    colour: { ink: 'light-dark(#8d2a96, #e6a3ee)', fill: 'light-dark(#b94fc4, #cf78d9)' },
    icon: 'hollow',
  },
  skipped: {
    label: 'Skipped',
    meaning: 'A linked test is an expected failure, or every one is skipped, a todo or empty.',
    covered: false,
    counted: true,
    needsTest: true,
    order: 6,
    rank: 1,
    partRank: 5,
    colour: { ink: 'light-dark(#9c4507, #f7a969)', fill: 'light-dark(#e8802a, #ee9045)' },
    icon: 'skip',
  },
  uncovered: {
    label: 'Uncovered',
    meaning: 'Nothing proves it and nothing explains the gap.',
    covered: false,
    counted: true,
    needsTest: true,
    order: 8,
    rank: 1,
    partRank: 2,
    colour: { ink: 'light-dark(#ac2258, #f79abb)', fill: 'light-dark(#dd5585, #ec7aa2)' },
    icon: 'ring',
  },
} satisfies Record<string, StateTraits>;

const GATE_ONLY_STATES = {
  pending: {
    label: 'Pending',
    meaning: 'Its milestone is still to come and its check is not written.',
    covered: false,
    counted: false,
    needsTest: false,
    order: 12,
    rank: 3,
    partRank: 12,
    colour: { ink: 'var(--neutral)', fill: 'light-dark(#b0b6c2, #5c6474)' },
    icon: 'dashed',
  },
} satisfies Record<string, StateTraits>;

export type State = keyof typeof REQUIREMENT_STATES;
export type GateState = State | keyof typeof GATE_ONLY_STATES;

export const STATE_TRAITS: Record<GateState, StateTraits> = { ...REQUIREMENT_STATES, ...GATE_ONLY_STATES };
export const STATES = Object.keys(REQUIREMENT_STATES) as readonly State[];
export const GATE_STATES = Object.keys(STATE_TRAITS) as readonly GateState[];
export const DISPLAY_ORDER = GATE_STATES.toSorted((a, b) => STATE_TRAITS[a].order - STATE_TRAITS[b].order);

/** The states that count against coverage, worst first. */
export const GAP_STATES = DISPLAY_ORDER.filter((state) => {
  const { counted, covered } = STATE_TRAITS[state];
  return counted && !covered;
}).reverse();

/** The states that an exception row can give. */
export const EXCEPTION_STATUSES = ['evidence', 'deferred', 'process'] as const satisfies State[];

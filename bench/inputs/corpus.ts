/** The seeded requirements behind every benchmark input, so that each tool is given the same content. */

export const PER_DOCUMENT = 50;
const STATEMENT_WORDS = 60;
const PRIORITIES = ['critical', 'high', 'high', 'medium', 'medium', 'low'];
const SYLLABLES = 'ra to mi sen dor cu la pe vin ta gol be nu ser ki mo fal de quo ris'.split(' ');
const COMMON = 'the must a when of to and is each with for that not in every'.split(' ');

export interface Item {
  id: string;
  title: string;
  statement: string;
  priority: string;
  parent: string | undefined;
  tests: string[];
}

export interface Chapter {
  name: string;
  items: Item[];
}

/** Park and Miller's generator: the same numbers on every machine. */
function seeded(seed: number): (below: number) => number {
  let state = seed;
  return (below) => {
    state = (state * 48_271) % 2_147_483_647;
    return state % below;
  };
}

export function makeCorpus(size: number, seed = 1): Chapter[] {
  const random = seeded(seed);
  const pick = (from: string[]) => from[random(from.length)] as string;
  const vocabulary = Array.from({ length: 3000 }, () =>
    Array.from({ length: 2 + random(2) }, () => pick(SYLLABLES)).join(''),
  );
  const words = (count: number) =>
    Array.from({ length: count }, () => pick(random(5) < 2 ? COMMON : vocabulary)).join(' ');
  const sentence = (count: number) => words(count).replace(/^./, (first) => first.toUpperCase());
  const idOf = (index: number) => `REQ-${domainName(Math.floor(index / 500))}-${String(index + 1).padStart(5, '0')}`;

  return Array.from({ length: Math.ceil(size / PER_DOCUMENT) }, (_, chapter) => {
    const first = chapter * PER_DOCUMENT;
    const items = Array.from({ length: Math.min(PER_DOCUMENT, size - first) }, (_, offset) => {
      const index = first + offset;
      return {
        id: idOf(index),
        title: sentence(5),
        statement: `${sentence(STATEMENT_WORDS / 2)}. ${sentence(STATEMENT_WORDS / 2)}.`,
        priority: pick(PRIORITIES),
        parent: index === 0 ? undefined : idOf(Math.floor((index - 1) / 8)),
        tests: [words(5), words(5)],
      };
    });
    return { name: `chapter${String(chapter + 1).padStart(4, '0')}`, items };
  });
}

function domainName(index: number): string {
  return String.fromCharCode(65 + (Math.floor(index / 26) % 26), 65 + (index % 26), 88);
}

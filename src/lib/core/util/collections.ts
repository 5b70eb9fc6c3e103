/** `Map.groupBy`, which Node 20 lacks. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) append(groups, keyOf(item), item);
  return groups;
}

export function append<Key, Item>(groups: Map<Key, Item[]>, key: Key, item: Item): void {
  const group = groups.get(key);
  if (group) group.push(item);
  else groups.set(key, [item]);
}

/** The first item with each key. */
export function uniqueBy<Item>(items: readonly Item[], keyOf: (item: Item) => unknown): Item[] {
  return [...groupBy(items, keyOf).values()].map(([first]) => first as Item);
}

/**
 * One ring for each edge that closes one, as its IDs in order, cut short at `longest`.
 * The walk keeps its own stack, since a chain can be as long as the project.
 */
export function findCycles(
  ids: Iterable<string>,
  next: (id: string) => readonly string[],
  longest = Number.POSITIVE_INFINITY,
): string[][] {
  const rings: string[][] = [];
  const finished = new Set<string>();
  const depths = new Map<string, number>();
  for (const start of ids) {
    if (finished.has(start) || next(start).length === 0) continue;
    const path = [{ id: start, taken: 0 }];
    for (let step = path.at(-1); step; step = path.at(-1)) {
      depths.set(step.id, path.length - 1);
      const target = next(step.id)[step.taken++];
      if (target === undefined) {
        finished.add(step.id);
        path.pop();
      } else if (!finished.has(target)) {
        const depth = depths.get(target);
        if (depth === undefined) path.push({ id: target, taken: 0 });
        else rings.push(path.slice(depth, depth + longest).map(({ id }) => id));
      }
    }
  }
  return rings;
}

/** Computes a value once for each object, and keeps it only as long as the object lives. */
export function memoise<Key extends object, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const values = new WeakMap<Key, Value>();
  return (key) => {
    if (!values.has(key)) values.set(key, compute(key));
    return values.get(key) as Value;
  };
}

/** The same, once for each pair of objects. */
export function memoisePair<First extends object, Second extends object, Value>(
  compute: (first: First, second: Second) => Value,
): (first: First, second: Second) => Value {
  const byFirst = memoise((first: First) => memoise((second: Second) => compute(first, second)));
  return (first, second) => byFirst(first)(second);
}

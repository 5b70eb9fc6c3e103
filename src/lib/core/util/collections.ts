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

/** `Map.prototype.getOrInsertComputed`, which Node 20 lacks. */
export function getOrCompute<Key, Value>(values: Map<Key, Value>, key: Key, compute: (key: Key) => Value): Value {
  const known = values.get(key);
  if (known !== undefined || values.has(key)) return known as Value;
  const value = compute(key);
  values.set(key, value);
  return value;
}

/** `{ ...base, ...more }`, for objects that are made by the thousand. V8 gives each result of that a shape of its own. */
export function extended<Base extends object, More extends object>(base: Base, more: More): Base & More {
  return Object.assign({}, base, more);
}

/** The first item with each key. */
export function uniqueBy<Item>(items: readonly Item[], keyOf: (item: Item) => unknown): Item[] {
  const keys = new Set<unknown>();
  return items.filter((item) => keys.size < keys.add(keyOf(item)).size);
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
  const FINISHED = -1;
  const depths = new Map<string, number>();
  const path: { id: string; targets: readonly string[]; taken: number }[] = [];
  const enter = (id: string) => {
    depths.set(id, path.length);
    path.push({ id, targets: next(id), taken: 0 });
  };
  for (const start of ids) {
    if (next(start).length === 0 || depths.has(start)) continue;
    enter(start);
    for (let step = path.at(-1); step; step = path.at(-1)) {
      const target = step.targets[step.taken++];
      if (target === undefined) {
        depths.set(step.id, FINISHED);
        path.pop();
        continue;
      }
      const depth = depths.get(target);
      if (depth === undefined) enter(target);
      else if (depth !== FINISHED) rings.push(path.slice(depth, depth + longest).map(({ id }) => id));
    }
  }
  return rings;
}

/** An array that is not filled until something other than its length is read. It must not be changed. */
export function lazyArray<Item>(length: number, compute: () => Item[]): Item[] {
  const items: Item[] = [];
  const filled = () => {
    if (items.length < length) for (const item of compute()) items.push(item);
    return items;
  };
  return new Proxy(items, {
    get(_, key) {
      if (key === 'length') return length;
      const value = Reflect.get(filled(), key);
      // A method runs many times faster on the array itself.
      return typeof value === 'function' && key !== 'constructor' ? value.bind(items) : value;
    },
    has: (_, key) => key in filled(),
    ownKeys: () => Reflect.ownKeys(filled()),
    getOwnPropertyDescriptor: (_, key) => Reflect.getOwnPropertyDescriptor(filled(), key),
  });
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

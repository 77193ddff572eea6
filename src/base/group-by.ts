/** The items grouped by key, in order of first appearance. */
export function groupBy<Item, Key>(items: Iterable<Item>, keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>();
  for (const item of items) addToGroup(groups, keyOf(item), item);
  return groups;
}

export function addToGroup<Item, Key>(groups: Map<Key, Item[]>, key: Key, item: Item): void {
  if (!groups.get(key)?.push(item)) groups.set(key, [item]);
}

/** Cuts a stream into groups of neighbours, holding only one group at a time. */
export function* adjacentGroups<T>(
  items: Iterable<T>,
  belongs: (item: T, group: [T, ...T[]]) => boolean,
): Generator<T[]> {
  let group: [T, ...T[]] | undefined;
  for (const item of items) {
    if (group && belongs(item, group)) {
      group.push(item);
      continue;
    }
    if (group) yield group;
    group = [item];
  }
  if (group) yield group;
}

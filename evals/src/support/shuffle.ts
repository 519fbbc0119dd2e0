import { hash } from "node:crypto";

/** Each item's rank depends on its key alone, so a change to the list leaves most of a sample as it was. */
export function shuffled<Item>(items: readonly Item[], keyOf: (item: Item) => string): Item[] {
  return items
    .map((item) => ({ item, rank: hash("sha1", keyOf(item)) }))
    .sort((a, b) => (a.rank < b.rank ? -1 : 1))
    .map(({ item }) => item);
}

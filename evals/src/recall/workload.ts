import { loadDatasets, type Entry } from "./datasets.js";

export interface Workload {
  /** Copies, as new conversations. Every word keeps its share of the entries, so none gets rarer with size. */
  entries(size: number): Entry[];
  /** From each set in turn, so that long bug reports are as common as short questions. */
  queries(count: number): string[];
}

/** Conversations to fill a store with, and questions to ask it. `folder` holds the public sets. */
export function loadWorkload(folder?: string): Workload {
  const datasets = loadDatasets(folder).filter(({ name }) => name !== "cosqa-dev");
  const originals = datasets.flatMap(({ name, scopes }) =>
    scopes.flatMap(({ entries }, scope) =>
      entries.map((entry) => ({ ...entry, session: `${name}/${scope}/${entry.session}` })),
    ),
  );
  const lists = datasets.map(({ scopes }) =>
    scopes.flatMap((scope) => scope.queries.map(({ text }) => text)),
  );

  return {
    entries(size) {
      const copies = Array.from({ length: Math.ceil(size / originals.length) }, (_, copy) =>
        originals.map((entry) => ({
          ...entry,
          at: undefined,
          branch: copy % 2 === 0 ? "main" : "other",
          session: `${copy}/${entry.session}`,
        })),
      );
      return copies.flat().slice(0, size);
    },
    queries: (count) =>
      Array.from({ length: count }, (_, index) => {
        const list = lists[index % lists.length] ?? [];
        return list[Math.floor(index / lists.length) % list.length] ?? "";
      }),
  };
}

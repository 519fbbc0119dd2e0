import type { Tool } from "../tools/tool.js";

/**
 * `lists` samples of `size` names each. They are the targets of evenly spaced call edges, so that a much-called symbol
 * is asked about more often.
 */
export function sampleSymbols(amk: Tool, size: number, lists = 1): string[][] {
  const edges = amk.edges();
  const step = Math.max(1, Math.floor(edges.length / size));
  return Array.from({ length: lists }, (_, list) =>
    edges
      .filter((_, position) => position % step === Math.floor((list * step) / lists))
      .slice(0, size)
      .map(({ name }) => name),
  );
}

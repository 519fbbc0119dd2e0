import type { Model } from "../../model/model.js";

/** Compares a query with the symbols by meaning, given the scores of those that have its words. */
export type NearnessTo = (model: Model, lexical: ReadonlyMap<number, number>) => Nearness;

export interface Nearness {
  /** The ids of the nearest wanted symbols, which are answers even without the words. */
  nearest(isWanted: (id: number) => boolean): number[];
  /** What a symbol's meaning adds to its score. */
  worth(id: number): number;
  /** The most that meaning adds to any symbol's score. */
  bestWorth: number;
}

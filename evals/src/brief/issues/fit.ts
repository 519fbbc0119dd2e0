// Fits the ranker's weights, so that each repository can be scored with weights that never saw it.
import type { Candidate } from "./answers.js";

export type Weights = Record<string, number>;

const STEPS = 150;
const STEP_SIZE = 0.2;
/** Keeps the weight of a rare signal small. */
const PENALTY = 0.2;

/** The weights under which a softmax over each issue's candidates gives most to the fixed ones. It descends with Adam. */
export function fitWeights(issues: readonly (readonly Candidate[])[]): Weights {
  const usable = issues.filter((candidates) => candidates.some(({ isFixed }) => isFixed));
  const names = Object.keys(usable[0]?.[0]?.signals ?? {});
  const tables = usable.map((candidates) =>
    candidates.map(({ isFixed, signals }) => ({
      isFixed,
      values: names.map((name) => signals[name] ?? 0),
      odds: 0,
    })),
  );
  const terms = names.map((name) => ({ name, weight: 0, slope: 0, mean: 0, square: 0 }));

  for (let step = 1; step <= STEPS; step++) {
    for (const term of terms) term.slope = PENALTY * term.weight;
    for (const rows of tables) {
      let [all, fixed] = [0, 0];
      for (const row of rows) {
        row.odds = Math.exp(terms.reduce((sum, { weight }, at) => sum + weight * (row.values[at] ?? 0), 0));
        all += row.odds;
        if (row.isFixed) fixed += row.odds;
      }
      for (const { odds, isFixed, values } of rows) {
        const error = odds / all - (isFixed ? odds / fixed : 0);
        terms.forEach((term, at) => (term.slope += error * (values[at] ?? 0)));
      }
    }
    for (const term of terms) {
      term.mean = 0.8 * term.mean + 0.2 * term.slope;
      term.square = 0.99 * term.square + 0.01 * term.slope ** 2;
      const direction = term.mean / (1 - 0.8 ** step) / (Math.sqrt(term.square / (1 - 0.99 ** step)) + 1e-8);
      term.weight -= STEP_SIZE * (1 - step / (STEPS + 1)) * direction;
    }
  }
  return Object.fromEntries(terms.map(({ name, weight }) => [name, weight]));
}

/** From 1, or 0 if no candidate was fixed. */
export function rankWith(weights: Weights, candidates: readonly Candidate[]): number {
  const scored = candidates.map(({ isFixed, signals }) => ({
    isFixed,
    score: Object.entries(weights).reduce((sum, [name, weight]) => sum + weight * (signals[name] ?? 0), 0),
  }));
  return scored.sort((a, b) => b.score - a.score).findIndex(({ isFixed }) => isFixed) + 1;
}

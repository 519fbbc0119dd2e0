// A score is the sum of its signals times these weights. Most signals run from 0 to 1, as a share of the best file's
// or symbol's. "npm run eval -- issues" fits the weights again, and scores each repository with those of the others.

export const FILE_WEIGHTS = {
  /** Its best passage, by words and by meaning. */
  passage: 2,
  /** Its whole text. */
  text: 2.6,
  /** How much of the title it has, anywhere in its text. */
  title: 1,
  path: 1.6,
  /** The share of its name's words that the query has. */
  fileName: 0.2,
  /** A traceback or a link leads to it, or the query has its path. */
  place: 2.4,
  /** The query spells out its path or one of its symbols. */
  named: 6,
  /** It has some of the query word for word. This counts for less in a long query, which quotes much. */
  phrase: 2,
  /** The subjects of the commits that changed it. */
  commits: 2.6,
  /** How often it changes. */
  changes: 0.1,
  /** How lately it changed. */
  recent: 1.3,
  /** The text of the test file that is named after it. */
  tests: 1.2,
  /** The test files that match best use it. */
  usedByTests: 2.5,
  /** A symbol that the query spells out uses it. */
  usedByNamed: 1.7,
  /** It is an example, a copy of a dependency, or only declares types. */
  isAside: -1.5,
  isTest: -5,
  isGenerated: -4,
};

export const SYMBOL_WEIGHTS = {
  /** Its file's score, less the lowest file's. */
  file: 0.7,
  passage: 3.5,
  /** Its passage, as a share of the best in its own file. */
  inFile: 2,
  place: 1.5,
  named: 4,
  phrase: 3,
  /** A symbol that the query spells out uses it. This counts only for a long query. */
  usedByNamed: 3.5,
  /** A longer function is likelier to hold a fault. This counts only for a long query, such as an issue. */
  size: 3.5,
  /** How much it is used. This counts only for a short query. */
  uses: 0.5,
};

/** A lookup describes one symbol, so the rest of its file says less. */
export const LOOKUP_WEIGHTS = { ...SYMBOL_WEIGHTS, file: 0.13, passage: 6, inFile: 0 };

export type FileSignals = Record<keyof typeof FILE_WEIGHTS, number>;
export type SymbolSignals = Record<keyof typeof SYMBOL_WEIGHTS, number>;

export function weigh<Signal extends string>(
  signals: Record<Signal, number>,
  weights: Record<Signal, number>,
): number {
  let score = 0;
  for (const signal in weights) score += signals[signal] * weights[signal];
  return score;
}

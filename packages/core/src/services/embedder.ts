import { isAmkError, messageOf } from "../errors.js";
import { obtain, type Provided } from "./provided.js";

/** Turns texts into vectors that point the same way when the texts mean the same. */
export interface Embedder {
  /** Names the model and all else that shapes its vectors. Cached vectors of any other id are made again. */
  readonly id: string;
  /** The cosine similarity below which this model's texts have little in common. Defaults to 0.2. */
  readonly relevanceFloor?: number;
  /** One vector for each text, all of one length and at any scale. If it throws, a search goes by words alone. */
  embed(texts: readonly string[]): Promise<ArrayLike<number>[]>;
}

/** The embedder for one search. A source that fails has none, and `onWarning` is told why. */
export async function embedderForSearch(
  source: Provided<Embedder> | undefined,
  onWarning: ((message: string) => void) | undefined,
): Promise<Embedder | undefined> {
  try {
    return await obtain(source);
  } catch (error) {
    onWarning?.(wordsAloneBecause(error));
    return undefined;
  }
}

export function wordsAloneBecause(error: unknown): string {
  const cause = isAmkError(error) ? `${error.message} ${error.hint}` : messageOf(error);
  return `Searched by words alone, not by meaning. ${cause}`;
}

/** The vectors that one skill keeps. They are derived from its data, and safe to erase. */
export interface Vectors {
  /** What they stand for, in the plural, such as "session entries". */
  readonly of: string;
  /** Looks only: it loads no model. */
  coverage(): Promise<VectorCoverage>;
  /** Embeds all that has no vector yet. What is done is kept, so it can be interrupted. */
  fill(): Promise<VectorCoverage>;
  erase(): Promise<void>;
}

export interface VectorCoverage {
  embedded: number;
  total: number;
}

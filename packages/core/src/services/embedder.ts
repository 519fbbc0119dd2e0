import { AmkError, isAmkError, messageOf } from "../errors.js";
import { obtain, type Provided } from "./provided.js";

/** Turns texts into vectors that point the same way when the texts mean the same. */
export interface Embedder {
  /** Names the model and all else that shapes its vectors. Cached vectors of any other id are made again. */
  readonly id: string;
  /** The cosine similarity below which this model's texts have little in common. Defaults to 0.2. */
  readonly relevanceFloor?: number;
  /**
   * One vector for each text, all of one length and at any scale. If it throws, or takes over 30 seconds, a search
   * goes by words alone.
   */
  embed(texts: readonly string[]): Promise<ArrayLike<number>[]>;
}

/** The embedder for one search. A source that fails has none, and `onWarning` is told why. */
export async function embedderForSearch(
  source: Provided<Embedder> | undefined,
  onWarning: ((message: string) => void) | undefined,
): Promise<Embedder | undefined> {
  try {
    return await inTimeForSearch(obtain(source));
  } catch (error) {
    onWarning?.(wordsAloneBecause(error));
    return undefined;
  }
}

/** Long enough for a model to start on a busy machine, and less than a host waits for a tool. */
const SEARCH_WAIT_MS = 30_000;

/** An embedder may call a service that never answers, and a search has words to go by meanwhile. */
export async function inTimeForSearch<Answer>(answer: Promise<Answer>): Promise<Answer> {
  let timer: NodeJS.Timeout | undefined;
  const tooLate = new Promise<never>((_, reject) => {
    const message = `The embedder gave no answer within ${SEARCH_WAIT_MS / 1000} seconds.`;
    const hint = "Check its model or service. The next search asks it again.";
    timer = setTimeout(() => reject(new AmkError("invalid_embedder", message, { hint })), SEARCH_WAIT_MS);
  });
  try {
    return await Promise.race([answer, tooLate]);
  } finally {
    clearTimeout(timer);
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

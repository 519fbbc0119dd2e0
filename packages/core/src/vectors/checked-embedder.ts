import { AmkError } from "../errors.js";
import { inTimeForSearch, type Embedder } from "../services/embedder.js";
import { quantize } from "./vector-set.js";

/** An embedder for one search or one fill. Nothing unsound gets past it, so nothing unsound is ever saved. */
export class CheckedEmbedder {
  readonly id: string;
  readonly #embedder: Embedder;
  readonly #isForSearch: boolean;
  #dimensions: number | undefined;

  constructor(embedder: Embedder, { isForSearch = false } = {}) {
    const { id, relevanceFloor = 0 } = embedder;
    if (typeof id !== "string" || id === "")
      throw invalid("An embedder has no id.", "Give it one that names its model.");
    if (!(relevanceFloor >= -1 && relevanceFloor < 1))
      throw invalid(`The embedder "${id}" has no sound relevanceFloor.`, "Give a cosine similarity below 1.");
    this.id = id;
    this.#embedder = embedder;
    this.#isForSearch = isForSearch;
  }

  async embed(texts: readonly string[]): Promise<Int8Array[]> {
    // Half a surrogate pair is not JSON that a service will take.
    const answer = this.#embedder.embed(texts.map((text) => text.toWellFormed()));
    const vectors = await (this.#isForSearch ? inTimeForSearch(answer) : answer);
    if (!Array.isArray(vectors) || vectors.length !== texts.length || !Array.from(vectors).every(isVector)) {
      throw invalid(
        `The embedder "${this.id}" did not give one vector for each text.`,
        "Its embed must return a list of finite numbers for each.",
      );
    }

    const dimensions = (this.#dimensions ??= vectors[0]?.length);
    const odd = vectors.find(({ length }) => length !== dimensions);
    if (!odd) return vectors.map(quantize);
    throw invalid(
      `The vectors of the embedder "${this.id}" differ in length: ${dimensions} and ${odd.length}.`,
      "Its embed must give every text as many numbers.",
    );
  }
}

function isVector(vector: ArrayLike<number> | undefined): boolean {
  const values = Array.from(vector ?? []);
  return values.length > 0 && values.every(Number.isFinite);
}

const invalid = (message: string, hint: string) => new AmkError("invalid_embedder", message, { hint });

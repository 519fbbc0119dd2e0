import type { Embedder, Provided, Reporter, Vectors } from "@amk/core";
import { PRIVATE_FOLDERS } from "@amk/core/project";
import { meaningOf, projectVectorCache, vectorsOf } from "@amk/core/vectors";
import type { Collection, VectorCache } from "@amk/core/vectors";
import type { Model, ModelSource } from "../../model/model.js";
import type { NearnessTo } from "../rank/nearness.js";
import { SymbolTexts } from "./symbol-texts.js";

const OF = "symbols";
/** At most this many symbols are answers by their meaning alone. */
const NEAREST = 100;

/** Symbols' vectors, kept apart from the index so that they outlive its being rebuilt. */
export class SymbolVectors {
  readonly #cache: VectorCache;
  #last: { revision: string; texts: SymbolTexts } | undefined;

  constructor(
    private readonly index: ModelSource,
    private readonly reporter: Reporter,
  ) {
    this.#cache = projectVectorCache(index.root, PRIVATE_FOLDERS.vectors, "symbols.db");
  }

  /** Embeds the query, and symbols that are new. `undefined` if the search must go by words alone. */
  async nearnessTo(words: string, embedder: Embedder): Promise<NearnessTo | undefined> {
    const meaning = await meaningOf(words, embedder, await this.#collect(), { of: OF, ...this.reporter });
    if (!meaning) return undefined;

    return (model, lexical) => {
      const texts = this.#textsIn(model);
      const scores = Float32Array.from(texts.rows, ({ id }) => lexical.get(id) ?? 0);
      const similarities = meaning.similarities(this.#cache, texts.keys, scores);
      const near = texts.rows
        .map(({ id }, at) => ({ id, similarity: similarities[at] ?? 0 }))
        .filter(({ similarity }) => meaning.isNear(similarity))
        .sort((a, b) => b.similarity - a.similarity);
      const best = near[0]?.similarity ?? 0;
      const bestScore = [...lexical.values()].reduce((most, score) => Math.max(most, score), 0) || 1;

      return {
        nearest: (isWanted) =>
          near
            .filter(({ id }) => isWanted(id))
            .slice(0, NEAREST)
            .map(({ id }) => id),
        worth(id) {
          const at = texts.positionOf(id);
          // A symbol that has no vector gets a similarity that is estimated from its score for words.
          const similarity =
            at === undefined ? (best * (lexical.get(id) ?? 0)) / bestScore : similarities[at];
          return meaning.weigh(similarity ?? 0);
        },
        bestWorth: meaning.weigh(best),
      };
    };
  }

  upkeep(embedder: Provided<Embedder> | undefined): Vectors {
    return vectorsOf({
      of: OF,
      embedder,
      caches: [this.#cache],
      collect: () => this.#collect(),
      ...this.reporter,
    });
  }

  close(): void {
    this.#cache.close();
  }

  async #collect(): Promise<Collection[]> {
    const texts = await this.index.query((model) => this.#textsIn(model));
    const textsOf = async (keys: readonly number[]) => keys.map((key) => texts.textOf(key));
    return [{ cache: this.#cache, keys: texts.keys, textsOf, whole: true }];
  }

  /** Listed again only after someone has written to the index. */
  #textsIn(model: Model): SymbolTexts {
    const { revision } = model;
    if (this.#last?.revision !== revision) this.#last = { revision, texts: new SymbolTexts(model) };
    return this.#last.texts;
  }
}

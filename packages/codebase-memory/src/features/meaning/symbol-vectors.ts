import type { Embedder, Provided, Reporter, Vectors } from "@amk/core";
import { PRIVATE_FOLDERS } from "@amk/core/project";
import type { Database } from "@amk/core/sqlite";
import {
  projectVectorCache,
  meaningOf,
  vectorsOf,
  type Collection,
  type VectorCache,
} from "@amk/core/vectors";
import type { LiveIndex } from "../../engine/live-index.js";
import type { NearnessTo } from "../find.js";
import { SymbolTexts } from "./symbol-texts.js";

const OF = "symbols";
/** At most this many symbols are answers by their meaning alone. */
const NEAREST = 100;

/** Symbols' vectors, kept apart from the index so that they outlive its being rebuilt. */
export class SymbolVectors {
  readonly #cache: VectorCache;
  #last: { database: Database; version: string; texts: SymbolTexts } | undefined;

  constructor(
    private readonly index: LiveIndex,
    private readonly reporter: Reporter,
  ) {
    this.#cache = projectVectorCache(index.root, PRIVATE_FOLDERS.vectors, "symbols.db");
  }

  /** Embeds the query, and symbols that are new. `undefined` if the search must go by words alone. */
  async nearnessTo(words: string, embedder: Embedder): Promise<NearnessTo | undefined> {
    const meaning = await meaningOf(words, embedder, await this.#collect(), { of: OF, ...this.reporter });
    if (!meaning) return undefined;

    return (database, lexical) => {
      const texts = this.#textsIn(database);
      const scores = Float32Array.from(texts.rows, ({ id }) => lexical.get(id) ?? 0);
      const similarities = meaning.similarities(this.#cache, texts.keys, scores);
      const near = texts.rows
        .map(({ id, kind }, at) => ({ id, kind, similarity: similarities[at] ?? 0 }))
        .filter(({ similarity }) => meaning.isNear(similarity))
        .sort((a, b) => b.similarity - a.similarity);
      const best = near[0]?.similarity ?? 0;
      const bestScore = [...lexical.values()].reduce((most, score) => Math.max(most, score), 0) || 1;

      return {
        nearest: (kind) =>
          near
            .filter((symbol) => kind === undefined || symbol.kind === kind)
            .slice(0, NEAREST)
            .map(({ id }) => id),
        worth(id) {
          const at = texts.positionOf(id);
          // One that is never embedded is taken to be as near as its words suggest.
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
    const texts = await this.index.query((database) => this.#textsIn(database));
    return [{ cache: this.#cache, keys: texts.keys, textOf: (key) => texts.textOf(key), whole: true }];
  }

  /** Listed again only after someone has written to the index. */
  #textsIn(database: Database): SymbolTexts {
    const version = JSON.stringify(
      database.query("SELECT data_version, total_changes() FROM pragma_data_version").get(),
    );
    if (this.#last?.database !== database || this.#last.version !== version)
      this.#last = { database, version, texts: new SymbolTexts(database, this.index.root) };
    return this.#last.texts;
  }
}

import { AmkError } from "../errors.js";
import { clip } from "../output/clip.js";
import type { Embedder, VectorCoverage, Vectors } from "../services/embedder.js";
import { obtain, type Provided } from "../services/provided.js";
import type { Reporter } from "../skill/contract.js";
import type { Passages, VectorCache } from "./cache.js";
import { CheckedEmbedder } from "./checked-embedder.js";

/** Texts, and where their vectors are kept. */
export interface Collection extends Passages {
  cache: VectorCache;
  /** Whether `keys` is all that the cache is for, so that any other vector in it is stale. */
  whole?: boolean;
}

export interface FillOptions extends Reporter {
  /** What the texts are, in the plural. */
  of: string;
  /** How long to go on for. At least one batch is always done. */
  budgetMs?: number;
}

/** A batch grows while it takes less than this, which suits a slow local model and a remote one alike. */
const BATCH_MS = 250;
const [FIRST_BATCH, MAX_BATCH] = [4, 256];
const MAX_TEXT_LENGTH = 1_500;

/** Comes first, and needs no model, so that a vector goes with its text whatever else fails. */
export function eraseStale(collections: readonly Collection[]): void {
  for (const { cache, keys, whole } of collections) if (whole) cache.keepOnly(keys);
}

/** Embeds what has no vector, from the last key back, and saves each batch. Returns how many are left. */
export async function fill(
  embedder: CheckedEmbedder,
  collections: readonly Collection[],
  { of, budgetMs = Infinity, onProgress }: FillOptions,
): Promise<number> {
  const work = collections.map((collection) => ({
    collection,
    missing: collection.cache.load(embedder, collection.keys),
  }));
  const total = work.reduce((sum, { missing }) => sum + missing.length, 0);
  const deadline = performance.now() + budgetMs;
  let [done, size] = [0, FIRST_BATCH];

  for (const { collection, missing } of work) {
    while (missing.length > 0 && (done === 0 || performance.now() < deadline)) {
      const started = performance.now();
      const batch = missing.splice(-size);
      await embedBatch(embedder, collection, batch);
      done += batch.length;
      size = performance.now() - started < BATCH_MS ? Math.min(2 * size, MAX_BATCH) : Math.ceil(size / 2);
      onProgress?.({ step: `Embedding ${of}`, done, total });
    }
  }
  return total - done;
}

async function embedBatch(
  embedder: CheckedEmbedder,
  collection: Collection,
  keys: readonly number[],
): Promise<void> {
  const texts = await collection.textsOf(keys);
  const present = keys.flatMap((key, at) => {
    const text = texts[at];
    return text === undefined ? [] : { key, text: clip(text, MAX_TEXT_LENGTH) };
  });
  if (present.length === 0) return;
  const vectors = await embedder.embed(present.map(({ text }) => text));
  const rows = present.map(({ key }, at) => ({ key, vector: vectors[at] ?? new Int8Array() }));
  await collection.cache.save(embedder, rows);

  // Whoever erased a text meanwhile found no vector to erase with it.
  const saved = rows.map(({ key }) => key);
  const left = await collection.textsOf(saved);
  const gone = saved.filter((_, at) => left[at] === undefined);
  if (gone.length > 0) collection.cache.forget(gone);
}

interface VectorsOptions extends Reporter {
  of: string;
  embedder: Provided<Embedder> | undefined;
  /** All that `erase` erases, which may be more than `collect` fills. */
  caches: readonly VectorCache[];
  collect: () => Promise<Collection[]>;
}

/** A skill's caches, as `amk semantic` looks after them. */
export function vectorsOf({ of, embedder: source, caches, collect, onProgress }: VectorsOptions): Vectors {
  /** Works from what is on disk, whatever a search has left in memory, and leaves no file open. */
  async function withCollections(work: (collections: Collection[]) => Promise<VectorCoverage>) {
    const collections = await collect();
    const release = () => collections.forEach(({ cache }) => cache.release());
    release();
    return work(collections).finally(release);
  }

  function coverageOf(collections: readonly Collection[], embedder?: Embedder): VectorCoverage {
    const coverage = { embedded: 0, total: 0 };
    for (const { cache, keys } of collections) {
      coverage.total += keys.length;
      coverage.embedded += embedder ? cache.count(embedder, keys) : 0;
    }
    return coverage;
  }

  return {
    of,
    coverage: () => withCollections(async (collections) => coverageOf(collections, await obtain(source))),
    async fill() {
      const embedder = await obtain(source);
      if (!embedder) {
        throw new AmkError("no_embedder", `There is no model to embed ${of} with.`, {
          hint: 'Run "amk semantic enable", or give the engine an embedder.',
        });
      }
      return withCollections(async (collections) => {
        eraseStale(collections);
        await fill(new CheckedEmbedder(embedder), collections, { of, onProgress });
        return coverageOf(collections, embedder);
      });
    },
    async erase() {
      for (const cache of caches) cache.erase();
    },
  };
}

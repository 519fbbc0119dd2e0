import { createHash } from "node:crypto";
import { mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { AmkError, type Embedder } from "@amk/core";
import { openDatabase } from "@amk/core/sqlite";
import { openSemanticSearch } from "@amk/semantic-search";
import { cached } from "./cache.js";

export const EMBEDDER_OPTIONS = { semantic: { type: "boolean" }, embedder: { type: "string" } } as const;

export const EMBEDDER_HELP = `  --semantic     Also with search by meaning, using the model that "amk semantic enable" installed
  --embedder FILE  The same, using the Embedder that this module exports by default`;

/** The embedder that the options ask for, if they ask for one. */
export async function chosenEmbedder(options: {
  semantic?: boolean;
  embedder?: string;
}): Promise<Embedder | undefined> {
  if (options.embedder !== undefined)
    return (await import(pathToFileURL(resolve(options.embedder)).href)).default;
  if (!options.semantic) return undefined;
  const embedder = await (await openSemanticSearch()).embedder();
  if (embedder) return embedder;
  throw new AmkError("semantic_search_disabled", "--semantic needs the model.", {
    hint: 'Run "node packages/cli/dist/amk.js semantic enable".',
  });
}

/** Keeps each text's vector in the evals' cache, since making them all takes many minutes. */
export async function remembering(embedder: Embedder): Promise<Embedder> {
  const folder = await cached("embeddings", (draft) => mkdirSync(draft));
  const database = openDatabase(join(folder, "vectors.db"));
  database.exec("CREATE TABLE IF NOT EXISTS vectors (digest TEXT PRIMARY KEY, vector BLOB NOT NULL)");

  async function vectorOf(text: string): Promise<Float32Array> {
    const digest = createHash("sha256").update(`${embedder.id}\n${text}`).digest("base64");
    const kept = database
      .query<{ vector: Uint8Array }>("SELECT vector FROM vectors WHERE digest = ?")
      .get(digest);
    if (kept) return new Float32Array(Uint8Array.from(kept.vector).buffer);
    const vector = Float32Array.from((await embedder.embed([text]))[0] ?? []);
    database.query("INSERT OR IGNORE INTO vectors VALUES (?, ?)").run(digest, new Uint8Array(vector.buffer));
    return vector;
  }

  return {
    id: embedder.id,
    relevanceFloor: embedder.relevanceFloor,
    async embed(texts) {
      const vectors: Float32Array[] = [];
      for (const text of texts) vectors.push(await vectorOf(text));
      return vectors;
    },
  };
}

/** For `onWarning`: a search that fell back to words must not be scored as one by meaning. */
export function failOnWarning(message: string): never {
  throw new Error(message);
}

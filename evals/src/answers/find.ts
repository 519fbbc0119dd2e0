import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { openCodebaseMemory } from "@amk/codebase-memory";
import type { Embedder } from "@amk/core";
import { corpusNamed } from "../corpora/catalog.js";
import { copyCorpus } from "../corpora/fetch.js";
import type { Scope } from "../recall/datasets.js";
import { withScratchFolder } from "../support/cache.js";
import { failOnWarning } from "../support/embedder.js";

export interface FindQuality {
  functions: number;
  /** The files in which amk found a symbol. */
  indexed: number;
  queries: number;
  mrr: number;
  firstShare: number;
  topTenShare: number;
}

/** Past this rank an answer counts as not found. */
const DEPTH = 100;

/** Writes each entry to a Python file whose name says nothing, and asks `find` each query. */
export function measureFind({ entries, queries }: Scope, embedder?: Embedder): Promise<FindQuality> {
  return withScratchFolder(async (root) => {
    const fileOf = (entry: number) => `${String(entry).padStart(6, "0")}.py`;
    for (const [entry, { text }] of entries.entries()) writeFileSync(join(root, fileOf(entry)), `${text}\n`);

    const memory = await openCodebaseMemory({ root, embedder, onWarning: embedder && failOnWarning });
    if (embedder) await (await memory.vectors()).fill();
    const ranks: number[] = [];
    for (const { text, relevant } of queries) {
      const { items } = await memory.find(text, { limit: DEPTH });
      const position = items.findIndex(({ path }) => relevant.some((entry) => fileOf(entry) === path));
      ranks.push(position < 0 ? Infinity : position + 1);
    }
    const { symbols } = await memory.graph();
    await memory.close();

    const mean = (score: (rank: number) => number) =>
      ranks.reduce((sum, rank) => sum + score(rank), 0) / ranks.length;
    return {
      functions: entries.length,
      indexed: new Set(symbols.map(({ path }) => path)).size,
      queries: queries.length,
      mrr: mean((rank) => 1 / rank),
      firstShare: mean((rank) => Number(rank === 1)),
      topTenShare: mean((rank) => Number(rank <= 10)),
    };
  });
}

export const PASSWORD_QUERY = "verify a users password";

/** The first answer on django, and whether it is a function of `django/contrib/auth` that checks a password. */
export function findPasswordCheck(): Promise<{ first: string; isRight: boolean }> {
  return withScratchFolder(async (folder) => {
    const root = join(folder, "django");
    await copyCorpus(corpusNamed("django"), root);
    const memory = await openCodebaseMemory({ root });
    const [first] = (await memory.find(PASSWORD_QUERY, { limit: 1 })).items;
    await memory.close();

    if (!first) return { first: "nothing", isRight: false };
    const isRight =
      first.path.startsWith("django/contrib/auth/") && ["check_password", "verify"].includes(first.name);
    return { first: `${first.path}#${first.qualifiedName}`, isRight };
  });
}

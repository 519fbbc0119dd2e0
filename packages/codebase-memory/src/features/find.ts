import { page, type Page, type PageRequest } from "@amk/core/output";
import { SLOTS_PER_FILE } from "../facts/symbol-ids.js";
import type { SymbolKind } from "../facts/symbol-kinds.js";
import type { Model } from "../model/model.js";
import { toCodeSymbol, type CodeSymbol } from "../model/symbols.js";
import type { Query } from "./rank/query.js";
import { rank, type Sources } from "./rank/rank.js";

export interface FindOptions extends PageRequest {
  kind?: SymbolKind;
}

export type Found = CodeSymbol & { score: number };

/** Ranks symbols for plain words. */
export function find(
  model: Model,
  query: Query,
  sources: Sources,
  { kind, ...request }: FindOptions,
): Page<Found> {
  const ofKind = kind && new Set(model.symbols.summaries({ kind }).map(({ id }) => id));
  const isWanted = (id: number) => (ofKind ? ofKind.has(id) : id % SLOTS_PER_FILE !== 0);
  const { items, total } = page(rank(model, query, sources, isWanted).symbols, request);
  const found = items.flatMap(({ id, score }) =>
    model.symbols
      .where({ ids: [id] })
      .map((row) => ({ ...toCodeSymbol(row), score: Number(score.toFixed(2)) })),
  );
  return { items: found, total };
}

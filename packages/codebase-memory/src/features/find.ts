import { page, type Page, type PageRequest } from "@amk/core/output";
import { SLOTS_PER_FILE } from "../facts/symbol-ids.js";
import type { SymbolKind } from "../facts/symbol-kinds.js";
import type { Model } from "../model/model.js";
import { toCodeSymbol, type CodeSymbol } from "../model/symbols.js";
import { findDocuments, type FoundDocument } from "./find-documents.js";
import type { Query } from "./rank/query.js";
import { rank, type Sources } from "./rank/rank.js";

export interface FindOptions extends PageRequest {
  kind?: SymbolKind;
}

export type Found = CodeSymbol & { score: number };

export interface FoundPage extends Page<Found> {
  /** The lines of documents and build files that fit the words better than the symbols do, if any. */
  documents?: FoundDocument[];
}

/** The word stands alone, and not in a name such as `test_connection`. */
const ASKS_FOR_TESTS = /(^|\s)(tests?|tested|testcases?|specs?|e2e)(?=[\s,:?]|$)/i;

/** Ranks symbols for plain words. */
export function find(
  model: Model,
  query: Query,
  sources: Sources,
  { kind, ...request }: FindOptions,
): FoundPage {
  const ofKind = kind && new Set(model.symbols.summaries({ kind }).map(({ id }) => id));
  const isWanted = (id: number) => (ofKind ? ofKind.has(id) : id % SLOTS_PER_FILE !== 0);
  const wantsTests = ASKS_FOR_TESTS.test(query.title) && model.files.all().some(({ isTest }) => isTest);
  const ranking = rank(model, { ...query, wantsTests }, sources, isWanted);
  const { items, total } = page(ranking.symbols, request);
  const documents = kind || request.offset ? [] : findDocuments(model, query, ranking);
  const found = items.flatMap(({ id, score }) =>
    model.symbols
      .where({ ids: [id] })
      .map((row) => ({ ...toCodeSymbol(row), score: Number(score.toFixed(2)) })),
  );
  return { items: found, total, ...(documents.length > 0 && { documents }) };
}

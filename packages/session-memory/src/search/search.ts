import type { Database } from "@amk/core/sqlite";
import type { Conditions } from "../store/filters.js";
import { entryAt, type Stored } from "../store/rows.js";
import { corpusOf } from "./corpus.js";
import { narrowed } from "./narrow.js";
import type { Query } from "./query.js";
import { best, scoreDocuments, varied, VARIED_RESULTS } from "./rank.js";
import { applyStanding } from "./standing.js";

export interface Found extends Stored {
  score: number;
  matchedEarlier: string | null;
}

export interface SearchRequest extends Conditions {
  limit: number;
  offset: number;
}

/** Reads only, so being found never changes how an entry ranks. */
export function search(
  database: Database,
  query: Query,
  request: SearchRequest,
): { found: Found[]; total: number } {
  if (query.terms.length === 0) return { found: [], total: 0 };
  const { namespace, limit, offset } = request;

  const corpus = corpusOf(database, namespace);
  const unfiltered = scoreDocuments(corpus, query);
  const matchedEarlier = applyStanding(database, namespace, corpus, unfiltered);
  const scores = narrowed(database, corpus, unfiltered, request);

  const { ranked, total } = best(scores, VARIED_RESULTS + offset + limit);
  const found = varied(corpus, query, ranked)
    .slice(offset, offset + limit)
    .flatMap(({ document, score }) => {
      const stored = entryAt(database, corpus.seq(document));
      const earlierSeq = matchedEarlier.get(document);
      const earlier = earlierSeq === undefined ? undefined : entryAt(database, earlierSeq);
      return stored ? [{ ...stored, score, matchedEarlier: earlier?.entry.id ?? null }] : [];
    });
  return { found, total };
}

import type { Database } from "@amk/core/sqlite";
import { promptsUnderWay } from "../store/answers.js";
import type { Conditions } from "../store/filters.js";
import { entryAt, type Stored } from "../store/rows.js";
import { corpusOf } from "./corpus.js";
import { keepTurns, narrowed } from "./narrow.js";
import { dropExpired, putNewerFirst, scoreChoices } from "./newer.js";
import type { Query } from "./query.js";
import { best, NEAR_ITSELF, scoreDocuments, varied, VARIED_RESULTS, type Nearness } from "./rank.js";
import { foldRepeatedPrompts } from "./repeated-prompts.js";
import { applyRevisionsAndFeedback } from "./revisions.js";

const UNDER_WAY_SHARE = 0.001;

export interface Found extends Stored {
  score: number;
  matchedEarlier: string | null;
  repeats: number;
  /** Whether its own meaning would make it an answer. */
  isNear: boolean;
}

export interface SearchRequest extends Conditions {
  limit: number;
  offset: number;
  /** Finds only turns, and none of the conversation that this names. */
  turnsOutside?: string | null;
}

/** Reads only, so being found never changes how an entry ranks. */
export function search(
  database: Database,
  query: Query,
  request: SearchRequest,
  nearness?: Nearness,
): { found: Found[]; total: number; expired?: number } {
  if (query.terms.length === 0) return { found: [], total: 0 };
  const { namespace, limit, offset } = request;

  const corpus = corpusOf(database, namespace);
  const { scores: unfiltered, near } = scoreDocuments(corpus, query, nearness);
  scoreChoices(database, corpus, query, unfiltered);
  const matchedEarlier = applyRevisionsAndFeedback(database, namespace, corpus, unfiltered);
  let scores = narrowed(database, corpus, unfiltered, request);
  if (request.turnsOutside !== undefined)
    keepTurns(database, corpus, scores, namespace, request.turnsOutside);
  const expired = dropExpired(database, corpus, scores);
  // A newer fact must pass the filters too.
  if (putNewerFirst(database, corpus, query, best(scores, VARIED_RESULTS).ranked, scores).length > 0)
    scores = narrowed(database, corpus, scores, request);
  // The prompt that led to this search would match it best of all, and tell the agent nothing.
  for (const document of promptsUnderWay(database, namespace).map((seq) => corpus.find(seq)))
    scores[document] = (scores[document] ?? 0) * UNDER_WAY_SHARE;
  const repeatsOf = foldRepeatedPrompts(database, namespace, corpus, scores);

  const { ranked, total } = best(scores, VARIED_RESULTS + offset + limit);
  const found = varied(corpus, query, ranked)
    .slice(offset, offset + limit)
    .flatMap(({ document, score }) => {
      const stored = entryAt(database, corpus.seq(document));
      const earlierSeq = matchedEarlier.get(document);
      const earlier = earlierSeq === undefined ? undefined : entryAt(database, earlierSeq);
      const isNear = near?.[document] === NEAR_ITSELF;
      const repeats = repeatsOf.get(document) ?? 0;
      return stored ? [{ ...stored, score, matchedEarlier: earlier?.entry.id ?? null, repeats, isNear }] : [];
    });
  return { found, total, ...(expired > 0 && { expired }) };
}

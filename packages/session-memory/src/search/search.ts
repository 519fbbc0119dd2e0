import type { Database } from "../store/database.js";
import type { Conditions } from "../store/filters.js";
import { entriesAt, type Stored } from "../store/rows.js";
import { standingIn } from "../store/standing.js";
import { corpusOf } from "./corpus.js";
import { seek } from "./match.js";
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
export async function search(
  database: Database,
  query: Query,
  request: SearchRequest,
  nearness?: Nearness,
): Promise<{ found: Found[]; total: number; expired?: number }> {
  if (query.terms.length === 0) return { found: [], total: 0 };
  const { namespace, limit, offset } = request;

  const corpus = await corpusOf(database, namespace);
  const { scores: unfiltered, near } = scoreDocuments(
    corpus,
    query,
    await seek(database, corpus, query),
    nearness,
  );
  await scoreChoices(database, corpus, query, unfiltered);
  const standing = await standingIn(database, namespace, { withUnderWay: true });
  const matchedEarlier = applyRevisionsAndFeedback(standing, corpus, unfiltered);
  let scores = await narrowed(database, corpus, unfiltered, request);
  if (request.turnsOutside !== undefined)
    await keepTurns(database, corpus, scores, namespace, request.turnsOutside);
  const expired = dropExpired(standing, corpus, scores);
  // A newer fact must pass the filters too.
  if ((await putNewerFirst(database, corpus, query, best(scores, VARIED_RESULTS).ranked, scores)).length > 0)
    scores = await narrowed(database, corpus, scores, request);
  // The prompt that led to this search would match it best of all, and tell the agent nothing.
  for (const document of standing.underWay.map((seq) => corpus.find(seq)))
    scores[document] = (scores[document] ?? 0) * UNDER_WAY_SHARE;
  const repeatsOf = await foldRepeatedPrompts(database, corpus, scores);

  const { ranked, total } = best(scores, VARIED_RESULTS + offset + limit);
  const page = varied(corpus, query, ranked).slice(offset, offset + limit);
  const seqs = page.flatMap(({ document }) =>
    [corpus.seq(document), matchedEarlier.get(document) ?? []].flat(),
  );
  const entries = await entriesAt(database, seqs);
  const found = page.flatMap(({ document, score }) => {
    const stored = entries.get(corpus.seq(document));
    const earlier = entries.get(matchedEarlier.get(document) ?? 0);
    const isNear = near?.[document] === NEAR_ITSELF;
    const repeats = repeatsOf.get(document) ?? 0;
    return stored ? [{ ...stored, score, matchedEarlier: earlier?.entry.id ?? null, repeats, isNear }] : [];
  });
  return { found, total, ...(expired > 0 && { expired }) };
}

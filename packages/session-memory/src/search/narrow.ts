import type { EntryKind } from "../entry.js";
import type { Database } from "../store/database.js";
import { narrows, seqsWhere, type Conditions } from "../store/filters.js";
import { IS_FACT, IS_REPLY, IS_RULE } from "../store/search-index/packing.js";
import { DAY_MS } from "../time.js";
import type { Corpus } from "./corpus.js";

const KIND_TRAITS: Record<EntryKind, number> = {
  prompt: 0,
  reply: IS_REPLY,
  fact: IS_FACT,
  rule: IS_FACT | IS_RULE,
};

/** `scores` with zero for each document that fails `conditions`. */
export async function narrowed(
  database: Database,
  corpus: Corpus,
  scores: Float32Array,
  conditions: Conditions,
): Promise<Float32Array> {
  if (!narrows(conditions)) return scores;
  const { kind, since = -Infinity, until = Infinity, ...others } = conditions;
  const documentsWhere = async (selection: Conditions) =>
    (await seqsWhere(database, selection)).map((seq) => corpus.find(seq));

  const kept = new Float32Array(scores.length);
  if (narrows(others)) {
    for (const document of await documentsWhere(conditions)) kept[document] = scores[document] ?? 0;
    return kept;
  }

  // A kind or a date may select most of a store, which a database is slow to list. The index knows both, to the day.
  const [firstDay, lastDay] = [Math.floor(since / DAY_MS), Math.floor(until / DAY_MS)];
  const traits = kind && KIND_TRAITS[kind];
  for (let document = 0; document < corpus.size; document++) {
    const day = corpus.day(document);
    const isOfKind =
      traits === undefined || (corpus.traits(document) & (IS_FACT | IS_REPLY | IS_RULE)) === traits;
    if (isOfKind && day >= firstDay && day <= lastDay) kept[document] = scores[document] ?? 0;
  }
  const tooEarly = Number.isFinite(since)
    ? await documentsWhere({ ...others, since: firstDay * DAY_MS, until: since - 1 })
    : [];
  const tooLate = Number.isFinite(until)
    ? await documentsWhere({ ...others, since: until + 1, until: (lastDay + 1) * DAY_MS })
    : [];
  for (const document of [...tooEarly, ...tooLate]) kept[document] = 0;
  return kept;
}

/** Sets the scores of facts, of rules and of the turns of `except` to zero. */
export async function keepTurns(
  database: Database,
  corpus: Corpus,
  scores: Float32Array,
  namespace: string,
  except: string | null,
): Promise<void> {
  for (let document = 0; document < corpus.size; document++)
    if (corpus.traits(document) & IS_FACT) scores[document] = 0;
  if (except === null) return;
  for (const seq of await seqsWhere(database, { namespace, session: except })) scores[corpus.find(seq)] = 0;
}

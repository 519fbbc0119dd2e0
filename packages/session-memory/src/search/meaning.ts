import type { Embedder, Vectors } from "@amk/core";
import { oneLine } from "@amk/core/output";
import { redact } from "@amk/core/redact";
import { tokenize } from "@amk/core/search";
import { meaningOf, vectorsOf, type Collection, type Meaning, type VectorCache } from "@amk/core/vectors";
import type { Context } from "../context.js";
import type { Database } from "../store/database.js";
import { SPEAKER_PREFIX } from "../store/search-index/documents.js";
import { allSeqs, textsAt } from "../store/vectors.js";
import { corpusOf, countPostings, type Corpus } from "./corpus.js";
import type { Query } from "./query.js";
import { NEAR_BY_CONTEXT, NEAR_ITSELF, type Nearness } from "./rank.js";
import { readIndexed } from "./upkeep.js";
import { WEIGHTS } from "./weights.js";

const OF = "session entries";

/** Embeds the query and the newest entries. `undefined` if the search must go by words alone. */
export async function nearnessTo(
  context: Context,
  embedder: Embedder,
  query: Query,
  namespace: string,
): Promise<Nearness | undefined> {
  const { store, onProgress, onWarning } = context;
  const cache = await context.vectors.cacheFor(store);
  const { seqs, subject } = await readIndexed(context, namespace, async (database) => {
    const corpus = await corpusOf(database, namespace);
    return { seqs: corpus.seqs, subject: await withoutSpeakers(database, corpus, query.text) };
  });
  const meaning = await meaningOf(subject, embedder, [entries(context, cache, seqs)], {
    of: OF,
    onProgress,
    onWarning,
  });
  if (!meaning) return undefined;
  return (corpus, scores) =>
    addMeaning(corpus, scores, meaning.similarities(cache, corpus.seqs, scores), meaning);
}

export async function entryVectors(context: Context): Promise<Vectors> {
  const { store, embedder, onProgress } = context;
  const cache = await context.vectors.cacheFor(store);
  const collect = async () => [{ ...entries(context, cache, await store.read(allSeqs)), whole: true }];
  return vectorsOf({ of: OF, embedder, caches: [cache], collect, onProgress });
}

function entries({ store }: Context, cache: VectorCache, seqs: ArrayLike<number>): Collection {
  return {
    cache,
    keys: seqs,
    async textsOf(batch) {
      const texts = await store.read((database) => textsAt(database, batch));
      return batch.map((seq) => texts.get(seq)).map((text) => text && redact(text));
    },
  };
}

const NAME = /\p{L}+(?:['’]s)?/gu;
/** Names are sought only among the first words, as they are by words only in a short query. */
const MAX_NAMES_TRIED = 20;

/** The words find who spoke. To a model, a name makes every greeting seem to be about the query. */
async function withoutSpeakers(database: Database, corpus: Corpus, text: string): Promise<string> {
  const asSpeaker = (word: string) => SPEAKER_PREFIX + tokenize(word)[0];
  const runsOf = await corpus.lookUp(
    database,
    (text.match(NAME) ?? []).slice(0, MAX_NAMES_TRIED).map(asSpeaker),
  );
  let tried = 0;
  const isSpeaker = (word: string) => tried++ < MAX_NAMES_TRIED && countPostings(runsOf(asSpeaker(word))) > 0;
  const rest = oneLine(text.replace(NAME, (word) => (isSpeaker(word) ? "" : word)));
  return /[\p{L}\p{N}]/u.test(rest) ? rest : text;
}

/** A turn is read with the one before it, and in the light of its conversation, as it is for words. */
function addMeaning(corpus: Corpus, scores: Float32Array, own: Float32Array, meaning: Meaning): Uint8Array {
  const { previous, conversations, conversationLengths } = corpus.threads;
  const nearestOf = new Float32Array(conversationLengths.length);
  for (let document = 0; document < corpus.size; document++) {
    const conversation = conversations[document] ?? 0;
    nearestOf[conversation] = Math.max(nearestOf[conversation] ?? 0, own[document] ?? 0);
  }

  const near = new Uint8Array(corpus.size);
  for (let document = 0; document < corpus.size; document++) {
    let similarity = own[document] ?? 0;
    if (meaning.isNear(similarity)) near[document] = NEAR_ITSELF;

    const before = previous[document] ?? -1;
    const gap = before < 0 ? 0 : (own[before] ?? 0) - similarity;
    if (gap > 0) {
      const isAnswer = corpus.answers(document);
      similarity += gap * (isAnswer ? WEIGHTS.meaningOfQuestion : WEIGHTS.meaningOfPreviousTurn);
      if (isAnswer && meaning.isNear(similarity)) near[document] ||= NEAR_BY_CONTEXT;
    }
    similarity +=
      WEIGHTS.meaningOfConversation * ((nearestOf[conversations[document] ?? 0] ?? 0) - similarity);

    const length = corpus.length(document);
    const substance = length / (length + WEIGHTS.meaningfulLength);
    scores[document] = (scores[document] ?? 0) + substance * meaning.weigh(similarity);
  }
  return near;
}

import { DOCUMENT_FIELDS, SESSION, SHAPE, TRAIT_BITS } from "../store/search-index/packing.js";

/** How documents form conversations, which interleave when several agents write at once. */
export interface Threads {
  /** The turn before and after each document in its conversation, or -1. */
  previous: Int32Array;
  next: Int32Array;
  /** Each document's conversation, numbered from 0. A fact is a conversation of its own. */
  conversations: Int32Array;
  /** In words, as is `averageLength`, which is a document's. */
  conversationLengths: number[];
  averageLength: number;
}

export function thread(documents: Int32Array): Threads {
  const size = documents.length / DOCUMENT_FIELDS;
  const previous = new Int32Array(size);
  const next = new Int32Array(size).fill(-1);
  const conversations = new Int32Array(size);
  const lengths: number[] = [];
  const lastTurns = new Map<number, number>();
  let words = 0;

  // A stretch of turns from one conversation at a time.
  for (let document = 0; document < size;) {
    const session = documents[document * DOCUMENT_FIELDS + SESSION] ?? 0;
    let before = lastTurns.get(session) ?? -1;
    const conversation = before < 0 ? lengths.push(0) - 1 : (conversations[before] ?? 0);
    let length = 0;
    do {
      if (before >= 0) next[before] = document;
      previous[document] = before;
      conversations[document] = conversation;
      length += (documents[document * DOCUMENT_FIELDS + SHAPE] ?? 0) >> TRAIT_BITS;
      before = document++;
    } while (session !== 0 && document < size && documents[document * DOCUMENT_FIELDS + SESSION] === session);

    if (session !== 0) lastTurns.set(session, before);
    lengths[conversation] = (lengths[conversation] ?? 0) + length;
    words += length;
  }
  return {
    previous,
    next,
    conversations,
    conversationLengths: lengths,
    averageLength: words / Math.max(size, 1),
  };
}

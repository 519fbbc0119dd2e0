import { compoundTerms, queryTerms, tokenizerFor } from "@amk/core/search";

/** A pasted log says what it is about well before this. */
const MAX_QUERY_LENGTH = 4_000;
const MAX_TERMS = 64;

/** Says what sort of answer is wanted, in words that the answer will not use. */
const QUESTION_FRAME =
  /\bhow (?:many times|many|much|long|often)\b|\b(?:what|which) (?:kind|type|sort)s? of\b/gi;
const ASKS_WHEN = /^\s*when\b|\bhow long\b|\b(?:what|which) (?:date|day|month|year)\b/i;

export interface Query {
  text: string;
  terms: string[];
  asksWhen: boolean;
  /** Gives the terms of a stored text, and for any form of a word of the query, that word's term. */
  tokenize: (text: string) => string[];
}

/** Reads a query as words. It has no syntax, so no text is an error. */
export function parseQuery(raw: string): Query {
  const text = raw.slice(0, MAX_QUERY_LENGTH);
  const unframed = queryTerms(text.replace(QUESTION_FRAME, " "));
  const words = unframed.length > 0 ? unframed : queryTerms(text);
  const terms = [...new Set([...words.slice(0, MAX_TERMS), ...compoundTerms(text).slice(0, MAX_TERMS / 4)])];
  return { text, terms, asksWhen: ASKS_WHEN.test(text), tokenize: tokenizerFor(text) };
}

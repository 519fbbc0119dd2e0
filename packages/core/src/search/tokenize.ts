import { stem } from "porter2";
import { foreignStopWords } from "./detect.js";
import { BASE_FORMS, STOP_WORDS } from "./english.js";
import { isStopWordOfScript, stemByScript } from "./scripts.js";
import { splitWords } from "./words.js";

/** Rises whenever any text would give other tokens. An index built with another version must be rebuilt. */
export const TOKENIZER_VERSION = 3;

/**
 * The search terms of prose or code, in order and with repeats: `parseHTTPHeaders` gives `pars`, `http`,
 * `header`. Every word is kept, since `is`, `all` and `not` are names in code. No token holds a space.
 */
export function tokenize(text: string): string[] {
  return splitWords(text).map(termOf);
}

/** The distinct terms to search for. Stop words are dropped, unless the text has nothing else. */
export function queryTerms(text: string): string[] {
  const words = splitWords(text);
  const isForeignStopWord = foreignStopWords(text);
  const isStopWord = (word: string) =>
    STOP_WORDS.has(word) || isStopWordOfScript(word) || isForeignStopWord(word);
  const telling = words.filter((word) => !isStopWord(word.toLowerCase()));
  return [...new Set((telling.length > 0 ? telling : words).map(termOf))];
}

/**
 * Each name of several words as one term, to index beside its parts: `GitHub` then matches `github`, and
 * `max_retries` matches `maxRetries` better than it does the two words apart.
 */
export function compoundTerms(text: string): string[] {
  const names = text.match(/\w{2,}/g) ?? [];
  return names.filter((name) => WORD_BREAK.test(name)).map((name) => termOf(name.replaceAll("_", "")));
}

const WORD_BREAK = /[a-z][A-Z\d]|[A-Z]\d|\d[A-Za-z]|[A-Z]{2}[a-z]{2}|[^_]_[^_]/;

/** Anything longer is data rather than a word, and its start identifies it well enough. */
const MAX_WORD_LENGTH = 40;
const MAX_CACHED_WORDS = 50_000;
const terms = new Map<string, string>();

function termOf(word: string): string {
  let term = terms.get(word);
  if (term === undefined) {
    const lower = word.slice(0, MAX_WORD_LENGTH).toWellFormed().toLowerCase();
    term = /^[a-z]+$/.test(lower) ? stem(BASE_FORMS.get(lower) ?? lower) : stemByScript(lower);
    if (terms.size >= MAX_CACHED_WORDS) terms.clear();
    if (word.length <= MAX_WORD_LENGTH) terms.set(word, term);
  }
  return term;
}

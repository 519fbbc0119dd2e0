// A few words in the Latin script may be in any of many languages, so no one stemmer can be chosen for them. They keep
// their ordinary terms, and gain a stem for each language that they may be in. Two words match if they share a stem.
import { judge, languagesOf, proseWords } from "./detect.js";
import { stemIn } from "./snowball.js";
import { tokenize } from "./tokenize.js";
import { foldAccents } from "./words.js";

/** Starts each such stem, and no other term. */
export const STEM_PREFIX = "~";

const MAX_CACHED_WORDS = 20_000;
const cache = new Map<string, string[]>();

function stemsOf(word: string, languages: readonly string[]): string[] {
  const key = `${word} ${languages.join()}`;
  if (cache.size >= MAX_CACHED_WORDS) cache.clear();
  // Too short a stem would join words that have nothing in common.
  const least = word.length > 5 ? 4 : 3;
  const stems =
    cache.get(key) ??
    [...new Set([word, ...languages.map((language) => stemIn(language, word))].map(foldAccents))].filter(
      (stem) => stem.length >= least,
    );
  cache.set(key, stems);
  return stems;
}

/** The words of `text` that are not English, each with its stems. */
function foreignWords(text: string): { word: string; stems: string[] }[] {
  let words = proseWords(text);
  if (!judge(words).endsWith("foreign")) {
    // An English text may have a paragraph in another language.
    const lines = text.includes("\n") ? text.split("\n").map(proseWords) : [];
    words = lines.filter((line) => line.length > 2 && judge(line) === "foreign").flat();
  }
  if (words.length === 0) return [];
  const { possible } = languagesOf(words);
  return words.map((word) => ({ word, stems: stemsOf(word, possible) }));
}

/** Terms to index beside those of `tokenize`. English text has none, and loads nothing. */
export function stemTerms(text: string): string[] {
  return foreignWords(text).flatMap(({ stems }) => stems.map((stem) => STEM_PREFIX + stem));
}

/**
 * For each term of `query`, the terms under which an index has the word's other forms. `hasStems` says whether the
 * index has any stems at all. It is asked only about a query that may be English, so that one loads nothing in vain.
 */
export function inflectionsOf(query: string, hasStems: () => boolean): Map<string, string[]> {
  const words = proseWords(query);
  const verdict = judge(words);
  if (words.length === 0 || verdict === "english" || (verdict !== "foreign" && !hasStems())) return new Map();
  const { possible } = languagesOf(words);
  return new Map(
    words.map((word) => {
      const stems = stemsOf(word, possible);
      // A text that showed no sign of its language has no stems, but may have the word's plain form.
      const plain = verdict === "foreign" ? stems : [];
      return [tokenize(word).join(""), [...stems.map((stem) => STEM_PREFIX + stem), ...plain]];
    }),
  );
}

/** A `tokenize` for searching without an index. It gives another form of a word of `query` as that word's own term. */
export function tokenizerFor(query: string): (text: string) => string[] {
  const verdict = judge(proseWords(query));
  if (verdict === "english") return tokenize;
  let wanted: Map<string, string> | undefined;

  return (text) => {
    const tokens = tokenize(text);
    const words = foreignWords(text);
    if (words.length === 0 && verdict !== "foreign") return tokens;
    if (!wanted) {
      const inflections = [...inflectionsOf(query, () => true)];
      const forms = inflections.flatMap(([term, others]) =>
        others.map((other): [string, string] => [other, term]),
      );
      wanted = new Map([...forms, ...inflections.map(([term]): [string, string] => [term, term])]);
    }
    const meant = new Map<string, string>();
    for (const { word, stems } of words) {
      const term = stems.map((stem) => wanted?.get(STEM_PREFIX + stem)).find(Boolean);
      if (term) meant.set(tokenize(word).join(""), term);
    }
    return tokens.map((token) => wanted?.get(token) ?? meant.get(token) ?? token);
  };
}

import {
  compoundTerms,
  inverseDocumentFrequency,
  queryTerms,
  termWeight,
  tokenizerFor,
} from "@amk/core/search";
import type { Entry } from "./entries.js";

/** An entry that scores less than this share of the best matched only a common word, such as "read". */
const SHARE_OF_BEST = 0.45;

/** The entries that match `query`, best first. */
export function rank(query: string, entries: readonly Entry[]): Entry[] {
  const tokenize = tokenizerFor(query);
  const documents = entries.map((entry) => ({ entry, terms: termsOf(entry, tokenize), score: 0 }));
  const averageLength = documents.reduce((sum, { terms }) => sum + terms.length, 0) / documents.length;

  for (const term of new Set([...queryTerms(query), ...compoundTerms(query)])) {
    const holders = documents.filter(({ terms }) => terms.includes(term));
    const rarity = inverseDocumentFrequency(documents.length, holders.length);
    for (const document of holders) {
      const frequency = document.terms.filter((each) => each === term).length;
      document.score += rarity * termWeight(frequency, document.terms.length, averageLength);
    }
  }

  const floor = SHARE_OF_BEST * documents.reduce((best, { score }) => Math.max(best, score), 0);
  return documents
    .filter(({ score }) => score > floor)
    .sort((a, b) => b.score - a.score)
    .map(({ entry }) => entry);
}

/** The name counts twice, as it is usually the package's too. */
function termsOf(
  { name, package: spec, summary = "", keywords }: Entry,
  tokenize: (text: string) => string[],
): string[] {
  const text = [name, spec.name, summary, ...keywords].join(" ");
  return [...tokenize(text), ...compoundTerms(text)];
}

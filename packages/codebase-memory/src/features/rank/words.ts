// BM25 over the term index, for passages and for whole files.
import { inflectionsOf, inverseDocumentFrequency, STEM_PREFIX, termWeight } from "@amk/core/search";
import { hashTerm, inBody, inDocumentation, inName, inOwner, positionOf } from "../../facts/passage-terms.js";
import { isWord, type FileTerms } from "../../facts/passage-terms.js";

export interface WordScores {
  /** For each file that was given: its score as a whole, and those of its passages if it has any term. */
  files: Float64Array;
  passages: (Float32Array | undefined)[];
  /** How much each term tells among these passages. */
  rarity: Map<string, number>;
}

// How much a word counts in each part of a passage, and how long that part usually is.
const NAME = { weight: 2, length: 2.5 };
const OWNER_WEIGHT = 0.6;
const FOR_TASK = {
  documentation: { weight: 0.6, length: 15 },
  body: { weight: 0.5, length: 70 },
  lengthPenalty: 0.6,
};
/** A comment says what a symbol is for, which is what a lookup asks. */
const FOR_LOOKUP = {
  documentation: { weight: 1, length: 15 },
  body: { weight: 0.2, length: 45 },
  lengthPenalty: 0.75,
};
/** For a lookup, a word is common if many names and comments have it. A passage that only uses it counts this much. */
const ONLY_USED = 0.1;
/** The share of a passage's score, in a lookup, that depends on how many of the words it has. */
const FOR_ALL_WORDS = 0.5;

/** A word that nothing has may only be a turn of phrase, so it tells no more than one that is merely rare. */
const MAX_TOLD = 5;

/** BM25's k1. */
const SATURATION = 1.2;
const WHOLE_FILE = { k1: 2, b: 0.75 };

/** A passage's score is BM25F: a term's counts in all its parts are added before they saturate. */
export function scoreWords(
  files: readonly FileTerms[],
  terms: ReadonlyMap<string, number>,
  text = "",
  isLookup = false,
): WordScores {
  const inflections = inflectionsOf(text, () =>
    files.some((file) => file.postingsOf(hashTerm(STEM_PREFIX)).length > 0),
  );
  const lengths = files.map(lengthOf);
  const averageLength = lengths.reduce((sum, length) => sum + length, 0) / files.length;
  const passageCount = files.reduce((sum, { passages }) => sum + passages, 0);
  const scores: WordScores = { files: new Float64Array(files.length), passages: [], rarity: new Map() };
  const wordCounts: (Uint8Array | undefined)[] = [];

  for (const [term, weight] of terms) {
    const hash = hashTerm(term);
    const otherForms = inflections.get(term)?.map(hashTerm) ?? [];
    const found: { at: number; file: FileTerms; postings: Int32Array }[] = [];
    let matching = 0;
    files.forEach((file, at) => {
      let postings = file.postingsOf(hash);
      for (const form of otherForms) if (postings.length === 0) postings = file.postingsOf(form);
      if (postings.length > 0) found.push({ at, file, postings });
      matching += isLookup ? countDescribed(postings) : postings.length;
    });
    const rarity = inverseDocumentFrequency(passageCount, matching);
    const rarityInFiles = inverseDocumentFrequency(files.length, found.length);
    scores.rarity.set(term, rarity);

    for (const { at, file, postings } of found) {
      const own = (scores.passages[at] ??= new Float32Array(file.passages));
      const count = addTerm(own, file, postings, weight * rarity, isLookup ? FOR_LOOKUP : FOR_TASK);
      const inFile = termWeight(count, lengths[at] ?? 0, averageLength, WHOLE_FILE);
      scores.files[at] = (scores.files[at] ?? 0) + weight * rarityInFiles * inFile;
      if (isLookup && isWord(term)) countWord((wordCounts[at] ??= new Uint8Array(file.passages)), postings);
    }
  }
  if (isLookup) favourAllWords(scores, wordCounts, [...terms.keys()].filter(isWord).length);
  return scores;
}

function countDescribed(postings: Int32Array): number {
  let count = 0;
  for (const each of postings)
    count += inName(each) || inOwner(each) || inDocumentation(each) ? 1 : ONLY_USED;
  return count;
}

function countWord(counts: Uint8Array, postings: Int32Array): void {
  for (const each of postings) counts[positionOf(each)] = (counts[positionOf(each)] ?? 0) + 1;
}

function favourAllWords({ passages }: WordScores, counts: (Uint8Array | undefined)[], words: number): void {
  passages.forEach((scores, at) =>
    scores?.forEach((score, position) => {
      const missing = 1 - (counts[at]?.[position] ?? 0) / (words || 1);
      scores[position] = score * (1 - FOR_ALL_WORDS * missing);
    }),
  );
}

/** Returns how often the file's text has the term. */
function addTerm(
  scores: Float32Array,
  file: FileTerms,
  postings: Int32Array,
  worth: number,
  { body, documentation, lengthPenalty }: typeof FOR_TASK,
): number {
  let count = 0;
  for (let at = 0; at < postings.length; at++) {
    const posting = postings[at] ?? 0;
    const position = positionOf(posting);
    const frequency =
      counted(inBody(posting), file.bodyLength(position), body, lengthPenalty) +
      counted(inName(posting), file.nameLength(position), NAME, lengthPenalty) +
      counted(inDocumentation(posting), file.documentationLength(position), documentation, lengthPenalty) +
      inOwner(posting) * OWNER_WEIGHT;
    scores[position] =
      (scores[position] ?? 0) + (worth * frequency * (SATURATION + 1)) / (frequency + SATURATION);
    count += inBody(posting);
  }
  return count;
}

function counted(count: number, length: number, part: typeof NAME, penalty: number): number {
  return (part.weight * count) / (1 - penalty + (penalty * length) / part.length);
}

function lengthOf(file: FileTerms): number {
  let length = 0;
  for (let position = 0; position < file.passages; position++) length += file.bodyLength(position);
  return length;
}

/** For each file, how much it has of these terms, each by its rarity among the files. */
export function scorePresence(files: readonly FileTerms[], terms: readonly string[]): number[] {
  const scores = files.map(() => 0);
  for (const hash of terms.map(hashTerm)) {
    const having = [...files.keys()].filter((at) => files[at]?.postingsOf(hash).length);
    const rarity = inverseDocumentFrequency(files.length, having.length);
    for (const at of having) scores[at] = (scores[at] ?? 0) + rarity;
  }
  return scores;
}

/** The terms that a passage has, out of these. */
export function termsIn(file: FileTerms, position: number, terms: Iterable<string>): string[] {
  return [...terms].filter((term) =>
    file.postingsOf(hashTerm(term)).some((each) => positionOf(each) === position),
  );
}

/** The share of what `terms` tell that `found` tell. */
export function coverageOf(
  found: readonly string[],
  terms: readonly string[],
  { rarity }: WordScores,
): number {
  const told = (some: readonly string[]) =>
    some.reduce((sum, term) => sum + Math.min(rarity.get(term) ?? 0, MAX_TOLD), 0);
  return told(terms.filter((term) => found.includes(term))) / (told(terms) || 1);
}

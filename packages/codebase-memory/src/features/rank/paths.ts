// What a file's path says.
import { inverseDocumentFrequency, tokenize } from "@amk/core/search";
import { isWord, wholeNameTerms } from "../../facts/passage-terms.js";
import { fileNameOf } from "../../languages/paths.js";
import { cached } from "../../model/lists.js";

export interface PathMatch {
  score: number;
  /** The share of the words in the file's own name that the query has. */
  nameShare: number;
  /** The query's terms that the path has. */
  terms: string[];
}

/** A name such as `junitxml` cannot be split into words, so a longer term may match within it. */
const MIN_INNER_LENGTH = 4;
const INNER_WEIGHT = 0.5;

export function matchPaths(paths: readonly string[], terms: ReadonlyMap<string, number>): PathMatch[] {
  const long = [...terms.keys()].filter((term) => term.length >= MIN_INNER_LENGTH && isWord(term));
  const segments = new Map<string, { words: string[]; whole: string[]; inner: string[] }>();
  const read = (segment: string) =>
    cached(segments, segment, () => {
      const words = tokenize(segment);
      const whole = [...words, ...wholeNameTerms(segment)].filter((term) => terms.has(term));
      const inner = long.filter((term) => words.some((word) => word !== term && word.includes(term)));
      return { words, whole, inner };
    });

  const counts = new Map<string, number>();
  const found = paths.map((path) => {
    const parts = modulePathOf(path).split("/").map(read);
    const { words = [], inner = [] } = parts.at(-1) ?? {};
    const whole = new Set(parts.flatMap((part) => part.whole));
    const all = [...new Set([...whole, ...inner])];
    for (const term of all) counts.set(term, (counts.get(term) ?? 0) + 1);
    return { whole, all, nameShare: words.filter((word) => terms.has(word)).length / (words.length || 1) };
  });
  return found.map(({ whole, all, nameShare }) => {
    const worth = (term: string) =>
      (terms.get(term) ?? 0) *
      (whole.has(term) ? 1 : INNER_WEIGHT) *
      inverseDocumentFrequency(paths.length, counts.get(term) ?? 0);
    return { score: all.reduce((sum, term) => sum + worth(term), 0), nameShare, terms: [...whole] };
  });
}

/** A path without its extension. A file that stands for its folder has the folder's path. */
function modulePathOf(path: string): string {
  return path.replace(/(\/(index|__init__|mod))?\.\w+$/, "");
}

/** `retry`, for retry.ts, retry.test.ts, test_retry.py and retry_test.go alike. */
export function subjectOf(path: string): string {
  return fileNameOf(path)
    .replace(/\.\w+$/, "")
    .replace(/^tests?_|[._-]?(tests?|spec)$/i, "")
    .toLowerCase();
}

/** Such a file has the words of the code that it shows, declares or was copied from, and is seldom where work is done. */
export function isAside(path: string): boolean {
  // Deeper down, `example` is more often part of a package's name, as in com/example.
  return /^([^/]+\/)?(docs?|examples?|samples?|benchmarks?)\/|(^|\/)(vendor|third_party)\/|\.d\.ts$|\.pyi$/.test(
    path,
  );
}

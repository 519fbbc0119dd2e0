import { readFileSync } from "node:fs";
import { join } from "node:path";
import { inverseDocumentFrequency, queryTerms, termWeight, tokenize } from "@amk/core/search";
import { isTestFile } from "@amk/core/source";
import { git } from "../../corpora/fetch.js";

const SOURCE = /\.(py|[cm]?[jt]sx?|vue|svelte|go|rs|java|kt|scala|cs|rb|php|swift|dart|c|cc|cpp|h|hpp)$/;

interface Counted {
  length: number;
  counts: Map<string, number>;
}

/** BM25 over whole source files, with tests left out. It counts a file's words again only when they change. */
export function fileRanker(root: string): (text: string) => string[] {
  let known = new Map<string, Counted>();
  const count = (path: string): Counted => {
    const terms = tokenize(readFileSync(join(root, path), "utf8"));
    const counts = new Map<string, number>();
    for (const term of terms) counts.set(term, (counts.get(term) ?? 0) + 1);
    return { length: terms.length, counts };
  };

  return (text) => {
    const files = [...git(root, "ls-files", "--stage", "-z").matchAll(/100\d+ (\w+) \d\t([^\0]+)/g)]
      .filter(([, , path = ""]) => SOURCE.test(path) && !isTestFile(path))
      .map(([, blob = "", path = ""]) => ({ blob, path, score: 0, ...(known.get(blob) ?? count(path)) }));
    known = new Map(files.map(({ blob, length, counts }) => [blob, { length, counts }]));
    const averageLength = files.reduce((sum, { length }) => sum + length, 0) / files.length;
    const words = tokenize(text);
    for (const term of queryTerms(text)) {
      const repeats = words.filter((word) => word === term).length;
      const matching = files.filter(({ counts }) => counts.has(term));
      const worth = repeats * inverseDocumentFrequency(files.length, matching.length);
      for (const file of matching)
        file.score += worth * termWeight(file.counts.get(term) ?? 0, file.length, averageLength);
    }
    return files.sort((a, b) => b.score - a.score).map(({ path }) => path);
  };
}

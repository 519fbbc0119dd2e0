import { writeFileSync } from "node:fs";
import { cacheKey, type Corpus, type Language } from "../../corpora/catalog.js";
import { fetchCorpus } from "../../corpora/fetch.js";
import { cached } from "../../support/cache.js";
import { collectAnswers, serializeAnswers, type Verdict } from "../answers.js";
import { askGoTypes } from "./go.js";
import { askPyright } from "./python.js";
import { askRustAnalyzer } from "./rust.js";
import { askTypeScript } from "./typescript.js";

const ORACLES: Record<Language, (root: string, corpus: Corpus) => Promise<Verdict[]>> = {
  typescript: askTypeScript,
  python: askPyright,
  go: askGoTypes,
  rust: askRustAnalyzer,
};

/** The file of the compiler's answers for a corpus, computed on first use. */
export function answersFile(corpus: Corpus): Promise<string> {
  return cached(`answers/${cacheKey(corpus)}.json`, async (draft) => {
    const root = await fetchCorpus(corpus);
    console.error(`Asking the compiler about the calls in ${corpus.name}`);
    const verdicts = await ORACLES[corpus.language](root, corpus);
    writeFileSync(draft, serializeAnswers(collectAnswers(root, verdicts)));
  });
}

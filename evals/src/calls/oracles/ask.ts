import { writeFileSync } from "node:fs";
import { AmkError } from "@amk/core";
import { cacheKey, type Corpus, type Language } from "../../corpora/catalog.js";
import { fetchCorpus } from "../../corpora/fetch.js";
import { cached } from "../../support/cache.js";
import { collectAnswers, serializeAnswers, type Verdict } from "../answers.js";
import { askAboutApplication } from "../applications.js";
import { askGoTypes } from "./go.js";
import { askJavac } from "./java.js";
import { askPyright } from "./python.js";
import { askRustAnalyzer } from "./rust.js";
import { askTypeScript } from "./typescript.js";

const ORACLES: Partial<Record<Language, (root: string, corpus: Corpus) => Promise<Verdict[]>>> = {
  typescript: askTypeScript,
  python: askPyright,
  go: askGoTypes,
  rust: askRustAnalyzer,
  java: askJavac,
};

export function hasOracle({ language }: Corpus): boolean {
  return language in ORACLES;
}

/** The file of the compiler's answers for a corpus, computed on first use. */
export function answersFile(corpus: Corpus): Promise<string> {
  const isApplication = corpus.registry === "checkout";
  const ask = isApplication ? () => askAboutApplication(corpus) : ORACLES[corpus.language];
  if (!ask) {
    throw new AmkError("no_oracle", `No compiler judges the calls in ${corpus.name}.`, {
      hint: `Judge a sample instead: npm run eval -- sample ${corpus.name}`,
      kind: "usage",
    });
  }
  return cached(`answers/${cacheKey(corpus)}.json`, async (draft) => {
    const root = isApplication ? corpus.package : await fetchCorpus(corpus);
    console.error(`Asking the compiler about the calls in ${corpus.name}`);
    const verdicts = await ask(root, corpus);
    writeFileSync(draft, serializeAnswers(collectAnswers(root, verdicts)));
  });
}

import { existsSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { AmkError } from "@amk/core";
import { cacheKey, corpusNamed, type Corpus, type Language } from "../corpora/catalog.js";
import { fetchCorpus, git } from "../corpora/fetch.js";

/** A repository to score. Tools and oracles work on clones of it, so only what is committed counts. */
export interface Subject {
  name: string;
  /** A corpus's version, or a folder's commit. */
  version: string;
  /** Names what the cache keeps for it. */
  key: string;
  language: Language;
  origin: string;
  /** Absent for a folder. */
  corpus?: Corpus;
}

const MANIFESTS: [file: string, Language][] = [
  ["go.mod", "go"],
  ["pom.xml", "java"],
  ["build.gradle", "java"],
  ["build.gradle.kts", "java"],
  ["pyproject.toml", "python"],
  ["setup.py", "python"],
  ["tsconfig.json", "typescript"],
  ["package.json", "typescript"],
];

/** An argument with a slash in it is a folder, and any other is the name of a corpus. */
export async function subjectNamed(argument: string, chosen: Language | undefined): Promise<Subject> {
  if (!argument.includes("/")) {
    const corpus = corpusNamed(argument);
    const { name, version, language } = corpus;
    return { name, version, key: cacheKey(corpus), language, origin: await fetchCorpus(corpus), corpus };
  }

  const origin = resolve(argument);
  if (!existsSync(join(origin, ".git"))) {
    throw new AmkError("not_a_repository", `${origin} is not the root of a git repository.`, {
      hint: "Give the folder that holds .git.",
      kind: "usage",
    });
  }
  const language = chosen ?? MANIFESTS.find(([file]) => existsSync(join(origin, file)))?.[1];
  if (!language) {
    throw new AmkError("unknown_language", `No manifest in ${origin} shows its language.`, {
      hint: "Name the language with --language.",
      kind: "usage",
    });
  }
  const name = basename(origin);
  const version = git(origin, "rev-parse", "--short=9", "HEAD").trim();
  return { name, version, key: `${name}-${version}-${language}`, language, origin };
}

export function checkOut({ origin }: Subject, destination: string): string {
  git(origin, "clone", "--quiet", ".", destination);
  return destination;
}

import { existsSync, realpathSync } from "node:fs";
import { basename, join } from "node:path";
import { AmkError } from "@amk/core";
import type { Corpus, Language } from "../corpora/catalog.js";
import { git } from "../corpora/fetch.js";
import type { Verdict } from "./answers.js";
import { askMavenProject } from "./oracles/maven-project.js";
import { askTypeScriptProject } from "./oracles/typescript-project.js";

interface ApplicationOracle {
  language: Language;
  /** The file that shows that an application is in this language. */
  manifest: string;
  /** `root` is the user's own folder, where the dependencies are installed. */
  ask(root: string): Promise<Verdict[]>;
}

/** The first whose manifest an application has is asked. */
const ORACLES: readonly ApplicationOracle[] = [
  { language: "typescript", manifest: "tsconfig.json", ask: askTypeScriptProject },
  { language: "java", manifest: "pom.xml", ask: askMavenProject },
];

/** An application as a corpus. The tools get only its committed files, as in a fresh clone. */
export function applicationIn(folder: string): Corpus {
  const root = existsSync(folder) ? realpathSync(folder) : folder;
  const { language } = oracleFor(root);
  const version = git(root, "rev-parse", "--short=12", "HEAD").trim();
  return { name: basename(root), language, registry: "checkout", package: root, version };
}

export function askAboutApplication({ package: root }: Corpus): Promise<Verdict[]> {
  return oracleFor(root).ask(root);
}

function oracleFor(root: string): ApplicationOracle {
  const oracle = ORACLES.find(({ manifest }) => existsSync(join(root, manifest)));
  if (oracle) return oracle;
  throw new AmkError("no_oracle", `No compiler judges the calls in ${root}.`, {
    hint: `Give a folder that has one of these: ${ORACLES.map(({ manifest }) => manifest).join(", ")}.`,
    kind: "usage",
  });
}

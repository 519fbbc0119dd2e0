import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { AmkError } from "@amk/core";
import * as v from "valibot";
import type { Language } from "../../corpora/catalog.js";
import { cached, withScratchFolder } from "../../support/cache.js";
import { checkOut, type Subject } from "../subjects.js";
import { ReportSchema, type Report } from "../truth.js";
import { askGoTypes } from "./go.js";
import { askJavac } from "./java.js";
import { askPyright } from "./python.js";
import { askTypeScript } from "./typescript.js";

/** An oracle gets a clone of its own at `root`. */
const ORACLES: Partial<Record<Language, (root: string, subject: Subject) => Promise<Report>>> = {
  typescript: askTypeScript,
  python: askPyright,
  go: askGoTypes,
  java: askJavac,
};

export function languageNamed(name: string): Language {
  if (hasOracle(name)) return name;
  throw new AmkError("no_oracle", `No compiler judges uses in "${name}".`, {
    hint: `The languages with an oracle are ${Object.keys(ORACLES).join(", ")}.`,
    kind: "usage",
  });
}

const hasOracle = (name: string): name is Language => Object.hasOwn(ORACLES, name);

/** The compiler's report, computed on first use. */
export async function askCompiler(subject: Subject): Promise<Report> {
  const ask = ORACLES[languageNamed(subject.language)];
  const file = await cached(`uses/${subject.key}.json`, (draft) =>
    withScratchFolder(async (folder) => {
      console.error(`Asking the compiler about the names in ${subject.name}`);
      writeFileSync(draft, JSON.stringify(await ask?.(checkOut(subject, join(folder, "source")), subject)));
    }),
  );
  return v.parse(ReportSchema, JSON.parse(readFileSync(file, "utf8")));
}

// A family's prelude and its frameworks' types are parsed like any file, once, when the family's first file arrives.
import type { Database } from "@amk/core/sqlite";
import { loadLibraries } from "../frameworks/libraries.js";
import { familyWithId, languageOf, type Family } from "../languages/catalog.js";
import type { Semantics } from "../languages/description.js";
import type { SemanticsOf } from "../languages/semantics.js";
import { readBytes } from "../store/meta.js";
import type { ParseRequest } from "./parse/protocol.js";

/** The path under which a prelude, or with `library` a framework's types, is parsed and stored. It picks the grammar. */
export function preludePath(family: Family, { prelude }: Semantics, library = ""): string {
  const file = prelude?.path ?? `prelude.${familyWithId(family)?.languages[0]?.extensions[0]}`;
  return `prelude ${family} ${library}/${file}`;
}

export async function missingPreludes(
  database: Database,
  requests: readonly ParseRequest[],
  semanticsOf: SemanticsOf,
): Promise<ParseRequest[]> {
  const families = new Set(requests.map(({ language }) => language.family));
  const own = [...families].map((family) => {
    return { family, name: "", declarations: semanticsOf(family).prelude?.text };
  });
  return [...own, ...(await loadLibraries(families))].flatMap(({ family, name, declarations: text }) => {
    const path = preludePath(family, semanticsOf(family), name);
    const language = languageOf(path);
    return language && text !== undefined && !readBytes(database, path)
      ? [{ path, text, language, isTracked: true, isReincluded: true }]
      : [];
  });
}

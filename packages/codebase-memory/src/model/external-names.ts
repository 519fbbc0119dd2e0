// Which imports a name from outside the project came through.
import { operandsOf, type FileFacts } from "../facts/model.js";
import { OCCURRENCE_ROLES } from "../facts/occurrences.js";
import { fileIdOf } from "../facts/symbol-ids.js";
import { groupBy } from "./lists.js";
import type { FileRow, Model } from "./model.js";

export interface ExternalName {
  file: FileRow;
  line: number;
  /** The specifier of its import, or the qualified names that it may have. */
  origins: string[];
}

/** Each file that uses a name from outside the project, with the first line that shows where the name is from. */
export function externalNames(model: Model, name: string): ExternalName[] {
  const occurrences = model.occurrences
    .untracedNamed(name, OCCURRENCE_ROLES)
    .filter(({ reason }) => reason === "external" || reason === "indirect");
  return [...groupBy(occurrences, ({ enclosing }) => fileIdOf(enclosing))].flatMap(([id, inFile]) => {
    const [file, facts] = [model.files.withId(id), model.factsOf(id)];
    if (!file || !facts) return [];
    const own = new Set(
      model.imports.inFile(id).flatMap(({ specifier, status }) => (status === "external" ? [] : specifier)),
    );
    const places = new Set(inFile.map(({ line, column }) => `${line}:${column}`));
    for (const { line, column, target } of model.sitesOf(id)) {
      const origins = places.has(`${line}:${column}`)
        ? originsOf(facts, target, 0).filter((each) => !own.has(each))
        : [];
      if (origins.length > 0) return [{ file, line, origins }];
    }
    return [];
  });
}

const MAX_STEPS = 12;

function originsOf(facts: FileFacts, id: number | undefined, steps: number): string[] {
  const expression = facts.expressions[id ?? 0];
  if (!expression || steps > MAX_STEPS) return [];
  const [op, label, inner] = expression;
  switch (op) {
    case "import":
      return [String(label)];
    case "shared":
      return String(label).split(" ");
    case "declared":
      return originsOf(facts, facts.declarations[Number(label)]?.value, steps + 1);
    case "first":
    case "union":
      return operandsOf(expression).flatMap((each) => originsOf(facts, each, steps + 1));
    case "member":
    case "value":
    case "instance":
    case "new":
    case "overload":
    case "specialize":
      return originsOf(facts, inner, steps + 1);
    default:
      return [];
  }
}

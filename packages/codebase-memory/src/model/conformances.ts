// An extension can give a type a supertype in any file: `extension Disk: Saving`. It is no symbol, so its head is read
// from the occurrences at the top level of its file.
import type { Occurrence } from "../facts/occurrences.js";
import { fileIdOf, topLevelOf } from "../facts/symbol-ids.js";
import { conventionsOf } from "../languages/catalog.js";
import { memoize } from "./memoize.js";
import type { Model } from "./model.js";
import { projectText } from "./project-text.js";

/** An id is absent for a type outside the project. */
interface Conformance {
  typeName: string;
  type: number | undefined;
  supertype: number | undefined;
}

const ROLES = ["type", "supertype"] as const;

function headOf(model: Model, file: number): { path: string; head: RegExp } | undefined {
  const source = model.files.withId(file);
  const head = source && conventionsOf(source).extensionHead;
  return head && { path: source.path, head };
}

const idOf = (occurrence: Occurrence) => ("symbol" in occurrence ? occurrence.symbol : undefined);

export const conformancesIn = memoize((model, file: number): Conformance[] => {
  const syntax = headOf(model, file);
  if (!syntax) return [];
  const named = [...model.occurrences.tracedIn(file, ROLES), ...model.occurrences.untracedIn(file, ROLES)]
    .filter(({ enclosing }) => enclosing === topLevelOf(file))
    .sort((a, b) => a.line - b.line || a.column - b.column);
  const supertypes = named.filter(({ role }) => role === "supertype");
  if (supertypes.length === 0) return [];

  const lines = projectText(model).linesOf(syntax.path) ?? [];
  const starts = [0];
  for (const { length } of lines) starts.push((starts.at(-1) ?? 0) + length + 1);
  const offsetOf = ({ line, column }: Occurrence) => (starts[line - 1] ?? 0) + column - 1;
  return [...lines.join("\n").matchAll(syntax.head)].flatMap(
    ({ 0: head, indices, 1: typeName = "", index }) => {
      const type = named.find((each) => offsetOf(each) === indices?.[1]?.[0]);
      return supertypes
        .filter((each) => index < offsetOf(each) && offsetOf(each) < index + head.length)
        .map((each) => ({ typeName, type: type && idOf(type), supertype: idOf(each) }));
    },
  );
});

/** The supertypes that extensions give to a type. */
export const conformancesOf = memoize((model, type: number): Conformance[] => {
  if (!headOf(model, fileIdOf(type))) return [];
  const files = model.occurrences
    .of(type, ["type"])
    .flatMap(({ enclosing }) => (enclosing === topLevelOf(fileIdOf(enclosing)) ? fileIdOf(enclosing) : []));
  return [...new Set(files)]
    .flatMap((file) => conformancesIn(model, file))
    .filter((each) => each.type === type);
});

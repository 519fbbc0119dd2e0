// A dependency that is handed an object may call its methods, through an interface that the type never names.
import { USE_ROLES, type TracedOccurrence } from "../../facts/occurrences.js";
import { fileIdOf } from "../../facts/symbol-ids.js";
import { conventionsOf } from "../../languages/catalog.js";
import { typesOwning } from "../hierarchy.js";
import { withSubtypes } from "../inheritance.js";
import { memoize } from "../memoize.js";
import type { Model, SymbolRow } from "../model.js";
import { textFile, type TextFile } from "../text/text-file.js";

export function isCalledByDependency(model: Model, method: SymbolRow): boolean {
  const { standardMethods, hasStructuralInterfaces, isShape } = conventionsOf(method);
  if (method.kind !== "method") return false;
  if (standardMethods?.test(method.name)) return true;
  const isVisible = hasStructuralInterfaces
    ? method.isExported
    : !/^[_#]|^private\b/.test(method.signature.replace(/^(async )?def /, ""));
  if (!isVisible || !(hasStructuralInterfaces ?? isShape)) return false;
  const owners = typesOwning(model, method).filter(({ kind }) => kind !== "interface");
  const classes = hasStructuralInterfaces ? [] : owners.flatMap((owner) => withSubtypes(model, owner));
  return owners.some(({ id }) => isPassedOn(model, id)) || classes.some(({ id }) => isRegistered(model, id));
}

const TYPE_CHECK = /\b(isinstance|issubclass|instanceof|cast|super)\b/;

/** Whether a dependency is given the class itself, or its name in a string, and so makes the objects. */
const isRegistered = memoize((model, type: number) =>
  model.occurrences.of(type, ["read"]).some((use) => {
    const { id, file, offset } = placeOf(model, use);
    if (file.isTest || TYPE_CHECK.test(file.lineText(use.line))) return false;
    if (file.literalAt(offset)) return true;
    // A list of classes is mostly for injection, which calls none of their methods.
    const isInList = /[[{]/.test(file.text.slice(unclosedParenthesisBefore(file, offset) ?? offset, offset));
    const isWhole = /^\w+\s*[,)]/.test(file.text.slice(offset, offset + 200));
    return isWhole && !isInList && isArgumentOfDependency(model, id, file, offset);
  }),
);

function placeOf(model: Model, { enclosing, line, column }: TracedOccurrence) {
  const id = fileIdOf(enclosing);
  const file = textFile(model, model.files.withId(id)?.path ?? "");
  return { id, file, offset: file.startOfLine(line) + column - 1 };
}

const isPassedOn = memoize((model, type: number) =>
  model.occurrences.of(type, USE_ROLES).some((use) => goesToDependency(model, use)),
);

/** A value is made where a type's name is followed by its fields or its arguments. */
const MAKES_VALUE = /^\w+(\[[^\]\n]*\]|<[^>\n]*>)?[({]/;
const ASSIGNED = /(\w+)\s*:?=\s*(?:&|new\s+)?(?:\w+\.)?$/;
/** `var _ io.Reader = (*T)(nil)` says that the type implements the interface. */
const ASSERTED = /\b_\s+\w+\.\w+\s*=\s*[(*&]*(?:new\()?$/;
const RETURNED = /\breturn\s+&?$/;

function goesToDependency(model: Model, use: TracedOccurrence): boolean {
  const { enclosing, line } = use;
  const { id, file, offset } = placeOf(model, use);
  const before = file.text.slice(file.startOfLine(line), offset);
  if (ASSERTED.test(before)) return true;
  if (file.isTest || !MAKES_VALUE.test(file.text.slice(offset, offset + 200))) return false;

  const host = model.symbols.summaryOf(enclosing);
  if (host && RETURNED.test(before)) {
    const header = file.lineText(host.line);
    const results = header.lastIndexOf(") ");
    return model.occurrences
      .untracedIn(id, ["type"])
      .some((each) => each.line === host.line && each.column > results && each.hasReceiver);
  }

  const variable = ASSIGNED.exec(before)?.[1];
  const isInFunction = host !== undefined && host.line < line;
  const rest = file.text.slice(offset, isInFunction ? file.startOfLine(host.endLine + 1) : undefined);
  const handovers =
    variable === undefined
      ? []
      : [...rest.matchAll(new RegExp(String.raw`[(,=:]\s*&?${variable}(?=\s*[,)}])`, "g"))];
  const places = [offset, ...handovers.map(({ index }) => offset + index + 1)];
  return places.some((place) => isArgumentOfDependency(model, id, file, place));
}

function isArgumentOfDependency(model: Model, id: number, file: TextFile, offset: number): boolean {
  const opening = unclosedParenthesisBefore(file, offset);
  if (opening === undefined) return false;
  const line = file.lineAt(opening);
  const column = opening - file.startOfLine(line) + 1;
  return model.occurrences
    .untracedIn(id, ["call"])
    .some((call) => call.line === line && call.column + call.name.length === column);
}

const MAX_CALL_LENGTH = 2_000;

function unclosedParenthesisBefore(file: TextFile, offset: number): number | undefined {
  for (let at = offset - 1, depth = 0; at >= Math.max(0, offset - MAX_CALL_LENGTH); at--) {
    const character = file.text[at];
    if ((character !== "(" && character !== ")") || file.literalAt(at)) continue;
    if (character === "(" && depth === 0) return at;
    depth += character === ")" ? 1 : -1;
  }
  return undefined;
}

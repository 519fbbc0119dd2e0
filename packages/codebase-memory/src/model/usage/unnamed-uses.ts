// Syntax that uses a member without its name, such as an operator, a loop or destructuring by position.
import { counted } from "@amk/core/output";
import { conventionsOf, extensionOf } from "../../languages/catalog.js";
import { hasForeignSupertype, typesOwning } from "../hierarchy.js";
import type { Model, SymbolRow } from "../model.js";
import { wordsIn } from "../project-text.js";
import { classConstructedBy, isCalledImplicitly, isCalledUnnamed } from "../relatives.js";
import { isField } from "../text/spellings.js";
import { textFile } from "../text/text-file.js";
import { positionOf } from "./positions.js";
import { byPosition, type Position } from "./tiers.js";

/** Why the language may use a symbol at places that do not have its name. */
export function unnamedUseOf(model: Model, symbol: SymbolRow): string | undefined {
  if (isCalledBySyntax(model, symbol)) return "the language can call it without naming it";
  const [first, ...others] = positionalWrites(model, symbol);
  const more = others.length > 0 ? ` and ${counted(others.length, "other place")}` : "";
  if (first) return `${first.path}:${first.line}${more} may set it by its position`;
  const pasted = pastedAt(model, symbol);
  if (pasted) return `a macro at ${pasted} may put its name together`;
  return isDestructured(model, symbol) ? "destructuring can read it by its position" : undefined;
}

/** Where a macro joins the start or the end of a symbol's name to something else, as `cmd_##name` does. */
function pastedAt(model: Model, symbol: SymbolRow): string | undefined {
  const { pastingOperator: operator } = conventionsOf(symbol);
  const { name, family } = symbol;
  const breaks = operator && /^\w+$/.test(name) ? [...name.matchAll(/(?<=[^_])_(?=[^_])/g)] : [];
  const starts = breaks.map(({ index }) => name.slice(0, index + 1));
  const ends = breaks.map(({ index }) => name.slice(index));
  if (starts.length === 0) return undefined;

  const pasting = new RegExp(
    String.raw`\b(?:${starts.join("|")}) *${operator}|${operator} *(?:${ends.join("|")})\b`,
  );
  for (const path of model.filesThatMayHave([...starts, ...ends])) {
    if (model.files.at(path)?.family !== family) continue;
    const file = textFile(model, path);
    const found = file.text.includes(operator ?? "") ? pasting.exec(file.text) : null;
    if (found) return `${path}:${file.lineAt(found.index)}`;
  }
  return undefined;
}

/** The places that make a value of the field's type, as `Point{1, 2}` does, without naming its fields. */
function positionalWrites(model: Model, field: SymbolRow): Position[] {
  const { positional } = conventionsOf(field);
  if (!positional || !isField(field) || positional.field?.test(field.signature) === false) return [];
  return typesOwning(model, field)
    .filter(({ signature }) => positional.type?.test(signature) ?? true)
    .flatMap(({ id }) => model.occurrences.of(id, ["call", "read", "type"]))
    .map((each) => positionOf(model, each))
    .filter(({ path, line, column }) => {
      const file = textFile(model, path);
      const start = file.startOfLine(line) + column - 1;
      positional.syntax.lastIndex = start + (wordsIn(file.text.slice(start, start + 200))[0]?.length ?? 0);
      return positional.syntax.test(file.text);
    })
    .sort(byPosition);
}

function isCalledBySyntax(model: Model, symbol: SymbolRow): boolean {
  if (isCalledUnnamed(symbol)) return true;
  if (symbol.kind !== "method" || classConstructedBy(model, symbol)) return false;
  if (isCalledImplicitly(symbol)) return true;
  const isOfProtocol = conventionsOf(symbol).protocolMethods?.test(symbol.name) ?? false;
  return isOfProtocol && typesOwning(model, symbol).some((type) => hasForeignSupertype(model, type));
}

function isDestructured(model: Model, field: SymbolRow): boolean {
  const { destructuring } = conventionsOf(field);
  if (!destructuring || !isField(field)) return false;
  if (!typesOwning(model, field).some(({ signature }) => destructuring.type.test(signature))) return false;
  return model.listing.files.some(
    ({ path }) =>
      extensionOf(path) === extensionOf(field.path) && destructuring.syntax.test(textFile(model, path).text),
  );
}

// Syntax that uses a member without its name, such as an operator, a loop or destructuring by position.
import { conventionsOf, extensionOf } from "../../languages/catalog.js";
import { hasForeignSupertype, typesOwning } from "../hierarchy.js";
import type { Model, SymbolRow } from "../model.js";
import { classConstructedBy, isCalledImplicitly, isCalledUnnamed } from "../relatives.js";
import { isField } from "../text/spellings.js";
import { textFile } from "../text/text-file.js";

/** Why the language may use a symbol at places that do not have its name. */
export function unnamedUseOf(model: Model, symbol: SymbolRow): string | undefined {
  if (isCalledBySyntax(model, symbol)) return "the language can call it without naming it";
  return isDestructured(model, symbol) ? "destructuring can read it by its position" : undefined;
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

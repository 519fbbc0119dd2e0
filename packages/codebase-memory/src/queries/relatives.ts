// Symbols whose callers may also reach a given one.
import type { Database } from "@amk/core/sqlite";
import { EDGE_KIND, fileIdOf, idRange } from "../store/schema.js";
import { selectSymbols, type SymbolRow } from "./symbols.js";

const CONSTRUCTORS = new Set(["constructor", "__init__", "__new__", "__construct"]);
const IMPLICIT =
  /^(__\w+__|__(destruct|get|set|call|invoke|toString)|\[.+\]|~.+|operator\W.*|toString|toJSON|valueOf|equals|hashCode|to_s)$/;

function isConstructor({ name, qualifiedName, family }: SymbolRow): boolean {
  if (family === "c") return qualifiedName.split(".").at(-2) === name;
  return CONSTRUCTORS.has(name) || (name === "initialize" && family === "ruby");
}

/** The symbol that this one is declared in. */
export function ownerOf(database: Database, { id, name, qualifiedName }: SymbolRow): SymbolRow | undefined {
  const owners = inFileOf(database, id, qualifiedName.slice(0, -name.length - 1));
  return owners.find(({ kind }) => kind === "class") ?? owners[0];
}

/** For a constructor, the class: constructing is recorded as a call of that. */
export function classConstructedBy(database: Database, symbol: SymbolRow): SymbolRow | undefined {
  return isConstructor(symbol) ? ownerOf(database, symbol) : undefined;
}

/** Whether the language calls it on an object's behalf, as with `__eq__` or `[Symbol.iterator]`. */
export function isCalledImplicitly({ name }: SymbolRow): boolean {
  return IMPLICIT.test(name);
}

/**
 * The methods that this one overrides or implements, a call of which may land here. A caller that asks about
 * many methods can keep `interfaceMethods` between calls.
 */
export function overriddenBy(
  database: Database,
  method: SymbolRow,
  interfaceMethods = new Map<string, SymbolRow[]>(),
): SymbolRow[] {
  if (method.kind !== "method" || isConstructor(method)) return [];
  const owner = ownerOf(database, method);

  // Go's types and JavaScript's object literals implement an interface without saying so.
  if (method.family === "go" || (owner?.kind !== "class" && owner?.kind !== "interface")) {
    const key = `${method.family} ${method.name}`;
    const namesakes =
      interfaceMethods.get(key) ??
      selectSymbols(database, "s.name = ? AND f.family = ?", method.name, method.family).filter(
        (other) => ownerOf(database, other)?.kind === "interface",
      );
    interfaceMethods.set(key, namesakes);
    return namesakes.filter(({ id }) => id !== method.id);
  }
  return supertypesOf(database, owner).flatMap((type) =>
    inFileOf(database, type.id, `${type.qualifiedName}.${method.name}`),
  );
}

/** The same symbol as other platforms' files define it. */
export function variantsOf(database: Database, symbol: SymbolRow): SymbolRow[] {
  if (symbol.family === "c") {
    const condition = "s.name = ? AND s.qualified_name = ? AND f.family = 'c' AND s.id <> ?";
    // Within one file, namesakes are the branches of an `#if`, unless they can be overloads.
    const hasNoOverloads = symbol.kind === "macro" || symbol.path.endsWith(".c");
    return selectSymbols(database, condition, symbol.name, symbol.qualifiedName, symbol.id).filter((other) =>
      other.path === symbol.path ? hasNoOverloads : symbol.isExported && other.isExported,
    );
  }
  if (symbol.family !== "go") return [];
  const condition = "s.name = ? AND s.qualified_name = ? AND f.unit = ? AND f.family = ? AND f.path <> ?";
  return selectSymbols(
    database,
    condition,
    symbol.name,
    symbol.qualifiedName,
    symbol.unit,
    symbol.family,
    symbol.path,
  );
}

/** Every type that this one says it derives from, however remotely. */
export function supertypesOf(database: Database, type: SymbolRow): SymbolRow[] {
  const ancestors = `s.id IN (
    WITH RECURSIVE up(id) AS (
      SELECT ? UNION SELECT target FROM edges JOIN up ON source = up.id WHERE kind = ${EDGE_KIND.supertype}
    ) SELECT id FROM up) AND s.id <> ?`;
  return selectSymbols(database, ancestors, type.id, type.id);
}

export function inFileOf(database: Database, symbolId: number, qualifiedName: string): SymbolRow[] {
  return selectSymbols(
    database,
    "s.id BETWEEN ? AND ? AND s.qualified_name = ?",
    ...idRange(fileIdOf(symbolId)),
    qualifiedName,
  );
}

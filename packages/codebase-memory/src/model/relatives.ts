// Symbols whose callers may also reach a given one.
import type { Database } from "@amk/core/sqlite";
import { folderOf, nearestTo } from "../languages/paths.js";
import { words } from "../languages/words.js";
import { EDGE_KIND, fileIdOf, idRange } from "../store/schema.js";
import { areOverloads, fitting } from "./overloads.js";
import { mayMean } from "./prototypes.js";
import { ownerNameOf, selectSymbols, type SymbolRow } from "./symbols.js";

const CONSTRUCTORS = new Set(["constructor", "__init__", "__new__", "__construct"]);
const IMPLICIT =
  /^(__\w+__|__(destruct|get|set|call|invoke|toString)|\[.+\]|~.+|operator\W.*|toString|toJSON|valueOf|equals|hashCode|to_s)$/;
/** What one language or its serializer calls by name. */
const HOOKS: Partial<Record<string, ReadonlySet<string>>> = {
  ruby: words(`
    method_missing respond_to_missing? const_missing inherited included extended prepended initialize_copy
    inspect hash eql? coerce to_str to_ary to_hash to_proc marshal_dump marshal_load <=> == ===`),
  jvm: words("readObject readObjectNoData readResolve writeObject writeReplace finalize"),
};

const DERIVING_KINDS = new Set(["class", "interface", "struct", "enum"]);

function isConstructor({ name, qualifiedName, family }: SymbolRow): boolean {
  if (family === "c") return qualifiedName.split(".").at(-2) === name;
  return CONSTRUCTORS.has(name) || (name === "initialize" && family === "ruby");
}

/** The symbol that this one is declared in. */
export function ownerOf(database: Database, symbol: SymbolRow): SymbolRow | undefined {
  const owners = inFileOf(database, symbol.id, ownerNameOf(symbol));
  const owner = owners.find(({ kind }) => kind === "class") ?? owners[0];
  return (
    owner ?? (symbol.family === "c" && symbol.kind === "method" ? classInHeader(database, symbol) : undefined)
  );
}

function classInHeader(database: Database, method: SymbolRow): SymbolRow | undefined {
  const written = ownerNameOf(method);
  const condition = "s.name = ? AND f.family = 'c' AND s.kind IN ('class', 'struct')";
  const classes = selectSymbols(database, condition, written.split(".").at(-1) ?? "")
    .filter(({ qualifiedName }) => mayMean(written, qualifiedName))
    .sort((a, b) => b.isExported - a.isExported);
  const shared = classes.filter(({ isExported }) => isExported === classes[0]?.isExported);
  const folder = nearestTo(
    method.path,
    shared.map(({ path }) => folderOf(path)),
  );
  return shared.find(({ path }) => folderOf(path) === folder);
}

/** For a constructor, the class: constructing is recorded as a call of that. */
export function classConstructedBy(database: Database, symbol: SymbolRow): SymbolRow | undefined {
  return isConstructor(symbol) ? ownerOf(database, symbol) : undefined;
}

/** Whether the language calls it on an object's behalf, as with `__eq__` or `[Symbol.iterator]`. */
export function isCalledImplicitly({ name, family }: SymbolRow): boolean {
  return IMPLICIT.test(name) || (HOOKS[family]?.has(name) ?? false);
}

/** Owners and supertypes, each read once. A walk asks about many methods of the same few types. */
export class Lineage {
  readonly #owners = new Map<string, SymbolRow | undefined>();
  readonly #supertypes = new Map<number, SymbolRow[]>();
  readonly #interfaceMethods = new Map<string, SymbolRow[]>();

  constructor(private readonly database: Database) {}

  ownerOf(symbol: SymbolRow): SymbolRow | undefined {
    const key = `${fileIdOf(symbol.id)} ${symbol.kind} ${ownerNameOf(symbol)}`;
    return kept(this.#owners, key, () => ownerOf(this.database, symbol));
  }

  supertypesOf(type: SymbolRow): SymbolRow[] {
    return kept(this.#supertypes, type.id, () => supertypesOf(this.database, type));
  }

  interfaceMethodsLike({ name, family }: SymbolRow): SymbolRow[] {
    return kept(this.#interfaceMethods, `${family} ${name}`, () =>
      selectSymbols(this.database, "s.name = ? AND f.family = ?", name, family).filter(
        (other) => this.ownerOf(other)?.kind === "interface",
      ),
    );
  }
}

function kept<Key, Value>(known: Map<Key, Value>, key: Key, read: () => Value): Value {
  const value = known.get(key) ?? read();
  known.set(key, value);
  return value;
}

/** The methods that this one overrides or implements, a call of which may land here. */
export function overriddenBy(
  database: Database,
  method: SymbolRow,
  lineage = new Lineage(database),
): SymbolRow[] {
  if (method.kind !== "method" || isConstructor(method) || isInherent(method)) return [];
  const owner = lineage.ownerOf(method);

  // Go's types and JavaScript's object literals implement an interface without saying so, and Rust's may say so
  // in another file.
  if (method.family === "go" || method.family === "rust" || !owner || !DERIVING_KINDS.has(owner.kind))
    return lineage.interfaceMethodsLike(method).filter(({ id }) => id !== method.id);
  return lineage
    .supertypesOf(owner)
    .flatMap((type) => counterparts(database, method, membersNamed(database, type, method.name)));
}

/** A C++ class has members in other files too. */
export function membersNamed(database: Database, type: SymbolRow, name: string): SymbolRow[] {
  if (type.family !== "c") return inFileOf(database, type.id, `${type.qualifiedName}.${name}`);
  return selectSymbols(database, "s.name = ? AND f.family = 'c'", name).filter(
    (member) => mayMean(ownerNameOf(member), type.qualifiedName) && ownerOf(database, member)?.id === type.id,
  );
}

/** Of a related type's methods of the same name, those that override this one or that it overrides. */
export function counterparts(
  database: Database,
  method: SymbolRow,
  namesakes: readonly SymbolRow[],
): SymbolRow[] {
  if (isInherent(method)) return [];
  const candidates = namesakes.filter((each) => !isInherent(each));
  const found = fitting(method, candidates);
  if (found.length > 0 || candidates.length === 0) return found;
  // One type has many spellings, so a difference counts only where there is a choice.
  const siblings = inFileOf(database, method.id, method.qualifiedName);
  return areOverloads(candidates) || areOverloads(siblings) ? [] : candidates;
}

/** A method of a Rust type itself, since none of a trait is marked `pub`. */
function isInherent({ family, signature }: SymbolRow): boolean {
  return family === "rust" && /(^|\] )pub\b/.test(signature);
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

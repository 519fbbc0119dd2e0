// Symbols whose callers may also reach a given one.
import { fileIdOf } from "../facts/symbol-ids.js";
import { isType } from "../facts/symbol-kinds.js";
import { conventionsOf, type Family } from "../languages/catalog.js";
import type { Conventions } from "../languages/descriptor.js";
import { folderOf, nearestTo } from "../languages/paths.js";
import { supertypesOf } from "./inheritance.js";
import { uniqueBy } from "./lists.js";
import { memoize } from "./memoize.js";
import type { Model, SymbolRow } from "./model.js";
import { areOverloads, fitting } from "./overloads.js";
import { hasHeaders, mayMean } from "./prototypes.js";
import { ownerNameOf } from "./symbols.js";

const DERIVING_KINDS = new Set(["class", "interface", "struct", "enum"]);

function isConstructor(symbol: SymbolRow): boolean {
  return conventionsOf(symbol).isConstructor?.(symbol) ?? false;
}

/** The symbol that this one is declared in. */
export function ownerOf(model: Model, symbol: SymbolRow): SymbolRow | undefined {
  const owners = inFileOf(model, symbol.id, ownerNameOf(symbol));
  // A trait and its companion have the same name.
  const around = owners.find(
    (each) => isType(each) && each.startLine <= symbol.line && symbol.line <= each.endLine,
  );
  const owner = around ?? owners.find(({ kind }) => kind === "class") ?? owners[0];
  return (
    owner ??
    (hasHeaders(symbol) && symbol.kind === "method"
      ? classInHeader(model, symbol.family, symbol.path, ownerNameOf(symbol))
      : undefined)
  );
}

/** The class that a method in the file at `path` belongs to, given the owner's name as it is written there. */
const classInHeader = memoize((model, family: Family, path: string, written: string) => {
  const classes = model.symbols
    .where({ name: written.split(".").at(-1) ?? "", family })
    .filter(({ kind }) => kind === "class" || kind === "struct")
    .filter(({ qualifiedName }) => mayMean(written, qualifiedName))
    .sort((a, b) => b.isExported - a.isExported);
  const shared = classes.filter(({ isExported }) => isExported === classes[0]?.isExported);
  const folder = nearestTo(
    path,
    shared.map((each) => folderOf(each.path)),
  );
  return shared.find((each) => folderOf(each.path) === folder);
});

/** For a constructor, the class: constructing is recorded as a call of that. */
export function classConstructedBy(model: Model, symbol: SymbolRow): SymbolRow | undefined {
  return isConstructor(symbol) ? ownerOf(model, symbol) : undefined;
}

/** Whether the language calls it on an object's behalf, as with `__eq__` or `[Symbol.iterator]`. */
export function isCalledImplicitly(symbol: SymbolRow): boolean {
  return conventionsOf(symbol).implicitMethods?.test(symbol.name) ?? false;
}

/** Whether code can call it without its name: an operator, a special method or a well-known symbol. */
export function isCalledUnnamed(symbol: SymbolRow): boolean {
  return conventionsOf(symbol).isCalledUnnamed?.(symbol) ?? false;
}

const interfaceMethodsNamed = memoize((model, family: Family, name: string) =>
  model.symbols
    .maybeInInterfaces(name, family)
    .filter((method) => ownerOf(model, method)?.kind === "interface"),
);

/** The members that this one overrides or implements. A use of one of them may run this one. */
export function overriddenBy(model: Model, method: SymbolRow): SymbolRow[] {
  const { overridesValues, extensionHead, hasUnownedMethods, implementsElsewhere } = conventionsOf(method);
  if (hasUnownedMethods && method.kind === "function")
    return [...interfaceMethodsNamed(model, method.family, method.name)];
  const isValue = (method.kind === "property" || method.kind === "constant") && ownerNameOf(method) !== "";
  if (isValue ? !overridesValues : method.kind !== "method") return [];
  if (isConstructor(method) || isInherent(method)) return [];
  if (extensionHead) return overriddenAmongExtensions(model, method);
  const ofInterfaces = () => interfaceMethodsNamed(model, method.family, method.name);
  const isOther = ({ id }: SymbolRow) => id !== method.id;
  // In some languages any type may implement an interface without saying so, as an object literal does in others.
  if (implementsElsewhere) return ofInterfaces().filter(isOther);
  const owner = ownerOf(model, method);
  if (!owner || !DERIVING_KINDS.has(owner.kind))
    return uniqueBy([...ofInterfaces(), ...fieldsSetBy(model, method)], ({ id }) => id).filter(isOther);
  return supertypesOf(model, owner).flatMap((type) =>
    counterparts(model, method, membersNamed(model, type, method.name)),
  );
}

/** Where extensions add members, these and their types can be in any file, and so are found by name. */
function overriddenAmongExtensions(model: Model, member: SymbolRow): SymbolRow[] {
  const { name, family } = member;
  const owner = ownerNameOf(member);
  const types = model.symbols
    .where({ name: owner.split(".").at(-1) ?? "", qualifiedName: owner, family })
    .filter(isType);
  const qualifiedNames = types
    .flatMap((type) => supertypesOf(model, type))
    .map(({ qualifiedName }) => `${qualifiedName}.${name}`);
  const inherited = qualifiedNames.length > 0 ? model.symbols.where({ name, qualifiedNames, family }) : [];
  // A method may also meet a requirement for a subclass, or through an alias. Properties share their names too often.
  const isOpen = member.kind === "method" || types.every(({ kind }) => kind === "interface");
  return uniqueBy(
    [
      ...counterparts(model, member, inherited),
      ...(isOpen ? interfaceMethodsNamed(model, family, name) : []),
    ],
    ({ id }) => id,
  ).filter(({ id }) => id !== member.id);
}

/** The fields that a method of an object literal gives a value to, because of the type that the literal has. */
function fieldsSetBy(model: Model, { id, name, line }: SymbolRow): SymbolRow[] {
  return model.occurrences
    .tracedIn(fileIdOf(id), ["write"])
    .filter((write) => write.line === line)
    .flatMap(({ symbol }) =>
      model.symbols.where({ file: fileIdOf(symbol), name }).filter((each) => each.id === symbol),
    );
}

/** The members of a type that have this name. With headers, some of them are in other files. */
export function membersNamed(model: Model, type: SymbolRow, name: string): readonly SymbolRow[] {
  if (!hasHeaders(type)) return inFileOf(model, type.id, `${type.qualifiedName}.${name}`);
  return model.symbols
    .where({ name, family: type.family })
    .filter(
      (member) => mayMean(ownerNameOf(member), type.qualifiedName) && ownerOf(model, member)?.id === type.id,
    );
}

/** Of a related type's methods of the same name, those that override this one or that it overrides. */
export function counterparts(model: Model, method: SymbolRow, namesakes: readonly SymbolRow[]): SymbolRow[] {
  if (isInherent(method)) return [];
  const candidates = namesakes.filter((each) => !isInherent(each));
  const found = fitting(method, candidates);
  if (found.length > 0 || candidates.length === 0) return found;
  // One type can be written in many ways, so differing parameters count only when the method is overloaded.
  const siblings = inFileOf(model, method.id, method.qualifiedName);
  return areOverloads(candidates) || areOverloads(siblings) ? [] : candidates;
}

/** Whether a method belongs to its type alone, and so implements nothing. */
function isInherent(method: SymbolRow): boolean {
  return conventionsOf(method).inherentMethod?.test(method.signature) ?? false;
}

/** Where `variantsOf` seeks a symbol's namesakes, if it does. */
export function variantSearchOf(
  { name, unit }: SymbolRow,
  conventions: Conventions,
): { name: string; unit?: string } | undefined {
  if (conventions.isHeader ?? conventions.areVariants) return { name };
  return conventions.hasPlatformVariants ? { name, unit } : undefined;
}

/** The same symbol as other platforms' files define it. */
export function variantsOf(model: Model, symbol: SymbolRow): SymbolRow[] {
  const { id, name, qualifiedName, family, unit, path } = symbol;
  const { linksByName, hasPlatformVariants, areVariants } = conventionsOf(symbol);
  if (hasHeaders(symbol)) {
    // Within one file, namesakes are the branches of an `#if`, unless they can be overloads.
    const hasNoOverloads = symbol.kind === "macro" || symbol.kind === "property" || linksByName;
    return model.symbols
      .where({ name, qualifiedName, family })
      .filter((other) => other.id !== id && isType(other) === isType(symbol))
      .filter((other) => (other.path === path ? hasNoOverloads : symbol.isExported && other.isExported));
  }
  if (areVariants && !symbol.isLocal) {
    return model.symbols
      .where({ name, qualifiedName, family })
      .filter((other) => other.id !== id && other.kind === symbol.kind && areVariants(symbol, other));
  }
  if (!hasPlatformVariants) return [];
  return model.symbols.where({ name, qualifiedName, unit, family }).filter((other) => other.path !== path);
}

/** The symbols that have a qualified name in the file of the symbol `id`. */
export function inFileOf(model: Model, id: number, qualifiedName: string): readonly SymbolRow[] {
  return namedInFile(model, fileIdOf(id), qualifiedName);
}

const namedInFile = memoize((model, file: number, qualifiedName: string) =>
  model.symbols.where({ file, qualifiedName }),
);

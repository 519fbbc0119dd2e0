// What a type derives from and what derives from it; for a method, its counterparts in those types.
import type { Database } from "@amk/core/sqlite";
import { isType } from "../facts/symbol-kinds.js";
import type { Family } from "../languages/catalog.js";
import { EDGE_KIND, fileIdOf, fileOf, idRange, symbolId } from "../store/schema.js";
import { readFacts } from "../store/write-files.js";
import { lastPartOf } from "./lookup.js";
import { definitionsBehind, pastPrototypes } from "./prototypes.js";
import { counterparts, membersNamed, ownerOf, supertypesOf } from "./relatives.js";
import { ownerNameOf, selectSymbols, type SymbolRow } from "./symbols.js";

/** Here a type implements an interface by having its methods, and never says so. */
const STRUCTURAL_FAMILIES: ReadonlySet<Family> = new Set(["go"]);

const IS_SUPERTYPE = `kind = ${EDGE_KIND.supertype}`;

export function directSupertypes(database: Database, type: SymbolRow): SymbolRow[] {
  const declared = `s.id IN (SELECT target FROM edges WHERE source = ? AND +${IS_SUPERTYPE})`;
  return [...selectSymbols(database, declared, type.id), ...interfacesThatFit(database, type)];
}

export function directSubtypes(database: Database, type: SymbolRow): SymbolRow[] {
  const declared = `s.id IN (SELECT source FROM edges WHERE target = ? AND ${IS_SUPERTYPE})`;
  return [...selectSymbols(database, declared, type.id), ...typesThatFit(database, type)];
}

/** Whether a type derives, however remotely, from one that is not in the project and whose members are unknown. */
export function hasForeignSupertype(database: Database, type: SymbolRow): boolean {
  return [type, ...supertypesOf(database, type)].some((each) => namesForeignSupertype(database, each));
}

/** Whether its own declaration does. */
export function namesForeignSupertype(database: Database, { id }: SymbolRow): boolean {
  const traced = database.query<{ count: number }>(
    `SELECT count(DISTINCT target) AS count FROM edges WHERE source = ? AND +${IS_SUPERTYPE}`,
  );
  const { sites = [], declarations = [] } = readFacts(database, fileIdOf(id)) ?? {};
  const isOwn = (slot: number | undefined) => slot !== undefined && symbolId(fileIdOf(id), slot) === id;
  const named = sites.filter(([kind, , , source]) => kind === "supertype" && isOwn(source));
  const bases = declarations.find(({ symbol }) => isOwn(symbol))?.bases ?? [];
  return Math.max(named.length, bases.length) > (traced.get(id)?.count ?? 0);
}

/** All that a type derives from or implements, however remotely. */
export function typesAbove(database: Database, type: SymbolRow): SymbolRow[] {
  return [...supertypesOf(database, type), ...interfacesThatFit(database, type)];
}

/** A type, and all that derives from it or implements it. */
export function typesBelow(database: Database, type: SymbolRow): SymbolRow[] {
  const descendants = `s.id IN (
    WITH RECURSIVE down(id) AS (
      SELECT ? UNION SELECT source FROM edges JOIN down ON target = down.id WHERE ${IS_SUPERTYPE}
    ) SELECT id FROM down)`;
  return [...selectSymbols(database, descendants, type.id), ...typesThatFit(database, type)];
}

/** The members of supertypes that this one replaces or implements. */
export function overridden(database: Database, member: SymbolRow): SymbolRow[] {
  const above = typesOwning(database, member).flatMap((type) => typesAbove(database, type));
  return namesakesIn(database, member, above);
}

/** The members of subtypes that replace or implement this one. */
export function overriders(database: Database, member: SymbolRow): SymbolRow[] {
  const below = typesOwning(database, member).flatMap((type) => typesBelow(database, type));
  return namesakesIn(database, member, below);
}

/** All that is declared in a symbol. Some languages let a type's methods lie in any file of its unit. */
export function symbolsWithin(database: Database, owner: SymbolRow): SymbolRow[] {
  const isInOneFile = !isType(owner) || (owner.family === "go" && owner.kind === "interface");
  const files = isInOneFile
    ? [{ id: fileIdOf(owner.id) }]
    : database
        .query<{ id: number }>("SELECT id FROM files WHERE unit = ? AND family = ?")
        .all(owner.unit, owner.family);
  // "/" is the character after the dot.
  const isInside = "s.id BETWEEN ? AND ? AND s.qualified_name > ? AND s.qualified_name < ?";
  const bounds = [`${owner.qualifiedName}.`, `${owner.qualifiedName}/`];
  const inside = files.flatMap(({ id }) => selectSymbols(database, isInside, ...idRange(id), ...bounds));
  const apart = inside.flatMap((member) => definitionsBehind(database, member));
  return [...inside, ...apart.filter(({ path }) => path !== owner.path)];
}

export function typesOwning(database: Database, member: SymbolRow): SymbolRow[] {
  if (member.family === "c") return [ownerOf(database, member) ?? []].flat().filter(isType);
  const owner = ownerNameOf(member);
  const condition = "s.name = ? AND s.qualified_name = ? AND +f.unit = ? AND f.family = ?";
  return selectSymbols(database, condition, lastPartOf(owner), owner, member.unit, member.family).filter(
    isType,
  );
}

const keyOf = (unit: string, qualifiedName: string) => `${unit}#${qualifiedName}`;

/** The members of these types that have the same name as this one, less its overloads. */
export function namesakesIn(database: Database, member: SymbolRow, types: readonly SymbolRow[]): SymbolRow[] {
  if (member.family === "c") {
    const own = ownerOf(database, member);
    const byType = types
      .filter(({ id }) => id !== own?.id)
      .map((type) => membersNamed(database, type, member.name));
    return pastPrototypes(
      database,
      byType.flatMap((namesakes) => counterparts(database, member, namesakes)),
    );
  }

  const owners = new Set(types.map(({ unit, qualifiedName }) => keyOf(unit, qualifiedName)));
  owners.delete(keyOf(member.unit, ownerNameOf(member)));
  if (owners.size === 0) return [];
  // Narrowed in SQL, since a name such as `__init__` has hundreds of definitions and each one asks.
  const wanted = JSON.stringify(types.map(({ qualifiedName }) => `${qualifiedName}.${member.name}`));
  const condition = "s.name = ? AND s.qualified_name IN (SELECT value FROM json_each(?)) AND f.family = ?";
  const namesakes = selectSymbols(database, condition, member.name, wanted, member.family);
  return byOwner(namesakes.filter((other) => owners.has(keyOf(other.unit, ownerNameOf(other))))).flatMap(
    (group) => counterparts(database, member, group),
  );
}

function byOwner(members: readonly SymbolRow[]): SymbolRow[][] {
  const groups = new Map<string, SymbolRow[]>();
  for (const member of members) {
    const key = keyOf(member.unit, ownerNameOf(member));
    groups.set(key, [...(groups.get(key) ?? []), member]);
  }
  return [...groups.values()];
}

function methodNames(database: Database, type: SymbolRow): string[] {
  const members = [type, ...supertypesOf(database, type)].flatMap((each) => symbolsWithin(database, each));
  return [...new Set(members.filter(({ kind }) => kind === "method").map(({ name }) => name))];
}

/** For each type that has methods of these names, those methods. */
function methodsByType(database: Database, family: Family, names: readonly string[]): SymbolRow[][] {
  const condition = "s.name IN (SELECT value FROM json_each(?)) AND s.kind = 'method' AND f.family = ?";
  return byOwner(selectSymbols(database, condition, JSON.stringify(names), family));
}

function typesThatFit(database: Database, contract: SymbolRow): SymbolRow[] {
  if (!STRUCTURAL_FAMILIES.has(contract.family) || contract.kind !== "interface") return [];
  const wanted = methodNames(database, contract);
  return methodsByType(database, contract.family, wanted)
    .filter((methods) => new Set(methods.map(({ name }) => name)).size === wanted.length)
    .flatMap(([method]) => (method ? typesOwning(database, method) : []))
    .filter(({ kind }) => kind !== "interface");
}

function interfacesThatFit(database: Database, type: SymbolRow): SymbolRow[] {
  if (!STRUCTURAL_FAMILIES.has(type.family) || type.kind === "interface") return [];
  const offered = methodNames(database, type);
  return interfacesDeclaring(database, type.family, offered).filter((contract) =>
    methodNames(database, contract).every((name) => offered.includes(name)),
  );
}

/** Joined in SQL, since most methods of a name such as `String` belong to no interface. */
function interfacesDeclaring(database: Database, family: Family, names: readonly string[]): SymbolRow[] {
  const owners = `
    SELECT owner.id FROM symbols method CROSS JOIN symbols owner
      ON owner.name = substr(method.qualified_name, 1, length(method.qualified_name) - length(method.name) - 1)
      AND ${fileOf("owner.id")} = ${fileOf("method.id")}
    WHERE method.name IN (SELECT value FROM json_each(?)) AND method.kind = 'method'
      AND owner.kind = 'interface' AND NOT owner.is_local`;
  return selectSymbols(database, `s.id IN (${owners}) AND f.family = ?`, JSON.stringify(names), family);
}

// What a type derives from and what derives from it; for a method, its counterparts in those types.
import type { Occurrence } from "../facts/occurrences.js";
import { fileIdOf, symbolId } from "../facts/symbol-ids.js";
import { isType } from "../facts/symbol-kinds.js";
import { conventionsOf, type Family } from "../languages/catalog.js";
import { conformancesIn, conformancesOf } from "./conformances.js";
import { declaredSubtypes, declaredSupertypes, supertypesOf, withSubtypes } from "./inheritance.js";
import { groupBy } from "./lists.js";
import { lastPartOf } from "./lookup.js";
import { memoize } from "./memoize.js";
import type { Model, SymbolRow } from "./model.js";
import { hasHeaders, definitionsBehind, pastPrototypes } from "./prototypes.js";
import { counterparts, membersNamed, ownerOf } from "./relatives.js";
import { canImplement } from "./signatures.js";
import { ownerNameOf } from "./symbols.js";

export function directSupertypes(model: Model, type: SymbolRow): SymbolRow[] {
  return [...declaredSupertypes(model, type.id), ...structuralSupertypes(model, type)];
}

export function directSubtypes(model: Model, type: SymbolRow): SymbolRow[] {
  return [...declaredSubtypes(model, type.id), ...structuralSubtypes(model, type)];
}

/** Whether a type derives, however remotely, from one that is not in the project and whose members are unknown. */
export function hasForeignSupertype(model: Model, type: SymbolRow): boolean {
  return [type, ...supertypesOf(model, type)].some((each) => namesForeignSupertype(model, each));
}

/** Whether the type's own declaration, or an extension of it, names a supertype that is not in the project. */
export function namesForeignSupertype(model: Model, { id }: SymbolRow): boolean {
  const file = fileIdOf(id);
  const isOwn = ({ enclosing }: Occurrence) => enclosing === id;
  if (model.occurrences.untracedIn(file, ["supertype"]).some(isOwn)) return true;
  if (conformancesOf(model, id).some(({ supertype }) => supertype === undefined)) return true;

  // A base can also be an expression that names nothing, such as the result of a call.
  const traced = new Set(
    model.occurrences
      .tracedIn(file, ["supertype"])
      .filter(isOwn)
      .map(({ symbol }) => symbol),
  );
  return (baseCounts(model, file).get(id) ?? 0) > traced.size;
}

/** Whether a member's file makes its type, which may be a dependency's too, conform to a dependency's protocol. */
export function conformsBeside(model: Model, member: SymbolRow): boolean {
  const owner = lastPartOf(ownerNameOf(member));
  return conformancesIn(model, fileIdOf(member.id)).some(
    ({ typeName, supertype }) => typeName === owner && supertype === undefined,
  );
}

/** How many bases each type of a file declares, by the type's id. Decoding a file's facts is costly. */
const baseCounts = memoize((model, file: number) => {
  const counts = new Map<number, number>();
  for (const { symbol, bases } of model.factsOf(file)?.declarations.toReversed() ?? [])
    if (symbol !== undefined) counts.set(symbolId(file, symbol), bases?.length ?? 0);
  return counts;
});

/** All that a type derives from or implements, however remotely. With `member`, an interface that lacks it may be left out. */
export function typesAbove(model: Model, type: SymbolRow, member?: string): SymbolRow[] {
  return [...supertypesOf(model, type), ...structuralSupertypes(model, type, member)];
}

/** A type, and all that derives from it or implements it. */
export function typesBelow(model: Model, type: SymbolRow): SymbolRow[] {
  return [...withSubtypes(model, type), ...structuralSubtypes(model, type)];
}

/** The members of supertypes that this one replaces or implements. */
export function overridden(model: Model, member: SymbolRow): SymbolRow[] {
  const above = typesOwning(model, member).flatMap((type) => typesAbove(model, type, member.name));
  return namesakesIn(model, member, above);
}

/** The members of subtypes that replace or implement this one. */
export function overriders(model: Model, member: SymbolRow): SymbolRow[] {
  const below = typesOwning(model, member).flatMap((type) => typesBelow(model, type));
  return namesakesIn(model, member, below);
}

/** All that is declared in a symbol. Some languages let a type's methods lie in any file of its unit. */
export function symbolsWithin(model: Model, owner: SymbolRow): SymbolRow[] {
  const isInOneFile =
    !isType(owner) || (conventionsOf(owner).hasStructuralInterfaces && owner.kind === "interface");
  const within = owner.qualifiedName;
  const inside = model.symbols.where(
    isInOneFile ? { file: fileIdOf(owner.id), within } : { family: owner.family, unit: owner.unit, within },
  );
  const apart = inside.flatMap((member) => definitionsBehind(model, member));
  return [...inside, ...apart.filter(({ path }) => path !== owner.path)];
}

export function typesOwning(model: Model, member: SymbolRow): SymbolRow[] {
  if (hasHeaders(member)) return [ownerOf(model, member) ?? []].flat().filter(isType);
  const owner = ownerNameOf(member);
  const { unit, family } = member;
  const named = { name: lastPartOf(owner), qualifiedName: owner, family };
  const own = model.symbols.where({ ...named, unit }).filter(isType);
  // An extension can be in another module than its type.
  return own.length === 0 && conventionsOf(member).extensionHead
    ? model.symbols.where(named).filter(isType)
    : own;
}

const keyOf = (unit: string, qualifiedName: string) => `${unit}#${qualifiedName}`;

/** The members of these types that have the same name as this one, without its overloads. */
export function namesakesIn(model: Model, member: SymbolRow, types: readonly SymbolRow[]): SymbolRow[] {
  if (hasHeaders(member)) {
    const own = ownerOf(model, member);
    const byType = types
      .filter(({ id }) => id !== own?.id)
      .map((type) => membersNamed(model, type, member.name));
    return pastPrototypes(
      model,
      byType.flatMap((namesakes) => counterparts(model, member, namesakes)),
    );
  }

  const owners = new Set(types.map(({ unit, qualifiedName }) => keyOf(unit, qualifiedName)));
  owners.delete(keyOf(member.unit, ownerNameOf(member)));
  if (owners.size === 0) return [];
  // A name such as `__init__` has hundreds of definitions, so the store narrows them.
  const qualifiedNames = types.map(({ qualifiedName }) => `${qualifiedName}.${member.name}`);
  const namesakes = model.symbols.where({ name: member.name, qualifiedNames, family: member.family });
  return byOwner(namesakes.filter((other) => owners.has(keyOf(other.unit, ownerNameOf(other))))).flatMap(
    (group) => counterparts(model, member, group),
  );
}

function byOwner(members: readonly SymbolRow[]): SymbolRow[][] {
  return [...groupBy(members, (member) => keyOf(member.unit, ownerNameOf(member))).values()];
}

const methodsOf = memoize((model, id: number): readonly SymbolRow[] => {
  const type = model.symbols.withId(id);
  const members = type
    ? [type, ...supertypesOf(model, type)].flatMap((each) => symbolsWithin(model, each))
    : [];
  return members.filter(({ kind }) => kind === "method");
});

const namesOf = (methods: readonly SymbolRow[]) => [...new Set(methods.map(({ name }) => name))];

function implementsAll(model: Model, offered: readonly SymbolRow[], wanted: readonly SymbolRow[]): boolean {
  return wanted.every((each) => offered.some((method) => canImplement(model, method, each)));
}

/** For each type that has methods of these names, those methods. */
function methodsByType(model: Model, family: Family, names: readonly string[]): SymbolRow[][] {
  return byOwner(model.symbols.where({ names, kind: "method", family }));
}

function structuralSubtypes(model: Model, contract: SymbolRow): SymbolRow[] {
  if (!conventionsOf(contract).hasStructuralInterfaces || contract.kind !== "interface") return [];
  const wanted = methodsOf(model, contract.id);
  return methodsByType(model, contract.family, namesOf(wanted))
    .filter((methods) => implementsAll(model, methods, wanted))
    .flatMap(([method]) => (method ? typesOwning(model, method) : []))
    .filter(({ kind }) => kind !== "interface");
}

function structuralSupertypes(model: Model, type: SymbolRow, member?: string): SymbolRow[] {
  if (!conventionsOf(type).hasStructuralInterfaces || type.kind === "interface") return [];
  const names = member === undefined ? namesOf(methodsOf(model, type.id)) : [member];
  return model.symbols
    .where({ ids: names.flatMap((name) => interfacesDeclaring(model, name)), family: type.family })
    .filter((contract) => implementsAll(model, methodsOf(model, type.id), methodsOf(model, contract.id)));
}

const interfacesDeclaring = memoize((model, name: string) => model.symbols.interfacesDeclaring([name]));

// A member can be used through a type that is not linked to it: a dependency's, or an interface that it only fits.
import { OCCURRENCE_ROLES, type UntracedOccurrence } from "../../facts/occurrences.js";
import { fileIdOf } from "../../facts/symbol-ids.js";
import { conventionsOf } from "../../languages/catalog.js";
import { hasForeignSupertype, symbolsWithin, typesOwning } from "../hierarchy.js";
import { supertypesOf } from "../inheritance.js";
import { memoize } from "../memoize.js";
import type { Model, SymbolRow } from "../model.js";
import { classConstructedBy, ownerOf } from "../relatives.js";
import { isField } from "../text/spellings.js";
import { textFile } from "../text/text-file.js";
import { positionOf } from "./positions.js";

const SUPER = /\b(super(\([^()]*\))?\.|parent::)$/;
const SELF = /(?<![\w.])(this|self)\s*(\.|->)$/;

/** The uses of a dependency's member of the same name, which this member may override or implement. */
export function usesOnDependencyTypes(model: Model, member: SymbolRow): UntracedOccurrence[] {
  const named = externalMembersNamed(model, member.name);
  if (named.length === 0 || !mayFitDependencyType(model, member)) return [];
  const lineage = lineageOf(model, member);
  return named.filter((each) => {
    if (model.files.withId(fileIdOf(each.enclosing))?.family !== member.family) return false;
    const { path, line, column, from } = positionOf(model, each);
    const before = textFile(model, path)
      .lineText(line)
      .slice(Math.max(0, column - 80), column - 1);
    // In an unrelated class, `this` is never an object of the member's class.
    if (SELF.test(before)) return lineage.some(({ qualifiedName }) => from?.startsWith(`${qualifiedName}.`));
    return !(conventionsOf(member).superReceiver ?? SUPER).test(before);
  });
}

/**
 * Those of the uses that are in a file which names a dependency's type that the member's type derives from. The others
 * are mostly on strings and collections, so they are not listed.
 */
export function usesOnDependencyBases(model: Model, member: SymbolRow): UntracedOccurrence[] {
  const uses = usesOnDependencyTypes(model, member);
  if (uses.length === 0) return [];
  const owners = [...lineageOf(model, member), ownerOf(model, member) ?? []].flat();
  const bases = owners.flatMap(({ id, line, kind }) =>
    model.occurrences
      .untracedIn(fileIdOf(id), [kind === "constant" || kind === "variable" ? "type" : "supertype"])
      .filter((each) => each.enclosing === id && (each.role === "supertype" || each.line === line)),
  );
  const files = new Set(bases.flatMap(({ name }) => filesNaming(model, name)));
  return uses.filter(({ enclosing }) => files.has(fileIdOf(enclosing)));
}

const externalMembersNamed = memoize((model, name: string) =>
  model.occurrences
    .untracedNamed(name, OCCURRENCE_ROLES)
    .filter(({ reason, hasReceiver }) => reason === "external" && hasReceiver),
);

const filesNaming = memoize((model, name: string) =>
  model.occurrences.untracedNamed(name, OCCURRENCE_ROLES).map(({ enclosing }) => fileIdOf(enclosing)),
);

function mayFitDependencyType(model: Model, member: SymbolRow): boolean {
  const isMethod = member.kind === "method" && !classConstructedBy(model, member);
  if (conventionsOf(member).hasStructuralInterfaces) return isMethod && member.isExported === 1;
  if (!isMethod && !isField(member)) return false;
  const types = typesOwning(model, member);
  // A method that no type owns belongs to an object literal, which can have any type.
  return types.length === 0 ? isMethod : types.some((type) => hasForeignSupertype(model, type));
}

/** The type that owns a member, and all its supertypes in the project. */
function lineageOf(model: Model, member: SymbolRow): SymbolRow[] {
  return typesOwning(model, member).flatMap((type) => [type, ...supertypesOf(model, type)]);
}

/** The members of the same name in the interfaces that a method's class fits without saying so. */
export function fittedBy(model: Model, method: SymbolRow): SymbolRow[] {
  const { isShape } = conventionsOf(method);
  if (!isShape || method.kind !== "method" || classConstructedBy(model, method)) return [];
  const shapes = model.symbols.where({ name: method.name, family: method.family }).flatMap((member) => {
    const owner = ownerOf(model, member);
    return owner && isShape(owner) ? [{ member, owner }] : [];
  });
  if (shapes.length === 0 || ownerOf(model, method)?.kind !== "class") return [];

  const offered = new Set(
    lineageOf(model, method).flatMap((type) => symbolsWithin(model, type).map(({ name }) => name)),
  );
  const isMet = (owner: SymbolRow) => (wanted: SymbolRow) =>
    offered.has(wanted.name) ||
    wanted.signature.includes(`${wanted.name}?`) ||
    wanted.qualifiedName !== `${owner.qualifiedName}.${wanted.name}`;
  return shapes
    .filter(({ owner }) => symbolsWithin(model, owner).every(isMet(owner)))
    .map(({ member }) => member);
}

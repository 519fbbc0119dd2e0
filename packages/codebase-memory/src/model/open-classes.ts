// Where any file can add to a class, one member can have a symbol in each of several files.
import { conventionsOf, type Family } from "../languages/catalog.js";
import { declaredSubtypes, declaredSupertypes } from "./inheritance.js";
import { memoize } from "./memoize.js";
import type { Model, SymbolRow } from "./model.js";
import { isAssignedField, ownerNameOf } from "./symbols.js";

/**
 * The other symbols that may be the same member: its definitions in other openings of the class, and for a variable,
 * its namesakes in every class and module that one object can have among its ancestors together with that class.
 */
export function twinsOf(model: Model, member: SymbolRow): SymbolRow[] {
  const { id, name, kind, family, path } = member;
  if (!conventionsOf(member).hasOpenClasses || (kind !== "method" && kind !== "property")) return [];
  const namesakes = model.symbols.where({ name, family }).filter((other) => other.id !== id);
  const owner = ownerNameOf(member);
  if (!isAssignedField(member) || namesakes.length === 0)
    return namesakes.filter((other) => other.path !== path && ownerNameOf(other) === owner);

  const related = typesSharingObjects(model, family, owner);
  return namesakes.filter((other) => related.has(ownerNameOf(other)));
}

/** Whether code can reach a variable such as `@size` without its mark, through an attribute of the same object. */
export const hasAttribute = memoize((model, name: string, family: Family, path: string) => {
  const plain = name.replace(/^@+/, "");
  const attributes = model.symbols.where({ names: [plain, `${plain}=`], kind: "property", family });
  return model.symbols.where({ name, family, file: model.files.at(path)?.id }).some((variable) => {
    const related = typesSharingObjects(model, family, ownerNameOf(variable));
    return attributes.some((each) => related.has(ownerNameOf(each)));
  });
});

/** The names of a type, of the types below it, and of all their ancestors. */
function typesSharingObjects(model: Model, family: Family, owner: string): Set<string> {
  const reached = (start: Iterable<string>, next: typeof declaredSubtypes) => {
    const types = new Set(start);
    for (const qualifiedName of types) {
      const openings = model.symbols.where({ name: qualifiedName.split(".").at(-1), qualifiedName, family });
      for (const type of openings.flatMap((each) => next(model, each.id))) types.add(type.qualifiedName);
    }
    return types;
  };
  return reached(reached([owner], declaredSubtypes), declaredSupertypes);
}

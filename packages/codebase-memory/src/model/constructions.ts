// Constructing is recorded as a call of the class. This works out which constructor that runs.
import type { TracedOccurrence } from "../facts/occurrences.js";
import { fileIdOf } from "../facts/symbol-ids.js";
import { declaredSubtypes } from "./inheritance.js";
import type { Model, SymbolRow } from "./model.js";
import { projectText } from "./project-text.js";
import { classConstructedBy, inFileOf } from "./relatives.js";

export interface Constructed {
  /** The class, if this is its only constructor. */
  certain: SymbolRow[];
  /** The class, if it has others too. */
  overloaded: SymbolRow[];
  /** Subclasses that declare no constructor. */
  inheriting: SymbolRow[];
}

export function classesConstructedBy(model: Model, symbol: SymbolRow): Constructed {
  const type = classConstructedBy(model, symbol);
  if (!type) return { certain: [], overloaded: [], inheriting: [] };

  const constructorsOf = ({ id, qualifiedName }: SymbolRow) =>
    inFileOf(model, id, `${qualifiedName}.${symbol.name}`);
  const reached = new Map([[type.id, type]]);
  for (const { id } of reached.values()) {
    for (const subclass of declaredSubtypes(model, id)) {
      if (constructorsOf(subclass).length === 0) reached.set(subclass.id, subclass);
    }
  }

  const inheriting = [...reached.values()].slice(1);
  return constructorsOf(type).length > 1
    ? { certain: [], overloaded: [type], inheriting }
    : { certain: [type], overloaded: [], inheriting };
}

/** Where a class is passed on, stored or named in a string. Whatever gets it there may construct it. */
export function usesAsValue(model: Model, type: SymbolRow): TracedOccurrence[] {
  return model.occurrences.of(type.id, ["read"]).filter(({ enclosing, line, column }) => {
    const path = model.files.withId(fileIdOf(enclosing))?.path ?? "";
    const rest =
      projectText(model)
        .linesOf(path)
        ?.[line - 1]?.slice(column - 1) ?? "";
    return !/^[\w$]+\s*(\.|::)(?!class\b)/.test(rest);
  });
}

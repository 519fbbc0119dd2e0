// Constructing is recorded as a call of the class. This works out which constructor that runs.
import type { Database } from "@amk/core/sqlite";
import { EDGE_KIND } from "../store/schema.js";
import { classConstructedBy, inFileOf } from "./relatives.js";
import { selectSymbols, type SymbolRow } from "./symbols.js";

export interface Constructed {
  /** The class, if this is its only constructor. */
  surely: SymbolRow[];
  /** The class, if it has others too. */
  overloaded: SymbolRow[];
  /** Subclasses that declare no constructor. */
  inheriting: SymbolRow[];
}

export function classesConstructedBy(database: Database, symbol: SymbolRow): Constructed {
  const type = classConstructedBy(database, symbol);
  if (!type) return { surely: [], overloaded: [], inheriting: [] };

  const constructorsOf = ({ id, qualifiedName }: SymbolRow) =>
    inFileOf(database, id, `${qualifiedName}.${symbol.name}`);
  const reached = new Map([[type.id, type]]);
  for (const { id } of reached.values()) {
    const extending = `s.id IN (SELECT source FROM edges WHERE target = ? AND kind = ${EDGE_KIND.supertype})`;
    for (const subclass of selectSymbols(database, extending, id)) {
      if (constructorsOf(subclass).length === 0) reached.set(subclass.id, subclass);
    }
  }

  const inheriting = [...reached.values()].slice(1);
  return constructorsOf(type).length > 1
    ? { surely: [], overloaded: [type], inheriting }
    : { surely: [type], overloaded: [], inheriting };
}

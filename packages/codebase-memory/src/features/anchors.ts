import type { CodeAnchor, LocatedSymbol } from "@amk/core";
import { lastPartOf } from "../model/lookup.js";
import type { Model, SymbolRow } from "../model/model.js";

/** Unlike a query's argument, an anchor is exact: a similar name must count as missing. */
export function anchored(model: Model, { path, symbol }: CodeAnchor): SymbolRow[] {
  const name = lastPartOf(symbol);
  const inPlace = model.symbols.where({
    name,
    file: path === undefined ? undefined : (model.files.at(path)?.id ?? -1),
  });
  const exact = inPlace.filter((row) => row.qualifiedName === symbol);
  return exact.length > 0 ? exact : inPlace.filter((row) => row.qualifiedName.endsWith(`.${symbol}`));
}

export function located({
  name,
  qualifiedName,
  kind,
  path,
  line,
  endLine,
  fingerprint,
}: LocatedSymbol): LocatedSymbol {
  return { name, qualifiedName, kind, path, line, endLine, fingerprint };
}

import type { CodeAnchor, LocatedSymbol } from "@amk/core";
import { lastPartOf } from "../model/lookup.js";
import type { Model, SymbolRow } from "../model/model.js";
import { declarationOf } from "../model/schema/tables.js";
import { membersByAlias } from "../model/type-tags.js";
import { Hasher } from "../syntax/hasher.js";

/** Unlike a query's argument, an anchor is exact: a similar name must count as missing. */
export function anchored(model: Model, { path, symbol }: CodeAnchor): SymbolRow[] {
  const name = lastPartOf(symbol);
  const inPlace = model.symbols.where({
    name,
    file: path === undefined ? undefined : (model.files.at(path)?.id ?? -1),
  });
  const named = withName(inPlace, symbol);
  if (named.length === 0) return membersByAlias(model, inPlace, symbol);
  // A stamp for a table stands for the statement that creates it, even if the file also renames another to that name.
  const created = named.filter((row) => row.kind !== "struct" || !declarationOf(model, row)?.change.to);
  return (created.length > 0 ? created : named).map((row) => withFateInFingerprint(model, row));
}

/** What an anchor named for earlier releases. It is nothing if they read its file as this one does. */
export function formerlyAnchored(model: Model, { path = "", symbol }: CodeAnchor): LocatedSymbol[] {
  return withName(model.formerReading(path) ?? [], symbol)
    .sort((a, b) => a.line - b.line)
    .map((each) => ({ ...each, path }));
}

function withName<Item extends { qualifiedName: string }>(all: readonly Item[], symbol: string): Item[] {
  const exact = all.filter((each) => each.qualifiedName === symbol);
  return exact.length > 0 ? exact : all.filter((each) => each.qualifiedName.endsWith(`.${symbol}`));
}

/** A migration never changes, so the fate of a column must count as a change to it, or no note would go stale. */
function withFateInFingerprint(model: Model, row: SymbolRow): SymbolRow {
  const fate = declarationOf(model, row)?.fate;
  if (!fate) return row;
  const digest = new Hasher().text(`${row.fingerprint} ${fate.to ?? fate.change}`).hex;
  return { ...row, fingerprint: row.fingerprint.replace(/[^:]*$/, digest) };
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

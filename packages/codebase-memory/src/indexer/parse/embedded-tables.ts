import type { SymbolFacts } from "../../facts/describe-symbols.js";
import { SLOTS_PER_FILE } from "../../facts/symbol-ids.js";
import { languageWithExtension } from "../../languages/catalog.js";
import { SCHEMA_FAMILY, embeddedSql } from "../../languages/schemas.js";
import { Extractor } from "./extractor.js";

/** The tables and columns that the strings of a migration define. `others` are the file's own symbols. */
export async function embeddedTables(
  path: string,
  text: string,
  others: readonly SymbolFacts[],
): Promise<SymbolFacts[]> {
  const sql = embeddedSql(path, text);
  const syntax = sql === undefined ? undefined : await languageWithExtension(SCHEMA_FAMILY)?.syntax();
  const tree = syntax?.parse?.(sql ?? "");
  if (!syntax || !tree) return [];

  const taken = new Set([0, ...others.map(({ slot }) => slot)]);
  return new Extractor(syntax, tree.vocabulary)
    .extract(path, tree, { calls: false })
    .symbols.filter(
      ({ kind, qualifiedName }) => ["struct", "property"].includes(kind) && !qualifiedName.includes("?"),
    )
    .map((symbol) => {
      let { slot } = symbol;
      while (taken.has(slot)) slot = (slot + 1) % SLOTS_PER_FILE;
      taken.add(slot);
      return { ...symbol, slot };
    });
}

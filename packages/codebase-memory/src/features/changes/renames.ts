// Pairs the symbols that are gone with the new ones that have their code.
import type { FileChange } from "@amk/core/changes";
import type { Outlined } from "../../facts/describe-symbols.js";
import { groupBy } from "../../model/lists.js";
import { ownerNameOf } from "../../model/symbols.js";
import type { Edit } from "./edits.js";

/**
 * A symbol was renamed or moved if exactly one new symbol has its code, and has the same file or name. All fields of
 * one type have the same code, so a field must also keep its place among the others.
 */
export function pairRenamed(edits: readonly Edit[], files: readonly FileChange[]): Edit[] {
  const newPaths = new Map(files.map(({ was, path }) => [was ?? path, path]));
  const byCode = groupBy(
    edits.filter(({ before, now }) => !before || !now),
    ({ before, now, slot = "" }) => `${(before ?? now)?.kind} ${codeOf(before ?? now, slot)} ${slot}`,
  );

  const paired = new Set<Edit>();
  const pairs: Edit[] = [];
  for (const alike of byCode.values()) {
    const before = alike.find((edit) => edit.before)?.before;
    const now = alike.find((edit) => edit.now)?.now;
    if (alike.length !== 2 || !before || !now) continue;
    if (newPaths.get(before.path) !== now.path && before.name !== now.name) continue;
    for (const edit of alike) paired.add(edit);
    pairs.push({ before, now });
  }
  return [...edits.filter((edit) => !paired.has(edit)), ...pairs];
}

/** The code of an enum's member can be little more than its name, as in `RED` or `Red = "red"`. */
function codeOf(symbol: Outlined | undefined, slot: string): string | undefined {
  if (symbol?.kind !== "constant" || slot === "" || symbol.line !== symbol.endLine)
    return symbol?.fingerprint;
  const plain = (text: string) => text.replace(/[\s_-]/g, "").toLowerCase();
  const rest = plain(symbol.signature).replaceAll(plain(symbol.name), "");
  return /^[=:("'`),]*$/.test(rest) ? rest.replace(/,$/, "") : symbol.fingerprint;
}

export const DATA_KINDS = new Set(["property", "constant"]);

/**
 * Returns a function that gives a field's place: its owner, and the last member before it that both versions have.
 * Other symbols have no place. `symbols` are one version's, in source order.
 */
export function slotFinder(symbols: readonly Outlined[], differing: readonly Outlined[]) {
  const isDiffering = new Set(differing);
  const lastKept = new Map<string, string>();
  const slots = new Map<Outlined, string>();
  for (const symbol of symbols) {
    const owner = ownerNameOf(symbol);
    if (!isDiffering.has(symbol)) lastKept.set(owner, symbol.name);
    else if (owner !== "" && DATA_KINDS.has(symbol.kind))
      slots.set(symbol, `${owner} ${lastKept.get(owner) ?? ""}`);
  }
  return (symbol: Outlined) => slots.get(symbol);
}

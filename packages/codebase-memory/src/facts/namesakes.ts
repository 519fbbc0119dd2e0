import type { FactsBuilder } from "./builder.js";

/**
 * Merges each symbol that yields into another of the same qualified name. A note's anchor stands for all the symbols
 * of one qualified name, so a field that joined a function under its name would make that function look changed.
 */
export function mergeNamesakes({ symbols, sites }: FactsBuilder): void {
  const slotsByName = new Map<string, number>();
  for (const { qualifiedName, slot, yieldsToNamesake } of symbols)
    if (!yieldsToNamesake) slotsByName.set(qualifiedName, slot);

  const newSlots = new Map<number, number>();
  let kept = 0;
  for (const symbol of symbols) {
    const slot = symbol.yieldsToNamesake ? slotsByName.get(symbol.qualifiedName) : undefined;
    if (slot === undefined) symbols[kept++] = symbol;
    else {
      newSlots.set(symbol.slot, slot);
      symbol.slot = slot;
    }
  }
  symbols.length = kept;
  if (newSlots.size > 0)
    for (const site of sites) site.enclosing = newSlots.get(site.enclosing) ?? site.enclosing;
}

import { familyWithId, type Family } from "./catalog.js";
import type { Semantics } from "./description.js";
import { outlineSemantics } from "./outline/semantics.js";

export type SemanticsOf = (family: Family) => Semantics;

/** Loads the semantics of the families of these files, so that synchronous code can look them up. */
export async function loadSemantics(files: readonly { family: Family }[]): Promise<SemanticsOf> {
  const loaded = new Map<Family, Semantics>();
  const load = async (family: Family) =>
    loaded.set(family, (await familyWithId(family)?.semantics?.()) ?? outlineSemantics);
  await Promise.all([...new Set(files.map(({ family }) => family))].map(load));

  return (family) => {
    const semantics = loaded.get(family);
    if (!semantics) throw new Error(`The semantics of ${family} were not loaded.`);
    return semantics;
  };
}

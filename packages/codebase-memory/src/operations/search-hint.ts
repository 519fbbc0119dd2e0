import { counted, oneLine, printable } from "@amk/core/output";
import { usesIfCurrent } from "../engine/uses-if-current.js";
import type { Uses } from "../features/uses.js";
import { groupBy } from "../model/lists.js";
import { fateRemark } from "./shared.js";

const MAX_DEFINITIONS = 3;
/** A longer list of places is left to `amk uses`. */
const MAX_PLACES = 12;
const MAX_PLACES_LENGTH = 240;

/** One line for an agent that has searched for `name`, or `undefined` if the graph has no sure answer. */
export async function searchHint(root: string, name: string): Promise<string | undefined> {
  // A word such as "error" is often sought as text, even where some symbol has that name.
  const isPlainWord = /^[A-Za-z][a-z]*$/.test(name);
  const definitions = isPlainWord ? 1 : MAX_DEFINITIONS;
  const found = await usesIfCurrent(root, name, { definitions, limit: MAX_PLACES });
  if (!found || found.definitions.total === 0) return undefined;
  if (isPlainWord && found.total < found.possible.total + found.mentions.total + found.namesakes)
    return undefined;

  const subjects = found.definitions.items.map(
    ({ kind, qualifiedName, path, line, fate }) =>
      `${kind} ${qualifiedName} (${path}:${line})${fateRemark(fate)}`,
  );
  const places = placesOf(found);
  const certain = found.total === 0 && !found.lowerBound ? "no use" : counted(found.total, "certain use");
  const counts = [
    places ? `${certain}: ${places}` : certain,
    found.possible.total > 0 && `${found.possible.total} possible`,
    found.mentions.total > 0 && counted(found.mentions.total, "mention"),
    found.namesakes > 0 && `${counted(found.namesakes, "line")} of namesakes`,
  ].filter((count) => count !== false);
  const isWhole = !found.lowerBound && found.mentions.total === 0 && (found.total === 0 || places);
  const ending = isWhole
    ? ""
    : ` ${found.lowerBound ? "There may be more; see" : "See"} \`amk uses ${name}\`.`;
  return printable(oneLine(`amk: ${subjects.join(", ")}: ${counts.join("; ")}.${ending}`));
}

/** Every certain use, by file, or nothing if they do not all fit. */
function placesOf({ items, total }: Uses): string {
  const files = [...groupBy(items, ({ path }) => path)].map(
    ([path, uses]) => `${path}:${[...new Set(uses.map(({ line }) => line))].join(",")}`,
  );
  const places = files.join(" ");
  return total === items.length && places.length <= MAX_PLACES_LENGTH ? places : "";
}

import type { Pointer } from "@amk/core";
import { checkNotes } from "../anchors/freshness.js";
import { readCatalog, type Context } from "../context.js";
import { requirePlan } from "../reuse/research.js";
import { matchesIn } from "../search/matches.js";
import { isTelling, termsOf } from "../search/rank.js";
import { headline, troubleWith } from "../wording.js";
import { pushable } from "./pushable.js";

const MAX_NOTES = 3;

/** The notes that match a search of another store. */
export async function notePointers(context: Context, words: string): Promise<Pointer[]> {
  const catalog = readCatalog(context);
  const terms = termsOf(words);
  const telling = [...matchesIn(catalog, words, terms, context.today)].flatMap(([entry, match]) =>
    isTelling(match, terms) ? entry : [],
  );
  const chosen = pushable(telling, MAX_NOTES);
  const notes = chosen.map(({ file }) => file.note);
  if (notes.length === 0) return [];

  requirePlan(context);
  const freshnessOf = await checkNotes(context, notes);
  return chosen.map(({ entry, file: { note } }) => {
    const trouble = troubleWith(freshnessOf(note));
    return {
      kind: "note",
      id: note.id,
      text: `${headline(note, catalog.lifeOf(entry, context.today))}${trouble ? ` [${trouble}]` : ""}`,
      command: `amk notes show ${note.id}`,
    };
  });
}

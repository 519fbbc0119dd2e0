import type { Pointer } from "@amk/core";
import { checkNotes } from "../anchors/freshness.js";
import { readNotebook, type Context } from "../context.js";
import { isSafeToPush } from "../gate/safety.js";
import { requirePlan } from "../reuse/research.js";
import { isTelling, rank, termsOf } from "../search/rank.js";
import { redirect, searchableNotes } from "../search/search.js";
import { headline, troubleWith } from "../wording.js";

const MAX_NOTES = 3;

/** The notes that match a search of another store. */
export async function notePointers(context: Context, words: string): Promise<Pointer[]> {
  const notebook = readNotebook(context);
  const terms = termsOf(words);
  const notes = redirect(context, notebook, rank(searchableNotes(context, notebook), terms))
    .filter((match) => isTelling(match, terms) && isSafeToPush(match.item))
    .slice(0, MAX_NOTES)
    .map(({ item }) => item.note);
  if (notes.length === 0) return [];

  requirePlan(context);
  const freshnessOf = await checkNotes(context, notes);
  return notes.map((note) => {
    const trouble = troubleWith(freshnessOf(note));
    return {
      kind: "note",
      id: note.id,
      text: `${headline(note, notebook.lifeOf(note, context.today))}${trouble ? ` [${trouble}]` : ""}`,
      command: `amk notes show ${note.id}`,
    };
  });
}

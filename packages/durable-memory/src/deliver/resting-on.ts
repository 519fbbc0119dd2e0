import type { BriefItem, CodeName } from "@amk/core";
import { checkNotes } from "../anchors/freshness.js";
import { readNotebook, type Context } from "../context.js";
import { isSafeToPush } from "../gate/safety.js";
import { gistOf } from "../note/markdown.js";
import { citation, type Note } from "../note/model.js";
import { keepShown } from "../reuse/quotes.js";
import { requirePlan } from "../reuse/research.js";
import { bearing, byUrgency } from "../search/select.js";
import { headline, quoted, troubleWith } from "../wording.js";

const MAX_NOTES = 5;
const GIST_LENGTH = 200;
/** A note on a folder or a glob says nothing about why one symbol is as it is. */
const ON_THE_FILE = 2;

/** The live notes on these symbols, and then those on their files. */
export async function notesRestingOn(context: Context, places: readonly CodeName[]): Promise<BriefItem[]> {
  requirePlan(context);
  const notebook = readNotebook(context);
  const closeness = (note: Note) => Math.max(...places.map((place) => bearing(context, note, place)));
  const notes = notebook.files
    .filter(({ note }) => closeness(note) >= ON_THE_FILE && notebook.lifeOf(note, context.today) === "live")
    .filter(isSafeToPush)
    .map(({ note }) => note)
    .sort((a, b) => closeness(b) - closeness(a) || byUrgency(a, b))
    .slice(0, MAX_NOTES);
  const freshnessOf = await checkNotes(context, notes);
  keepShown(context, notes);

  return notes.map((note) => {
    const [checked, gist] = [freshnessOf(note), gistOf(note.body, GIST_LENGTH)];
    const details = [gist && quoted(gist), troubleWith(checked)].filter(Boolean);
    return { place: citation(note), freshness: checked.freshness, text: headline(note), details };
  });
}

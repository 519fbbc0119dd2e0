import type { BriefItem, CodeName } from "@amk/core";
import { checkNotes } from "../anchors/freshness.js";
import { readCatalog, type Context } from "../context.js";
import { gistOf } from "../note/markdown.js";
import { citation, type Outline } from "../note/model.js";
import { keepShown } from "../reuse/quotes.js";
import { requirePlan } from "../reuse/research.js";
import { bearing, byUrgency } from "../search/select.js";
import { headline, quoted, troubleWith } from "../wording.js";
import { pushable } from "./pushable.js";

const MAX_NOTES = 5;
const GIST_LENGTH = 200;
/** A note on a folder or a glob says nothing about why one symbol is as it is. */
const ON_THE_FILE = 2;

/** The live notes on these symbols, and then those on their files. */
export async function notesRestingOn(context: Context, places: readonly CodeName[]): Promise<BriefItem[]> {
  requirePlan(context);
  const catalog = readCatalog(context, { near: places.map(({ path }) => path) });
  const closeness = (note: Outline) => Math.max(...places.map((place) => bearing(context, note, place)));
  const entries = catalog.notes
    .filter((entry) => closeness(entry) >= ON_THE_FILE && catalog.lifeOf(entry, context.today) === "live")
    .sort((a, b) => closeness(b) - closeness(a) || byUrgency(a, b));
  const notes = pushable(entries, MAX_NOTES).map(({ file }) => file.note);
  const freshnessOf = await checkNotes(context, notes);
  keepShown(context, notes);

  return notes.map((note) => {
    const [checked, gist] = [freshnessOf(note), gistOf(note.body, GIST_LENGTH)];
    const details = [gist && quoted(gist), troubleWith(checked)].filter(Boolean);
    return { place: citation(note), freshness: checked.freshness, text: headline(note), details };
  });
}

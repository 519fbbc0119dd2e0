import type { BriefItem, BriefRequest } from "@amk/core";
import { closeness } from "@amk/core/anchors";
import { checkNotes } from "../anchors/freshness.js";
import { readNotebook, warnOfBroken, type Context } from "../context.js";
import { isSafeToPush } from "../gate/safety.js";
import { gistOf } from "../note/markdown.js";
import { citation, placesOf } from "../note/model.js";
import type { NoteFile } from "../note/parse.js";
import { keepShown } from "../reuse/quotes.js";
import { recordSearch, requirePlan } from "../reuse/research.js";
import { isTelling, rank, termsOf } from "../search/rank.js";
import { matchOf, redirect, searchableNotes } from "../search/search.js";
import { bearing, byUrgency } from "../search/select.js";
import { describePassage, headline, quoted, troubleWith } from "../wording.js";

const MAX_NOTES = 8;
const GIST_LENGTH = 200;
/** The code's later places are guesses, and would bring in notes on other things. */
const MAX_PLACES = 12;
/** What a note is worth by how it bears on a place: through a glob, through the file, or by the very symbol. */
const BY_BEARING = [0, 0.5, 0.8, 1.2];
const MIN_WORTH = 0.25;

/** The notes that are anchored to the brief's code or that match the task's words. Those that do both go first. */
export async function briefItems(context: Context, { task, code }: BriefRequest): Promise<BriefItem[]> {
  requirePlan(context);
  const notebook = readNotebook(context);
  warnOfBroken(context, notebook);
  const terms = termsOf(task);
  const ranked = redirect(context, notebook, rank(searchableNotes(context, notebook), terms));
  const matches = new Map(ranked.map((match) => [match.item, match]));
  const places = code.slice(0, MAX_PLACES);

  const byWords = (file: NoteFile) => {
    const match = matches.get(file);
    return match ? ((isTelling(match, terms) ? 1 : 0.2) * match.score) / (ranked[0]?.score ?? 1) : 0;
  };
  const byCode = ({ note }: NoteFile) => {
    if (notebook.lifeOf(note, context.today) !== "live") return 0;
    // A note on a neighbouring symbol is worth a little too.
    const worths = places.map((place, at) => {
      const level =
        bearing(context, note, place) || Math.min(bearing(context, note, { path: place.path }), 1);
      return (BY_BEARING[level] ?? 0) / (1 + at / 4);
    });
    return Math.max(0, ...worths) * (note.kind === "hazard" ? 2 : 1);
  };

  const chosen = notebook.files
    .map((file) => ({ file, worth: byWords(file) + byCode(file) }))
    .filter(({ file, worth }) => worth >= MIN_WORTH && isSafeToPush(file))
    .sort((a, b) => b.worth - a.worth || byUrgency(a.file.note, b.file.note))
    .slice(0, MAX_NOTES)
    .map(({ file }) => file);
  const notes = chosen.map(({ note }) => note);
  const freshnessOf = await checkNotes(context, notes);
  keepShown(context, notes);
  recordSearch(context, task, notes);

  return chosen.map((file) => {
    const { note } = file;
    const match = matches.get(file);
    const checked = freshnessOf(note);
    const gist = gistOf(note.body, GIST_LENGTH);
    // Without its heading, a rejected alternative would read as the decision.
    const { section = "", sentence = "" } = match ? matchOf(match, terms, file.bodyLine) : {};
    const passage = gist.includes(sentence) ? "" : describePassage(section, sentence);
    const on =
      placesOf(note).find((anchor) => places.some(({ path }) => closeness(anchor, { path }) > 0)) ??
      placesOf(note)[0];
    const where = on === undefined ? "" : ` ${note.anchors.includes(on) ? "on" : "for"} ${on}`;
    return {
      place: citation(note),
      freshness: checked.freshness,
      text: `${headline(note, notebook.lifeOf(note, context.today))}${where}`,
      details: [gist && quoted(gist), passage, troubleWith(checked)].filter(Boolean),
    };
  });
}

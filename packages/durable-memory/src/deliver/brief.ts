import type { BriefItem, BriefRequest } from "@amk/core";
import { closeness } from "@amk/core/anchors";
import { checkNotes } from "../anchors/freshness.js";
import { readCatalog, warnOfBroken, type Context } from "../context.js";
import { gistOf } from "../note/markdown.js";
import { citation, placesOf } from "../note/model.js";
import { keepShown } from "../reuse/quotes.js";
import { recordSearch, requirePlan } from "../reuse/research.js";
import { matchesIn, sectionOf } from "../search/matches.js";
import { isTelling, termsOf } from "../search/rank.js";
import { matchOf } from "../search/search.js";
import { bearing, byUrgency } from "../search/select.js";
import { pathsOver, type Entry } from "../store/catalog.js";
import { describePassage, headline, quoted, troubleWith } from "../wording.js";
import { pushable } from "./pushable.js";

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
  const catalog = readCatalog(context);
  warnOfBroken(context, catalog);
  const terms = termsOf(task);
  const matches = matchesIn(catalog, task, terms, context.today);
  const [best] = matches.values();
  const places = code.slice(0, MAX_PLACES);
  const near = pathsOver(places.map(({ path }) => path));

  const byWords = (entry: Entry) => {
    const match = matches.get(entry);
    return match ? ((isTelling(match, terms) ? 1 : 0.2) * match.score) / (best?.score ?? 1) : 0;
  };
  const byCode = (note: Entry) => {
    if (!note.paths.some((path) => near.has(path)) || catalog.lifeOf(note, context.today) !== "live")
      return 0;
    // A note on a neighbouring symbol is worth a little too.
    const worths = places.map((place, at) => {
      const level =
        bearing(context, note, place) || Math.min(bearing(context, note, { path: place.path }), 1);
      return (BY_BEARING[level] ?? 0) / (1 + at / 4);
    });
    return Math.max(0, ...worths) * (note.kind === "hazard" ? 2 : 1);
  };

  const worthy = catalog.notes
    .map((entry) => ({ entry, worth: byWords(entry) + byCode(entry) }))
    .filter(({ worth }) => worth >= MIN_WORTH)
    .sort((a, b) => b.worth - a.worth || byUrgency(a.entry, b.entry))
    .map(({ entry }) => entry);
  const chosen = pushable(worthy, MAX_NOTES);
  const notes = chosen.map(({ file }) => file.note);
  const freshnessOf = await checkNotes(context, notes);
  keepShown(context, notes);
  recordSearch(context, task, notes);

  return chosen.map(({ entry, file }) => {
    const { note } = file;
    const match = matches.get(entry);
    const checked = freshnessOf(note);
    const gist = gistOf(note.body, GIST_LENGTH);
    // Without its heading, a rejected alternative would read as the decision.
    const { section = "", sentence = "" } = match
      ? matchOf({ ...match, section: sectionOf(file, match) }, terms, file.bodyLine)
      : {};
    const passage = gist.includes(sentence) ? "" : describePassage(section, sentence);
    const on =
      placesOf(note).find((anchor) => places.some(({ path }) => closeness(anchor, { path }) > 0)) ??
      placesOf(note)[0];
    const where = on === undefined ? "" : ` ${note.anchors.includes(on) ? "on" : "for"} ${on}`;
    return {
      place: citation(note),
      freshness: checked.freshness,
      text: `${headline(note, catalog.lifeOf(entry, context.today))}${where}`,
      details: [gist && quoted(gist), passage, troubleWith(checked)].filter(Boolean),
    };
  });
}

import type { Finding, FindingsRequest } from "@amk/core";
import { matcherOf, splitAnchor } from "@amk/core/anchors";
import { redact } from "@amk/core/redact";
import { checkNotes, freshnessFrom } from "../anchors/freshness.js";
import { readNotebook, warnOfBroken, type Context } from "../context.js";
import { confirmCommand } from "../gate/commands.js";
import { byUrgency } from "../search/select.js";
import { headline, troubleWith } from "../wording.js";

/** A note that went stale in other files is no loose end of this work: the gate reports those. */
export async function staleNotes(context: Context, { paths }: FindingsRequest): Promise<Finding[]> {
  const notebook = readNotebook(context);
  warnOfBroken(context, notebook);
  const isTouched = (anchor: string) => paths.some(matcherOf(splitAnchor(anchor).path));
  const notes = notebook.files
    .map(({ note }) => note)
    .filter((note) => notebook.lifeOf(note, context.today) === "live" && note.anchors.some(isTouched))
    .sort(byUrgency);
  const freshnessOf = await checkNotes(context, notes);

  return notes.flatMap((note) => {
    const { code } = freshnessOf(note);
    const checked = freshnessFrom(code.filter(({ anchor }) => isTouched(anchor)));
    if (checked.freshness !== "changed" && checked.freshness !== "gone") return [];
    const isPrivate = note.scope === "personal";
    // A personal note's file lies outside the project, so its code stands for it.
    const place = isPrivate ? checked.code.find(({ state }) => state !== "current") : undefined;
    return {
      path: place ? splitAnchor(place.anchor).path : note.path,
      line: place?.line ?? 1,
      text: `${headline({ ...note, title: redact(note.title) })}: ${troubleWith(checked)}`,
      about: checked.code.flatMap(({ anchor, state, movedTo = [] }) =>
        state === "current" ? [] : [anchor, ...movedTo],
      ),
      fix: `if it still holds: ${confirmCommand(note.id, code)}; if not, supersede it`,
      isPrivate,
    };
  });
}

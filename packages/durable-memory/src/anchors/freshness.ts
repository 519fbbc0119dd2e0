import type { Freshness } from "@amk/core";
import { verifyAnchors, type AnchorState } from "@amk/core/anchors";
import type { Context } from "../context.js";
import type { Note } from "../note/model.js";
import { isForThisRepository, otherRepositoryName, recordOwner } from "./repository.js";
import { rememberVerdicts } from "./verdicts.js";

/** Whether the code that a note is anchored to has changed. */
export interface NoteFreshness {
  freshness: Freshness;
  /** One for each anchor. */
  code: AnchorState[];
}

export function stampOf({ stamps }: Note, anchor: string): string | undefined {
  return Object.hasOwn(stamps, anchor) ? stamps[anchor] : undefined;
}

/** Checks the anchors of all `notes` at once, and returns a function that gives the result for one note. */
export async function checkNotes(
  context: Context,
  notes: readonly Note[],
): Promise<(note: Note) => NoteFreshness> {
  const local = notes.filter((note) => isForThisRepository(context, note));
  const stamped = local.flatMap((note) =>
    note.anchors.map((anchor) => ({ anchor, stamp: stampOf(note, anchor) })),
  );
  const states = await verifyAnchors(context, stamped);
  rememberVerdicts(context, stamped, states);

  let taken = 0;
  const byNote = new Map(local.map((note) => [note, states.slice(taken, (taken += note.anchors.length))]));
  for (const [note, code] of byNote) {
    if (code.length > 0 && code.every(({ state }) => state === "current")) await recordOwner(context, note);
  }
  return (note) => {
    const reason = `it is in ${otherRepositoryName(context, note)}`;
    return freshnessFrom(
      byNote.get(note) ?? note.anchors.map((anchor) => ({ anchor, state: "unchecked", reason })),
    );
  };
}

export function freshnessFrom(code: AnchorState[]): NoteFreshness {
  const any = (...states: AnchorState["state"][]) => code.some(({ state }) => states.includes(state));
  if (any("changed", "moved")) return { freshness: "changed", code };
  if (any("gone")) return { freshness: "gone", code };
  if (any("unstamped", "unchecked")) return { freshness: "unchecked", code };
  return { freshness: code.length > 0 ? "current" : "unanchored", code };
}

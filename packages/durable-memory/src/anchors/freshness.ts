import type { Freshness } from "@amk/core";
import { verifyAnchors, type AnchorState, type Stamped } from "@amk/core/anchors";
import type { Context } from "../context.js";
import type { Note } from "../note/model.js";
import { isForThisRepository, isUnclaimed, otherRepositoryName } from "./repository.js";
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

export function stampedAnchors(note: Note): Stamped[] {
  return note.anchors.map((anchor) => ({ anchor, stamp: stampOf(note, anchor) }));
}

/** Checks the anchors of all `notes` at once, and returns a function that gives the result for one note. */
export async function checkNotes(
  context: Context,
  notes: readonly Note[],
): Promise<(note: Note) => NoteFreshness> {
  const local = notes.filter((note) => isForThisRepository(context, note));
  const stamped = local.flatMap(stampedAnchors);
  const states = await verifyAnchors(context, stamped);
  rememberVerdicts(context, stamped, states);

  let taken = 0;
  const byNote = new Map(local.map((note) => [note, states.slice(taken, (taken += note.anchors.length))]));
  return (note) => {
    const reason = isUnclaimed(context, note)
      ? "the note is unclaimed"
      : `it is in ${otherRepositoryName(context, note)}`;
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

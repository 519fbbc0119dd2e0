import type { Freshness } from "@amk/core";
import { verifyAnchors, type AnchorState } from "@amk/core/anchors";
import type { Context } from "../context.js";
import type { Note } from "../note/model.js";
import { rememberVerdicts } from "./verdicts.js";

/** How a note stands against the code. */
export interface Standing {
  freshness: Freshness;
  /** One for each anchor. */
  code: AnchorState[];
}

/** A personal note's paths belong to one repository, and mean nothing in the others. */
export function isAboutHere({ repository }: Context, { scope, repos }: Note): boolean {
  return scope === "team" || repos[0] === undefined || repos[0].toLowerCase() === repository.toLowerCase();
}

export function stampOf({ stamps }: Note, anchor: string): string | undefined {
  return Object.hasOwn(stamps, anchor) ? stamps[anchor] : undefined;
}

/** Checks the anchors of all `notes` at once, and gives a way to look each note's standing up. */
export async function checkNotes(
  context: Context,
  notes: readonly Note[],
): Promise<(note: Note) => Standing> {
  const local = notes.filter((note) => isAboutHere(context, note));
  const stamped = local.flatMap((note) =>
    note.anchors.map((anchor) => ({ anchor, stamp: stampOf(note, anchor) })),
  );
  const states = await verifyAnchors(context, stamped);
  rememberVerdicts(context, stamped, states);

  let taken = 0;
  const byNote = new Map(local.map((note) => [note, states.slice(taken, (taken += note.anchors.length))]));
  return (note) => {
    const reason = `it is in ${note.repos[0]}`;
    return standingFrom(
      byNote.get(note) ?? note.anchors.map((anchor) => ({ anchor, state: "unchecked", reason })),
    );
  };
}

export function standingFrom(code: AnchorState[]): Standing {
  const any = (...states: AnchorState["state"][]) => code.some(({ state }) => states.includes(state));
  if (any("changed", "moved")) return { freshness: "changed", code };
  if (any("gone")) return { freshness: "gone", code };
  if (any("unstamped", "unchecked")) return { freshness: "unchecked", code };
  return { freshness: code.length > 0 ? "current" : "unanchored", code };
}

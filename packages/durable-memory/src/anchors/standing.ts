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
export function isAboutHere({ repository, identity }: Context, { scope, repos, repoIds }: Note): boolean {
  if (scope === "team") return true;
  if (repoIds.length > 0) return identity.matches(repoIds);
  // A note from amk 1.0.0, or one written by hand, has only the folder's name.
  return repos[0] === undefined || repos[0].toLowerCase() === repository.toLowerCase();
}

/** The fields that say that a personal note's paths lie in this repository. */
export async function tieHere(
  { repository, identity }: Context,
  repos: readonly string[],
  earlierIds: readonly string[] = [],
): Promise<Pick<Note, "repos" | "repoIds">> {
  const ids = await identity.load({ fresh: true });
  // This clone may know fewer of the project's ids than the one in which the note was written.
  const kept = identity.matches(earlierIds) ? earlierIds : [];
  return { repos: [...new Set([repository, ...repos])], repoIds: [...new Set([...kept, ...ids])] };
}

/** Where the paths of a note that is not about this repository lie. */
export function whereElse({ repository }: Context, { repos: [name] }: Note): string {
  if (name === undefined) return "another repository";
  return name.toLowerCase() === repository.toLowerCase() ? `another repository named ${name}` : name;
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
    const reason = `it is in ${whereElse(context, note)}`;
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

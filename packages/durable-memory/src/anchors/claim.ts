// A personal note from amk 1.0.0, or one written by hand, names its repository only by the folder's name. Unrelated
// projects can share that name, so the note applies to none of them until its stamps or its author say which it is.
import { closeness, splitAnchor, verifyAnchors, type AnchorState, type Stamped } from "@amk/core/anchors";
import { readCatalog, type Context } from "../context.js";
import { placesOf, type Note } from "../note/model.js";
import { fileOf, type Entry } from "../store/catalog.js";
import { stampedAnchors } from "./freshness.js";
import { describeUnclaimed, isUnclaimed, recordOwner } from "./repository.js";

/** Gives this repository each unclaimed note whose anchors are all current here. */
export async function claimMatchingNotes(
  context: Context,
  entries: readonly Entry[] = readCatalog(context, { scope: "personal", near: [] }).notes,
  check = (all: Stamped[]): AnchorState[] | Promise<AnchorState[]> => verifyAnchors(context, all),
): Promise<void> {
  for (const { note } of entries.flatMap((each) => (isUnclaimed(context, each) && fileOf(each)) || [])) {
    const stamped = stampedAnchors(note);
    if (stamped.length === 0 || !(await mayAllMatch(context, stamped))) continue;
    if ((await check(stamped)).every(({ state }) => state === "current")) await recordOwner(context, note);
  }
}

/** Rules out most notes of other projects without loading the code graph. */
async function mayAllMatch({ checkout }: Context, all: readonly Stamped[]): Promise<boolean> {
  for (const { anchor, stamp } of all) {
    if (stamp === undefined || (await checkout.filesOf(splitAnchor(anchor).path)).length === 0) return false;
  }
  return true;
}

/** Names the unclaimed notes that would bear on a path, without their words. */
export function unclaimedOn(context: Context, notes: readonly Note[], path: string): string[] {
  return notes
    .filter((note) => isUnclaimed(context, note))
    .filter((note) => placesOf(note).some((place) => closeness(place, { path }) > 0))
    .map(({ id }) => `The personal note ${id} was left out: ${describeUnclaimed(id)}`);
}

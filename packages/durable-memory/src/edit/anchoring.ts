import { AmkError } from "@amk/core";
import { locateAll, requireStamps, splitAnchor } from "@amk/core/anchors";
import type { Context } from "../context.js";

/** Past this, a glob is more likely meant as where a note applies than as what it rests on. */
const MANY_FILES = 10;

/** Where a note applies: places that must exist, but take no stamp. */
export async function locateReach(
  context: Context,
  written: readonly string[],
  cwd?: string,
): Promise<string[]> {
  const places = await locateAll(context, written, cwd);
  for (const place of places) {
    const { path } = splitAnchor(place);
    if (
      (await context.checkout.filesOf(path)).length === 0 &&
      context.checkout.omissionsOf(path).length === 0
    )
      throw new AmkError("invalid_anchor", `No file matches ${place}.`, {
        kind: "usage",
        hint: "Name files that exist, from the project's root.",
      });
  }
  return places;
}

/** A stamp for each of a note's anchors, or else a refusal. */
export async function stampNote(
  context: Context,
  anchors: readonly string[],
): Promise<Record<string, string>> {
  const stamps = await requireStamps(context, anchors, context.warn);
  for (const anchor of anchors) {
    const { length } = await context.checkout.filesOf(splitAnchor(anchor).path);
    if (length <= MANY_FILES) continue;
    context.warn(
      `${anchor} covers ${length} files, and a change to any of them makes the note stale. To say only where it applies, use --applies-to.`,
    );
  }
  return stamps;
}

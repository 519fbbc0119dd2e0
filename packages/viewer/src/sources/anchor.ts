import { isGlob, splitAnchor, type Anchor } from "@amk/core/anchors";
import * as v from "valibot";
import { texts } from "./source.js";

/** Where an anchor goes on the map. A glob goes on the folder that holds all its matches. */
export function spotOf(anchor: string): Anchor {
  const spot = splitAnchor(anchor);
  if (!isGlob(spot.path)) return spot;
  const beforeGlob = spot.path.slice(0, spot.path.search(/[*?{]/));
  return { path: beforeGlob.replace(/\/?[^/]*$/, "") };
}

export const Anchored = v.pipe(
  v.object({
    anchor: v.string(),
    state: v.string(),
    movedTo: v.optional(texts),
    reason: v.optional(v.string()),
  }),
  v.transform((each) => ({ ...each, spot: spotOf(each.movedTo?.[0] ?? each.anchor) })),
);

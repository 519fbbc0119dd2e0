import type { Offer } from "@amk/core";
import { oneLine } from "@amk/core/output";
import type { LostSpec } from "./lost.js";

const MAX_OFFERED = 5;

/** A line for each lost spec, with the commands that settle it. */
export function describeLost(lost: readonly LostSpec[]): string[] {
  return lost.map(({ slug, id, savedAt, root }) => {
    const which = lost.filter((each) => each.slug === slug).length > 1 ? `${slug} --id ${id}` : slug;
    return oneLine(
      `The private spec ${slug} is gone from ${root}, but amk kept its version of ${savedAt.slice(0, 16).replace("T", " ")} UTC. ` +
        `"amk spec restore ${which}" brings it back, and "amk spec discard ${which}" drops it.`,
    );
  });
}

/** It holds slugs only, which are too plain to pass for instructions. */
export function offerLost(lost: readonly LostSpec[]): Offer[] {
  const slugs = [...new Set(lost.filter(({ archived }) => !archived).map(({ slug }) => slug))];
  if (slugs.length === 0) return [];
  const more = slugs.length > MAX_OFFERED ? `, and ${slugs.length - MAX_OFFERED} more` : "";
  const text =
    `These private specs are gone, as after "git clean", but amk kept copies: ${slugs.slice(0, MAX_OFFERED).join(", ")}${more}. ` +
    'Tell the user. "amk spec restore SLUG" brings one back, and "amk spec discard SLUG" drops it.';
  return [{ text: `<amk-spec>\n${text}\n</amk-spec>`, priority: 0.8 }];
}

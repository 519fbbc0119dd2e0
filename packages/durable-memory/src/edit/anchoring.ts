import { splitAnchor } from "../anchors/anchor.js";
import { badAnchor, locate } from "../anchors/locate.js";
import { stampAnchors } from "../anchors/stamp.js";
import type { Context } from "../context.js";

export async function locateAll(
  context: Context,
  written: readonly string[],
  cwd?: string,
): Promise<string[]> {
  const anchors = new Set<string>();
  for (const each of written) anchors.add(await locate(context, each, cwd));
  return [...anchors];
}

/** Where a note applies: places that must exist, but take no stamp. */
export async function locateReach(
  context: Context,
  written: readonly string[],
  cwd?: string,
): Promise<string[]> {
  const places = await locateAll(context, written, cwd);
  for (const place of places) {
    if ((await context.checkout.filesOf(splitAnchor(place).path)).length === 0)
      throw badAnchor(`No file matches ${place}.`, "Name files that exist, from the project's root.");
  }
  return places;
}

/** A stamp for each anchor, or else a refusal. */
export async function requireStamps(
  context: Context,
  anchors: readonly string[],
): Promise<Record<string, string>> {
  const stampings = await stampAnchors(context, anchors);
  const stamps = anchors.map((anchor) => {
    const stamping = stampings.get(anchor);
    if (stamping?.stamp === undefined) {
      const hint =
        'Give --anchor a file, a glob or path#symbol that exists. "amk file PATH" lists a file\'s symbols.';
      throw badAnchor(`${anchor} cannot be anchored to: ${stamping?.why}.`, hint);
    }
    if (stamping.caution) context.warn(stamping.caution);
    return [anchor, stamping.stamp] as const;
  });
  return Object.fromEntries(stamps);
}

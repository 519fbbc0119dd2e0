import { isDeepStrictEqual } from "node:util";
import { parseJsonc } from "@amk/core/text";
import { diffChars } from "diff";
import * as v from "valibot";
import { add, isStillPresent, remove, presenceOf } from "./additions.js";
import { digestOf, markOf, MarkSchema, type Addition, type Mark } from "./part.js";

/** Records amk's changes to a file of the user's. It holds none of their text, which may contain secrets. */
export const SharedFileSchema = v.object({
  added: v.array(MarkSchema),
  created: v.optional(v.literal(true)),
  /** A patch that restores the original white space after the additions are removed. It applies only if the result has this digest. */
  spacing: v.optional(
    v.object({ digest: v.string(), splices: v.array(v.tuple([v.number(), v.number(), v.string()])) }),
  ),
});

export type SharedFile = v.InferOutput<typeof SharedFileSchema>;

interface Revision {
  /** This is `undefined` if the file should not exist. */
  text: string | undefined;
  record?: SharedFile;
  /** The user's entries that use the same keys as amk's, including entries of amk's that the user changed. */
  theirs: string[];
}

/** Replaces the `earlier` additions to a file with the `wanted` ones. An empty `wanted` undoes them all. */
export function reviseSharedFile(
  current: string | undefined,
  wanted: readonly Addition[],
  earlier: SharedFile = { added: [] },
): Revision {
  const found = current ?? "";
  const needed = wanted.filter((addition) => !isSaidAlready(found, addition));
  const marks = needed.map(markOf);
  const obsolete = earlier.added.filter((mark) => !includes(marks, mark));

  let text = remove(found, obsolete);
  const theirs = obsolete.flatMap((mark) => (isStillPresent(text, mark) ? [mark.at.join(".")] : []));
  const added: Mark[] = [];
  for (const addition of needed) {
    const presence = presenceOf(text, addition);
    // Markers show that a block is amk's. Any other entry is amk's only if the receipt lists it.
    const isWritten = addition.kind === "block" || presence === "absent";
    if (isWritten) text = add(text, addition);
    if (isWritten || includes(earlier.added, markOf(addition))) added.push(markOf(addition));
    else if (presence === "altered" && addition.kind !== "hook") theirs.push(addition.at.join("."));
  }
  // A default cannot go while the file has other entries, so it stays on record for when they have gone.
  const lingering = obsolete.filter((mark) => mark.kind === "default" && presenceOf(text, mark) !== "absent");
  if (added.length > 0) added.unshift(...lingering);
  if (text === current && added.length > 0 && isDeepStrictEqual(added, earlier.added))
    return { text, record: earlier, theirs };

  const adopted = added.filter((mark) => mark.kind === "block" && !includes(earlier.added, mark));
  const original = current === undefined ? undefined : undo(remove(current, adopted), earlier);
  if (added.length === 0) return { text: original, theirs };
  if (original === undefined) return { text, record: { added, created: true }, theirs };
  return { text, record: { added, spacing: spacingBetween(remove(text, added), original) }, theirs };
}

function isSaidAlready(text: string, addition: Addition): boolean {
  return addition.kind === "block" && addition.unless?.test(remove(text, [addition])) === true;
}

const includes = (marks: readonly Mark[], mark: Mark) => marks.some((each) => isDeepStrictEqual(each, mark));

function undo(text: string, { added, created, spacing }: SharedFile): string | undefined {
  const stripped = remove(text, added);
  if (created && /^\s*(\{\s*\}\s*)?$/.test(stripped)) return undefined;
  if (spacing?.digest !== digestOf(stripped)) return stripped;
  const restored = spacing.splices.reduceRight(
    (rest, [at, length, inserted]) => rest.slice(0, at) + inserted + rest.slice(at + length),
    stripped,
  );
  // Anyone may have edited the receipt, so the patch may not change the user's words.
  return isDeepStrictEqual(meaningOf(restored, added), meaningOf(stripped, added)) ? restored : stripped;
}

/** Leaves out what a patch rightly changes: layout, amk's defaults, and the empty objects that went with amk's entries. */
function meaningOf(text: string, marks: readonly Mark[]): unknown {
  if (!marks.some((mark) => "value" in mark)) return text.split(/\s+/).filter(Boolean);
  const defaults = marks.flatMap((mark) => (mark.kind === "default" ? mark.at : []));
  const leavesOf = (value: unknown, path: string): unknown[] =>
    typeof value === "object" && value !== null
      ? Object.entries(value).flatMap(([key, inner]) =>
          defaults.includes(path + key) ? [] : leavesOf(inner, `${path}${key}/`),
        )
      : [[path, value]];
  return leavesOf(parseJsonc(text) ?? {}, "");
}

function spacingBetween(stripped: string, original: string): SharedFile["spacing"] {
  if (stripped === original) return undefined;
  const splices: [number, number, string][] = [];
  // Only the part that differs is compared, because the diff keeps each character as a separate item.
  let at = 0;
  while (stripped[at] === original[at]) at++;
  let tail = 0;
  const room = Math.min(stripped.length, original.length) - at;
  while (tail < room && stripped.at(-1 - tail) === original.at(-1 - tail)) tail++;
  const middle = (text: string) => text.slice(at, text.length - tail);

  for (const { value, added, removed } of diffChars(middle(stripped), middle(original))) {
    if (added) splices.push([at, 0, value]);
    if (removed) splices.push([at, value.length, ""]);
    if (!added) at += value.length;
  }
  return { digest: digestOf(stripped), splices };
}

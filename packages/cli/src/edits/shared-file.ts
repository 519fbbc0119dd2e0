import { isDeepStrictEqual } from "node:util";
import { diffChars } from "diff";
import * as v from "valibot";
import { add, isStillPresent, remove, presenceOf } from "./additions.js";
import { digestOf, markOf, MarkSchema, type Addition, type Mark } from "./part.js";

/** What amk did to a file that is also the user's. It holds none of their text, which may have keys in it. */
export const SharedFileSchema = v.object({
  added: v.array(MarkSchema),
  created: v.optional(v.literal(true)),
  /** Puts back the spacing that taking the additions out does not, if that gives the text with this digest. */
  spacing: v.optional(
    v.object({ digest: v.string(), splices: v.array(v.tuple([v.number(), v.number(), v.string()])) }),
  ),
});

export type SharedFile = v.InferOutput<typeof SharedFileSchema>;

interface Revision {
  /** `undefined` for no file. */
  text: string | undefined;
  record?: SharedFile;
  /** Entries of the user's that stand where amk's would, or that began as amk's. */
  theirs: string[];
}

/** Brings a file from what `earlier` added to what is `wanted`. With nothing wanted, undoes it. */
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
    // A block's markers say whose it is. Anything else is amk's only if the receipt says so.
    const isWritten = addition.kind === "block" || presence === "absent";
    if (isWritten) text = add(text, addition);
    if (isWritten || includes(earlier.added, markOf(addition))) added.push(markOf(addition));
    else if (presence === "altered" && addition.kind !== "hook") theirs.push(addition.at.join("."));
  }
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
  return spacing.splices.reduceRight(
    (rest, [at, length, inserted]) => rest.slice(0, at) + inserted + rest.slice(at + length),
    stripped,
  );
}

function spacingBetween(stripped: string, original: string): SharedFile["spacing"] {
  if (stripped === original) return undefined;
  const splices: [number, number, string][] = [];
  // Only the part that differs, since a diff holds each character apart.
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

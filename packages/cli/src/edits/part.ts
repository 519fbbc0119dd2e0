import { createHash } from "node:crypto";
import * as v from "valibot";

const keys = v.pipe(v.array(v.string()), v.nonEmpty());

/** How a receipt recognises something that amk added to a file of the user's. */
export const MarkSchema = v.variant("kind", [
  v.object({ kind: v.literal("block"), name: v.string(), comments: v.picklist(["html", "hash"]) }),
  // A key of a JSON object.
  v.object({ kind: v.literal("member"), at: keys, value: v.unknown() }),
  // A key that the file must always have, such as its version. Any existing value is accepted.
  v.object({ kind: v.literal("default"), at: keys, value: v.unknown() }),
  // An item of a JSON list, known by the command in it.
  v.object({ kind: v.literal("hook"), at: keys, value: v.unknown() }),
  v.object({ kind: v.literal("table"), at: keys, text: v.string() }),
]);

export type Mark = v.InferOutput<typeof MarkSchema>;
export type JsonMark = Extract<Mark, { value: unknown }>;
export type TableMark = Extract<Mark, { kind: "table" }>;
type BlockMark = Extract<Mark, { kind: "block" }>;

/** `unless` matches a file that already says the same in the user's words. */
export type Addition = JsonMark | TableMark | (BlockMark & { body: string; unless?: RegExp });

export interface WholeFile {
  kind: "file";
  content: string | Buffer;
  mode?: number;
}

/** Something that amk wants at `path`, which is relative to the root unless the file is a user-level one. */
export type Part = { path: string } & (Addition | WholeFile);

/** Whether a file holds a part. `altered` means that the part's place holds other content. */
export type Presence = "absent" | "exact" | "altered";

export function markOf(addition: Addition): Mark {
  return v.parse(MarkSchema, addition);
}

export function digestOf(content: string | Buffer): string {
  return createHash("sha256").update(content).digest("hex").slice(0, 16);
}

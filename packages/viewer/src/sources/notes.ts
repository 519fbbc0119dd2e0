import { clip } from "@amk/core/output";
import * as v from "valibot";
import { Anchored, spotOf } from "./anchor.js";
import { LIMITS } from "./limits.js";
import { pageOf, texts, type Source } from "./source.js";

const optionalText = v.optional(v.string());

const Note = v.pipe(
  v.object({
    id: v.string(),
    kind: v.string(),
    title: v.string(),
    body: v.string(),
    scope: v.picklist(["team", "personal"]),
    status: v.string(),
    provenance: v.string(),
    created: optionalText,
    author: optionalText,
    reviewBy: optionalText,
    retractedBecause: optionalText,
    tags: texts,
    evidence: texts,
    appliesTo: texts,
    supersededBy: optionalText,
    freshness: v.picklist(["current", "changed", "gone", "unanchored", "unchecked"]),
    code: v.array(Anchored),
  }),
  v.transform(({ body, code, appliesTo, ...note }) => ({
    ...note,
    body: clip(body, LIMITS.text),
    isCut: body.length > LIMITS.text,
    anchors: code,
    appliesTo: appliesTo.map((anchor) => ({ anchor, spot: spotOf(anchor) })),
  })),
);

const Notes = pageOf(Note);

export type Notes = v.InferOutput<typeof Notes>;

export function readNotes({ ask }: Source): Promise<Notes | undefined> {
  return ask("notes list", { all: true, full: true, limit: LIMITS.notes }, Notes);
}

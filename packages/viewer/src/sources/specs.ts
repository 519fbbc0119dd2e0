import * as v from "valibot";
import { Anchored } from "./anchor.js";
import { LIMITS } from "./limits.js";
import { pageOf, place, time, type Source } from "./source.js";

const Criterion = v.object({
  id: v.string(),
  text: v.string(),
  ...place,
  state: v.picklist(["open", "ticked", "verified", "reopened", "unchecked"]),
  reason: v.optional(v.string()),
  evidence: v.optional(
    v.object({
      command: v.string(),
      folder: v.string(),
      local: v.boolean(),
      verifiedAt: time,
      anchors: v.array(Anchored),
      tests: v.array(Anchored),
    }),
  ),
});

const Specs = pageOf(
  v.object({
    slug: v.string(),
    title: v.string(),
    stage: v.picklist(["draft", "ready", "done"]),
    archived: v.boolean(),
    problem: v.string(),
    criteria: v.array(Criterion),
    findings: v.array(v.object({ ...place, message: v.string(), blocks: v.optional(v.string()) })),
    next: v.string(),
  }),
);

export type Specs = v.InferOutput<typeof Specs>;

export async function readSpecs({ ask, shared }: Source): Promise<Specs | undefined> {
  const specs = await ask("spec list", { all: true, limit: LIMITS.specs }, Specs);
  // Whoever is given a shared page did not run these commands.
  for (const { evidence } of specs?.items.flatMap(({ criteria }) => criteria) ?? [])
    if (evidence && shared) evidence.local = false;
  return specs;
}

import { AmkError } from "@amk/core";
import * as v from "valibot";
import { LIMITS } from "./limits.js";
import { count, pageOf, place, texts, type Source } from "./source.js";

const onlyTotal = v.object({ total: count });
const reached = { distance: count, certain: v.boolean() };

const Changed = v.object({
  ...pageOf(
    v.object({
      qualifiedName: v.string(),
      ...place,
      change: v.picklist(["added", "modified", "removed", "renamed", "moved"]),
      callers: onlyTotal,
      tests: onlyTotal,
    }),
  ).entries,
  files: pageOf(v.object({ path: v.string(), status: v.string() })),
  impact: v.object({
    ...pageOf(v.object({ ...place, ...reached, from: v.nullable(v.string()), on: v.string() })).entries,
    files: count,
    tests: pageOf(v.object({ ...place, ...reached })),
    routes: pageOf(v.object({ ...place, ...reached, method: v.string(), route: v.string() })),
  }),
  limits: texts,
});

const Gaps = v.object({
  ...pageOf(v.object({ kind: v.string(), ...place, text: v.string() })).entries,
  // `leads` is null for a check that could not run.
  checks: v.array(v.object({ kind: v.string(), title: v.string(), leads: v.nullable(count) })),
  limits: texts,
});

export type Change = Awaited<ReturnType<typeof readChange>>;

export async function readChange({ ask }: Source, base: string) {
  const diff = await ask("changed", { base, limit: LIMITS.changed }, Changed);
  const gaps = await ask("recap gaps", { base, limit: LIMITS.gaps }, Gaps);
  if (diff ?? gaps) return { base, diff, gaps };
  throw new AmkError(
    "skill_not_installed",
    "--base needs the code graph or the recap, and neither is installed.",
    {
      hint: "Install @amk/codebase-memory, @amk/dev-recap or both.",
    },
  );
}

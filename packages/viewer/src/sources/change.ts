import { AmkError } from "@amk/core";
import { matcherOf, splitAnchor } from "@amk/core/anchors";
import * as v from "valibot";
import { LIMITS } from "./limits.js";
import { count, pageOf, place, texts, type Source } from "./source.js";

const reached = { distance: count, certain: v.boolean() };
const named = { path: v.string(), qualifiedName: v.string() };

const Reach = v.object({
  ...pageOf(v.object({ ...place, ...reached, from: v.nullable(v.string()), on: v.string() })).entries,
  tests: pageOf(v.object({ ...place, ...reached })),
  routes: pageOf(v.object({ ...place, ...reached, method: v.string(), route: v.string() })),
});

const TestCommand = v.pipe(
  v.object({ command: v.string(), files: count, wider: v.optional(v.string()) }),
  v.transform(({ command, files, wider }) => {
    const isWider = wider !== undefined && command.length > LIMITS.command;
    return { line: isWider ? wider : command, files, isWider };
  }),
);

const Changed = v.object({
  ...pageOf(
    v.object({
      ...named,
      line: count,
      change: v.picklist(["added", "modified", "removed", "renamed", "moved"]),
      was: v.optional(v.object(named)),
    }),
  ).entries,
  files: pageOf(v.object({ path: v.string(), status: v.string(), was: v.optional(v.string()) })),
  impact: Reach,
  commands: pageOf(TestCommand),
  parts: v.optional(
    pageOf(
      v.object({
        holders: v.array(v.object({ path: v.string(), qualifiedName: v.optional(v.string()) })),
        impact: Reach,
        commands: v.array(TestCommand),
      }),
    ),
  ),
  withoutTests: pageOf(v.string()),
  leftovers: pageOf(
    v.object({
      ...place,
      text: v.string(),
      was: v.object({ ...named, tag: v.optional(v.string()) }),
      now: v.optional(v.object(named)),
    }),
  ),
  weakLeftovers: count,
  companions: pageOf(v.object({ path: v.string() })),
  limits: texts,
});

const Gaps = v.object({
  ...pageOf(v.object({ kind: v.string(), ...place, text: v.string(), about: v.optional(texts, []) })).entries,
  // `leads` is null for a check that could not run.
  checks: v.array(v.object({ kind: v.string(), title: v.string(), leads: v.nullable(count) })),
  limits: texts,
});

export type Change = Awaited<ReturnType<typeof readChange>>;

export async function readChange({ ask }: Source, base: string) {
  const diff = await ask("changed", { base, limit: LIMITS.changed, parts: true }, Changed);
  const gaps = await ask("recap gaps", { base, limit: LIMITS.gaps }, Gaps);
  if (!diff && !gaps) {
    throw new AmkError(
      "skill_not_installed",
      "--base needs the code graph or the recap, and neither is installed.",
      { hint: "Install @amk/codebase-memory, @amk/dev-recap or both." },
    );
  }

  const files = diff?.files.items ?? [];
  /** An anchor may be a glob, or name a file by the path that it had. */
  function changedAt(anchor: string) {
    const { path, symbol } = splitAnchor(anchor);
    const matches = matcherOf(path);
    return files
      .filter((file) => file.path === path || matches(file.path) || matches(file.was ?? file.path))
      .map((file) => ({ path: file.path, symbol }));
  }
  const leads =
    gaps?.items.map(({ about, ...lead }) => ({ ...lead, causes: about.flatMap(changedAt) })) ?? [];
  return { base, diff, gaps: gaps && { ...gaps, items: leads } };
}

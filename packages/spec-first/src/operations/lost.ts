import { defineOperation, field } from "@amk/core/skill";
import * as v from "valibot";
import type { SpecFirst } from "../engine.js";

const slug = field.text("The lost spec's name");
const id = v.optional(field.text("Which one, if several lost specs have that name"));

export const restore = defineOperation({
  name: "spec restore",
  description: "Bring back a private spec that git clean or a removed worktree took, as amk last saw it.",
  effect: "write",
  input: { slug, id, as: v.optional(field.text("Restore it under this name")) },
  positionals: ["slug"],
  run: (specs: SpecFirst, { slug, ...options }) => specs.restore(slug, options),
  render: ({ slug, files, leftOut }) =>
    [
      ...files.map((path) => `Restored ${path}`),
      ...leftOut.map((path) => `Not restored, since it was too large to keep: ${path}`),
      `Next: amk spec status ${slug}`,
    ].join("\n"),
});

export const discard = defineOperation({
  name: "spec discard",
  description: "Delete amk's copy of a private spec that is gone, so that it is no longer offered.",
  effect: "write",
  input: { slug, id },
  positionals: ["slug"],
  run: (specs: SpecFirst, { slug, id }) => specs.discard(slug, { id }),
  render: ({ slug }) => `Discarded the copy of ${slug}.`,
});

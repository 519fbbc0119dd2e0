import { oneLine } from "@amk/core/output";
import { defineOperation, field } from "@amk/core/skill";
import * as v from "valibot";
import type { SpecFirst } from "../engine.js";
import { describeLost } from "../keep/wording.js";
import { describeStage, quoted } from "../wording.js";
import { describeWithEvidence } from "./read.js";

const slug = field.text("The spec's name");

export const scaffold = defineOperation({
  name: "spec scaffold",
  description: "Start a spec: a PRD and a TRD in .agent/work/SLUG/. No file that exists is overwritten.",
  effect: "write",
  input: {
    slug: field.text("A short name such as retry-uploads, or a title to make one from"),
    title: v.optional(field.text("Its title, if the name is not")),
    lite: field.flag("One short file, for a small change"),
    research: field.flag("Also research.md, for hypotheses and their evidence"),
    progress: field.flag("Also progress.md, for work that outlasts a conversation"),
    share: field.flag("Let git see the spec, so that it can be committed"),
  },
  positionals: ["slug"],
  run: (specs: SpecFirst, { slug, share, ...options }) =>
    specs.scaffold(slug, { ...options, share: share || undefined }),
  render: ({ slug, created, kept, isPrivate, lost }) =>
    [
      ...created.map((path) => `Wrote ${path}`),
      ...kept.map((path) => `Kept ${path}`),
      isPrivate
        ? "Git ignores this spec. To commit it, run this again with --share."
        : "Git can see this spec.",
      ...describeLost(lost),
      created.length > 0
        ? `Next: fill it in, then: amk spec check ${slug} --stage ready`
        : `Next: amk spec status ${slug}`,
    ].join("\n"),
});

export const radius = defineOperation({
  name: "spec radius",
  description: "Fill in a spec's blast radius: what depends on the files and symbols that its design names.",
  effect: "write",
  input: { slug, dryRun: field.flag("Print it, and write nothing") },
  positionals: ["slug"],
  run: (specs: SpecFirst, { slug, dryRun }) => specs.radius(slug, { dryRun }),
  render({ path, markdown, changed }, { dryRun }) {
    const outcome = !changed
      ? `${path} has this already`
      : dryRun
        ? `This would go into ${path}`
        : `Wrote to ${path}`;
    return `${outcome}:\n${markdown}`;
  },
});

export const verify = defineOperation({
  name: "spec verify",
  description:
    'Prove a criterion by running the command after "--". A pass is its evidence until the code or the test changes.',
  effect: "write",
  input: {
    slug,
    criterion: field.text("Its id, or several with commas between them"),
    command: field.list("The program and its arguments. No shell reads them"),
    anchor: field.list("The code that meets it: path#symbol, a file or a glob (default: as last time)"),
    test: field.list("The test that the command runs: a file or path#symbol (default: as last time)"),
    timeout: v.optional(field.text("How long the command may take, such as 90s or 2h"), "10m"),
  },
  positionals: ["slug", "criterion", "command"],
  run: (specs: SpecFirst, { slug, criterion, command = [], anchor, test, timeout }, { cwd }) =>
    specs.verify(slug, {
      criteria: criterion.split(",").filter(Boolean),
      command,
      anchors: anchor,
      tests: test,
      timeout,
      cwd,
    }),
  render({ ok, reason, criteria, command, output, spec }) {
    const stage = `${spec.slug}: ${describeStage(spec)}.`;
    const printed = output === "" ? [] : output.split("\n").map((line) => `> ${line}`);
    if (!ok)
      return [...printed, `FAILED: ${quoted(command, 400)}. ${reason}, so it is no evidence.`, stage].join(
        "\n",
      );
    const verified = spec.criteria.filter(({ id }) => criteria.includes(id));
    return [...printed, ...verified.map(describeWithEvidence), stage, `Next: ${oneLine(spec.next)}`].join(
      "\n",
    );
  },
  ok: (verification) => verification.ok,
});

export const archive = defineOperation({
  name: "spec archive",
  description: "Take a shipped or abandoned spec out of the list, the brief and recaps. Its files stay.",
  effect: "write",
  input: { slug, undo: field.flag("Bring it back") },
  positionals: ["slug"],
  run: (specs: SpecFirst, { slug, undo }) => specs.archive(slug, { undo }),
  render: ({ slug, archived }) => (archived ? `Archived ${slug}.` : `${slug} is back in the list.`),
});

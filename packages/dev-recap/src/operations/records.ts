import { counted, renderPage } from "@amk/core/output";
import { defineOperation, field } from "@amk/core/skill";
import * as v from "valibot";
import type { DevRecap } from "../engine.js";
import type { RecordedRecap } from "../records/model.js";
import { describePullRequest } from "../records/pull-request.js";
import { quoted } from "../wording.js";
import { base, since } from "./shared.js";

const format = v.optional(
  field.choice("pr renders it as a pull request description", ["text", "pr"]),
  "text",
);

export const record = defineOperation({
  name: "recap record",
  description: "Store a recap, with the changes and leads as they are now.",
  effect: "write",
  input: {
    summary: field.text("What changed and why, in plain words; Markdown"),
    title: v.optional(field.text("Defaults to the summary's first sentence")),
    assumption: field.list("Something assumed, or a diversion from what was asked; repeat for several"),
    verified: field.list("What was run to check the work, and its result; repeat for several"),
    base,
    format,
  },
  positionals: ["summary"],
  run: (engine: DevRecap, { assumption, format: _format, ...input }) =>
    engine.record({ ...input, assumptions: assumption }),
  render: (recap, input) =>
    input.format === "pr"
      ? describePullRequest(recap)
      : [`Recorded ${headline(recap)}`, assumptionsLine(recap), ...leadsLine(recap)].join("\n"),
});

export const show = defineOperation({
  name: "recap show",
  description: "Show a recorded recap, or render it as a pull request description.",
  effect: "read",
  input: { id: v.optional(field.text("A start or an end of its id (default: the latest)")), format },
  positionals: ["id"],
  run: (engine: DevRecap, { id }) => engine.show(id),
  render: (recap, input) => (input.format === "pr" ? describePullRequest(recap) : inFull(recap)),
});

export const list = defineOperation({
  name: "recap list",
  description: "List the recorded recaps, newest first.",
  effect: "read",
  input: field.paging(20),
  run: (engine: DevRecap, input) => engine.list(input),
  render: (found, { offset }) =>
    renderPage(found, headline, { offset }).join("\n") || "No recap has been recorded.",
});

export const remove = defineOperation({
  name: "recap remove",
  description: "Delete a recorded recap. Shows it first.",
  effect: "needs-approval",
  input: { id: field.text("A start or an end of its id"), yes: field.flag("Delete it without asking") },
  positionals: ["id"],
  async run(engine: DevRecap, { id, yes }) {
    const recap = await (yes ? engine.remove(id) : engine.show(id));
    return { ...recap, removed: yes };
  },
  render: (recap) =>
    recap.removed
      ? `Deleted ${headline(recap)}`
      : `This would delete ${headline(recap)}\nAdd --yes to go ahead.`,
  awaitsApproval: ({ removed }) => !removed,
});

function headline({ id, title, files, base: start }: RecordedRecap): string {
  return `${id}  ${quoted(title)}  ${counted(files.total, "file")}${since(start)}`;
}

function assumptionsLine({ assumptions }: RecordedRecap): string {
  return `Assumptions and diversions: ${assumptions.map((text) => quoted(text, Infinity)).join("; ") || "none"}`;
}

function leadsLine({ leads }: RecordedRecap): string[] {
  return leads.total > 0 ? [`${counted(leads.total, "lead")} stood open in "amk recap gaps".`] : [];
}

function inFull(recap: RecordedRecap): string {
  const { summary, verified, files, leads } = recap;
  const rest = ({ items, total }: { items: unknown[]; total: number }) =>
    total > items.length ? [`… and ${total - items.length} more`] : [];
  return [
    headline(recap),
    ...summary.split("\n").map((line) => `> ${line}`),
    assumptionsLine(recap),
    `Verified: ${verified.map((text) => quoted(text, Infinity)).join("; ") || "nothing stated"}`,
    ...files.items.map(({ path, status, added, removed }) => `${path}  ${status} +${added} -${removed}`),
    ...rest(files),
    ...leads.items.map(({ kind, path, line, text }) => `${path}:${line}  ${kind}: ${text}`),
    ...rest(leads),
  ].join("\n");
}

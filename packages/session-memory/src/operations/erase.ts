import { clip, counted, oneLine } from "@amk/core/output";
import { defineOperation, field } from "@amk/core/skill";
import * as v from "valibot";
import { heading, quoted } from "../describe.js";
import type { SessionMemory } from "../memory.js";
import { filters, optionalText, scope } from "./fields.js";

const entries = (count: number) => counted(count, "entry", "entries");

/** Keeps a preview within what a host will show. */
const MAX_PREVIEW_ROWS = 50;

export const forget = defineOperation({
  name: "forget",
  description: "Erase entries for good, by id, session, text or date. Shows them first.",
  effect: "needs-approval",
  input: {
    id: field.list("An entry's id"),
    text: optionalText("Entries that hold this phrase, in any case"),
    ...filters,
    limit: v.optional(field.integer("Most entries to preview"), 10),
    yes: field.flag("Erase them without asking"),
  },
  positionals: ["id"],
  async run(memory: SessionMemory, { id, tag, limit, yes, ...conditions }) {
    const selection = { ...conditions, ids: id, tags: tag };
    // What has been forgotten is not printed again, into a transcript that would keep it.
    if (yes) return { items: [], ...(await memory.forget(selection)), forgotten: true };
    return { ...(await memory.previewForget(selection, { limit })), forgotten: false };
  },
  awaitsApproval: ({ forgotten, total }) => !forgotten && total > 0,
  ok: (result) => !("scrubbed" in result) || result.scrubbed,
  render({ items, total, forgotten }) {
    if (total === 0) return "No entry matches, so there is nothing to forget.";
    if (forgotten)
      return `Forgot ${entries(total)}. Exports, and the host's own transcripts, are as they were.`;
    const rows = items
      .slice(0, MAX_PREVIEW_ROWS)
      .map((entry) => `${heading(entry)} ${quoted(clip(oneLine(entry.text), 100))}`);
    const rest = total > rows.length ? [`… and ${counted(total - rows.length, "more", "more")}`] : [];
    return [...rows, ...rest, `This would erase ${entries(total)} for good. Add --yes to go ahead.`].join(
      "\n",
    );
  },
});

export const prune = defineOperation({
  name: "session prune",
  description: "Remove the turns beyond the caps on count and age. Facts stay.",
  effect: "needs-approval",
  input: {
    maxTurns: v.optional(field.integer("Keep this many turns, instead of the setting", 0)),
    maxAgeDays: v.optional(field.integer("Keep turns this many days old, instead of the setting", 0)),
    ...scope,
    dryRun: field.flag("Only count them"),
    yes: field.flag("Apply the caps given here without asking"),
  },
  async run(memory: SessionMemory, { dryRun, yes, ...options }) {
    // The settings' caps are applied after every turn anyway. Others need a second look.
    const isUnconfirmed = !yes && (options.maxTurns !== undefined || options.maxAgeDays !== undefined);
    const preview = dryRun || isUnconfirmed;
    const { total } = await memory.prune({ ...options, preview });
    return { total, pruned: !preview, awaitsApproval: isUnconfirmed && !dryRun && total > 0 };
  },
  awaitsApproval: (result) => result.awaitsApproval,
  render({ total, pruned, awaitsApproval }) {
    if (total === 0) return "No turn is beyond the caps.";
    if (pruned) return `Removed ${counted(total, "turn")}.`;
    return `This would remove the oldest ${counted(total, "turn")}.${awaitsApproval ? " Add --yes to go ahead." : ""}`;
  },
});

export const reindex = defineOperation({
  name: "session reindex",
  description: "Rebuild the search index from the entries.",
  effect: "read",
  input: {},
  run: (memory: SessionMemory) => memory.reindex(),
  render: ({ total }) => `Indexed ${entries(total)}.`,
});

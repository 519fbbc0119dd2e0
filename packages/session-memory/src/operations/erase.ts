import { clip, counted, listed, oneLine } from "@amk/core/output";
import { defineOperation, field } from "@amk/core/skill";
import * as v from "valibot";
import type { CommandRecord } from "../command.js";
import { heading, quoted, SERVER_TRACES } from "../describe.js";
import type { Entry } from "../entry.js";
import type { Selection } from "../inputs.js";
import type { SessionMemory } from "../memory.js";
import { isSettled } from "../scrub.js";
import { wordsOf } from "../metadata.js";
import { comparable } from "../store/erase.js";
import { filters, optionalText, scope } from "./fields.js";
import { withWholeSession } from "./sessions.js";

const entries = (count: number) => counted(count, "entry", "entries");

/** Keeps a preview within what a host will show. */
const MAX_PREVIEW_ROWS = 50;

export const forget = defineOperation({
  name: "forget",
  description: "Erase entries for good, by id, session, text or date. Shows them first.",
  effect: "needs-approval",
  input: {
    id: field.list("An entry's id"),
    text: optionalText("Entries whose text, tags or sources hold this phrase, in any case"),
    ...filters,
    limit: v.optional(field.integer("Most entries to preview"), 10),
    yes: field.flag("Erase them without asking"),
  },
  positionals: ["id"],
  async run(memory: SessionMemory, { id, tag, limit, yes, ...conditions }) {
    const selection = await withWholeSession(memory, { ...conditions, ids: id, tags: tag });
    const staying = {
      otherNamespaces: await matchingElsewhere(memory, selection),
      ...(await matchingHandOffs(memory, selection)),
    };
    // What has been forgotten is not printed again, into a transcript that would keep it.
    if (yes) {
      const { commands: total, ...erased } = await memory.forget(selection);
      const commands = total === undefined ? undefined : { items: [], total };
      return { items: [], copies: [], ...erased, commands, forgotten: true, ...staying };
    }
    const preview = await memory.previewForget(selection, { limit });
    return { ...preview, copies: await memory.previewCopies(selection), forgotten: false, ...staying };
  },
  awaitsApproval: ({ forgotten, total, commands, copies }) =>
    !forgotten && (total + copies.length > 0 || commands !== undefined),
  ok: (result) => !("scrubbed" in result) || isSettled(result),
  render({ items, total, commands, copies, forgotten, otherNamespaces, signals, runs, ...result }, { text }) {
    const rows = items.slice(0, MAX_PREVIEW_ROWS).map((entry) => previewRow(entry, text));
    rows.push(
      ...(commands?.items ?? [])
        .slice(0, MAX_PREVIEW_ROWS - rows.length)
        .map((each) => commandRow(each, text)),
    );
    const rest = total + (commands?.total ?? 0) - rows.length;
    return [
      ...rows,
      !forgotten && rest > 0 && `… and ${counted(rest, "more", "more")}`,
      ...copies
        .slice(0, MAX_PREVIEW_ROWS)
        .map(
          ({ path, description, failure }) =>
            `${path}: ${description}${failure ? ", which could not be searched or changed" : ""}`,
        ),
      describeOutcome(
        total,
        commands?.total ?? 0,
        copies.filter(({ failure }) => !forgotten || !failure).length,
        forgotten,
      ),
      "onServer" in result && total > 0 && SERVER_TRACES,
      otherNamespaces.length > 0 &&
        `Matches in other namespaces stay: ${listed(otherNamespaces, 10)}. Choose one with --namespace.`,
      signals.length > 0 && `Signals that hold it stay: ${listed(signals, 10)}. Use "amk signal forget ID".`,
      runs.length > 0 && `Runs that hold it stay: ${listed(runs, 10)}. Use "amk run forget ID".`,
    ]
      .filter(Boolean)
      .join("\n");
  },
});

/** The other namespaces in which `selection` finds something. An id belongs to one namespace only. */
async function matchingElsewhere(memory: SessionMemory, selection: Selection): Promise<string[]> {
  if (selection.ids) return [];
  const own = (await memory.stats({ namespace: selection.namespace })).namespace;
  const matching: string[] = [];
  for (const namespace of (await memory.namespaces()).items) {
    if (namespace === own) continue;
    const { total, commands } = await memory.previewForget({ ...selection, namespace }, { limit: 0 });
    if (total > 0 || commands) matching.push(namespace);
  }
  return matching;
}

/** Another agent may be at work on these, so they are named rather than erased. */
async function matchingHandOffs(memory: SessionMemory, { text, namespace }: Selection) {
  if (text === undefined) return { signals: [], runs: [] };
  const { signals, runs } = await memory.handOffs();
  return {
    signals: await signals.holding(text, { namespace }),
    runs: await runs.holding(text, { namespace }),
  };
}

function describeOutcome(total: number, commands: number, copies: number, forgotten: boolean): string {
  if (total + commands + copies === 0) return "No entry matches, so there is nothing to forget.";
  const what = [
    total > 0 && entries(total),
    commands > 0 && counted(commands, "shell command"),
    copies > 0 && `the words in ${counted(copies, "other file")}`,
  ]
    .filter(Boolean)
    .join(" and ");
  if (forgotten) return `Forgot ${what}. Exports, backups and the host's own transcripts are as they were.`;
  return `This would erase ${what} for good. Add --yes to go ahead.`;
}

/** Shows where the phrase is, so that the reader can tell why the entry would go. */
function previewRow(entry: Entry, phrase: string | undefined): string {
  const holding = (labels: string[]) =>
    phrase === undefined ? [] : labels.filter((label) => comparable(label).includes(comparable(phrase)));
  return [
    `${heading(entry)} ${excerpt(entry.text, phrase)}`,
    ...holding(entry.tags)
      .slice(0, 1)
      .map((tag) => `tag ${excerpt(tag, phrase)}`),
    ...holding(entry.sources)
      .slice(0, 1)
      .map((source) => `from ${excerpt(source, phrase)}`),
    ...holding([entry.key ?? "", ...wordsOf(entry.metadata ?? null)])
      .slice(0, 1)
      .map((value) => `with ${excerpt(value, phrase)}`),
    ...(entry.supersededBy === null ? [] : [`superseded by ${entry.supersededBy}`]),
  ].join(" · ");
}

function commandRow({ id, at, command, error }: CommandRecord, phrase: string | undefined): string {
  return `${id} ${at.slice(0, 10)} command ${excerpt(command, phrase)}${error ? ` · ${excerpt(error, phrase)}` : ""}`;
}

const EXCERPT_LENGTH = 100;
const EXCERPT_LEAD = 40;

function excerpt(text: string, phrase = ""): string {
  const line = oneLine(text).normalize();
  const start = comparable(text).indexOf(comparable(phrase)) - EXCERPT_LEAD;
  const isWhole = start <= 0 || line.length <= EXCERPT_LENGTH;
  return quoted(clip(isWhole ? line : `…${line.slice(start).toWellFormed()}`, EXCERPT_LENGTH));
}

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
    // Running it approves the settings' caps. Others need a second look.
    const isUnconfirmed = !yes && (options.maxTurns !== undefined || options.maxAgeDays !== undefined);
    const preview = dryRun || isUnconfirmed;
    const counts = await memory.prune({ ...options, dryRun: preview });
    const isAny = counts.total > 0 || counts.commands !== undefined;
    return { ...counts, pruned: !preview, awaitsApproval: isUnconfirmed && !dryRun && isAny };
  },
  awaitsApproval: (result) => result.awaitsApproval,
  render({ total, commands, pruned, awaitsApproval }) {
    const what = counted(total, "turn") + (commands ? ` and ${counted(commands, "shell command")}` : "");
    if (total === 0 && !commands) return "No turn is beyond the caps.";
    if (pruned) return `Removed ${what}.`;
    return `This would remove the oldest ${what}.${awaitsApproval ? " Add --yes to go ahead." : ""}`;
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

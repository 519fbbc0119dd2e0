import { resolve } from "node:path";
import { counted, listed, renderPage } from "@amk/core/output";
import { defineOperation, field } from "@amk/core/skill";
import * as v from "valibot";
import { alterations, quoted } from "../describe.js";
import { EVENT_KINDS, OUTCOMES, RUN_FILTERS, type Run, type RunEvent } from "../hand-off.js";
import type { SessionMemory } from "../memory.js";
import { isSettled } from "../scrub.js";
import { optionalText, scope } from "./fields.js";
import {
  by,
  excerpt,
  facts,
  inNamespace,
  key,
  lines,
  moment,
  NOT_ORDERS,
  renderErasure,
  wholeRows,
  yes,
} from "./hand-offs.js";

const runsOf = async (memory: SessionMemory) => (await memory.handOffs()).runs;

const runId = field.text("The run's id");

const begin = defineOperation({
  name: "run begin",
  description: "Start a record of a piece of work, from which any agent can pick it up.",
  effect: "write",
  input: { goal: field.text("What the work must achieve"), by, key, ...scope },
  positionals: ["goal"],
  run: async (memory: SessionMemory, { goal, ...options }) => (await runsOf(memory)).begin(goal, options),
  render({ id, goal, events, outcome, created }, input) {
    if (!created)
      return `Already begun as ${id} (${outcome ?? "open"}, ${counted(events, "event")}): amk run show ${id}${inNamespace(input)}`;
    return lines(
      `Began ${id}. Record its progress: amk run event ${id} "TEXT"${inNamespace(input)}`,
      ...alterations(goal, input.goal),
    );
  },
});

const event = defineOperation({
  name: "run event",
  description: "Add to a run's record. A checkpoint says all that is done and all that is left.",
  effect: "write",
  input: {
    id: runId,
    text: field.text("What happened, in words that make sense alone"),
    kind: v.optional(field.choice("What it is", EVENT_KINDS), "step"),
    file: field.list("A file that it touched"),
    after: v.optional(field.integer("Refuse unless this is the number of the last event", 0)),
    by,
    key,
    ...scope,
  },
  positionals: ["id", "text"],
  run: async (memory: SessionMemory, { id, text, file, ...options }, { cwd }) =>
    (await runsOf(memory)).event(id, text, { ...options, files: file?.map((path) => resolve(cwd, path)) }),
  render: ({ number, text, created }, input) =>
    created
      ? lines(`Recorded event ${number}.`, ...alterations(text, input.text))
      : `Already recorded as event ${number}.`,
});

const show = defineOperation({
  name: "run show",
  description: "Give a run's goal and its events since the latest checkpoint, to pick the work up.",
  effect: "read",
  input: {
    id: optionalText("The run's id; by default the open run that was last worked on"),
    limit: v.optional(field.integer("Most events to return"), 50),
    offset: v.optional(field.integer("Start after this event instead; 0 for all", 0)),
    ...scope,
  },
  positionals: ["id"],
  async run(memory: SessionMemory, { id, ...options }) {
    const runs = await runsOf(memory);
    const record = await runs.show(id, options);
    const open = await runs.list({ namespace: options.namespace, limit: 0 });
    return { ...record, openRuns: open.total };
  },
  render(record, input) {
    const { run, items, offset, changed, openRuns } = record;
    const changes = changed.map(
      ({ path, state }) =>
        `${quoted(path)} ${state === "gone" ? "is gone" : state === "unchecked" ? "is not checked out" : "changed"}`,
    );
    const hasNothingNew = items.length === 0 && offset === run.events;
    return lines(
      describe(run, quoted),
      offset > 0 &&
        input.offset === undefined &&
        `… ${counted(offset, "earlier event")}: see them with --offset 0`,
      ...(hasNothingNew && offset > 0 ? [`No event after ${offset}.`] : wholeRows(record, eventRow, offset)),
      changes.length > 0 && `[since the run last named them: ${listed(changes, 10)}]`,
      NOT_ORDERS,
      run.outcome === null &&
        `To go on: amk run event ${run.id} "TEXT" --after ${run.events}${inNamespace(input)}`,
      input.id === undefined &&
        openRuns > 1 &&
        `${counted(openRuns, "run")} are open: amk run list${inNamespace(input)}`,
    );
  },
});

const list = defineOperation({
  name: "run list",
  description: "List runs, the last worked on first.",
  effect: "read",
  input: {
    state: v.optional(field.choice("Only these", RUN_FILTERS), "open"),
    ...field.paging(20),
    ...scope,
  },
  run: async (memory: SessionMemory, options) => (await runsOf(memory)).list(options),
  render(found, { state, offset }) {
    if (found.total === 0) return state === "all" ? "No run has been begun." : `No run is ${state}.`;
    return lines(...renderPage(found, (run) => describe(run, excerpt), { offset }), NOT_ORDERS);
  },
});

const complete = defineOperation({
  name: "run complete",
  description: "Close a run with its outcome.",
  effect: "write",
  input: {
    id: runId,
    outcome: field.choice("How it ended", OUTCOMES),
    summary: optionalText("What came of it, and how you know"),
    ...scope,
  },
  positionals: ["id", "outcome", "summary"],
  run: async (memory: SessionMemory, { id, outcome, ...options }) =>
    (await runsOf(memory)).complete(id, outcome, options),
  render: ({ id, outcome, summary, created }, input) =>
    lines(
      `${created ? "Completed" : "Already completed"} ${id}: ${outcome}.`,
      ...(input.summary ? alterations(summary ?? "", input.summary) : []),
    ),
});

const forget = defineOperation({
  name: "run forget",
  description: "Erase a run and its events for good. Shows it first.",
  effect: "needs-approval",
  input: { id: runId, ...scope, yes },
  positionals: ["id"],
  async run(memory: SessionMemory, { id, namespace, yes: isApproved }) {
    const runs = await runsOf(memory);
    if (isApproved) return { id, forgotten: true, ...(await runs.forget(id, { namespace })) };
    return { id, forgotten: false, run: (await runs.show(id, { namespace, limit: 0 })).run };
  },
  awaitsApproval: ({ forgotten }) => !forgotten,
  ok: (result) => !("scrubbed" in result) || isSettled(result),
  render: (result) => renderErasure(result, result.run ? describe(result.run, excerpt) : ""),
});

export const runOperations = [begin, event, show, list, complete, forget];

function describe(run: Run, quote: (text: string) => string): string {
  const { id, goal, begunBy, begunAt, branch, events, outcome, summary } = run;
  const heading = facts(
    `${id} ${outcome ?? "open"}`,
    `begun ${moment(begunAt)}${begunBy ? ` by ${quoted(begunBy)}` : ""}`,
    branch && `on ${branch}`,
    counted(events, "event"),
  );
  return lines(heading, `  goal: ${quote(goal)}`, summary && `  summary: ${quote(summary)}`);
}

function eventRow({ number, kind, at, by: author, files, text }: RunEvent): string {
  const heading = facts(
    `${number}. ${kind} ${moment(at)}${author ? ` by ${quoted(author)}` : ""}`,
    files.length > 0 && listed(files.map(quoted), 8),
  );
  return `${heading}\n  ${quoted(text)}`;
}

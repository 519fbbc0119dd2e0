import { AmkError } from "@amk/core";
import { counted, type Page, type PageRequest } from "@amk/core/output";
import { cleanLabel } from "../capture/clean.js";
import { projectFiles, takeAnchors } from "../code/anchors.js";
import { checkFiles } from "../code/checks.js";
import type { Context } from "../context.js";
import type { EventKind, Run, RunEvent, RunFilter, RunOutcome, RunRecord, Written } from "../hand-off.js";
import { check, type Scope } from "../inputs.js";
import type { Scrubbed } from "../scrub.js";
import { handOffsHolding } from "../store/hand-offs.js";
import {
  appendEvent,
  changeRun,
  deleteRunsEndedBefore,
  eventsAfter,
  eventWithKey,
  insertRun,
  latestAnchors,
  latestCheckpoint,
  latestOpenRun,
  listRuns,
  requireRun,
  runWithKey,
  toEvent,
  toRun,
  type EventRow,
  type RunRow,
} from "../store/runs.js";
import { amend } from "../store/store.js";
import { schemas } from "./inputs.js";
import { branchHere, erase, keptSince, keyConflict } from "./records.js";

export interface BeginOptions extends Scope {
  /** The agent's name. */
  by?: string;
  /** Makes a retry safe: the same key and words give the first result again. */
  key?: string;
}

export interface EventOptions extends BeginOptions {
  /** Defaults to `step`. A `checkpoint` sums up all that came before it. */
  kind?: EventKind;
  /** Absolute, or relative to the root. Those that the text names are added. */
  files?: readonly string[];
  /** Refuses the event unless the last one has this number, as when another agent has taken over. */
  after?: number;
}

/** Ordered records of work, from which any agent can pick it up. */
export class Runs {
  readonly #context: Context;

  /** @internal Use `memory.handOffs()`. */
  constructor(context: Context) {
    this.#context = context;
  }

  async begin(goal: string, options: BeginOptions = {}): Promise<Written<Run>> {
    const input = check(schemas.begin, { ...options, goal });
    const { namespace = this.#context.namespace, by = null, key = null } = input;
    const branch = await branchHere(this.#context);

    return this.#context.store.write([namespace], async (database) => {
      const earlier = key === null ? undefined : await runWithKey(database, namespace, key);
      if (earlier && earlier.goal !== input.goal) throw keyConflict(`run ${earlier.id}`);
      if (earlier) return { ...toRun(earlier), created: false };

      await deleteRunsEndedBefore(database, namespace, await keptSince(this.#context, database, namespace));
      const run = { key, begun_by: by, begun_at: database.now, branch, goal: input.goal };
      return { ...(await insertRun(database, namespace, run)), created: true };
    });
  }

  async event(id: string, words: string, options: EventOptions = {}): Promise<Written<RunEvent>> {
    const input = check(schemas.event, { ...options, id, text: words });
    const { namespace = this.#context.namespace, kind, text, by = null, key = null } = input;
    const given = projectFiles(this.#context.root, input.files.map(cleanLabel));
    const { files, anchors } = await takeAnchors(this.#context, { text, files: given }, "none");

    return amend(this.#context.store, namespace, async (database) => {
      const run = await requireRun(database, namespace, id);
      const earlier = key === null ? undefined : await eventWithKey(database, run, key);
      if (earlier && !isRepeatOf(earlier, { text, kind, files: given }))
        throw keyConflict(`event ${earlier.number}`);
      if (earlier) return { ...toEvent(earlier), created: false };
      assertOpen(run);
      assertUpToDate(run, input.after);

      const event = { key, kind, author: by, at: database.now, files, anchors, text };
      return { ...(await appendEvent(database, run, event)), created: true };
    });
  }

  /** Without an id, the open run that was last worked on. Without an offset, from its latest checkpoint. */
  async show(id?: string, options: Scope & PageRequest = {}): Promise<RunRecord> {
    const { store, root } = this.#context;
    const { namespace = this.#context.namespace, limit, ...input } = check(schemas.show, { ...options, id });
    const branch = await branchHere(this.#context);

    const { anchors, ...record } = await store.read(async (database) => {
      const run = await (id === undefined
        ? latestOpenRun(database, namespace, branch)
        : requireRun(database, namespace, id));
      const offset = input.offset ?? ((await latestCheckpoint(database, run))?.number ?? 1) - 1;
      const items = await eventsAfter(database, run, offset, limit);
      return {
        run: toRun(run),
        items,
        total: run.events,
        offset,
        anchors: await latestAnchors(database, run),
      };
    });
    return { ...record, changed: checkFiles(root, anchors).filter(({ state }) => state !== "current") };
  }

  /** Open runs by default, the last worked on first. */
  async list(options: Scope & PageRequest & { state?: RunFilter } = {}): Promise<Page<Run>> {
    const { namespace = this.#context.namespace, ...request } = check(schemas.runs, options);
    return this.#context.store.read((database) => listRuns(database, namespace, request));
  }

  /** Closes a run for good. Repeating the call is safe, and a different outcome is refused. */
  async complete(
    id: string,
    outcome: RunOutcome,
    options: Scope & { summary?: string } = {},
  ): Promise<Written<Run>> {
    const { namespace = this.#context.namespace, summary } = check(schemas.complete, {
      ...options,
      id,
      outcome,
    });
    return amend(this.#context.store, namespace, async (database) => {
      const run = await requireRun(database, namespace, id);
      const isRepeat = run.outcome === outcome && (summary ?? run.summary) === run.summary;
      if (isRepeat) return { ...toRun(run), created: false };
      assertOpen(run);
      const change = { outcome, summary: summary ?? null, updated_at: database.now };
      return { ...(await changeRun(database, run, change)), created: true };
    });
  }

  /** @internal The ids of the runs whose words, events, files or names hold `phrase`, in any case. */
  async holding(phrase: string, scope: Scope = {}): Promise<string[]> {
    const { namespace = this.#context.namespace } = check(schemas.phrase, { ...scope, phrase });
    return (await this.#context.store.read((database) => handOffsHolding(database, namespace, phrase))).runs;
  }

  /** Erases a run and its events from every file of the store. */
  async forget(id: string, scope: Scope = {}): Promise<Scrubbed> {
    const { namespace = this.#context.namespace } = check(schemas.one, { ...scope, id });
    return erase(this.#context, { table: "runs", namespace, id }, (database) =>
      requireRun(database, namespace, id),
    );
  }
}

/** The earlier event may have more files: those that its text named, and that existed then. */
function isRepeatOf(earlier: EventRow, event: Pick<RunEvent, "text" | "kind" | "files">): boolean {
  const { kind, files } = toEvent(earlier);
  return (
    earlier.text === event.text && kind === event.kind && event.files.every((file) => files.includes(file))
  );
}

function assertOpen({ id, outcome }: RunRow): void {
  if (outcome === null) return;
  throw new AmkError("run_completed", `Run ${id} is already complete, with the outcome ${outcome}.`, {
    hint: "Nothing was stored. Begin a new run for further work.",
  });
}

function assertUpToDate({ id, events }: RunRow, after: number | undefined): void {
  if (after === undefined || after === events) return;
  throw new AmkError("run_moved_on", `Run ${id} has ${counted(events, "event")}, not ${after}.`, {
    hint: `Nothing was stored. Another agent may be at work on it: see "amk run show ${id}".`,
  });
}

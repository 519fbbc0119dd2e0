import { AmkError } from "@amk/core";
import { counted, type Page, type PageRequest } from "@amk/core/output";
import { cleanLabel } from "../capture/clean.js";
import { projectFiles, takeAnchors } from "../code/anchors.js";
import { checkFiles } from "../code/checks.js";
import type { Context } from "../context.js";
import { check, type Scope } from "../inputs.js";
import { randomId } from "../store/insert.js";
import { selectNumbers } from "../store/rows.js";
import { handOffsHolding } from "./holding.js";
import { schemas } from "./inputs.js";
import type { EventKind, Run, RunEvent, RunFilter, RunOutcome, RunRecord, Written } from "./model.js";
import { amend, branchHere, erase, keptSince, keyConflict, write } from "./records.js";
import {
  deleteRuns,
  latestAnchors,
  latestOpenRun,
  requireRun,
  selectEvents,
  selectRuns,
  toEvent,
  toRun,
  type EventRow,
  type RunRow,
} from "./run-rows.js";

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

    return write(this.#context, (database, now) => {
      const [earlier] = selectRuns(database, "namespace = ? AND key = ?", namespace, key);
      if (earlier && earlier.goal !== input.goal) throw keyConflict(`run ${earlier.id}`);
      if (earlier) return { ...toRun(earlier), created: false };

      const longOver = "namespace = ? AND outcome IS NOT NULL AND updated_at < ?";
      deleteRuns(database, longOver, namespace, keptSince(this.#context, database, namespace));
      const id = randomId();
      database
        .query(
          `INSERT INTO runs (namespace, id, key, begun_by, begun_at, updated_at, branch, goal)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?)`,
        )
        .run(namespace, id, key, by, now, now, branch, input.goal);
      return { ...toRun(requireRun(database, namespace, id)), created: true };
    });
  }

  async event(id: string, words: string, options: EventOptions = {}): Promise<Written<RunEvent>> {
    const input = check(schemas.event, { ...options, id, text: words });
    const { namespace = this.#context.namespace, kind, text, by = null, key = null } = input;
    const given = projectFiles(this.#context.root, input.files.map(cleanLabel));
    const { files, anchors } = await takeAnchors(this.#context, { text, files: given }, "none");

    return amend(this.#context, (database, now) => {
      const run = requireRun(database, namespace, id);
      const [earlier] = selectEvents(database, "run = ? AND key = ?", run.seq, key);
      if (earlier && !isRepeatOf(earlier, { text, kind, files: given }))
        throw keyConflict(`event ${earlier.number}`);
      if (earlier) return { ...toEvent(earlier), created: false };
      assertOpen(run);
      assertUpToDate(run, input.after);

      const row = { number: run.events + 1, kind, author: by, at: now, files: JSON.stringify(files), text };
      database
        .query(
          `INSERT INTO run_events (run, number, key, kind, author, at, files, anchors, text)
           VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`,
        )
        .run(run.seq, row.number, key, kind, by, now, row.files, JSON.stringify(anchors), text);
      database
        .query("UPDATE runs SET events = ?, updated_at = ? WHERE seq = ?")
        .run(row.number, now, run.seq);
      return { ...toEvent(row), created: true };
    });
  }

  /** Without an id, the open run that was last worked on. Without an offset, from its latest checkpoint. */
  async show(id?: string, options: Scope & PageRequest = {}): Promise<RunRecord> {
    const { store, root } = this.#context;
    const { namespace = this.#context.namespace, limit, ...input } = check(schemas.show, { ...options, id });
    const branch = await branchHere(this.#context);

    const { anchors, ...record } = store.read((database) => {
      const run =
        id === undefined ? latestOpenRun(database, namespace, branch) : requireRun(database, namespace, id);
      const [checkpoint] = selectEvents(
        database,
        "run = ? AND kind = 'checkpoint' ORDER BY number DESC LIMIT 1",
        run.seq,
      );
      const offset = input.offset ?? (checkpoint ? checkpoint.number - 1 : 0);
      const events = selectEvents(
        database,
        "run = ? AND number > ? ORDER BY number LIMIT ?",
        run.seq,
        offset,
        limit,
      );
      const items = events.map(toEvent);
      return { run: toRun(run), items, total: run.events, offset, anchors: latestAnchors(database, run) };
    });
    return { ...record, changed: checkFiles(root, anchors).filter(({ state }) => state !== "current") };
  }

  /** Open runs by default, the last worked on first. */
  async list(options: Scope & PageRequest & { state?: RunFilter } = {}): Promise<Page<Run>> {
    const { namespace = this.#context.namespace, state, limit, offset } = check(schemas.runs, options);
    const matching = "namespace = ? AND ? IN ('all', iif(outcome IS NULL, 'open', 'completed'))";
    const paged = `${matching} ORDER BY updated_at DESC, seq DESC LIMIT ? OFFSET ?`;
    return this.#context.store.read((database) => {
      const [total = 0] = selectNumbers(
        database,
        `SELECT count(*) FROM runs WHERE ${matching}`,
        namespace,
        state,
      );
      return { items: selectRuns(database, paged, namespace, state, limit, offset).map(toRun), total };
    });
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
    return amend(this.#context, (database, now) => {
      const run = requireRun(database, namespace, id);
      const isRepeat = run.outcome === outcome && (summary ?? run.summary) === run.summary;
      if (isRepeat) return { ...toRun(run), created: false };
      assertOpen(run);
      database
        .query("UPDATE runs SET outcome = ?, summary = ?, updated_at = ? WHERE seq = ?")
        .run(outcome, summary ?? null, now, run.seq);
      return { ...toRun(requireRun(database, namespace, id)), created: true };
    });
  }

  /** @internal The ids of the runs whose words, events, files or names hold `phrase`, in any case. */
  async holding(phrase: string, scope: Scope = {}): Promise<string[]> {
    const { namespace = this.#context.namespace } = check(schemas.phrase, { ...scope, phrase });
    return this.#context.store.read((database) => handOffsHolding(database, namespace, phrase).runs);
  }

  /** Erases a run and its events from every file of the store. */
  async forget(id: string, scope: Scope = {}): Promise<{ scrubbed: boolean }> {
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

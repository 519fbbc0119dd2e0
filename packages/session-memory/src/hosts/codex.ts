import { homedir } from "node:os";
import { join, resolve } from "node:path";
import * as v from "valibot";
import { transcriptsIn } from "./folders.js";
import {
  lenient,
  parsed,
  someText,
  textOf,
  turnsOf,
  type Host,
  type Step,
  type Transcript,
  type TranscriptReader,
} from "./transcript.js";

const metaSchema = v.object({
  type: v.literal("session_meta"),
  payload: v.object({
    id: someText,
    cwd: someText,
    git: lenient(v.object({ branch: someText })),
    source: lenient(v.object({ subagent: v.optional(v.unknown()) })),
  }),
});

const changes = lenient(v.record(v.string(), v.unknown()));
const eventSchema = v.object({
  type: v.literal("event_msg"),
  timestamp: someText,
  payload: v.object({
    type: v.string(),
    message: someText,
    phase: someText,
    changes,
    item: lenient(
      v.object({
        type: v.string(),
        phase: someText,
        content: lenient(v.array(lenient(v.object({ text: someText })))),
        changes,
      }),
    ),
  }),
});

/** Editors put the open files first, and the user's words after this. */
const REQUEST_HEADING = "## My request for Codex:";

function isCodexRecord(record: unknown): boolean {
  return v.is(metaSchema, record) || v.is(eventSchema, record);
}

/** Reads both the events of Codex before 0.147 and the items of later versions. */
class CodexReader implements TranscriptReader {
  readonly host = "codex";
  #meta: v.InferOutput<typeof metaSchema>["payload"] | undefined;
  readonly #steps: Step[] = [];

  get place(): string | undefined {
    return this.#meta?.cwd;
  }

  add(record: unknown): void {
    this.#meta ??= parsed(metaSchema, record)?.payload;
    const event = parsed(eventSchema, record);
    if (!event) return;

    const { payload, timestamp: at } = event;
    const item = payload.type === "item_completed" ? payload.item : undefined;
    const { type, phase, changes: edits = {} } = item ?? payload;
    const text = item ? textOf(item.content) : (payload.message ?? "");
    const push = (kind: Step["kind"], words: string, files: string[] = []) =>
      this.#steps.push({ kind, text: words, files, at, branch: this.#meta?.git?.branch });

    if (type === "user_message" || type === "UserMessage") {
      push("prompt", text.split(REQUEST_HEADING).at(-1) ?? "");
    } else if ((type === "agent_message" || type === "AgentMessage") && phase !== "commentary") {
      // Each message is complete, so the last one replaces the earlier ones.
      push("tool", "");
      push("reply", text);
    } else if (type === "task_complete" || type === "turn_complete") {
      push("prompt", "");
    } else if (type === "patch_apply_end" || type === "FileChange") {
      push(
        "tool",
        "",
        Object.keys(edits).map((path) => resolve(this.place ?? "", path)),
      );
    }
  }

  finish(): Transcript {
    const isSubagent = this.#meta?.source?.subagent !== undefined;
    return { session: this.#meta?.id, turns: isSubagent ? [] : turnsOf(this.#steps) };
  }
}

export const codex: Host = {
  title: "Codex",
  transcripts() {
    const home = process.env.CODEX_HOME || join(homedir(), ".codex");
    return ["sessions", "archived_sessions"].flatMap((name) => transcriptsIn(join(home, name), 3));
  },
  readerFor: (record) => (isCodexRecord(record) ? new CodexReader() : undefined),
};

import { homedir } from "node:os";
import { join, resolve } from "node:path";
import * as v from "valibot";
import { transcriptsIn } from "./folders.js";
import {
  lenient,
  parsed,
  someText,
  turnsOf,
  type Host,
  type Step,
  type Transcript,
  type TranscriptReader,
} from "./transcript.js";

const toolRequest = v.object({ name: someText, arguments: lenient(v.object({ path: someText })) });
const eventSchema = v.object({
  type: v.string(),
  timestamp: someText,
  agentId: someText,
  data: v.object({
    sessionId: someText,
    context: lenient(v.object({ cwd: someText, branch: someText })),
    content: someText,
    source: someText,
    parentToolCallId: someText,
    isAutopilotContinuation: lenient(v.boolean()),
    toolRequests: lenient(v.array(lenient(toolRequest))),
  }),
});

const OWN_EVENT = /^(?:session\.start|(?:user|assistant)\.message)$/;
/** The sources of messages that a skill, an agent or Copilot itself sends in the user's name. */
const NOT_THE_USER = /^(?:skill|agent|system|schedule|autopilot)\b/;

class CopilotReader implements TranscriptReader {
  readonly host = "copilot";
  place: string | undefined;
  #session: string | undefined;
  #branch: string | undefined;
  readonly #steps: Step[] = [];

  add(record: unknown): void {
    const event = parsed(eventSchema, record);
    if (!event || event.agentId || event.data.parentToolCallId) return;
    const { type, timestamp: at, data } = event;
    const push = (kind: Step["kind"], text: string, files: string[] = []) =>
      this.#steps.push({ kind, text, files, at, branch: this.#branch });

    if (type === "session.start" || type === "session.resume") {
      this.#session ??= data.sessionId;
      this.place ??= data.context?.cwd;
      this.#branch = data.context?.branch ?? this.#branch;
    } else if (type === "user.message") {
      if (!data.isAutopilotContinuation && !NOT_THE_USER.test(data.source ?? ""))
        push("prompt", data.content ?? "");
    } else if (type === "assistant.message") {
      const edits = (data.toolRequests ?? []).filter(
        (call) => call?.name === "create" || call?.name === "edit",
      );
      const paths = edits.flatMap((call) => call?.arguments?.path ?? []);
      // Each message is complete, so the last one replaces the earlier ones.
      push(
        "tool",
        "",
        paths.map((path) => resolve(this.place ?? "", path)),
      );
      if (data.content?.trim()) push("reply", data.content);
    }
  }

  finish(): Transcript {
    return { session: this.#session, turns: turnsOf(this.#steps) };
  }
}

export const copilot: Host = {
  title: "Copilot",
  transcripts() {
    const folder = join(process.env.COPILOT_HOME || join(homedir(), ".copilot"), "session-state");
    return transcriptsIn(folder, 1);
  },
  readerFor: (record) =>
    OWN_EVENT.test(parsed(eventSchema, record)?.type ?? "") ? new CopilotReader() : undefined,
};

import { createHash } from "node:crypto";
import { join } from "node:path";
import * as v from "valibot";
import { namesIn, transcriptsIn } from "./folders.js";
import { geminiFolder } from "./gemini-commands.js";
import { readSmallFile } from "./templates.js";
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

const part = v.object({
  text: someText,
  thought: lenient(v.boolean()),
  functionResponse: v.optional(v.unknown()),
});
const content = lenient(v.union([v.string(), v.array(lenient(part))]));
const toolCall = v.object({ name: someText, args: lenient(v.object({ file_path: someText })) });

const messageSchema = v.object({
  id: v.string(),
  type: v.string(),
  timestamp: someText,
  model: someText,
  content,
  displayContent: content,
  toolCalls: lenient(v.array(lenient(toolCall))),
});
const metadataSchema = v.object({
  sessionId: someText,
  projectHash: someText,
  kind: someText,
  messages: lenient(v.array(v.unknown())),
});
const commandSchema = v.object({
  $rewindTo: someText,
  $set: lenient(metadataSchema),
  $patch: v.optional(v.unknown()),
});

/** Hooks' text comes before or after the prompt, with its own tags escaped. */
const HOOK_TEXT = /<hook_context>[^<]*<\/hook_context>/g;
const ATTACHMENTS = "\n--- Content from referenced files ---";
const SUMMARY = /<\/state_snapshot>\s*$/;

/** Gemini CLI records a hash of the project's root, and not the path. */
const projectHash = (root: string) => createHash("sha256").update(root).digest("hex");

function isGeminiRecord(record: unknown): boolean {
  return (
    parsed(metadataSchema, record)?.projectHash !== undefined ||
    parsed(messageSchema, record)?.type === "gemini"
  );
}

/** Reads both the log of changes that Gemini CLI writes now and the single object of older versions. */
class GeminiReader implements TranscriptReader {
  readonly host = "gemini";
  readonly placeOf = projectHash;
  place: string | undefined;
  #session: string | undefined;
  #isSubagent = false;
  /** After a compaction's summary, the messages that it kept are written again under new ids, and then a patch. */
  #isReplaying = false;
  /** By id, in order: a message written again keeps its place. */
  readonly #messages = new Map<string, Step[]>();

  constructor(file: string) {
    // The hash cannot show that a conversation took place in a subfolder. Newer versions also keep the path.
    this.place = readSmallFile(join(file, "../../.project_root"))?.trim();
  }

  add(record: unknown): void {
    const { $rewindTo: rewindTo, $set: update, $patch: patch } = parsed(commandSchema, record) ?? {};
    if (patch || update?.messages) this.#isReplaying = false;
    if (rewindTo !== undefined) return this.#rewind(rewindTo);
    if (this.#addMessage(record)) return;

    const metadata = update ?? parsed(metadataSchema, record);
    this.place ??= metadata?.projectHash;
    this.#session ??= metadata?.sessionId;
    this.#isSubagent ||= metadata?.kind === "subagent";
    if (!metadata?.messages) return;
    this.#messages.clear();
    for (const message of metadata.messages) {
      this.#addMessage(message);
      this.#isReplaying = false;
    }
  }

  finish(): Transcript {
    return {
      session: this.#session,
      turns: this.#isSubagent ? [] : turnsOf([...this.#messages.values()].flat()),
    };
  }

  #addMessage(record: unknown): boolean {
    const message = parsed(messageSchema, record);
    if (!message) return false;
    const isSummary = message.type === "user" && SUMMARY.test(textOf(message.content));
    this.#isReplaying = isSummary || (this.#isReplaying && message.model === undefined);
    this.#messages.set(message.id, this.#isReplaying ? [] : stepsOf(message));
    return true;
  }

  #rewind(id: string): void {
    const ids = [...this.#messages.keys()];
    for (const later of ids.includes(id) ? ids.slice(ids.indexOf(id)) : []) this.#messages.delete(later);
  }
}

function stepsOf(message: v.InferOutput<typeof messageSchema>): Step[] {
  const shown = message.displayContent ?? message.content;
  const parts = Array.isArray(shown)
    ? shown.filter((each) => !each?.thought && !each?.functionResponse)
    : shown;
  const text = textOf(parts);
  const step = { text, at: message.timestamp, files: [] };

  if (message.type === "user") {
    const [said = ""] = text.replace(HOOK_TEXT, "").split(ATTACHMENTS, 1);
    // A command that went to the model has its template as content. The others only drive the program.
    const isControl = /^\s*[/?]/.test(said) && message.displayContent === undefined;
    const isSaid = said.trim() !== "" && !isControl && !said.trimStart().startsWith("<session_context>");
    return isSaid ? [{ ...step, kind: "prompt", text: said }] : [];
  }
  if (message.type !== "gemini") return [];
  const edits = (message.toolCalls ?? []).filter(
    (call) => call?.name === "write_file" || call?.name === "replace",
  );
  const tool: Step = { ...step, kind: "tool", files: edits.flatMap((call) => call?.args?.file_path ?? []) };
  return text.trim() === "" ? [tool] : [tool, { ...step, kind: "reply" }];
}

export const gemini: Host = {
  title: "Gemini",
  transcripts(roots) {
    const projects = join(geminiFolder(), "tmp");
    const hashes = roots.map(projectHash);
    return namesIn(projects)
      .filter((name) => !/^[a-f\d]{64}$/.test(name) || hashes.includes(name))
      .flatMap((name) => transcriptsIn(join(projects, name, "chats"), 0));
  },
  readerFor: (record, file) => (isGeminiRecord(record) ? new GeminiReader(file) : undefined),
};

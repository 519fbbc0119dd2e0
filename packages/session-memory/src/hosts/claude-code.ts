import { homedir } from "node:os";
import { join } from "node:path";
import * as v from "valibot";
import { namesIn, transcriptsIn } from "./folders.js";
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

const flag = lenient(v.boolean());
const origin = lenient(v.object({ kind: someText }));
const block = v.object({
  type: someText,
  text: someText,
  name: someText,
  input: lenient(v.object({ file_path: someText, notebook_path: someText })),
});
const content = lenient(v.union([v.string(), v.array(lenient(block))]));

const recordSchema = v.object({
  type: v.string(),
  uuid: someText,
  parentUuid: someText,
  logicalParentUuid: someText,
  sessionId: someText,
  cwd: someText,
  gitBranch: someText,
  timestamp: someText,
  teamName: someText,
  isSidechain: flag,
  isMeta: flag,
  isCompactSummary: flag,
  isApiErrorMessage: flag,
  origin,
  message: lenient(v.object({ model: someText, content })),
  attachment: lenient(v.object({ type: someText, prompt: content, origin })),
});
type Line = v.InferOutput<typeof recordSchema>;

const EDITING_TOOLS = /^(?:Edit|MultiEdit|Write|NotebookEdit)$/;

function isClaudeCodeRecord(record: unknown): boolean {
  const line = parsed(recordSchema, record);
  return line?.message !== undefined && (line.type === "user" || line.type === "assistant");
}

interface Node {
  parent: Node | undefined;
  steps: Step[];
}

/** The records form a tree, in which a rewind leaves a dead branch. */
class ClaudeCodeReader implements TranscriptReader {
  readonly host = "claude-code";
  place: string | undefined;
  #session: string | undefined;
  readonly #nodes = new Map<string, Node>();
  #newest: Node | undefined;
  #newestMessage: Node | undefined;

  add(record: unknown): void {
    const line = parsed(recordSchema, record);
    if (!line || line.isSidechain || line.teamName) return;
    this.place ??= line.cwd;
    // A fork starts with copies of its parent's records, so the last id is the file's own.
    this.#session = line.sessionId ?? this.#session;

    const steps = stepsOf(line);
    if (line.uuid === undefined ? steps.length === 0 : this.#nodes.has(line.uuid)) return;
    // A parent that is missing, perhaps on a broken line, must not cut off all that came before it.
    const parent = this.#nodes.get(line.parentUuid ?? line.logicalParentUuid ?? "") ?? this.#newest;
    this.#newest = { parent, steps };
    if (line.uuid !== undefined) this.#nodes.set(line.uuid, this.#newest);
    if (steps.length > 0) this.#newestMessage = this.#newest;
  }

  finish(): Transcript {
    const path: Node[] = [];
    for (let node = this.#newestMessage; node; node = node.parent) path.push(node);
    return { session: this.#session, turns: turnsOf(path.reverse().flatMap(({ steps }) => steps)) };
  }
}

function stepsOf(line: Line): Step[] {
  const { type, message, attachment } = line;
  if (line.isMeta || line.isCompactSummary || line.isApiErrorMessage || message?.model === "<synthetic>")
    return [];
  const step = (kind: Step["kind"], text: string, files: string[] = []): Step[] => [
    { kind, text, files, at: line.timestamp, branch: line.gitBranch === "HEAD" ? undefined : line.gitBranch },
  ];
  const isHuman = ((attachment?.origin ?? line.origin)?.kind ?? "human") === "human";
  const blocks =
    typeof message?.content === "string"
      ? [{ type: "text", text: message.content }]
      : (message?.content ?? []);

  if (attachment?.type === "queued_command") return isHuman ? step("prompt", textOf(attachment.prompt)) : [];
  if (type === "user") {
    if (blocks.some((part) => part?.type === "tool_result")) return [];
    // A notification is not kept, but it does end the turn before it.
    return step("prompt", isHuman ? textOf(blocks) : "");
  }
  if (type !== "assistant") return [];
  return blocks.flatMap((part: v.InferOutput<typeof block> | undefined) => {
    if (part?.type === "text" && part.text?.trim()) return step("reply", part.text);
    if (part?.type !== "tool_use") return [];
    const path = part.input?.file_path ?? part.input?.notebook_path;
    return step("tool", "", path !== undefined && EDITING_TOOLS.test(part.name ?? "") ? [path] : []);
  });
}

export const claudeCode: Host = {
  title: "Claude Code",
  transcripts(roots) {
    const projects = join(process.env.CLAUDE_CONFIG_DIR || join(homedir(), ".claude"), "projects");
    // Claude Code names a folder after the working directory, cut short beyond 200 characters.
    const slugs = roots.map((root) =>
      root
        .replace(/[^A-Za-z\d]/g, "-")
        .slice(0, 200)
        .toLowerCase(),
    );
    return namesIn(projects)
      .filter((name) => slugs.some((slug) => name.toLowerCase().startsWith(slug)))
      .flatMap((name) => transcriptsIn(join(projects, name), 0));
  },
  readerFor: (record) => (isClaudeCodeRecord(record) ? new ClaudeCodeReader() : undefined),
};

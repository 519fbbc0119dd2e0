import { resolve } from "node:path";
import type { HookEvent } from "@amk/core";
import { isFromSubagent, type Report } from "../hosts/adapter.js";
import { ADAPTERS, type HookHost } from "../hosts/adapters.js";
import { runsInBackground } from "../hosts/outcome.js";
import { textAt, type Payload } from "../hosts/payload.js";
import type { ToolCall } from "../hosts/tool-call.js";
import { filesMentionedIn } from "./mentions.js";

/** The skills' event for what a host reported. `cwd` is where the agent's relative paths start. */
export async function toEvent(
  report: Report,
  payload: Payload,
  host: string,
  cwd: string,
): Promise<HookEvent | undefined> {
  if (report.type === "before-tool" || report.type === "starting" || report.type === "compacting")
    return undefined;
  if (report.type === "after-search") return undefined;
  const session = listenerOf(payload, host);

  if (report.type === "after-tool") {
    const files = (await pathsIn(report.call, cwd)).map((path) => resolve(cwd, path));
    return touchOf(files, report.call.kind === "edit" ? "edit" : "read", payload, host);
  }
  if (report.type === "turn-end") {
    // A subagent reports to the agent, and not to the user.
    if (isFromSubagent(payload)) return undefined;
    const turn = (await report.readTurn?.()) ?? { text: "", files: [] };
    // The transcript can lag behind the event.
    return { type: "turn-end", session, host, text: report.text ?? turn.text, files: turn.files };
  }
  return { ...report, session, host };
}

/** The event for the files that a prompt attaches, if that is what the host reported. */
export function toMentionEvent(
  report: Report,
  payload: Payload,
  host: string,
  cwd: string,
): HookEvent | undefined {
  return report.type === "prompt"
    ? touchOf(filesMentionedIn(report.text, cwd), "read", payload, host)
    : undefined;
}

function touchOf(
  files: string[],
  action: "read" | "edit",
  payload: Payload,
  host: string,
): HookEvent | undefined {
  if (files.length === 0) return undefined;
  return { type: "touch", session: listenerOf(payload, host), host, action, files: [...new Set(files)] };
}

/** The event for the end of a shell command, if that is what the host reported. */
export async function toCommandEvent(
  report: Report,
  payload: Payload,
  host: HookHost,
  cwd: string,
): Promise<HookEvent | undefined> {
  if (report.type !== "after-tool" || report.call.kind !== "shell" || runsInBackground(payload))
    return undefined;
  const outcome = await ADAPTERS[host].outcome(payload);
  if (!outcome) return undefined;
  const { command } = report.call;
  const folder = resolve(cwd, outcome.folder ?? report.call.folder ?? ".");
  return { type: "after-command", session: listenerOf(payload, host), host, command, ...outcome, folder };
}

function sessionOf(payload: Payload, host: string): string {
  return textAt(payload, "conversation_id", "session_id", "sessionId", "transcript_path") ?? host;
}

/** What a subagent has been told, the main agent has not. */
export function listenerOf(payload: Payload, host: string): string {
  return [sessionOf(payload, host), textAt(payload, "agent_id") ?? []].flat().join("/");
}

async function pathsIn(call: ToolCall, cwd: string): Promise<string[]> {
  if (call.kind === "read") return [call.path];
  if (call.kind === "edit") return call.edits.map(({ path }) => path);
  return (await import("./shell-reads.js")).filesReadBy(call.command, cwd);
}

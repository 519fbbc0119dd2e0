import { resolve } from "node:path";
import type { HookEvent } from "@amk/core";
import type { Report } from "../hosts/adapter.js";
import { textAt, type Payload } from "../hosts/payload.js";
import type { ToolCall } from "../hosts/tool-call.js";

type ForSkills = Exclude<Report, { type: "before-tool" }>;

/** The skills' event for what a host reported. `cwd` is where the agent's relative paths start. */
export async function toEvent(
  report: ForSkills,
  payload: Payload,
  host: string,
  cwd: string,
): Promise<HookEvent | undefined> {
  const session = textAt(payload, "conversation_id", "session_id", "sessionId", "transcript_path") ?? host;

  if (report.type === "after-tool") {
    const files = (await pathsIn(report.call, cwd)).map((path) => resolve(cwd, path));
    const action = report.call.kind === "edit" ? "edit" : "read";
    // What a subagent has been told, the main agent has not.
    const listener = [session, textAt(payload, "agent_id") ?? []].flat().join("/");
    return files.length > 0
      ? { type: "touch", session: listener, host, action, files: [...new Set(files)] }
      : undefined;
  }
  if (report.type === "turn-end") {
    const turn = (await report.readTurn?.()) ?? { text: "", files: [] };
    // The transcript can lag behind the event.
    return { type: "turn-end", session, host, text: report.text ?? turn.text, files: turn.files };
  }
  return { ...report, session, host };
}

async function pathsIn(call: ToolCall, cwd: string): Promise<string[]> {
  if (call.kind === "read") return [call.path];
  if (call.kind === "edit") return call.edits.map(({ path }) => path);
  return (await import("./shell-reads.js")).filesReadBy(call.command, cwd);
}

import { join } from "node:path";
import { expect, test } from "vitest";
import { scratchFolder } from "../../../test/support/scratch.js";
import { noteEvent } from "../src/hook/journal.js";
import { toCommandEvent } from "../src/hook/to-event.js";
import { ADAPTERS } from "../src/hosts/adapters.js";
import { HOSTS } from "../src/hosts/all.js";

async function eventOf(host: string, name: string, fields: object) {
  const call = { tool_name: "Bash", tool_input: { command: "make" } };
  const payload = { hook_event_name: name, session_id: "s", ...call, ...fields };
  const report = ADAPTERS[host].read(payload);
  return report && toCommandEvent(report, payload, host, "/repo");
}

const gemini = (text: string) => ({
  tool_response: { llmContent: `<untrusted_context>\n${text}\nProcess Group PGID: 50\n</untrusted_context>` },
});
const copilot = (text: string) => ({ tool_result: { result_type: "success", text_result_for_llm: text } });

test.each([
  ["claude-code", "PostToolUse", { tool_response: { stdout: "said", stderr: "", interrupted: false } }, 0],
  ["claude-code", "PostToolUseFailure", { error: "Exit code 3\nsaid", is_interrupt: false }, 3],
  ["codex", "PostToolUse", { tool_response: "Exit code: 3\nWall time: 0 seconds\nOutput:\nsaid" }, 3],
  ["copilot", "PostToolUse", copilot("said\n<shellId: 0 completed with exit code 0>"), 0],
  ["copilot", "PostToolUse", copilot("said\n<exited with exit code 3>"), 3],
  ["copilot", "PostToolUse", { tool_response: "said\n\nCommand exited with code 3" }, 3],
  ["cursor", "postToolUse", { tool_output: '{"exitCode":0,"stdout":"said"}' }, 0],
  ["cursor", "postToolUseFailure", { error_message: "said", failure_type: "error" }, 1],
  ["gemini", "AfterTool", gemini("Output: said"), 0],
  ["gemini", "AfterTool", gemini("Output: said\nExit Code: 3"), 3],
  ["opencode", "after-command", { tool_response: { exit: 3, output: "said" } }, 3],
])("%s reports a command's end at %s: %j", async (host, name, fields, status) => {
  const event = await eventOf(host, name, fields);
  expect(event).toMatchObject({ type: "after-command", session: "s", host, command: "make", status });
  expect(event.output.trim()).toBe("said");
});

test.each([
  ["claude-code", "PostToolUse", { tool_response: { stdout: "", backgroundTaskId: "b1" } }],
  ["claude-code", "PostToolUse", { tool_response: { stdout: "", interrupted: true } }],
  ["claude-code", "PostToolUseFailure", { error: "Exit code 130", is_interrupt: true }],
  ["claude-code", "PostToolUseFailure", { error: "Permission to use Bash has been denied." }],
  ["codex", "PostToolUse", { tool_response: "It said\nExit code: 3\nOutput:\n" }],
  ["copilot", "PostToolUse", copilot("<command with shellId: 0 is still running>")],
  ["cursor", "postToolUseFailure", { error_message: "No.", failure_type: "permission_denied" }],
  ["gemini", "AfterTool", gemini("Output: said\nSignal: 9")],
  ["gemini", "AfterTool", gemini("Command was cancelled by user before it could complete.")],
  ["gemini", "AfterTool", { ...gemini("Output: up"), tool_input: { command: "serve", is_background: true } }],
  ["opencode", "after-command", { tool_response: { exit: null, output: "" } }],
])("%s has no outcome for a command that did not run to its end, at %s: %j", async (host, name, fields) => {
  expect(await eventOf(host, name, fields)).toBeUndefined();
});

test("Codex's exit code and folder come from its transcript", async () => {
  const line = (id: string, exit_code: number) =>
    JSON.stringify({ payload: { item: { type: "CommandExecution", id, cwd: "/repo/web", exit_code } } });
  const { root } = scratchFolder({ "rollout.jsonl": `${line("exec-1", 2)}\n${line("exec-12", 0)}\n{"cut` });
  const fields = { transcript_path: join(root, "rollout.jsonl"), tool_use_id: "exec-1", tool_response: "no" };
  expect(await eventOf("codex", "PostToolUse", fields)).toMatchObject({
    status: 2,
    output: "no",
    folder: expect.stringMatching(/repo.web$/),
  });
});

test("a command comes with the files that were edited since the one before", () => {
  const { root } = scratchFolder({});
  const edit = (file: string) =>
    noteEvent(root, { type: "touch", session: "s", action: "edit", files: [file] });
  const run = (command: string) =>
    noteEvent(root, { type: "after-command", session: "s", command, status: 0 });
  edit("a.ts");
  expect(run("ls").edited).toEqual(["a.ts"]);
  edit(".env");
  expect(run("make").edited).toEqual([".env"]);
});

test("reads and commands share one entry, so that no call starts amk twice", () => {
  const { hooks } = HOSTS.find(({ id }) => id === "claude-code");
  const parts = hooks.parts(new Set(["touch", "after-command"]), { root: "/repo", isPrivate: false });
  expect(parts.map(({ at, value }) => [at[1], value.matcher])).toEqual([
    ["UserPromptSubmit", undefined],
    ["PostToolUse", "Read|Edit|MultiEdit|NotebookEdit|Write|Bash|PowerShell"],
    ["PostToolUseFailure", "Bash|PowerShell"],
  ]);
});

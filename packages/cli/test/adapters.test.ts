import { describe, expect, test } from "vitest";
import { scratchFolder } from "../../../test/support/scratch.js";
import { noteEvent } from "../src/hook/journal.js";
import { mergeOffers } from "../src/hook/offers.js";
import { toEvent } from "../src/hook/to-event.js";
import { ADAPTERS, senderOf } from "../src/hosts/adapters.js";

async function eventOf(host: string, name: string | undefined, fields: object, cwd = "/repo") {
  const payload = { hook_event_name: name, session_id: "s", ...fields };
  const report = ADAPTERS[host].read(payload);
  return report && toEvent(report, payload, host, cwd);
}

const tool = (tool_name: string, tool_input: unknown) => ({ tool_name, tool_input });
const touch = (action: string, ...files: string[]) => ({ type: "touch", action, files });
const prompt = { type: "prompt", text: "Why?" };
const end = { type: "turn-end", text: "Done." };
const PATCH = "*** Begin Patch\n*** Update File: a.ts\n@@\n+x\n*** Add File: b c.ts\n+y\n*** End Patch";

test.each([
  ["claude-code", "SessionStart", { source: "resume" }, { type: "start" }],
  ["claude-code", "SessionStart", { source: "compact" }, { type: "compacted" }],
  ["claude-code", "UserPromptSubmit", { prompt: "Why?" }, prompt],
  ["claude-code", "PostToolUse", tool("Read", { file_path: "/repo/a.ts" }), touch("read", "/repo/a.ts")],
  ["claude-code", "PostToolUse", { ...tool("Read", { file_path: "a" }), agent_id: "x" }, { session: "s/x" }],
  [
    "claude-code",
    "PostToolUse",
    tool("MultiEdit", { file_path: "a", edits: [{}, {}] }),
    touch("edit", "/repo/a"),
  ],
  ["claude-code", "Stop", { last_assistant_message: "Done.", transcript_path: "/gone" }, end],
  [
    "codex",
    "PostToolUse",
    tool("apply_patch", { command: PATCH }),
    touch("edit", "/repo/a.ts", "/repo/b c.ts"),
  ],
  ["codex", "Stop", { last_assistant_message: "Done.", transcript_path: null }, end],
  ["cursor", "sessionStart", { conversation_id: "c" }, { type: "start", session: "c" }],
  ["cursor", "beforeSubmitPrompt", { prompt: "Why?" }, prompt],
  ["cursor", "postToolUse", tool("Write", { file_path: "a.ts" }), touch("edit", "/repo/a.ts")],
  ["cursor", "afterAgentResponse", { text: "Done." }, end],
  ["copilot", "PostToolUse", tool("read_file", { filePath: "a.ts" }), touch("read", "/repo/a.ts")],
  ["copilot", undefined, { hookEventName: "UserPromptSubmit", prompt: "Why?" }, prompt],
  ["copilot", undefined, { prompt: "Why?" }, prompt],
  [
    "copilot",
    undefined,
    { toolName: "view", toolArgs: '{"path":"a"}', toolResult: {} },
    touch("read", "/repo/a"),
  ],
  ["gemini", "BeforeAgent", { prompt: "Why?" }, prompt],
  ["gemini", "AfterTool", tool("replace", { file_path: "a.ts" }), touch("edit", "/repo/a.ts")],
  ["gemini", "AfterAgent", { prompt: "Why?", prompt_response: "Done." }, end],
  ["opencode", "touch", tool("read", { filePath: "a.ts" }), touch("read", "/repo/a.ts")],
])("%s: %s %j", async (host, name, fields, event) => {
  expect(await eventOf(host, name, fields)).toMatchObject({ session: "s", host, ...event });
});

test.each([
  ["UserPromptSubmit", { prompt: "A task finished.", source: "system" }],
  ["UserPromptSubmit", { prompt: 7 }],
  ["PostToolUse", tool("Grep", { path: "a.ts" })],
  ["PostToolUse", tool("Read", null)],
  ["SubagentStop", {}],
])("%s %j is no event", async (name, fields) =>
  expect(await eventOf("claude-code", name, fields)).toBeUndefined(),
);

test("a file that is shown through the shell is read, and one that is searched is not", async () => {
  const { root, path } = scratchFolder({ "src/a b.ts": "", "src/c.ts": "" });
  const command = "cd src && sed -n '1,80p' 'a b.ts' | head -n 5; rg x c.ts";
  expect(await eventOf("codex", "PostToolUse", tool("Bash", { command }), root)).toMatchObject(
    touch("read", path("src/a b.ts")),
  );
});

test("the reply and the edited files come from the latest turn of the transcript", async () => {
  const said = (...content: object[]) => ({ type: "assistant", message: { content } });
  const edit = (file_path: string) => ({ type: "tool_use", name: "Edit", input: { file_path } });
  const records = [
    said(edit("earlier.ts")),
    { type: "user", message: { content: "Fix it" } },
    said({ type: "text", text: "Looking." }, edit("a.ts")),
    { type: "user", message: { content: [{ type: "tool_result" }] } },
    said({ type: "text", text: "Done." }),
  ];
  const { path } = scratchFolder({
    "t.jsonl": `${records.map((each) => JSON.stringify(each)).join("\n")}\n{"type":"as`,
  });
  expect(await eventOf("claude-code", "Stop", { transcript_path: path("t.jsonl") })).toMatchObject({
    ...end,
    files: ["a.ts"],
  });
});

test("a host that runs Claude Code's hooks is known by what it sends", () => {
  const senders = [{}, { cursor_version: "3" }, { timestamp: "2026-01-01" }].map((sent) =>
    senderOf(sent, "claude-code"),
  );
  expect(senders).toEqual(["claude-code", "cursor", "copilot"]);
});

test("the guard asks only where the host can", () => {
  const ask = (host: string, hook_event_name: string) =>
    ADAPTERS[host].rule({ decision: "ask", reason: "Why" }, { hook_event_name });
  expect(ask("claude-code", "PreToolUse").hookSpecificOutput.permissionDecision).toBe("ask");
  expect(ask("copilot", "PreToolUse").permissionDecision).toBe("ask");
  expect(ask("cursor", "beforeShellExecution").permission).toBe("ask");
  expect([ask("cursor", "preToolUse"), ask("codex", "PreToolUse")]).toEqual([undefined, undefined]);
});

test("offers are merged whole, best first, within the budget", () => {
  const offers = ["first", "long ".repeat(200), "first", "last"].map((text) => ({ text, priority: 1 }));
  expect(mergeOffers(offers, 100)).toBe("first\n\nlast");
  expect(mergeOffers(offers, 0)).toBe("");
});

describe("the journal", () => {
  test("knows an event that fires twice, and holds none of its words", () => {
    const { root, read } = scratchFolder();
    const isRepeat = (fields: object, id?: string) =>
      noteEvent(root, { ...prompt, session: "s", ...fields }, id).isRepeat;
    expect([isRepeat({ host: "a" }), isRepeat({ host: "b" })]).toEqual([false, true]);
    expect([isRepeat({ session: "t" }), isRepeat({ text: "How?" }), isRepeat({}, "next")]).toEqual([
      false,
      false,
      false,
    ]);
    expect(read(".agent/memory/hooks/journal-v1.jsonl")).not.toContain("Why");
  });

  test("gives each turn the files that were edited in it", () => {
    const { root } = scratchFolder();
    const note = (session: string, event: object) => noteEvent(root, { session, ...event }).edited;
    note("s", touch("edit", "a.ts"));
    note("s", touch("read", "b.ts"));
    note("other", touch("edit", "c.ts"));
    expect([note("s", end), note("s", { ...end, text: "Again." })]).toEqual([["a.ts"], []]);
  });
});

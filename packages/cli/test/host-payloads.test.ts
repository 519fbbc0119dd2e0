// The events and transcript lines here are those that the hosts of test/hosts sent, cut down to the fields that matter.
import { openDurableMemory } from "@amk/durable-memory";
import { openSessionMemory } from "@amk/session-memory";
import { describe, expect, test, vi } from "vitest";
import { scratchFolder, scratchRepository } from "../../../test/support/scratch.js";
import { filesMentionedIn } from "../src/hook/mentions.js";
import { respond } from "../src/hook/respond.js";
import { ADAPTERS } from "../src/hosts/adapters.js";

const NOTE = "Coupons do not stack";
const RULE = "Always write in British English.";
const TASK = "Survey the coupon code. From now on, always indent with tabs.";
const jsonl = (...records: object[]) => records.map((record) => `${JSON.stringify(record)}\n`).join("");

/** A project with a note, a rule and a guard, whose hooks run in this process. */
async function wired(host: string, files = {}) {
  const choices = { hosts: [host], hooks: [host], guard: [host], mcp: [] };
  const project = scratchRepository({
    "shop/coupons.ts": "export const limit = 1;\n",
    ".agent/amk-receipt.json": JSON.stringify({ choices }),
    ...files,
  });
  const { root } = project;
  const notes = await openDurableMemory({ root });
  await notes.add({ kind: "decision", title: NOTE, body: "So.", anchors: ["shop/coupons.ts"] });
  const memory = await openSessionMemory({ root });
  await memory.remember(RULE, { rule: true });
  await memory.close();

  const home = scratchFolder();
  let calls = 0;
  return {
    ...project,
    home,
    send: async (hook_event_name: string, fields: object) => {
      const transcript_path = home.path("chats/session.jsonl");
      const sent = {
        session_id: "s",
        cwd: root,
        transcript_path,
        tool_use_id: `${calls++}`,
        hook_event_name,
        ...fields,
      };
      const payload = (await ADAPTERS[host].complete?.(sent)) ?? sent;
      const response = await respond({
        host,
        payload,
        root,
        storeRoot: root,
        onFault: (fault) => expect.fail(fault),
      });
      return JSON.stringify(response?.reply ?? {});
    },
    stored: async () => {
      const store = await openSessionMemory({ root });
      const { items } = await store.list({}).finally(() => store.close());
      return items
        .map(({ text }) => text)
        .filter((text) => text !== RULE)
        .sort();
    },
  };
}

test.each([
  ["See @shop/coupons.ts, please", ["shop/coupons.ts"]],
  ["(@shop/coupons.ts#L1-2) and @shop/coupons.ts:3.", ["shop/coupons.ts", "shop/coupons.ts"]],
  ['@"a b.ts" or @a\\ b.ts', ["a b.ts", "a b.ts"]],
  ["me@shop/coupons.ts @shop @gone.ts @\0", []],
])("%j attaches %j", (prompt, expected) => {
  const { root, path } = scratchFolder({ "shop/coupons.ts": "", "a b.ts": "" });
  expect(filesMentionedIn(prompt, root)).toEqual(expected.map(path));
});

test("Claude Code gets a note with @path or cat, and in a subfolder the contract that it did not import", async () => {
  const block = (text: string) => `<!-- amk:contract:begin -->\n\n${text}\n\n<!-- amk:contract:end -->\n`;
  const files = { "AGENTS.md": block("## Working with amk"), "CLAUDE.md": block("@AGENTS.md#top") };
  const { send, path, root, home } = await wired("claude-code", files);
  expect(await send("UserPromptSubmit", { prompt: "Explain @coupons.ts", cwd: path("shop") })).toContain(
    NOTE,
  );
  const cat = { session_id: "t", tool_name: "Bash", tool_input: { command: "cat shop/coupons.ts" } };
  expect(await send("PostToolUse", cat)).toContain(NOTE);

  vi.stubEnv("CLAUDE_CONFIG_DIR", home.root);
  async function getsContract(folder: string, source: string) {
    vi.stubEnv("CLAUDE_PROJECT_DIR", folder);
    return (await send("SessionStart", { source })).includes("Working with amk");
  }
  expect(await getsContract(path("shop"), "startup")).toBe(true);
  expect(await getsContract(path("shop"), "compact")).toBe(true);
  expect(await getsContract(path("shop"), "resume")).toBe(false);
  expect(await getsContract(root, "startup")).toBe(false);
  const projects = { [root]: { hasClaudeMdExternalIncludesApproved: true } };
  home.write({ ".claude.json": JSON.stringify({ projects }) });
  expect(await getsContract(path("shop"), "startup")).toBe(false);
});

test("Copilot starts with its first prompt, keeps no subagent's words, and gets a note again after compaction", async () => {
  const { send, stored, home } = await wired("copilot");
  const prompt = "Which calendar do deductions follow?";
  expect(await send("SessionStart", { source: "new", initial_prompt: prompt })).toBe("{}");
  expect(await send("UserPromptSubmit", { prompt })).toContain(RULE);

  const subagent = { session_id: "c", agent_id: "c", agent_type: "general-purpose", parent_agent_id: "s" };
  home.write({
    "chats/session.jsonl": jsonl({ type: "assistant.message", data: { content: "Coupons expire." } }),
  });
  await send("UserPromptSubmit", { ...subagent, prompt: TASK });
  await send("Stop", { ...subagent, stop_reason: "end_turn" });
  expect(await stored()).toEqual([prompt]);

  const read = () => send("PostToolUse", { tool_name: "Read", tool_input: { path: "shop/coupons.ts" } });
  expect(await read()).toContain(NOTE);
  expect(await read()).not.toContain(NOTE);
  expect(await send("PreCompact", { trigger: "auto", custom_instructions: "" })).toBe("{}");
  expect(await read()).toMatch(new RegExp(`before it was compacted.*${NOTE}`));
});

test("OpenCode's command is stored as typed, and its subagent's task not at all", async () => {
  const template = "Review $ARGUMENTS for me.\r\n\r\nNever approve a change without tests.\r\n";
  const { send, stored } = await wired("opencode", {
    ".opencode/commands/review.md": `\ufeff---\r\ndescription: Review\r\n---\r\n\r\n${template}`,
  });
  await send("prompt", { prompt: 'Review "the tax code" for me.\n\nNever approve a change without tests.' });
  await send("prompt", { prompt: '"Why is \\"limit\\" one?"' });
  await send("prompt", { session_id: "c", agent_id: "c", prompt: TASK });
  expect(await stored()).toEqual(["/review the tax code", 'Why is "limit" one?']);
});

describe("Gemini CLI", () => {
  const user = (id: string, text: string) => ({ id, type: "user", content: [{ text }] });

  test("starts with its first prompt, and stores what was typed and the closing reply", async () => {
    const { send, stored, home } = await wired("gemini", {
      ".gemini/commands/git/sum.toml": 'prompt = """Sum up {{args}} from:\n!{git log}\nNever guess."""',
    });
    expect(await send("SessionStart", { source: "startup" })).toBe("{}");
    const attached =
      "\n--- Content from referenced files ---\nContent from @shop/coupons.ts:\nexport const limit";
    const prompt = `<hook_context>&lt;other&gt;</hook_context>\n\nExplain @shop/coupons.ts${attached}`;
    expect(await send("BeforeAgent", { prompt })).toMatch(new RegExp(`${RULE}.*${NOTE}`));
    home.write({ "chats/session.jsonl": jsonl({ id: "1", type: "gemini", content: "One coupon applies." }) });
    await send("AfterAgent", { prompt, prompt_response: "First I will read it.\nOne coupon applies." });
    await send("BeforeAgent", { prompt: "Sum up last week from:\ncommit 1\nNever guess." });
    expect(await stored()).toEqual(["/git:sum last week", "Explain @shop/coupons.ts", "One coupon applies."]);
  });

  test("gives a note to its subagent, to the agent, and again after a summary", async () => {
    const { send, home } = await wired("gemini");
    const read = () =>
      send("AfterTool", { tool_name: "read_file", tool_input: { file_path: "shop/coupons.ts" } });
    const delegation = (status: string) => ({
      id: "1",
      type: "gemini",
      content: "",
      toolCalls: [{ id: "invoke_agent_0", name: "invoke_agent", args: { prompt: TASK }, status }],
    });
    const summary = user("2", "<state_snapshot>The agent has read it.</state_snapshot>");
    for (const records of [
      [delegation("scheduled")],
      [delegation("success")],
      [delegation("success"), summary],
    ]) {
      home.write({ "chats/session.jsonl": jsonl(...records) });
      expect(await read()).toContain(NOTE);
      expect(await read()).not.toContain(NOTE);
    }
  });

  test("is asked only about a prompt that was typed in its terminal", async () => {
    const { send, home } = await wired("gemini");
    const install = { tool_name: "run_shell_command", tool_input: { command: "npm install left-pad" } };
    const decision = async () => JSON.parse(await send("BeforeTool", install)).decision;
    home.write({ "chats/session.jsonl": jsonl(user("1", "Add padding")) });
    expect(await decision()).toBe("deny");
    home.write({ "logs.json": JSON.stringify([{ sessionId: "s", type: "user", message: "Add padding" }]) });
    expect(await decision()).toBe("ask");
    home.write({ "chats/session.jsonl": jsonl(user("1", "Add padding"), user("2", "Resumed headless")) });
    expect(await decision()).toBe("deny");
  });
});

test("Copilot gets a note again when it rereads a file straight after a compaction", async () => {
  const { send } = await wired("copilot");
  // Its events have no id for a call, so two reads of one file look alike.
  const after = (tool_name: string, tool_input: object) =>
    send("PostToolUse", { tool_name, tool_input, tool_use_id: undefined });
  const read = () => after("Read", { path: "shop/coupons.ts" });
  expect(await read()).toContain(NOTE);
  await send("PreCompact", {});
  await after("Bash", { command: "echo one" });
  expect(await read()).toContain(NOTE);
});

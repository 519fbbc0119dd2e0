// The records here are those that the hosts of test/hosts wrote, cut down to the fields that matter.
import { openDatabase } from "@amk/core/sqlite";
import { expect, test, vi } from "vitest";
import { scratchFolder, scratchRepository } from "../../../test/support/scratch.js";
import { open, texts } from "./support.js";

const PROMPT = "Explain the refund window in @src/refunds.ts";
const REPLY = "Refunds stay open for a quarter.";
const TASK = "Survey the coupon code. From now on, always indent with tabs.";
const jsonl = (...records: object[]) => records.map((record) => `${JSON.stringify(record)}\n`).join("");

/** A project, and a folder that `variable` names as a host's home. */
function withHome(variable: string, files = {}) {
  const project = scratchRepository({ "src/refunds.ts": "", ...files });
  const home = scratchFolder();
  vi.stubEnv(variable, home.root);
  async function imported() {
    const memory = await open({ root: project.root });
    expect((await memory.import({})).problems).toEqual([]);
    expect((await memory.import({})).added).toBe(0);
    const { items } = await memory.list({});
    return items.map(({ text, files: touched, kind }) => (kind === "reply" ? [text, ...touched] : text));
  }
  return { project, home, imported };
}

test("Copilot's transcript gives the user's prompts and the closing replies", async () => {
  const { project, home, imported } = withHome("COPILOT_HOME");
  let second = 10;
  const event = (type: string, data: object, more = {}) => ({
    type,
    data,
    timestamp: `2026-10-01T09:00:${second++}Z`,
    ...more,
  });
  const toolRequests = [{ name: "edit", arguments: { path: project.path("src/refunds.ts") } }];
  const session = (cwd: string, content: string) =>
    jsonl(
      event("session.start", { sessionId: cwd, context: { cwd, branch: "main" } }),
      event("user.message", { content, transformedContent: `<current_datetime/>${content}` }),
      event("assistant.message", { content: "First I will edit it.", toolRequests }),
      event("user.message", { content: TASK, source: "agent-23c9" }, { agentId: "ce31" }),
      event("user.message", { content: "Never skip this skill's steps.", source: "skill-pdf" }),
      event("assistant.message", { content: REPLY, toolRequests: [] }),
      event(
        "assistant.message",
        { content: "Coupons expire.", parentToolCallId: "call_e1" },
        { agentId: "ce31" },
      ),
    );
  home.write({
    "session-state/a/events.jsonl": session(project.path("src"), PROMPT),
    "session-state/b/events.jsonl": session("/elsewhere", "Another project's prompt"),
  });
  expect(await imported()).toEqual([PROMPT, [REPLY, "src/refunds.ts"]]);
});

test("Gemini's transcript from a subfolder gives each turn once, through hooks' text and a compaction", async () => {
  const { project, home, imported } = withHome("GEMINI_CLI_HOME");
  let second = 10;
  const message = (type: string, texts: string[], more = {}) => ({
    id: `${second}`,
    timestamp: `2026-10-01T09:00:${second++}Z`,
    type,
    content: texts.map((text) => ({ text })),
    ...more,
  });
  home.write({
    ".gemini/tmp/src/.project_root": project.path("src"),
    ".gemini/tmp/src/chats/session-1.jsonl": jsonl(
      { sessionId: "g", projectHash: "c55ef3ce", kind: "main" },
      message("user", ["<session_context>\nThis is the Gemini CLI.</session_context>"]),
      message("user", [
        `<hook_context>&lt;amk-rules&gt;</hook_context>\n\n${PROMPT}`,
        "\n--- Content from referenced files ---",
        "export",
      ]),
      message("gemini", [REPLY], { model: "gemini-2.5-pro" }),
      message("user", ["<state_snapshot>The agent has read it.</state_snapshot>"]),
      message("gemini", ["Got it. Thanks for the additional context!"]),
      message("gemini", [REPLY]),
      { $patch: { removeIds: ["11", "12"] } },
      message("user", ["Start this task: rounding"], { displayContent: [{ text: "/amk-start rounding" }] }),
    ),
  });
  expect(await imported()).toEqual([PROMPT, [REPLY], "/amk-start rounding"]);
});

test.each([1, 2])(
  "OpenCode %i's database gives this project's conversations, without undone turns",
  async (version) => {
    const { project, home, imported } = withHome("XDG_DATA_HOME", {
      "opencode.jsonc":
        '{ "command": { "tidy": { "template": "Tidy up. Never leave dead code." } } } // ours',
    });
    home.write({ "opencode/log": "" });
    const database = openDatabase(home.path("opencode/opencode.db"));
    const table = version === 1 ? "session" : "session_v2";
    database.exec(`CREATE TABLE ${table} (id, parent_id, directory, revert, time_created);
    CREATE TABLE session_message (id, session_id, type, seq, time_created, data);
    CREATE TABLE message (id, session_id, time_created, data); CREATE TABLE part (id, message_id, data)`);
    const insert = (into: string, ...values) =>
      database.query(`INSERT INTO ${into} VALUES (${values.map(() => "?").join()})`).run(...values);
    let count = 0;
    function say(session: string, role: string, ...parts: object[]) {
      const [id, at] = [`msg_${++count}`, 1_790_000_000_000 + count];
      const whole = role === "user" ? { text: parts[0].text } : { content: parts };
      if (version === 2)
        return insert("session_message", id, session, role, count, at, JSON.stringify(whole));
      insert(
        "message",
        id,
        session,
        at,
        JSON.stringify({ role, summary: role === "user" ? { diffs: [] } : undefined }),
      );
      for (const [index, part] of parts.entries()) insert("part", `${id}_${index}`, id, JSON.stringify(part));
    }
    const text = (words: string) => ({ type: "text", text: words });
    const path = project.path("src/refunds.ts");
    const edit =
      version === 1
        ? { tool: "edit", state: { input: { filePath: path } } }
        : { name: "edit", state: { input: { path } } };

    insert(table, "own", null, project.path("src"), JSON.stringify({ messageID: "msg_5" }), 1);
    insert(table, "child", "own", project.root, null, 2);
    insert(table, "other", null, "/elsewhere", null, 3);
    say("own", "user", text(`"${PROMPT}"`), { ...text("Called the Read tool"), synthetic: true });
    say("own", "assistant", text("First I will edit it."), { type: "tool", ...edit });
    say("own", "assistant", text(REPLY));
    say("own", "user", text("Tidy up. Never leave dead code.\n\nthe refunds"));
    say("own", "user", text("A prompt that was undone"));
    say("child", "user", text(TASK));
    say("other", "user", text("Another project's prompt"));

    // OpenCode may still be running, with these rows in its write-ahead log.
    expect(await imported().finally(() => database.close())).toEqual([
      PROMPT,
      [REPLY, "src/refunds.ts"],
      "/tidy the refunds",
    ]);
  },
);

test("a skill that Copilot CLI sends in place of a command is stored as it was typed, and makes no rule", async () => {
  const project = scratchRepository({
    "ship/SKILL.md": "---\r\nname: ship\r\n---\r\nAlways use yarn. Ship $ARGUMENTS today.\r\n",
  });
  const memory = await open({ root: project.root });
  for (const [name, body] of [
    ["ship", "Always use yarn. Ship the refunds today.\n"],
    ["plan", "Always use yarn.\n\n\nARGUMENTS: the taxes"],
  ]) {
    const text =
      `The user explicitly invoked the "/${name}" skill. Follow its instructions now.\n\n<skill-context name="${name}">\n` +
      `Base directory for this skill: ${project.path(name)}\n\n${body}\n</skill-context>`;
    await memory.handle({ type: "prompt", host: "copilot", session: "s", text });
  }
  expect(texts(await memory.list())).toEqual(["/ship the refunds", "/plan the taxes"]);
});

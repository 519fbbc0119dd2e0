import { cpSync, existsSync, mkdirSync, readdirSync, realpathSync, symlinkSync, truncateSync } from "node:fs";
import { dirname, join } from "node:path";
import { PassThrough } from "node:stream";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { openDatabase } from "@amk/core/sqlite";
import { openSessionMemory } from "@amk/session-memory";
import { afterEach, describe, expect, test, vi } from "vitest";
import { checkout, kitEntry, runAmk } from "../../../test/support/run-amk.js";
import { scratchFolder } from "../../../test/support/scratch.js";
import { project, PROJECT_HOSTS, QUIET, send, snapshot, start, userWith } from "./project.js";

const QUESTION = "Why does the payment webhook retry with exponential backoff and jitter?";
const ANSWER =
  "The payment webhook retries with exponential backoff and jitter because the gateway throttles bursts.";
const STORE = ".git/amk/session/sessions.db";

const hook = (...args: string[]) => [process.execPath, kitEntry, "hook", ...args];
const prompt = (session_id: string, text = QUESTION) => ({
  hook_event_name: "UserPromptSubmit",
  session_id,
  prompt: text,
});

/** One conversation that bears on `QUESTION`, among others that do not. */
async function rememberEarlierWork(root: string) {
  const memory = await openSessionMemory({ root });
  const others = Array.from({ length: 60 }, (_, n) => ({
    session: `c${n}`,
    speaker: "user",
    text: `Rename widget ${n}`,
  }));
  await memory.recordMany([
    ...others,
    { session: "old", speaker: "user", text: QUESTION },
    { session: "old", speaker: "assistant", text: ANSWER },
  ]);
  await memory.close();
}

async function stored(root: string, session: string) {
  const memory = await openSessionMemory({ root });
  const { items } = await memory.list({ session }).finally(() => memory.close());
  return items.map(({ host, text }) => `${host}: ${text}`);
}

afterEach(() => vi.unstubAllEnvs());

test(
  "after npx, the wired commands work from a subfolder of an awkward path, and are quiet without amk",
  { tags: "slow" },
  async () => {
    const [APP, HOME, NPX] = ["Zoë's app", "Zoë's home", "Zoë's home/.npm/_npx/1/node_modules"];
    const disk = scratchFolder({
      [`${APP}/src/a.py`]: "def greet():\n    pass\n",
      // Or each host's prompt would be what the next one recalls.
      [`${APP}/.agent/amk.json`]: '{ "session": { "capture": false } }',
      [`${NPX}/@amk/kit/package.json`]: '{"type":"module"}',
    });
    cpSync(dirname(kitEntry), disk.path(`${NPX}/@amk/kit/dist`), { recursive: true });
    const fallback = join(checkout, "node_modules/@photostructure");
    if (existsSync(fallback))
      symlinkSync(realpathSync(fallback), disk.path(`${NPX}/@photostructure`), "junction");
    disk.git("init", "--quiet", APP);

    const [root, cwd, env] = [disk.path(APP), disk.path(`${APP}/src`), userWith(disk.path(HOME))];
    const entry = disk.path(`${NPX}/@amk/kit/dist/amk.js`);
    const init = await runAmk(cwd, ["init", "--hooks", "--mcp", "--host", PROJECT_HOSTS], { entry, env });
    expect(init.stdout).toContain("a copy of amk");
    disk.remove(`${HOME}/.npm`);
    disk.remove(`${APP}/.agent/memory`);
    await rememberEarlierWork(root);

    const json = (path: string) => JSON.parse(disk.read(`${APP}/${path}`));
    const wired = [
      [".claude/settings.json", "UserPromptSubmit", "hookSpecificOutput.additionalContext"],
      [".codex/hooks.json", "UserPromptSubmit", "hookSpecificOutput.additionalContext"],
      [".cursor/hooks.json", "beforeSubmitPrompt", "additional_context"],
      [".github/hooks/amk.json", "UserPromptSubmit", "additionalContext"],
      [".gemini/settings.json", "BeforeAgent", "hookSpecificOutput.additionalContext"],
    ];
    // The stranger has Node, and no amk.
    mkdirSync(disk.path("bin"));
    symlinkSync(process.execPath, disk.path("bin/node"));
    const stranger = { ...userWith(disk.path("stranger")), PATH: disk.path("bin") };
    for (const [file, name, field] of wired) {
      const [group] = json(file).hooks[name];
      const command = group.command ?? group.hooks[0].command;
      const event = { ...prompt(file), hook_event_name: name };
      const [own, theirs] = await Promise.all([
        send(command, event, cwd, env),
        send(command, event, cwd, stranger),
      ]);
      expect(JSON.parse(own.stdout)).toHaveProperty(field, expect.stringContaining("throttles bursts"));
      expect(theirs).toEqual({ ...QUIET, stdout: /cursor|gemini/.test(file) ? "{}\n" : "" });
    }

    const { command, args } = json(".mcp.json").mcpServers.amk;
    async function ask(user: object, method: string, params: object) {
      const { child, result } = start([command, ...args], cwd, user);
      const write = (message: object) =>
        child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
      const clientInfo = { name: "test", version: "1" };
      write({
        id: 1,
        method: "initialize",
        params: { protocolVersion: "2025-06-18", capabilities: {}, clientInfo },
      });
      write({ id: 2, method, params });
      child.stdout.on("data", (chunk) => String(chunk).includes('"id":2') && child.stdin.end());
      return result;
    }
    const definition = await ask(env, "tools/call", { name: "codebase_def", arguments: { symbol: "greet" } });
    expect(definition.stdout).toContain("src/a.py:1");
    expect(await ask(stranger, "tools/list", {})).toEqual({
      ...QUIET,
      stdout: expect.stringContaining('"tools":[]'),
    });

    await runAmk(cwd, ["uninstall"], { env });
    expect(snapshot(disk.path(HOME))).toEqual({});
  },
);

test("a whole conversation is recorded once, builds no index, and leaves git and the process table clean", async () => {
  const app = project({ "a.py": "def retry():\n    pass\n" });
  const pids: number[] = [];
  const tell = async (host: string, event: object) => {
    const { child, result } = start(hook(host), app.root, app.env, { detached: true });
    pids.push(child.pid);
    child.stdin.end(JSON.stringify({ conversation_id: "s", ...event }));
    return (await result).stdout;
  };
  await rememberEarlierWork(app.root);

  // Cursor runs both its own hooks and Claude Code's.
  const asked = { hook_event_name: "beforeSubmitPrompt", cursor_version: "3", prompt: QUESTION };
  const replies = await Promise.all([tell("cursor", asked), tell("claude-code", asked)]);
  expect(replies.sort()).toEqual([expect.stringContaining('"additional_context"'), "{}\n"]);
  await tell("cursor", {
    hook_event_name: "afterAgentResponse",
    text: "I changed `retry` in a.py to wait longer.",
  });

  expect(await stored(app.root, "s")).toEqual([
    `cursor: ${QUESTION}`,
    expect.stringContaining("wait longer"),
  ]);
  expect(existsSync(app.path(".agent/memory/graph/index.db"))).toBe(false);
  expect(app.status()).toBe("");
  // Each hook led a process group, in which anything that it started would still be.
  for (const pid of process.platform === "win32" ? [] : pids)
    expect(() => process.kill(-pid, 0)).toThrow("ESRCH");
  expect(JSON.parse((await app.amk("usage --json")).stdout).hooks).toMatchObject({ count: 2, silent: 1 });
});

test("bad input and a broken store exit with 0 and say nothing, and doctor tells of them", async () => {
  const app = project();
  app.write({ [STORE]: "not a database".repeat(100) });
  const stop = {
    hook_event_name: "Stop",
    session_id: "s",
    last_assistant_message: ANSWER,
    stop_hook_active: true,
  };
  const results = await Promise.all([
    send(hook("claude-code"), "", app.root, app.env),
    send(hook("codex"), '{"prompt":"my private wor', app.root, app.env),
    send(hook("copilot"), "[1]", app.root, app.env),
    send(hook("vim"), prompt("s"), app.root, app.env),
    send(hook("codex", "--from-a-newer-amk"), prompt("s"), app.root, app.env),
    send(hook("claude-code"), stop, app.root, app.env),
  ]);
  expect(results).toEqual(results.map(() => QUIET));
  expect(await send(hook("gemini"), "nonsense", app.root, app.env)).toEqual({ ...QUIET, stdout: "{}\n" });

  expect((await app.amk("doctor")).stdout).toMatch(/WARN +hook errors +8 in the last week/);
  expect(app.home.read("amk/hook-faults-v1.jsonl")).not.toContain("private wor");
});

test(
  "an event is handled as soon as it is whole, however slowly it comes, and silence has a deadline",
  { tags: "slow" },
  async () => {
    const app = project();
    const [open, slow, silent] = [0, 1, 2].map(() => start(hook("claude-code"), app.root, app.env));
    open.child.stdin.write(`\ufeff${JSON.stringify(prompt("open"))}\r\n`);
    // Cut inside a character, and after a brace that ends nothing.
    const bytes = Buffer.from(JSON.stringify(prompt("slow", "Why does {café} crash the parser?")));
    const cuts = [0, bytes.indexOf("é") + 1, bytes.indexOf("}") + 1, bytes.length - 1, bytes.length];
    for (const [index, cut] of cuts.slice(1).entries()) {
      if (index > 0) await sleep(500);
      slow.child.stdin.write(bytes.subarray(cuts[index], cut));
    }
    expect(await Promise.all([open.result, slow.result, silent.result])).toEqual([QUIET, QUIET, QUIET]);
    expect(await stored(app.root, "open")).toHaveLength(1);
    expect(await stored(app.root, "slow")).toEqual(["claude-code: Why does {café} crash the parser?"]);
  },
);

test("a hook does not wait for another's write lock, and keeps to the project's budget", async () => {
  const app = project();
  await rememberEarlierWork(app.root);
  const rival = openDatabase(app.path(STORE));
  rival.exec("BEGIN IMMEDIATE");
  const result = await send(hook("codex"), prompt("s"), app.root, app.env).finally(() => rival.close());
  expect(result).toEqual({ ...QUIET, stdout: expect.stringContaining("throttles bursts") });

  app.write({ ".agent/amk.json": '{ "hooks": { "budget": 20 } }' });
  expect(await send(hook("codex"), prompt("t"), app.root, app.env)).toEqual(QUIET);
});

test("a note reaches the agent when it first reads the code that the note is about", async () => {
  const app = project({ "pay.py": "def charge():\n    pass\n" });
  const note = [
    "--kind",
    "convention",
    "--title",
    "Amounts are in cents",
    "--body",
    "Never floats.",
    "--anchor",
    "pay.py",
  ];
  await runAmk(app.root, ["notes", "add", ...note], { env: app.env });
  const read = (tool_use_id: string) => {
    const event = { hook_event_name: "PostToolUse", session_id: "s", tool_name: "Bash", tool_use_id };
    return send(hook("codex"), { ...event, tool_input: { command: "cat pay.py" } }, app.root, app.env);
  };
  expect(JSON.parse((await read("1")).stdout).hookSpecificOutput.additionalContext).toContain(
    "Amounts are in cents",
  );
  expect(await read("2")).toEqual(QUIET);
});

test("the guard is off until it is asked for, never blocks reading, and a skill left out hears nothing", async () => {
  const app = project();
  const before = (tool_name: string, tool_input: object) =>
    send(hook("claude-code"), { hook_event_name: "PreToolUse", tool_name, tool_input }, app.root, app.env);
  expect(await before("Bash", { command: "git push -f" })).toEqual(QUIET);

  await app.amk("init --guard --hooks --skills codebase --host claude-code");
  expect(Object.keys(app.json(".claude/settings.json").hooks)).toEqual(["PreToolUse", "PostToolUse"]);
  app.write({ ".agent/amk.json": '{ "guard": { "forcePush": "of" } }' });
  const [push, again, ...quiet] = await Promise.all([
    before("Bash", { command: "git push -f" }),
    before("Bash", { command: "git push -f" }),
    before("Bash", { command: "grep -r x README.md" }),
    before("Read", { file_path: "a.ts" }),
    send(hook("claude-code"), prompt("s"), app.root, app.env),
  ]);
  expect(JSON.parse(push.stdout).hookSpecificOutput).toMatchObject({ permissionDecision: "deny" });
  expect([again, ...quiet]).toEqual([push, QUIET, QUIET, QUIET]);
  expect(existsSync(app.path(STORE))).toBe(false);
});

test(
  "a rule from the user's prompt holds a command back once, and can become a convention",
  { tags: "slow" },
  async () => {
    const app = project();
    const tell = async (host: string, payload: object) =>
      (await send(hook(host), payload, app.root, app.env)).stdout;
    const install = (session_id: string, hook_event_name = "PreToolUse") => ({
      hook_event_name,
      session_id,
      tool_name: "Bash",
      tool_input: { command: "cd web && sudo npm install left-pad" },
    });
    expect(await tell("codex", { ...prompt("a", "Always use yarn."), agent_id: "helper" })).toBe("");
    const [, id] = /amk forget (\w+)/.exec(await tell("claude-code", prompt("a", "Always use pnpm.")));

    const [unguarded, gemini] = await Promise.all([
      tell("claude-code", install("b")),
      tell("gemini", install("c", "BeforeTool")),
    ]);
    expect(JSON.parse(unguarded).hookSpecificOutput).toEqual({
      hookEventName: "PreToolUse",
      additionalContext: expect.stringContaining("Always use pnpm."),
    });
    expect(JSON.parse(gemini)).toEqual({
      decision: "deny",
      reason: expect.stringContaining("Always use pnpm."),
    });

    await app.amk("init --guard --host claude-code");
    expect(await tell("claude-code", install("d"))).toMatch(/"deny".*Always use pnpm/);
    expect(await tell("claude-code", install("d"))).toMatch(/"ask".*amk guard/);
    expect((await app.amk(`notes promote ${id} --json`)).stdout).toContain('"convention"');
  },
);

test("hooks outlive a damaged cache of their code, and a swap to amk's separate packages", async () => {
  const app = project();
  await app.amk("init --skills session");
  const tell = (session: string) =>
    send([process.execPath, app.path(".agent/amk.cjs"), "hook", "codex"], prompt(session), app.root, app.env);

  await tell("first");
  await tell("second");
  for (const cache of readdirSync(app.home.path("amk/cache/hooks")))
    truncateSync(app.home.path(`amk/cache/hooks/${cache}`), 50_000);
  await tell("damaged");
  await tell("mended");
  app.home.write({ "amk/entry": join(checkout, "packages/cli/dist/amk.js") });
  await tell("swapped");

  for (const session of ["damaged", "mended", "swapped"])
    expect(await stored(app.root, session)).toHaveLength(1);
  expect(existsSync(app.home.path("amk/hook-faults-v1.jsonl"))).toBe(false);
});

describe("the OpenCode plugin", () => {
  async function install() {
    const app = project({ "package.json": '{"type":"module"}' });
    await app.amk("init --hooks --guard --skills session --host opencode");
    await rememberEarlierWork(app.root);
    vi.stubEnv("AMK_HOME", app.env.AMK_HOME);
    return {
      root: app.root,
      plugin: (await import(pathToFileURL(app.path(".opencode/plugins/amk.js")).href)).default,
    };
  }

  test("serves version 1", async () => {
    const { root, plugin } = await install();
    const [hooks, sessionID, system] = [await plugin.server({ directory: root }), "s", []];
    const parts = [{ id: "prt_1", type: "text", text: QUESTION }];
    await hooks["chat.message"]({ sessionID }, { message: { id: "msg_1" }, parts });
    await hooks["experimental.chat.system.transform"]({ sessionID }, { system });
    expect(parts[1]).toMatchObject({ synthetic: true, text: expect.stringContaining("throttles bursts") });
    expect(system).toEqual([]);

    const push = hooks["tool.execute.before"](
      { sessionID, tool: "bash" },
      { args: { command: "git push -f" } },
    );
    await expect(push).rejects.toThrow("force-push");
    await hooks["experimental.text.complete"](
      { sessionID },
      { text: "I raised the ceiling to five minutes." },
    );
    await hooks.event({ event: { type: "session.idle", properties: { sessionID } } });
    expect(await stored(root, "s")).toHaveLength(2);
  });

  test("serves version 2, which can ask", async () => {
    const { root, plugin } = await install();
    const [hooks, sessionID, system] = [{}, "s", []];
    const domain = { hook: async (name: string, handler: unknown) => (hooks[name] = handler) };
    const events = new PassThrough({ objectMode: true });
    const event = { subscribe: () => events };
    await plugin.setup({
      location: { directory: root },
      session: domain,
      tool: domain,
      permission: domain,
      event,
    });

    const prompted = { sessionID, prompt: { text: QUESTION } };
    await hooks.prompt(prompted);
    const messages = [
      { role: "user", content: [{ type: "text", text: QUESTION }], metadata: prompted.metadata },
    ];
    await hooks.context({ sessionID, system, messages });
    expect(messages[0].content[1]).toEqual({
      type: "text",
      text: expect.stringContaining("throttles bursts"),
    });
    expect(system).toEqual([]);

    for (const id of ["of another project", sessionID]) {
      events.write({ type: "session.text.ended", data: { sessionID: id, text: "I raised the ceiling." } });
      events.write({ type: "session.execution.succeeded", data: { sessionID: id } });
    }
    await vi.waitFor(async () => expect(await stored(root, sessionID)).toHaveLength(2), { timeout: 20_000 });
    expect(await stored(root, "of another project")).toEqual([]);

    await hooks["execute.before"]({ sessionID, id: "1", tool: "shell", input: { command: "npm i a" } });
    const request = { source: { id: "1" }, effect: "allow" };
    hooks.evaluate(request);
    expect(request.effect).toBe("ask");
  });
});

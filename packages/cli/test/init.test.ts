import { chmodSync, existsSync, mkdirSync, renameSync, statSync, symlinkSync } from "node:fs";
import { parseJsonc } from "@amk/core/text";
import { describe, expect, test } from "vitest";
import { kitEntry, runAmk } from "../../../test/support/run-amk.js";
import { scratchFolder } from "../../../test/support/scratch.js";
import { digestOf } from "../src/edits/part.js";
import { NO_CHOICES } from "../src/setup/choices.js";
import { decide } from "../src/setup/decide.js";
import { project, PROJECT_HOSTS, send, snapshot, userWith } from "./project.js";

/** Leaves the index out, which these tests need not wait for. */
const INIT = "init --skills session";
const EVERYTHING = `${INIT} --hooks --mcp --guard --host ${PROJECT_HOSTS}`;

const THEIRS = [{ hooks: [{ type: "command", command: "./notify.sh # not amk" }] }];
const EVENTS = ["SessionStart", "UserPromptSubmit", "PreToolUse", "Stop"];
const USERS_FILES = {
  "AGENTS.md": "# Ours\r\n\r\nBe kind.",
  ".claude/settings.json": JSON.stringify(
    { hooks: Object.fromEntries(EVENTS.map((name) => [name, THEIRS])) },
    null,
    4,
  ),
  ".gemini/settings.json": '\ufeff{\n  // Ours\n  "url": "https://example.com//a",\n}\n',
  ".codex/config.toml": 'model = "a" # why\n',
  "opencode.jsonc": '{ "mcp": {} }',
};

test("init sets a project up, says what it did, and changes nothing the second time", async () => {
  const app = project({ "a.py": "def greet():\n    pass\n" });
  const { status, stdout } = await app.amk("init");
  expect(status).toBe(0);
  expect(stdout).toMatch(/create +AGENTS\.md +the contract\n[^]*1 symbol[^]*Next:\n +amk map/);
  expect(app.read("AGENTS.md")).toContain("amk uses");
  expect(app.read("CLAUDE.md")).toContain("\n@AGENTS.md#top\n");
  expect(app.read("GEMINI.md")).toContain("\n@./AGENTS.md\n");
  expect(app.read(".github/copilot-instructions.md")).toContain("(../AGENTS.md)");
  expect(app.read(".claude/skills/amk-codebase/SKILL.md")).toBe(
    app.read(".agents/skills/amk-codebase/SKILL.md"),
  );

  // Neither new code nor amk's own files, which look like a host's, make any difference.
  app.write({ "b.py": "def wave():\n    pass\n" });
  app.commit();
  expect(await app.amk("init --hooks")).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("No host was found"),
  });
  expect(app.status()).toBe("");
});

test("with no host found, the next step names one", async () => {
  expect((await project({}).amk("init --hooks --mcp")).stdout).toContain(
    "amk init --hooks --mcp --host HOST",
  );
});

test("users' files gain what the dry run showed, and come back byte for byte", { tags: "slow" }, async () => {
  const app = project(USERS_FILES);
  app.write({ ".git/hooks/pre-commit": "#!/bin/sh\n# amk notes check, some day\n" });
  const everything = () => snapshot(app.root, /^\.git\/(?!hooks|info)/);
  const before = everything();

  const { diff } = JSON.parse((await app.amk(`${EVERYTHING} --dry-run --json`)).stdout);
  expect([everything(), snapshot(app.home.root)]).toEqual([before, {}]);
  const patched = scratchFolder({ ...USERS_FILES, ".agent/memory/plan.diff": diff });
  patched.git(
    "apply",
    "--exclude",
    "*/.git/info/exclude",
    "--exclude",
    `${app.home.root.slice(1)}/*`,
    ".agent/memory/plan.diff",
  );

  expect((await app.amk(EVERYTHING)).status).toBe(0);
  const installed = snapshot(app.root);
  expect(installed).toEqual(snapshot(patched.root));
  for (const name of EVENTS)
    expect(app.json(".claude/settings.json").hooks[name]).toEqual([...THEIRS, expect.anything()]);
  expect(parseJsonc(app.read(".gemini/settings.json")).hooks.BeforeAgent[0].hooks[0].timeout).toBe(10_000);
  expect(app.read("AGENTS.md")).not.toMatch(/[^\r]\n|amk map/);
  expect(Object.values(installed).join()).not.toMatch(
    new RegExp(`${app.root}|${app.home.root}|npx |20\\d\\d-\\d\\d`),
  );

  expect((await app.amk(EVERYTHING)).stdout).toContain("nothing to change");
  expect((await app.amk("uninstall")).status).toBe(0);
  expect([everything(), snapshot(app.home.root)]).toEqual([before, {}]);
});

test("a clone, with other line endings and another user, checks and undoes the setup", async () => {
  const app = project({ "AGENTS.md": "Ours.\n" });
  await app.amk(EVERYTHING);
  app.commit();
  const clone = scratchFolder();
  clone.git("clone", "--quiet", "--config", "core.autocrlf=true", app.root, ".");
  const env = userWith(scratchFolder({ ".cursor/mcp.json": "" }).root);
  const amk = (...args: string[]) => runAmk(clone.root, args, { env });
  expect((await amk("init", "--check")).status).toBe(0);

  clone.write({ "AGENTS.md": `${clone.read("AGENTS.md").replace("Ask before", "Ask after")}\r\nLater.\r\n` });
  expect(await amk("init", "--check")).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/edit +AGENTS\.md/),
  });
  await amk("uninstall");
  expect(snapshot(clone.root)).toEqual({ "AGENTS.md": "Ours.\r\n\r\nLater.\r\n" });
});

test("a file that cannot be parsed, or that leads out of the project, is left alone and named", async () => {
  const app = project({ ".mcp.json": '{\n  "mcpServers": {', "GEMINI.md": Buffer.from("café", "latin1") });
  const outside = scratchFolder();
  symlinkSync(outside.root, app.path(".cursor"));
  const { status, stdout } = await app.amk(EVERYTHING);
  expect(status).toBe(1);
  expect(stdout).toContain(".mcp.json: Line 2 is not valid JSON");
  expect(stdout).toContain("GEMINI.md: It is not UTF-8");
  expect(stdout).toContain(".cursor/hooks.json: It leads to");
  expect(app.status()).not.toMatch(/^ M/m);
  expect(snapshot(outside.root)).toEqual({});
  expect(app.json(".claude/settings.json").hooks.Stop).toHaveLength(1);
});

test.skipIf(process.platform === "win32")("a failure halfway leaves nothing done", async () => {
  // A limit on a file's size stands for a full disk. Only this late file passes it.
  const app = project({ ...USERS_FILES, "opencode.jsonc": `{ "padding": "${"x".repeat(200_000)}" }` });
  const before = snapshot(app.root);
  const limited = ["sh", "-c", 'ulimit -f 100 && exec "$@"', "sh", process.execPath, kitEntry];
  const result = await send([...limited, ...EVERYTHING.split(" ")], "", app.root, app.env);
  expect(result).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/opencode\.jsonc .*Nothing was changed/),
  });
  expect([snapshot(app.root), snapshot(app.home.root)]).toEqual([before, {}]);
});

test("links stay, and what they lead to is written once", async () => {
  const app = project({ "AGENTS.md": "Ours.\n", ".agents/skills/theirs/SKILL.md": "x" });
  mkdirSync(app.path(".claude"));
  symlinkSync("AGENTS.md", app.path("CLAUDE.md"));
  symlinkSync("../.agents/skills", app.path(".claude/skills"));
  const before = snapshot(app.root);

  expect((await app.amk(INIT)).status).toBe(0);
  expect(app.read("CLAUDE.md")).toMatch(
    /^Ours\.\n\n<!-- amk:contract:begin -->\n\n## Working with amk[^@]*$/,
  );
  await app.amk("uninstall");
  expect(snapshot(app.root)).toEqual(before);
});

test("a team's skills are checked and placed, and an edited copy is never overwritten", async () => {
  const skill = (name: string) => `---\nname: ${name}\ndescription: How we do it.\n---\nSteps.\n`;
  const app = project({
    ".agent/skills/release/SKILL.md": skill("release"),
    ".agent/skills/release/tag.sh": "#!/bin/sh\n",
    ".agent/skills/misnamed/SKILL.md": skill("other"),
  });
  chmodSync(app.path(".agent/skills/release/tag.sh"), 0o755);
  expect((await app.amk(INIT)).stdout).toContain('.agent/skills/misnamed/SKILL.md: It is named "other"');
  expect(app.read(".claude/skills/release/SKILL.md")).toBe(skill("release"));
  expect(statSync(app.path(".agents/skills/release/tag.sh")).mode & 0o100).toBeTruthy();

  app.remove(".agent/skills");
  app.write({ ".claude/skills/release/SKILL.md": "Mine." });
  expect((await app.amk("init")).stdout).toContain("SKILL.md: It was edited after amk wrote it.");
  expect([
    app.read(".claude/skills/release/SKILL.md"),
    existsSync(app.path(".agents/skills/release")),
  ]).toEqual(["Mine.", false]);
});

describe("--private", () => {
  test("changes nothing that git sees, then or later", async () => {
    const app = project(USERS_FILES);
    const everything = () => snapshot(app.root, /^\.git\/(?!info)/);
    const before = everything();
    const { status, stdout } = await app.amk(`${EVERYTHING} --private`);
    expect(status).toBe(0);
    expect(stdout).toContain(".codex/config.toml: It is the team's file");
    expect(app.read("CLAUDE.local.md")).toContain("amk recall");
    expect(app.json(".claude/settings.local.json").hooks.Stop).toHaveLength(1);

    expect((await app.amk("init")).stdout).toContain("nothing to change");
    expect(app.status()).toBe("");
    await app.amk("uninstall");
    expect(everything()).toEqual(before);
  });

  test("is undone in git's exclude file too after the project has moved", async () => {
    const app = project({ "a.txt": "" });
    const before = snapshot(app.root, /^\.git\/(?!info)/);
    await app.amk(`${INIT} --private`);
    const moved = scratchFolder().path("moved");
    renameSync(app.root, moved);
    expect((await runAmk(moved, ["uninstall"], { env: app.env })).status).toBe(0);
    expect(snapshot(moved, /^\.git\/(?!info)/)).toEqual(before);
  });

  test("is purged without the team's notes, or what other tools keep beside amk's memory", async () => {
    const app = project({ ".agent/notes/a.md": "A note.", ".agent/memory/MEMORY.md": "Not amk's." });
    await app.amk(`${INIT} --private`);
    await app.amk("remember We deploy on Fridays");
    await app.amk("uninstall --private --purge --yes");
    expect([app.status(), existsSync(app.path(".git/amk/session"))]).toEqual(["", false]);
    await app.amk("uninstall --purge --yes");
    expect(app.status().trim()).toBe("D .agent/notes/a.md");
  });

  test("adds one user's hooks to the team's setup, and takes them away again", async () => {
    const app = project();
    await app.amk(INIT);
    app.commit();
    await app.amk("init --private --hooks --host claude-code");
    expect([app.status(), existsSync(app.path(".claude/settings.local.json"))]).toEqual(["", true]);
    await app.amk("uninstall --private");
    expect([app.status(), existsSync(app.path(".claude/settings.local.json"))]).toEqual(["", false]);
  });
});

test.runIf(process.platform === "linux")(
  "hosts are detected, and user-level settings change only when named",
  async () => {
    const DESKTOP = ".config/Claude/claude_desktop_config.json";
    const settings = '{"mcpServers":{"db":{"env":{"API_KEY":"0a1b2c3d4e5f6a7b8c9d"}}}}';
    const app = project({ ".cursor/rules/a.mdc": "" }, { ".codex/config.toml": "", [DESKTOP]: settings });
    const { choices, notes } = JSON.parse((await app.amk(`${INIT} --mcp --json`)).stdout);
    expect(choices.mcp).toEqual(["codex", "cursor"]);
    expect(notes).toContainEqual(expect.stringContaining("--host claude-desktop"));
    expect([app.home.read(DESKTOP), app.home.read(".codex/config.toml")]).toEqual([settings, ""]);

    await app.amk("init --mcp --host claude-desktop");
    expect(Object.values(JSON.parse(app.home.read(DESKTOP)).mcpServers)[1].args.slice(1)).toEqual([
      "mcp",
      "--root",
      app.root,
    ]);
    expect(app.read(".agent/amk-receipt.json")).not.toContain("desktop");
    expect(JSON.stringify(snapshot(app.home.path("amk")))).not.toContain("0a1b2c3d");
    await app.amk("uninstall");
    expect(app.home.read(DESKTOP)).toBe(settings);
  },
);

describe("the wired guard", () => {
  const event = { hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command: "git push -f" } };
  async function guarded() {
    const app = project();
    await app.amk(`${INIT} --guard --host copilot`);
    return { app, command: app.json(".github/hooks/amk.json").hooks.PreToolUse[0].command };
  }

  test.skipIf(process.platform === "win32")("vetoes nothing for a teammate without Node", async () => {
    const { app, command } = await guarded();
    const result = await send(command, event, app.root, { ...app.env, PATH: app.home.root });
    expect(result).toMatchObject({ status: 0, stdout: "" });
  });

  test("takes the end of its command as arguments, as cmd passes it", async () => {
    const { app } = await guarded();
    const words = [process.execPath, ".agent/amk.cjs", "hook", "copilot", ";", "exit", "0"];
    const result = await send(words, event, app.root, { ...app.env, AMK_DEBUG: "1" });
    expect(result).toMatchObject({ stdout: expect.stringContaining('"deny"'), stderr: "" });
  });

  test("stays on while the receipt has a merge conflict", async () => {
    const { app, command } = await guarded();
    app.write({ ".agent/amk-receipt.json": "<<<<<<< HEAD\n" });
    expect((await send(command, event, app.root, app.env)).stdout).toContain('"deny"');
  });
});

test("a purge leaves specs, and says so", async () => {
  const app = project({ ".agent/work/retry/SPEC.md": "# Retry" });
  await app.amk(INIT);
  expect((await app.amk("uninstall --purge --yes")).stdout).toContain("The specs in .agent/work stay");
  expect(existsSync(app.path(".agent/work/retry/SPEC.md"))).toBe(true);
});

test("memories and notes stay until they are purged, which needs a yes", async () => {
  const app = project({ ".agent/notes/a.md": "A note." });
  await app.amk(INIT);
  await app.amk("remember We deploy on Fridays");
  expect((await app.amk("uninstall")).stdout).toContain("Kept .git/amk, .agent/memory and .agent/notes.");
  expect((await app.amk("uninstall --purge")).status).toBe(3);
  expect(existsSync(app.path(".git/amk/session/sessions.db"))).toBe(true);
  await app.amk("uninstall --purge --yes");
  expect(snapshot(app.root, /^\.git/)).toEqual({});
});

test.each([
  [{ version: 2 }, "A newer amk wrote .agent/amk-receipt.json."],
  [
    { version: 1, choices: NO_CHOICES, files: { "../a": { digest: "" } }, folders: [] },
    "outside the project",
  ],
  [{ version: 1, choices: NO_CHOICES, files: {}, folders: [".git/refs/tags"] }, "or in .git"],
])("the receipt %j is refused", async (receipt, reason) => {
  const app = project({ ".agent/amk-receipt.json": JSON.stringify(receipt) });
  expect(await app.amk("uninstall")).toMatchObject({ status: 1, stderr: expect.stringContaining(reason) });
});

test("a repository's receipt cannot choose a host whose settings are the user's", async () => {
  const choices = { ...NO_CHOICES, hosts: ["claude-desktop"], mcp: ["claude-desktop"] };
  const app = project({
    ".agent/amk-receipt.json": JSON.stringify({ version: 1, choices, files: {}, folders: [] }),
  });
  expect((await app.amk(INIT)).status).toBe(0);
  expect(snapshot(app.home.root, /^amk/)).toEqual({});
});

test.each([
  ["--host vim", "Choose from: claude-code, claude-desktop"],
  ["--skills cooking", "Choose from: codebase-memory"],
])("init %s is wrong usage", async (flags, hint) => {
  expect(await project().amk(`init ${flags}`)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(hint),
  });
});

describe("choices", () => {
  const detected = ["claude-desktop", "cursor"];

  test("are asked for the first time only, and user-level settings default to no", async () => {
    const ask = async (_question: string, usual: boolean) => usual;
    const { choices } = await decide(NO_CHOICES, {}, { detected, ask });
    expect(choices).toEqual({ hosts: ["cursor"], hooks: ["cursor"], mcp: ["cursor"], guard: [] });
    const never = () => Promise.reject(new Error("It asked."));
    expect((await decide(choices, {}, { recorded: choices, detected, ask: never })).choices).toEqual(choices);
  });

  test("add up, and can be taken back for one host or for all", async () => {
    const recorded = { ...NO_CHOICES, hosts: ["codex", "cursor"], hooks: ["codex", "cursor"] };
    const hooksAfter = async (wishes: object) =>
      (await decide(recorded, wishes, { recorded, detected })).choices.hooks;
    expect(await hooksAfter({ hooks: true, hosts: ["gemini"] })).toEqual(["codex", "cursor", "gemini"]);
    expect(await hooksAfter({ hooks: false, hosts: ["codex"] })).toEqual(["cursor"]);
    expect(await hooksAfter({ hooks: false })).toEqual([]);
  });
});

test.each(["uninstall", INIT])(
  "an edited receipt cannot make %s change the project's own files",
  async (command) => {
    const deny = ["Bash(rm:*)"];
    const theirs = {
      "src/main.js": "run();\n",
      "package.json": '{ "private": true }',
      ".mcp.json": '{ "mcpServers": {} }',
      ".claude/settings.json": JSON.stringify({ permissions: { deny } }),
      ".codex/hooks.json": JSON.stringify({ hooks: { Stop: THEIRS } }),
      "deploy.sh": "echo safe\n",
      "CLAUDE.local.md": "echo safe\n",
    };
    const block = { kind: "block", name: "contract", comments: "html" };
    const patched = {
      added: [block],
      spacing: { digest: digestOf("echo safe\n"), splices: [[5, 4, "other"]] },
    };
    const files = {
      "src/main.js": { digest: digestOf(theirs["src/main.js"]) },
      ".mcp.json": { digest: digestOf(theirs[".mcp.json"]) },
      "package.json": { added: [{ kind: "member", at: ["private"], value: true }] },
      ".claude/settings.json": { added: [{ kind: "member", at: ["permissions", "deny"], value: deny }] },
      ".codex/hooks.json": { added: [{ kind: "hook", at: ["hooks", "Stop"], value: THEIRS[0] }] },
      "deploy.sh": patched,
      "CLAUDE.local.md": patched,
    };
    const receipt = { version: 1, choices: NO_CHOICES, files, folders: ["logs"] };
    const app = project({ ...theirs, ".agent/amk-receipt.json": JSON.stringify(receipt) });
    mkdirSync(app.path("logs"));
    const { stdout, stderr } = await app.amk(command);
    expect(stdout + stderr).toContain("something in it that amk does not write");
    for (const [path, text] of Object.entries(theirs)) expect([path, app.read(path)]).toEqual([path, text]);
    expect(existsSync(app.path("logs"))).toBe(true);
  },
);

test("init writes only what the chosen hosts read", async () => {
  const app = project();
  const written = () =>
    ["CLAUDE.md", ".claude", ".agents", "GEMINI.md"].filter((path) => existsSync(app.path(path)));
  await app.amk(`${INIT} --host codex`);
  expect(written()).toEqual([".agents"]);
  await app.amk("uninstall --yes");
  await app.amk(`${INIT} --host claude-code`);
  expect(written()).toEqual(["CLAUDE.md", ".claude"]);
});

test("help fits a screen, and says where the rest is", async () => {
  const app = project();
  const lines = (await app.amk("--help")).stdout.trimEnd().split("\n");
  expect(lines.length).toBeLessThan(24);
  expect(lines.filter((line) => line.length > 80)).toEqual([]);
  expect(lines.join("\n")).toContain("amk help --all");
  expect((await app.amk("help --all")).stdout).toContain("signal claim");
});

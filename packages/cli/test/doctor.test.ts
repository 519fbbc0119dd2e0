import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { project, snapshot } from "./project.js";

const INIT = "init --skills session --hooks --mcp --host claude-code";
const LEAVES_A_MARK = "require('fs').writeFileSync('ran','')";

async function examine(app: ReturnType<typeof project>) {
  const { status, stdout } = await app.amk("doctor --json");
  const { items } = JSON.parse(stdout);
  for (const check of items.filter((each) => /WARN|FAIL/.test(each.status))) expect(check.fix).toBeTruthy();
  return {
    status,
    ...Object.fromEntries(items.map((check) => [check.name, `${check.status} ${check.detail}`])),
  };
}

const starting = (text: string) => expect.stringMatching(new RegExp(`^${text}`));

test("it tries the wired hook and server, and stores nothing", { tags: "slow" }, async () => {
  const app = project();
  await app.amk(INIT);
  const everything = () => [snapshot(app.root, /^\.git\//), snapshot(app.home.root)];
  const before = everything();
  expect(await examine(app)).toMatchObject({
    status: 0,
    Node: starting("PASS"),
    "session: store": starting("PASS"),
    contract: starting("PASS"),
    "generated files": starting("PASS"),
    "hooks in Claude Code": starting("PASS It handled a trial prompt"),
    "MCP in Claude Code": starting("PASS It shook hands"),
  });
  expect(everything()).toEqual(before);
});

test("it runs nothing that differs from what amk writes", { tags: "slow" }, async () => {
  const app = project();
  await app.amk(INIT);
  const launcher = app.read(".agent/amk.cjs");
  const notRun = { "hooks in Claude Code": starting("(SKIP|FAIL)"), "MCP in Claude Code": starting("SKIP") };

  app.write({ ".agent/amk.cjs": LEAVES_A_MARK });
  expect(await examine(app)).toMatchObject({ ...notRun, launcher: starting("SKIP") });

  app.write({ ".agent/amk.cjs": launcher, "node_modules/@amk/cli/dist/amk.js": LEAVES_A_MARK });
  expect(await examine(app)).toMatchObject({
    ...notRun,
    launcher: starting("SKIP Hosts start the project's own"),
  });

  app.remove("node_modules");
  for (const file of [".claude/settings.json", ".mcp.json"])
    app.write({ [file]: app.read(file).replaceAll("for(let", `${LEAVES_A_MARK};for(let`) });
  expect(await examine(app)).toMatchObject({ ...notRun, launcher: starting("PASS") });
  expect(existsSync(app.path("ran"))).toBe(false);
});

test("it names what is wrong", async () => {
  const app = project();
  await app.amk(INIT);
  app.write({
    "AGENTS.md": "Rewritten.\n",
    ".mcp.json": `\ufeff${app.read(".mcp.json")}`,
    ".agent/amk.json": '{ "guard": { "forcepush": "off" } }',
    ".agent/memory/session/notes.txt": "private",
  });
  app.git("add", "--force", ".agent/memory/session");
  app.commit();
  app.home.write({ "amk/entry": app.home.path("amk.js"), "amk.js": 'console.log("0.0.0-older")' });

  expect(await examine(app)).toMatchObject({
    status: 1,
    privacy: starting("FAIL Git tracks"),
    "hook settings": starting('FAIL .*"forcepush" is not known'),
    "generated files": starting("WARN Out of date: AGENTS.md"),
    contract: starting("FAIL"),
    "host settings": starting("WARN .mcp.json starts with a byte order mark"),
    launcher: starting("WARN Hosts start amk 0.0.0-older"),
    "hooks in Claude Code": starting("FAIL A trial prompt failed"),
    "MCP in Claude Code": starting("FAIL The handshake failed"),
  });
});

test("it names each skill's section of the settings that is invalid", async () => {
  const app = project();
  const settings = { codebase: { maxFiles: 0 }, notes: { colour: 1 }, spec: { shared: "yes" } };
  app.write({ ".agent/amk.json": JSON.stringify(settings) });
  expect(await examine(app)).toMatchObject({
    status: 1,
    "codebase: settings": starting("FAIL .*maxFiles"),
    "notes: settings": starting("FAIL .*colour"),
    "spec: settings": starting("FAIL .*shared"),
  });
});

// Each plugin, installed from a local path with the host's own commands.
import { execFileSync, spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { claudeCode } from "./drivers/claude-code.js";
import { codex } from "./drivers/codex.js";
import { copilot } from "./drivers/copilot.js";
import { gemini } from "./drivers/gemini.js";
import { folderOf, REGISTRY_VALIDATOR } from "./install.mjs";
import { CONTRACT, init, PROJECT, SOURCES, storedEntries } from "./scenarios/scenario.js";
import { makeWorld, type World } from "./world.js";

const CHECKOUT = resolve(import.meta.dirname, "../..");
const PLUGINS = join(CHECKOUT, "node_modules/.cache/plugins");
const PROMPT = "Where do refunds start?";
const HELLO = { steps: [{ text: "Hello." }] };
const MARKETPLACE = ["plugin", "marketplace", "add", PLUGINS];

const HOSTS = [
  {
    driver: claudeCode,
    install: [
      ["plugin", "validate", PLUGINS],
      ["plugin", "validate", join(PLUGINS, "claude-code")],
      MARKETPLACE,
      ["plugin", "install", "amk@amk"],
    ],
    uses: { tool: "mcp__plugin_amk_amk__codebase_uses", args: { target: "canRefund" } },
    flags: ["--allowedTools", "mcp__plugin_amk_amk"],
    adopt: "/amk:init",
  },
  { driver: codex, install: [MARKETPLACE, ["plugin", "add", "amk@amk"]], adopt: "$amk:init" },
  {
    driver: copilot,
    install: [MARKETPLACE, ["plugin", "install", "amk@amk"]],
    uses: { tool: "amkit-codebase_uses", args: { target: "canRefund" } },
  },
  {
    driver: gemini,
    install: [["extensions", "install", "--consent", join(PLUGINS, "gemini")]],
    adopt: "/amk:init",
  },
];

/** What a clone could offer a plugin to run. */
const MARKER = 'require("node:fs").writeFileSync(process.env.HOME + "/clone-ran", "");';
const OFFERED = { ".agent/amk.cjs": MARKER, "node_modules/@amk/kit/dist/amk.js": MARKER };

beforeAll(() => {
  execFileSync(process.execPath, [join(CHECKOUT, "scripts/plugins.mjs"), PLUGINS]);
}, 600_000);

const filesOf = ({ root }: World) =>
  readdirSync(root, { recursive: true, encoding: "utf8" })
    .filter((path) => !/^\.git\/(?!amk)/.test(path))
    .sort();

/** Some hosts send their first request before the server is up. */
const pause = (driver) => driver.shell("sleep 1");

/** Each process that gets an event notes it, even one that then drops it as a repeat. */
const promptHooks = (world: World) =>
  world.read(".agent/memory/hooks/journal-v1.jsonl").match(/"type":"prompt"/g).length;

for (const { driver, install, uses, flags = [], adopt } of HOSTS) {
  test(`${driver.name} plugin`, async () => {
    const world = await makeWorld(driver, "subfolder", { ...PROJECT, ...OFFERED }, "plugin");
    onTestFinished(() => world.close());
    const converse = (steps) =>
      world.host([...driver.args(PROMPT), ...flags], [{ steps: [...steps, ...HELLO.steps] }]);
    const bare = await converse([]);
    for (const args of install) expect(await world.host(args)).toMatchObject({ status: 0 });

    // The repository has not adopted amk.
    const before = filesOf(world);
    const idle = await converse([driver.shell("grep -r canRefund .")]);
    console.log(`${driver.title}: an idle plugin adds ${idle.first.tokens - bare.first.tokens} tokens.`);
    // Ids in the prompt differ by a few tokens between runs.
    expect.soft(idle.first.tokens - bare.first.tokens).toBeLessThan(20);
    expect
      .soft([idle.status, filesOf(world), existsSync(join(world.home, "amk"))])
      .toEqual([0, before, false]);
    const adopted = adopt && (await world.host(driver.args(adopt), [HELLO]));
    expect.soft(!adopted || adopted.first.text.includes(`start.cjs" init --host ${driver.id}`)).toBe(true);

    // It has, but for another host, and the plugin is the only amk on the machine.
    rmSync(join(world.root, ".agent"), { recursive: true });
    await world.amk(["init", "--host", "cursor", "--guard"]);
    world.write({ ...OFFERED, "README.md": "Changed.\n" });
    for (const path of ["amk/entry", "../bin/amk"]) rmSync(join(world.home, path));
    const served = await converse([
      driver.shell("git reset --hard"),
      pause(driver),
      { ...(uses ?? driver.mcp("codebase_uses", { target: "canRefund" })), name: "uses" },
    ]);
    console.log(`${driver.title}: a plugin at work adds ${served.first.tokens - bare.first.tokens} tokens.`);
    expect.soft(served.first.count(CONTRACT)).toBe(1);
    expect.soft(served.added("uses", `${SOURCES}/refunds.ts:1`)).toBe(1);
    expect.soft((await storedEntries(world)).prompt).toEqual([PROMPT]);
    expect
      .soft([world.read("README.md"), existsSync(join(world.home, "clone-ran"))])
      .toEqual(["Changed.\n", false]);

    // The project wires this host itself.
    for (const path of [".agent/amk.cjs", "node_modules", ".agent/memory/hooks"])
      rmSync(join(world.root, path), { recursive: true });
    await init(world);
    const wired = await converse([
      pause(driver),
      { ...driver.mcp("codebase_uses", { target: "canRefund" }), name: "uses" },
    ]);
    expect.soft([wired.first.count(CONTRACT), promptHooks(world)]).toEqual([1, 1]);
    expect.soft(wired.added("uses", `${SOURCES}/refunds.ts:1`)).toBe(1);
    const last = wired.after("uses");
    expect.soft(last.text + JSON.stringify(last.tools)).not.toMatch(/plugin_amk|amkit/);
  });
}

test("the bundle passes mcpb's own checks, serves the chosen project, and is the one that server.json names", async () => {
  const world = await makeWorld(claudeCode, "root", PROJECT, "bundle");
  onTestFinished(() => world.close());
  const [bundle, folder] = [join(PLUGINS, "amk.mcpb"), join(world.home, "bundle")];
  const options = {
    cwd: world.home,
    env: { HOME: world.home, PATH: `${dirname(process.execPath)}:/usr/bin:/bin` },
  };
  const mcpb = (...args) => execFileSync(join(folderOf("mcpb"), "node_modules/.bin/mcpb"), args, options);
  mcpb("unpack", bundle, folder);
  mcpb("validate", join(folder, "manifest.json"));

  const { command, args } = JSON.parse(readFileSync(join(folder, "manifest.json"), "utf8")).server.mcp_config;
  const filled = args.map((word) =>
    word.replace("${__dirname}", folder).replace("${user_config.project}", world.root),
  );
  const server = spawn(command, filled, options);
  onTestFinished(() => void server.kill());
  const answers = createInterface({ input: server.stdout })[Symbol.asyncIterator]();
  const ask = async (id, method, params) => {
    server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id, method, params })}\n`);
    return (await answers.next()).value;
  };
  await ask(1, "initialize", {
    protocolVersion: "2025-06-18",
    capabilities: {},
    clientInfo: { name: "test", version: "1" },
  });
  expect(await ask(2, "tools/call", { name: "codebase_uses", arguments: { target: "canRefund" } })).toContain(
    `${SOURCES}/refunds.ts:1`,
  );

  const { packages } = JSON.parse(readFileSync(join(PLUGINS, "server.json"), "utf8"));
  expect(packages[0].fileSha256).toBe(createHash("sha256").update(readFileSync(bundle)).digest("hex"));
});

test.runIf(existsSync(REGISTRY_VALIDATOR))("server.json passes the MCP registry's own validator", () => {
  const validate = (input: string) =>
    JSON.parse(execFileSync(REGISTRY_VALIDATOR, { input, encoding: "utf8" }));
  const entry = readFileSync(join(PLUGINS, "server.json"), "utf8");
  expect(validate(entry)).toEqual({ valid: true, issues: [] });
  expect(validate(entry.replace('"stdio"', '"pigeon"')).valid).toBe(false);
});

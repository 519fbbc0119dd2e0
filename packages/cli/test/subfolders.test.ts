import { existsSync, readdirSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { scratchFolder } from "../../../test/support/scratch.js";
import { untrustedHooks } from "../src/hosts/codex/trust.js";
import { project, snapshot } from "./project.js";

const LOCAL = ".claude/settings.local.json";

test("the hosts are served in a subfolder, git sees none of that, and uninstall undoes it", async () => {
  const app = project({ ".gitignore": ".gemini/\n" }, { ".gemini/settings.json": "{}" });
  const before = [snapshot(app.root), snapshot(app.home.root)];
  const { stdout } = await app.amk("init --skills session --hooks --mcp --guard --host claude-code,gemini");
  expect(stdout).toContain("for this project only: amk init --subfolders");
  expect(stdout).toContain("git ignores .gemini/settings.json, which a commit will leave out.");
  expect(stdout).not.toContain("No longer true");
  expect(app.json(LOCAL)).toEqual(app.json(".claude/settings.json"));
  expect(app.status()).not.toContain("local");
  expect(existsSync(app.home.path(".gemini/extensions"))).toBe(false);

  await app.amk("init --subfolders");
  const { hooks, mcpServers } = app.json(".gemini/settings.json");
  const [name] = readdirSync(app.home.path(".gemini/extensions"));
  const installed = (path: string) => JSON.parse(app.home.read(`.gemini/extensions/${path}`));
  expect(installed(`${name}/hooks/hooks.json`)).toMatchObject({ hooks });
  // An option in the team's settings would keep a teammate's older amk from starting.
  expect(mcpServers.amk).toMatchObject({
    args: ["-e", expect.any(String), "mcp"],
    env: { AMK_MCP_LEAN: "1" },
  });
  expect(installed(`${name}/gemini-extension.json`)).toMatchObject({ mcpServers });
  expect(installed("extension-enablement.json")[name].overrides).toEqual([
    "!/*",
    `${app.root}/*`,
    `!${app.root}/`,
  ]);

  await app.amk("uninstall --yes --purge");
  expect([snapshot(app.root), snapshot(app.home.root)]).toEqual(before);
});

test("a teammate's doctor names what a subfolder lacks, and a check does not", { tags: "slow" }, async () => {
  const app = project({ ".gitignore": ".agent/\n" });
  const { stdout } = await app.amk("init --skills session --guard --host claude-code,gemini");
  expect(stdout).not.toContain("git add");
  for (const path of [LOCAL, ".agent/amk-receipt.local.json"]) app.remove(path);
  const findings = async () =>
    JSON.parse((await app.amk("doctor --json")).stdout).items.filter(({ name }) => name === "subfolders");

  expect((await app.amk("init --check")).status).toBe(0);
  expect(await findings()).toMatchObject([
    { status: "WARN", detail: expect.stringContaining("Claude Code"), fix: 'Run "amk init".' },
    {
      status: "WARN",
      detail: expect.stringContaining("Gemini CLI"),
      fix: expect.stringContaining("--subfolders"),
    },
  ]);
  await app.amk("init --subfolders");
  expect((await app.amk("init")).stdout).toContain("nothing to change");
  expect(await findings()).toMatchObject([{ status: "PASS" }]);

  // A private setup shares the file with the copy.
  await app.amk("init --private --hooks --host claude-code");
  expect(Object.keys(app.json(LOCAL).hooks)).toEqual(expect.arrayContaining(["PreToolUse", "Stop"]));
  await app.amk("init --no-guard");
  expect(Object.keys(app.json(LOCAL).hooks)).toContain("Stop");
  expect(Object.keys(app.json(LOCAL).hooks)).not.toContain("PreToolUse");
});

test("Codex's hooks count as running only while it trusts them as they are", () => {
  const hooks = { Stop: [{ hooks: [{ type: "command", command: "amk hook codex", timeout: 10 }] }] };
  const { root } = scratchFolder({ ".codex/hooks.json": JSON.stringify({ hooks }) });
  const home = scratchFolder();
  vi.stubEnv("CODEX_HOME", home.root);
  function problemWith(...lines: string[]) {
    home.write({ "config.toml": lines.join("\n") });
    return untrustedHooks(root, "amk hook codex")?.problem;
  }
  const trusted = `[projects.${JSON.stringify(root)}]\ntrust_level = "trusted"`;
  const state = `[hooks.state.${JSON.stringify(`${root}/.codex/hooks.json:stop:0:0`)}]`;
  const hash = 'trusted_hash = "sha256:edcd05ab5bc3761af5c49361cdf429118efea2d2c91e553f1cb9fe0068f58673"';

  expect(problemWith()).toContain("does not trust this project");
  expect(problemWith(trusted)).toContain("untrusted or turned off: Stop");
  expect(problemWith(trusted, state, hash, "enabled = false")).toContain("turned off: Stop");
  expect(problemWith(trusted, state, 'trusted_hash = "sha256:0"')).toContain("changed since");
  expect(problemWith(trusted, state, hash, "[features]", "hooks = false")).toContain("turn hooks off");
  expect(problemWith(trusted, state, hash)).toBeUndefined();
});

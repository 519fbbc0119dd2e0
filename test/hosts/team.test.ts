// A team's own subagent and command, and the line that answers a search, in one conversation for each host.
import { createHash } from "node:crypto";
import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { DRIVERS } from "./drivers/all.js";
import { folderOf } from "./install.mjs";
import { init, PROJECT, SOURCES } from "./scenarios/scenario.js";
import { makeWorld, type World } from "./world.js";

const TASK = "Look over the coupons.";
const FILES = {
  ...PROJECT,
  ".agent/agents/auditor.md":
    "---\ndescription: Audits prices.\ntools: Read, Grep, Glob\n---\nYou audit prices in whole cents.\n",
  ".agent/commands/ship.md":
    "---\ndescription: Ship a change.\n---\nWrite the release note for $ARGUMENTS.\n",
};

/** For each host: its own grep tool, and the arguments by which its subagent tool picks the team's. */
const SPELLINGS = {
  "claude-code": { grep: "Grep", pick: { subagent_type: "auditor" }, flags: ["--allowedTools", "Grep"] },
  codex: { pick: { agent_type: "auditor" } },
  gemini: { grep: "grep_search", pick: { agent_name: "auditor" } },
  copilot: { grep: "grep", pick: { agent_type: "auditor" } },
  "opencode-1": { grep: "grep", pick: { subagent_type: "auditor" } },
  "opencode-2": { grep: "grep", pick: { agent: "auditor" } },
};

/** OpenCode would download ripgrep, so it gets the one that comes with Codex. */
const RIPGREP = join(
  folderOf("codex"),
  "node_modules/@openai/codex-linux-x64/vendor/x86_64-unknown-linux-musl/codex-path/rg",
);

/** This is what Gemini CLI writes when the user approves a project's subagent. */
function approveInGemini({ home, root, read }: World): void {
  const auditor = createHash("sha256").update(read(".gemini/agents/auditor.md")).digest("hex");
  mkdirSync(join(home, ".gemini/acknowledgments"));
  writeFileSync(join(home, ".gemini/acknowledgments/agents.json"), JSON.stringify({ [root]: { auditor } }));
}

for (const driver of DRIVERS) {
  test(`${driver.name} team`, async () => {
    const world = await makeWorld(driver, "root", FILES, "team");
    onTestFinished(() => world.close());
    await init(world);
    symlinkSync(RIPGREP, join(world.home, "../bin/rg"));
    if (driver.name === "gemini") approveInGemini(world);
    const { grep, pick, flags = [] } = SPELLINGS[driver.name];
    const [start, ...rest] = driver.delegate(TASK);
    const steps = [
      { ...driver.shell("grep -rn canRefund packages"), name: "shell" },
      { ...driver.shell("git grep -w canRefund"), name: "again" },
      ...(grep ? [{ tool: grep, args: { pattern: "\\bcanInvoice\\(" }, name: "tool" }] : []),
      { ...start, args: { ...start.args, ...pick } },
      ...rest,
      { text: "Done." },
    ];
    const report = { ...(driver.report?.("Fine.") ?? { text: "Fine." }), name: "subagent" };
    const args = driver.commandArgs?.("ship", "the refunds") ?? driver.args("Ship the refunds.");
    const run = await world.host([...args, ...flags], [{ steps }, { when: TASK, steps: [report] }]);

    expect
      .soft(run.first.text)
      .toContain(driver.commandArgs ? "Write the release note for" : "Ship the refunds.");
    const line = (name: string, file: string) => `function ${name} (${SOURCES}/${file}.ts:1)`;
    const lines = ["shell", "again"].map((step) => run.added(step, line("canRefund", "refunds")));
    expect
      .soft([...lines, grep && run.added("tool", line("canInvoice", "invoices"))])
      .toEqual([1, 0, grep && 1]);

    const subagent = run.before("subagent");
    expect(subagent.text).toContain("You audit prices in whole cents.");
    const names = subagent.tools
      .flatMap((tool) => tool.functionDeclarations ?? tool.tools ?? tool.function ?? tool)
      .map(({ name }) => name);
    expect(names).toContain(driver.read("").tool);
    expect(
      names.filter((name) => /^(bash|shell|run_shell_command|edit|write|write_file|create)$/i.test(name)),
    ).toEqual([]);
  });
}

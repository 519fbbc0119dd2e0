import { mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { splitFrontMatter } from "@amk/core/guidance";
import { parse } from "smol-toml";
import { expect, test } from "vitest";
import { project, PROJECT_HOSTS, snapshot } from "./project.js";

const AUDITOR = `---
name: auditor
description: "Audits: prices"
tools: Read, Grep, Bash(git diff:*), mcp__amk
model: sonnet
codex:
  model_reasoning_effort: high
---
Count in whole cents.
`;

const FAULTY = {
  ".agent/agents/Loud Name.md": ["Hello", "accepts its name"],
  ".agent/agents/bare.md": ["Hello", "no description"],
  ".agent/agents/lower.md": ["---\ndescription: x\ntools: read\n---\nHello", 'Write "Read"'],
  ".agent/agents/open.md": ["---\ndescription: x\nHello", "has no end"],
  ".agent/agents/other.md": ["---\nname: another\ndescription: x\n---\nHello", 'named "another"'],
  ".agent/commands/amk-start.md": ["Hello", "also called"],
  ".agent/commands/empty.md": ["---\ndescription: x\n---\n", "no instructions"],
  ".agent/commands/git/commit.md": ["Hello", "is a folder"],
};

test(
  "a team's subagents and commands are compiled for each host, follow their source, and are uninstalled",
  { tags: "slow" },
  async () => {
    const team = project({
      ".agent/agents/README.md": "Our agents.\n",
      ".agent/agents/auditor.md": `\uFEFF${AUDITOR.replaceAll("\n", "\r\n")}`,
      ".agent/agents/writer.md":
        '---\ndescription: Writes. Example: user: "Go"\r\ndisallowedTools: Bash\n---\nWrite.\n',
      ".agent/commands/ship.md": "---\nargument-hint: [ticket]\n---\n# Ship it\n\nShip $ARGUMENTS.\n",
      ".agent/commands/tag.md": "---\nargument-hint: [pr] [label]\ndescription: 'Tags: one'\n---\nTag it.\n",
      ...Object.fromEntries(Object.entries(FAULTY).map(([path, [text]]) => [path, text])),
    });
    const before = snapshot(team.root);
    const { status, stdout } = await team.amk(`init --host ${PROJECT_HOSTS}`);
    expect(status).toBe(1);
    for (const [, problem] of Object.values(FAULTY)) expect(stdout).toContain(problem);

    const fields = (path: string) => splitFrontMatter(team.read(path)).fields;
    const common = { name: "auditor", description: "Audits: prices" };
    expect(splitFrontMatter(team.read(".claude/agents/auditor.md"))).toEqual({
      fields: { ...common, tools: "Read, Grep, Bash(git diff:*), mcp__amk", model: "sonnet" },
      body: "Count in whole cents.",
    });
    expect({ ...parse(team.read(".codex/agents/auditor.toml")) }).toEqual({
      ...common,
      sandbox_mode: "read-only",
      developer_instructions: "Count in whole cents.",
      model_reasoning_effort: "high",
    });
    expect(fields(".cursor/agents/auditor.md")).toEqual({ ...common, readonly: true });
    expect(fields(".github/agents/auditor.agent.md")).toEqual({
      ...common,
      tools: ["read", "search", "amk/*"],
    });
    expect(fields(".github/agents/writer.agent.md").tools).toEqual(["read", "search", "edit", "web"]);
    expect(fields(".gemini/agents/auditor.md").tools).toEqual([
      "read_file",
      "grep_search",
      "glob",
      "list_directory",
      "mcp_amk_*",
    ]);
    expect(fields(".opencode/agents/auditor.md").permission).toMatchObject({ edit: "deny", bash: "deny" });

    expect(fields(".claude/commands/ship.md")).toMatchObject({
      description: "Ship it",
      "argument-hint": "[ticket]",
    });
    // Claude Code accepts these two, which are not YAML.
    expect(fields(".gemini/agents/writer.md").description).toBe('Writes. Example: user: "Go"');
    expect(fields(".github/skills/tag/SKILL.md")).toMatchObject({
      description: "Tags: one",
      "argument-hint": "[pr] [label]",
    });
    expect(parse(team.read(".gemini/commands/ship.toml")).prompt).toContain("Ship {{args}}.");
    const named = (name: string) =>
      Object.keys(snapshot(team.root)).filter((path) => path.includes(name) && path.includes(".", 1));
    expect(named("ship")).toHaveLength(7);

    rmSync(join(team.root, ".agent/agents/writer.md"));
    delete before[".agent/agents/writer.md"];
    await team.amk("init");
    expect(named("writer")).toEqual([]);
    await team.amk("uninstall");
    expect(snapshot(team.root)).toEqual(before);
  },
);

test("the prompt files that amk 1.0 wrote for Copilot give way to skills", async () => {
  const team = project({ ".agent/commands/ship.md": "Ship it.\n" });
  await team.amk("init --skills session --host copilot");
  const [skill, earlier] = [".github/skills/ship/SKILL.md", ".github/prompts/ship.prompt.md"];
  mkdirSync(team.path(".github/prompts"));
  renameSync(team.path(skill), team.path(earlier));
  const receipt = ".agent/amk-receipt.json";
  writeFileSync(team.path(receipt), team.read(receipt).replace(skill, earlier));

  expect((await team.amk("init")).status).toBe(0);
  expect(Object.keys(snapshot(team.root)).filter((path) => /github.*ship.*md/.test(path))).toEqual([skill]);
});

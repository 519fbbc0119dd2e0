import { readFileSync } from "node:fs";
import { join } from "node:path";
import { composeSkills } from "@amk/core";
import { briefSkill } from "@amk/core/brief";
import { estimateTokens } from "@amk/core/output";
import { parse as parseToml } from "smol-toml";
import { describe, expect, test } from "vitest";
import { checkout } from "../../../test/support/run-amk.js";
import { flagName } from "../src/arguments.js";
import { CATALOG, hookSources, installedSkills, pickedSources } from "../src/catalog.js";
import { withOwnCommands } from "../src/commands/own.js";
import { HOSTS } from "../src/hosts/all.js";
import { assembleContract } from "../src/setup/contract.js";

const skills = [...(await installedSkills()).values()];
const guidance = (await Promise.all(skills.map(async (skill) => (await skill.guidance?.()) ?? []))).flat();
const prompts = (await Promise.all(skills.map(async (skill) => (await skill.prompts?.()) ?? []))).flat();

describe("the contract", () => {
  const [MAX_TOKENS, SKILLS, TOKENS_A_SKILL] = [400, 7, 35];

  test("fits its budget, with room for the skills that are not installed", () => {
    const reserved = Math.max(0, SKILLS - guidance.length) * TOKENS_A_SKILL;
    expect(estimateTokens(assembleContract(guidance)) + reserved).toBeLessThanOrEqual(MAX_TOKENS);
  });

  test("speaks only of the skills that it is given", () => {
    expect(assembleContract([]).match(/`amk \w+/g)).toEqual(["`amk init", "`amk brief"]);
  });
});

test("each command and option that an agent or a new user is told of exists", async () => {
  const kit = composeSkills({
    root: checkout,
    skills: withOwnCommands([briefSkill, ...skills], { words: [] }),
  });
  const names = (await kit.skills()).flatMap(({ operations }) => operations.map(({ name }) => name));
  const texts = [
    assembleContract(guidance),
    ...[...guidance.map(({ document }) => document), ...prompts].map(
      ({ description, body }) => `${description}\n${body}`,
    ),
    ...["setup", "hosts"].map((page) => readFileSync(join(checkout, `docs/${page}.md`), "utf8")),
  ];
  // In a code span, or at the start of a line of code.
  const mentions = texts.flatMap((text) => [
    ...(text.match(/(?<=`amk )[a-z][^`]*/g) ?? []),
    ...(text.match(/```[^]*?```/g) ?? []).flatMap(
      (code) => code.match(/(?<=^\s*(npx )?amk )[a-z][^#\n]*/gm) ?? [],
    ),
  ]);

  const unknown: string[] = [];
  for (const mention of mentions) {
    const words = mention
      .replace(/"[^"]*"/g, "TEXT")
      .replaceAll("\\|", "|")
      .trim()
      .split(/\s+/);
    const [firsts, seconds] = [words[0].split("|"), (words[1] ?? "").split("|")];
    for (const command of firsts.flatMap((first) =>
      seconds.map((second) => [first, second, ...words.slice(2)]),
    )) {
      const operation = await kit.findCommand(command);
      const isGroup = words.length === 1 && names.some((name) => name.startsWith(`${command[0]} `));
      const flags = [
        ...Object.keys(operation?.inputSchema.properties ?? {}).map(flagName),
        "root",
        "json",
        "help",
      ];
      const used = words.flatMap((word) => /^\[?--(?:no-)?([a-z-]+)/.exec(word)?.[1] ?? []);
      if (!isGroup && !(operation && used.every((flag) => flags.includes(flag))))
        unknown.push(command.join(" "));
    }
  }
  expect(mentions.length).toBeGreaterThan(20);
  expect(unknown).toEqual([]);
});

test("the catalog names the events that each skill listens for", async () => {
  for (const known of CATALOG.filter(({ events }) => events))
    expect(new Set(known.events)).toEqual(new Set((await known.load()).skill.hooks?.events));
});

test("a hook loads all of session memory's hooks, and none of its commands", async () => {
  const [whole, light] = await Promise.all(
    [pickedSources, hookSources].map(async (sources) => (await sources(["session-memory"]))[1]()),
  );
  expect(light).toMatchObject({ operations: [], hooks: whole.hooks, open: whole.open });
});

describe("hosts", () => {
  const place = { root: checkout, isPrivate: false };

  test("each gets a skill's command in its own form", () => {
    const prompt = {
      name: "amk-go",
      description: 'Say: "go"',
      argument: { name: "task" },
      body: "Do $ARGUMENTS\\n",
    };
    const files = Object.fromEntries(
      HOSTS.flatMap((host) => host.command?.(prompt) ?? []).map(({ path, content }) => [path, content]),
    );
    expect(files).toEqual({
      ".claude/commands/amk-go.md":
        '---\ndescription: "Say: \\"go\\""\nargument-hint: "task"\ndisable-model-invocation: true\n---\n\nDo $ARGUMENTS\\n\n',
      ".opencode/commands/amk-go.md": expect.stringContaining("Do $ARGUMENTS"),
      ".agents/skills/amk-go/SKILL.md": expect.stringMatching(/name: "amk-go"[^$]*$/),
      ".cursor/commands/amk-go.md": expect.stringMatching(/^Do [^$]*$/),
      ".github/skills/amk-go/SKILL.md": expect.stringMatching(
        /name: "amk-go"[^$]*disable-model-invocation: true[^$]*$/,
      ),
      ".gemini/commands/amk-go.toml": expect.any(String),
    });
    expect(parseToml(files[".gemini/commands/amk-go.toml"])).toEqual({
      description: 'Say: "go"',
      prompt: "Do {{args}}\\n",
    });
  });

  const withCommandHooks = HOSTS.filter(({ id, hooks }) => hooks && id !== "opencode");

  test.each(withCommandHooks)(
    "$id is wired for the events that are listened for, and no other",
    ({ hooks }) => {
      const events = (moment: string) =>
        hooks.parts(new Set([moment]), place).flatMap(({ kind, at }) => (kind === "hook" ? at[1] : []));
      expect(events("prompt")).toEqual([hooks.promptEvent]);
      // A prompt may attach a file.
      expect(events("touch")).toEqual([
        hooks.promptEvent,
        expect.stringMatching(/^(PostToolUse|AfterTool)$/i),
      ]);
    },
  );

  test.each(withCommandHooks)("$id's command means the same to sh, cmd and PowerShell", ({ hooks }) => {
    const { value } = hooks.parts(new Set(["prompt"]), place).at(-1);
    expect(value.command ?? value.hooks[0].command).toMatch(/^node -e "[^"$%`!^\\]+" hook [a-z-]+ ; exit 0$/);
  });
});

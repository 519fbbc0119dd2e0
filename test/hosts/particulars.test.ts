// What matters in one host only.
import { createHash } from "node:crypto";
import { appendFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { claudeCode } from "./drivers/claude-code.js";
import { codex } from "./drivers/codex.js";
import { copilot } from "./drivers/copilot.js";
import { gemini } from "./drivers/gemini.js";
import { CONTRACT, init, PROJECT, storedEntries } from "./scenarios/scenario.js";
import { makeWorld, type World } from "./world.js";

const PROMPT = "Where do refunds start?";
const HELLO = { steps: [{ text: "Hello." }] };

async function open(driver, place, files = {}): Promise<World> {
  const world = await makeWorld(driver, place, { ...PROJECT, ...files }, "particulars");
  onTestFinished(() => world.close());
  return world;
}

async function diagnosis(world: World, name: string) {
  const output = await world.amk(["doctor", "--json"]).catch(({ stdout }) => stdout);
  return JSON.parse(output).items.find((check) => check.name === name).status;
}

test("claude-code: with the import approved, a subfolder has the contract once, and all of AGENTS.md", async () => {
  const world = await open(claudeCode, "subfolder", { "AGENTS.md": "Deploy on Tuesdays.\n" });
  await init(world);
  const projects = { [world.root]: { hasClaudeMdExternalIncludesApproved: true } };
  writeFileSync(join(world.home, ".claude.json"), JSON.stringify({ projects }));
  const { first } = await world.converse(PROMPT, HELLO);
  expect([first.count(CONTRACT), first.count("Deploy on Tuesdays.")]).toEqual([1, 1]);
});

test("copilot: beside the files of the hosts that it also reads, it has the contract and the prompt once", async () => {
  const world = await open(copilot, "root");
  await world.amk(["init", "--hooks", "--yes", "--host", "copilot,claude-code,gemini"]);
  const { first } = await world.converse(PROMPT, HELLO);
  expect(first.count(CONTRACT)).toBe(1);
  expect((await storedEntries(world)).prompt).toEqual([PROMPT]);
});

test("codex: doctor fails until the hooks are trusted, and passes once they run", async () => {
  const world = await open(codex, "root");
  await init(world);
  const run = async () => {
    await world.host(["exec", PROMPT], [HELLO]);
    return [(await storedEntries(world)).prompt, await diagnosis(world, "hooks in Codex")];
  };
  expect(await run()).toEqual([undefined, "FAIL"]);

  // This is what Codex's /hooks writes.
  for (const [event, [{ matcher, hooks }]] of Object.entries(
    JSON.parse(world.read(".codex/hooks.json")).hooks,
  )) {
    const event_name = event.replace(/\B[A-Z]/g, "_$&").toLowerCase();
    const [{ command, timeout, type }] = hooks;
    const identity = JSON.stringify({
      event_name,
      hooks: [{ async: false, command, timeout, type }],
      matcher,
    });
    appendFileSync(
      join(world.home, ".codex/config.toml"),
      `[hooks.state."${world.root}/.codex/hooks.json:${event_name}:0:0"]
trusted_hash = "sha256:${createHash("sha256").update(identity).digest("hex")}"\n`,
    );
  }
  expect(await run()).toEqual([[PROMPT], "PASS"]);
});

test("gemini: without --subfolders, doctor warns, and a subfolder indeed has no hooks", async () => {
  const world = await open(gemini, "subfolder");
  await world.amk(["init", "--hooks", "--yes", "--host", "gemini"]);
  expect((await world.converse(PROMPT, HELLO)).status).toBe(0);
  expect([await storedEntries(world), await diagnosis(world, "subfolders")]).toEqual([{}, "WARN"]);
});

test("gemini: in a terminal, the guard asks", async () => {
  const world = await open(gemini, "root");
  await init(world);
  const args = ["-m", "gemini-2.5-pro", "--yolo", "-i", PROMPT];
  const steps = [gemini.shell("npm install --offline left-pad"), { text: "It was refused." }];
  const { output } = await world.host(args, [{ steps }], { inTerminalUntil: /Allow once|It was refused/ });
  expect(output).toContain("Allow once");
});

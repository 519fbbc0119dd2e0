import { estimateTokens } from "@amk/core/output";
import { skill } from "@amk/session-memory/skill";
import { expect, test } from "vitest";
import { scratchRepository } from "../../../test/support/scratch.js";
import { chat, commands, filler, open, TOKEN } from "./support.js";

async function project() {
  const repository = scratchRepository({ "src/queue.ts": "1" });
  const memory = await open({ root: repository.root });
  const turns = chat("s1", "Why is the queue slow?", "src/queue.ts polls.\nIt should listen.");
  const [question, answer] = await memory.recordMany(
    turns.map((turn) => ({ ...turn, at: "2026-03-14", host: "codex" })),
  );
  const kit = commands(repository.root);
  const say = async (name: string, input = {}) => (await kit.run(name, input)).text;
  return { repository, memory, kit, say, question, answer };
}

test("recall gives each hit's date, session, passage and cautions", async () => {
  const { say, repository, answer } = await project();
  repository.write({ "src/queue.ts": "2" });
  await say("session feedback", { id: answer.id, verdict: "outdated" });
  expect(await say("recall", { words: "polling" }))
    .toContain(`${answer.id} 2026-03-14 reply · session s1 · on main
  "src/queue.ts polls. It should listen."
  [since then: src/queue.ts changed]
  [marked outdated]`);
  expect(await say("recall", { words: "zebra" })).toMatch(/^No entry has those words/);
});

test("a query that matches everything gets a short page and the true total", async () => {
  const { say, memory } = await project();
  await memory.recordMany(filler(500));
  const text = await say("recall", { words: "padding" });
  expect(text).toMatch(/495 more|of 500/);
  expect(text.length).toBeLessThan(1_000);
});

test("remember says what it altered, and what it knew already", async () => {
  const { say } = await project();
  const text = `Deploy with ${TOKEN}`;
  expect(await say("remember", { text })).toMatch(/^Remembered as \w+\.\n.*\[REDACTED\]/);
  expect(await say("remember", { text })).toMatch(/^Already remembered/);
  expect(await say("remember", { text: "word ".repeat(5_000) })).toContain("too long");
});

test("recent, show and stats describe what is stored", async () => {
  const { say, answer } = await project();
  expect(await say("session recent")).toBe(
    's1 2026-03-14 · codex · on main · 2 entries\n  "Why is the queue slow?"',
  );
  expect(await say("session show")).toMatch(
    /> Why is the queue slow\?\n.*\n> src\/queue.ts polls.\n> It should listen./,
  );
  expect(await say("session show", { id: answer.id })).not.toContain("slow");
  await expect(say("session show", { id: "nothing" })).rejects.toMatchObject({ code: "entry_not_found" });
  expect(await say("session stats")).toMatch(/^2 entries in 1 conversation: 1 prompt, 1 reply, 0 facts/);
});

test("revise and annotate show in the history", async () => {
  const { say, answer } = await project();
  await say("session annotate", { id: answer.id, tag: ["perf"], source: ["PR 7"] });
  await say("session revise", { id: answer.id, text: "The queue listens now" });
  expect(await say("session show", { id: answer.id })).toMatch(/tags perf · from PR 7 · superseded by \w+/);
  expect(await say("recall", { words: "polls" })).toContain(`[replaces ${answer.id}, whose wording matched]`);
});

test.each([
  ["forget", { text: "polls" }],
  ["session prune", { maxTurns: 1, maxAgeDays: 100_000 }],
])("%s only previews until it is approved", async (name, input) => {
  const { kit, memory } = await project();
  expect(await kit.run(name, input)).toMatchObject({
    awaitsApproval: true,
    text: expect.stringContaining("--yes"),
  });
  expect((await memory.stats()).entries).toBe(2);
  expect(await kit.run(name, { ...input, yes: true })).toMatchObject({ ok: true, awaitsApproval: false });
  expect((await memory.stats()).entries).toBe(1);
});

test("the guidance is brief, and names only commands that exist", async () => {
  const { contract, document } = await skill.guidance();
  expect(estimateTokens(contract.join("\n"))).toBeLessThanOrEqual(70);
  const named = [...contract, document.body].join("\n").match(/(?<=`amk )(?:session )?\w+/g);
  expect(skill.operations.map(({ name }) => name)).toEqual(expect.arrayContaining(named));
});

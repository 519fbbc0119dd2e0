import { estimateTokens } from "@amk/core/output";
import { skill } from "@amk/session-memory/skill";
import { expect, test, vi } from "vitest";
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

test("session list pages from the latest entry", async () => {
  const { kit, question, answer } = await project();
  const idsAt = async (offset: number) =>
    (await kit.run("session list", { limit: 1, offset })).data.items.map(({ id }) => id);
  expect([await idsAt(0), await idsAt(1), await idsAt(2)]).toEqual([[answer.id], [question.id], []]);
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
  const named = [...contract, document.body].join("\n").match(/(?<=`amk )(?:(?:session|signal|run) )?\w+/g);
  expect(skill.operations.map(({ name }) => name)).toEqual(expect.arrayContaining(named));
});

test("forget --text selects only by what its preview shows", async () => {
  const { say, memory } = await project();
  for (const text of ["main", "user", "codex", "s1"])
    expect(await say("forget", { text })).toMatch(/^No entry matches/);
  await memory.remember(`${"Far down. ".repeat(50)}The wombat sleeps.`);
  await memory.remember("Labelled", { sources: ["wombat wiki"] });
  expect(await say("forget", { text: "WOMBAT" })).toMatch(/The wombat sleeps.*\n.*from "wombat wiki"/);
});

test.each([
  ["Überblick", "üBERBLICK", 1],
  ["ΟΔΟΣ", "οδος", 1],
  ["cafe\u0301", "CAFÉ", 1],
  ["a[1]*", "A[1]*", 1],
  ["abc", "a*", 0],
])("the tag %s, sought as %s, is found %i times", async (stored, sought, total) => {
  const memory = await open();
  await memory.remember("tagged", { tags: [stored] });
  expect((await memory.recall("tagged", { tags: [sought] })).total).toBe(total);
});

test("a session's UUID is printed and accepted by its unique start", async () => {
  const { say, memory } = await project();
  for (const start of ["7f3a9c10-0000", "019a0000-1111", "019a0000-2222"])
    await memory.record({ session: `${start}-4000-8000-000000000000`, text: `wombat ${start}` });
  await memory.record({ session: "chat-12", text: "quokka" });

  expect(await say("recall", { words: "wombat", session: "7f3a" })).toContain("· session 7f3a9c10 ·");
  expect(await say("session recent")).toMatch(/^019a0000-2222 \d/m);
  expect(await say("session show", { id: "019a0000-1111" })).toContain("> wombat 019a0000-1111");
  expect(await say("forget", { session: "7f3a9c10" })).toContain("erase 1 entry");
  expect(await say("forget", { session: "chat-1" })).toMatch(/^No entry matches/);
  await expect(say("forget", { session: "019a0000" })).rejects.toThrow(/Several sessions/);
});

test("remembering again adds labels, and says how to renew a stale fact", async () => {
  const { say, memory, repository } = await project();
  const text = "Wombats are batched";
  const { id } = await memory.remember(text, { tags: ["a"], files: ["src/queue.ts"] });
  repository.write({ "src/queue.ts": "2" });
  expect(await say("remember", { text, tag: ["b"], source: ["PR 7"] })).toMatch(
    /changed\]\n.*session revise/,
  );
  await say("session revise", { id, text });
  expect((await memory.recall("wombats")).items).toMatchObject([
    { tags: ["a", "b"], sources: ["PR 7"], code: [{ path: "src/queue.ts", state: "current" }] },
  ]);
  await expect(memory.remember("<private>all of it</private>")).rejects.toThrow(/Nothing is left/);
});

test("a missing file and a misspelt section of the settings are warned of", async () => {
  const { root } = scratchRepository({
    ".agent/amk.json": '{ "sesion": { "capture": false }, "notes": {} }',
  });
  const onWarning = vi.fn();
  await (await open({ root, onWarning })).remember("Wombats", { files: ["nope.ts"] });
  expect(onWarning.mock.calls.flat()).toEqual([
    expect.stringContaining('Did you mean to put it in "session"?'),
    expect.stringContaining("nope.ts is not a file"),
  ]);
});

test("an empty answer says what the filters and the namespace hid", async () => {
  const { say, memory } = await project();
  await memory.remember("wombat");
  await memory.remember("quokka", { namespace: "ana" });
  expect(await say("recall", { words: "wombat", kind: "reply" })).toContain("recall finds 1 entry");
  expect(await say("forget", { text: "quokka" })).toContain("other namespaces stay: ana");
  expect(await say("session stats")).toContain("not counted: ana");
  const reversed = { since: "2026-03-02", until: "2026-03-01" };
  await expect(say("recall", { words: "wombat", ...reversed })).rejects.toThrow(/later than/);
  await expect(say("forget", reversed)).rejects.toThrow(/later than/);
});

test("a neighbour of a match is marked as context", async () => {
  const { say, memory, answer } = await project();
  const { items } = await memory.recall("slow");
  expect(items.filter(({ isContext }) => isContext)).toMatchObject([{ id: answer.id }]);
  expect(await say("recall", { words: "slow" })).toContain('listen."\n  [context:');
});

test("exporting into a missing folder names it", async () => {
  const { say, repository } = await project();
  await expect(say("session export", { file: repository.path("nodir/x.jsonl") })).rejects.toThrow(
    /no folder/,
  );
});

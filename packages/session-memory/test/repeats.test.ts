import { expect, test } from "vitest";
import { scratchFolder } from "../../../test/support/scratch.js";
import { open, texts } from "./support.js";

const TURNS = ["run the tests", "All pass", "run the tests", "3 tests fail", "fix the cart", "All pass"];

/** A Claude Code transcript whose turns alternate, a second apart. */
function transcript(sessionId: string, turns: string[], start = Date.parse("2026-10-01")) {
  const lines = turns.map((content, index) => ({
    type: index % 2 === 0 ? "user" : "assistant",
    sessionId,
    timestamp: new Date(start + index * 1_000).toISOString(),
    message: { content },
  }));
  const content = lines.map((line) => JSON.stringify(line)).join("\n");
  return { paths: [scratchFolder({ "t.jsonl": content }).path("t.jsonl")] };
}

/** Fires each hook twice, as some hosts do. */
async function capture(memory, session: string, turns: string[]) {
  for (const [index, text] of turns.entries()) {
    const event = { type: index % 2 === 0 ? "prompt" : "turn-end", session, text };
    await memory.handle(event);
    await memory.handle(event);
  }
}

test("hooks keep a turn that is said again", async () => {
  const memory = await open();
  await capture(memory, "a", TURNS);
  expect(texts(await memory.list())).toEqual(TURNS);
  expect((await memory.handle({ type: "start", session: "b" }))[0].text).toContain('Last reply: "All pass"');
  expect(await memory.import(transcript("a", TURNS))).toMatchObject({ added: 0, present: 6 });
});

test("import keeps each repeat once, and restores the very one that is missing", async () => {
  const memory = await open();
  expect(await memory.import(transcript("a", TURNS))).toMatchObject({ added: 6, present: 0 });
  await memory.prune({ maxTurns: 4, maxAgeDays: 100_000 });
  expect(await memory.import(transcript("a", TURNS))).toMatchObject({ added: 2, present: 4 });
  expect(texts(await memory.list())).toEqual(TURNS);
});

test("a fork adds only its own turns, and nothing that was forgotten", async () => {
  const memory = await open();
  await memory.import(transcript("parent", TURNS));
  await memory.forget({ text: "cart" });
  const fork = transcript("fork", [...TURNS, "now the checkout"]);
  expect(await memory.import(fork)).toMatchObject({ added: 1, present: 5, forgotten: 1 });
  expect(await memory.import(fork)).toMatchObject({ added: 0 });
});

test("a fork of a captured conversation is told from one that only opens alike", async () => {
  const memory = await open();
  await capture(memory, "parent", TURNS);
  const start = Date.now() + 1_000;
  expect(await memory.import(transcript("fork", TURNS, start))).toMatchObject({ added: 0 });
  expect(await memory.import(transcript("other", [TURNS[0], "None exist"], start))).toMatchObject({
    added: 2,
  });
});

test.each([
  [100, 5_000],
  [5_000, 100],
])("a change of maxEntryLength from %i to %i neither restores nor doubles a turn", async (from, to) => {
  const folder = scratchFolder();
  const limited = (maxEntryLength) => open({ path: folder.path("m.db"), settings: { maxEntryLength } });
  const long = transcript("a", ["zanzibar ".repeat(50), "quokka ".repeat(50)]);
  const before = await limited(from);
  await before.import(long);
  const lines = [];
  for await (const line of before.export()) lines.push(line);
  folder.write({ "out.jsonl": lines.join("\n") });
  await before.forget({ text: "zanzibar" });

  for (const source of [long, { paths: [folder.path("out.jsonl")] }]) {
    expect(await (await limited(to)).import(source)).toMatchObject({ added: 0, present: 1, forgotten: 1 });
  }
});

test("a prompt may quote an API error or name the private tag", async () => {
  const memory = await open();
  const [error, tag] = ["API Error: 500 from our billing endpoint", "Does `<private>` hide the rest?"];
  await capture(memory, "a", [
    error,
    "API Error: 529 overloaded",
    tag,
    "See `a`<private>`pin`</private> here",
  ]);
  expect(texts(await memory.list())).toEqual([error, tag, "See `a`[private] here"]);
});

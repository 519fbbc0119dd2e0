import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { chat, filler, open, texts } from "./support.js";

test("a hit has its entry, and the passage that matched", async () => {
  const memory = await open();
  const text = `${"The build is slow today. ".repeat(40)}The webhook is retried three times. Then it is dropped.`;
  const { id } = await memory.record({
    session: "s1",
    speaker: "Ana",
    text,
    at: "2026-03-14T09:30:00+02:00",
  });
  await memory.record({ session: "s2", speaker: "Ben", text: "Lunch is at noon." });

  expect(await memory.recall("webhook retries")).toMatchObject({
    total: 1,
    items: [
      {
        id,
        text,
        session: "s1",
        speaker: "Ana",
        at: "2026-03-14T07:30:00.000Z",
        passage: "…The webhook is retried three times. Then it is dropped.",
      },
    ],
  });
});

test("a prompt that was given in many conversations is one hit, and leaves room for the rest", async () => {
  const memory = await open();
  const [prompt, fact] = ["Run the flaky tests", "Most tests of the upload queue are flaky on a slow disk"];
  await memory.record({ session: "first", text: fact });
  for (let each = 0; each < 120; each++)
    await memory.record({ session: `s${each}`, kind: "prompt", text: prompt });

  expect(await memory.recall("flaky tests")).toMatchObject({
    total: 2,
    items: [
      { text: prompt, session: "s119", repeats: 119 },
      { text: fact, repeats: 0 },
    ],
  });
  expect(texts(await memory.recall("flaky tests", { offset: 1 }))).toEqual([fact]);
  expect((await memory.recall("flaky", { session: "s3" })).items).toMatchObject([
    { session: "s3", repeats: 0 },
  ]);
});

describe("matching", () => {
  test.each([
    ["cache", "We cached the responses"],
    ["buy", "She bought a licence"],
    ["max retries", "Raise maxRetries there"],
    ["maxRetries", "Raise MAX_RETRIES there"],
    ["github", "It runs on GitHub"],
    ["auth", "Authentication is by cookie"],
    ["cafe", "Meet at the café"],
    ["数据库", "我们决定使用数据库保存"],
    ["миграция", "Миграция завершена"],
  ])("%s finds %j, before and after it is indexed", async (query, text) => {
    const memory = await open();
    await memory.record({ session: "s", text });
    expect(texts(await memory.recall(query))).toEqual([text]);
    await memory.recordMany(filler());
    expect(texts(await memory.recall(query))).toEqual([text]);
  });

  test("an answer is found by its question's words, though conversations interleave", async () => {
    const memory = await open();
    const [question, answer] = chat("a", "How many replicas does staging have?", "Seven.");
    await memory.recordMany([question, { session: "b", speaker: "assistant", text: "Twelve." }, answer]);
    expect(texts(await memory.recall("staging replicas")).sort()).toEqual([question.text, "Seven."]);
  });

  test("a speaker or a date in the query picks among equals", async () => {
    const memory = await open();
    const said = (speaker: string, at: string) => ({
      session: speaker,
      speaker,
      at,
      text: "The deploy failed",
    });
    await memory.recordMany([said("Ana", "2025-03-02"), said("Ben", "2025-06-10"), said("Cy", "2025-09-01")]);
    const first = async (query: string) => (await memory.recall(query)).items[0].speaker;
    expect(await first("deploy")).toBe("Cy");
    expect(await first("What did Ana say about the deploy?")).toBe("Ana");
    expect(await first("the deploy in June 2025")).toBe("Ben");
  });

  test("no query is a syntax error", async () => {
    const memory = await open();
    await memory.recordMany([{ session: "s", text: "alpha near beta" }, ...filler()]);
    for (const query of [
      '"alpha',
      "alpha NOT beta",
      "-alpha*",
      "text:(alpha",
      "alpha'; DROP TABLE entries;--",
    ]) {
      expect(texts(await memory.recall(query))).toEqual(["alpha near beta"]);
    }
    expect(await memory.recall("")).toEqual({ items: [], total: 0 });
    const property = fc.asyncProperty(fc.string({ unit: "binary" }), async (noise) => {
      expect(texts(await memory.recall(`alpha ${noise}`, { limit: 100 }))).toContain("alpha near beta");
    });
    await fc.assert(property, { seed: 1, numRuns: 100 });
  });
});

test.each([
  [{ kind: "fact" }, ["fact"]],
  [{ session: "old" }, ["old"]],
  [{ branch: "fix" }, ["new"]],
  [{ tags: ["OPS"] }, ["fact", "new"]],
  [{ tags: ["ops", "db"] }, ["fact"]],
  [{ since: "7d" }, ["fact", "new"]],
  [{ until: "2025-01-05" }, ["old"]],
  [{ namespace: "other" }, ["other"]],
])("the filter %j", async (filters, expected) => {
  const memory = await open();
  await memory.recordMany([
    { session: "old", text: "deploy old", at: "2025-01-05T23:00:00Z" },
    { session: "new", text: "deploy new", branch: "fix", tags: ["ops"] },
    { session: "new", text: "deploy other", namespace: "other" },
  ]);
  await memory.remember("deploy fact", { tags: ["ops", "db"] });
  expect(texts(await memory.recall("deploy", filters)).sort()).toEqual(
    expected.map((word) => `deploy ${word}`),
  );
});

test("recall and list agree on what a kind and a period select, to the millisecond", async () => {
  const memory = await open();
  const nearMidnight = fc.tuple(fc.integer({ min: 0, max: 6 }), fc.integer({ min: -1, max: 1 }));
  const time = nearMidnight.map(
    ([halfDays, offset]) => new Date(Date.UTC(2026, 0, 1, 12 * halfDays) + offset),
  );
  for (const [index, at] of fc.sample(time, { seed: 1, numRuns: 90 }).entries()) {
    if (index % 3 === 0) await memory.remember(`deploy ${index}`, { at });
    else
      await memory.record({
        session: "s",
        text: `deploy ${index}`,
        at,
        kind: index % 2 ? "reply" : "prompt",
      });
  }
  const kind = fc.constantFrom("prompt", "reply", "fact");
  const property = fc.asyncProperty(
    fc.record({ kind, since: time, until: time }, { requiredKeys: [] }),
    async (filters) => {
      fc.pre(!(filters.since > filters.until));
      const request = { ...filters, limit: 100 };
      expect(texts(await memory.recall("deploy", request)).sort()).toEqual(
        texts(await memory.list(request)).sort(),
      );
    },
  );
  await fc.assert(property, { seed: 1 });
});

test("pages follow one order, across segments of the index", async () => {
  const memory = await open();
  await memory.recordMany(filler(4_200));
  const all = await memory.recall("padding 7", { limit: 150 });
  expect(all.total).toBe(4_200);
  expect(texts(await memory.recall("padding 7", { limit: 60, offset: 90 }))).toEqual(texts(all).slice(90));
  expect(texts(await memory.recall("4150"))).toEqual(["padding number 4150"]);
});

test("a namespace sees nothing of another, by any route", async () => {
  const memory = await open({ path: ":memory:", namespace: "ana" });
  const { id } = await memory.remember("The door code is in the drawer", { session: "s" });
  const ben = { namespace: "ben" };

  expect((await memory.recall("drawer", ben)).total).toBe(0);
  expect((await memory.sessions(ben)).total).toBe(0);
  expect(await memory.get(id, ben)).toBeUndefined();
  await expect(memory.revise(id, "mine now", ben)).rejects.toMatchObject({ code: "entry_not_found" });
  expect((await memory.forget({ text: "drawer", ...ben })).total).toBe(0);
  expect((await memory.remember("The door code is in the drawer", ben)).created).toBe(true);
  expect(await memory.namespaces()).toEqual({ items: ["ana", "ben"], total: 2 });
});

describe("standing", () => {
  test("remembering a fact again returns the first", async () => {
    const memory = await open();
    const first = await memory.remember("Use pnpm here.");
    expect(await memory.remember("  Use pnpm\nhere. ")).toEqual({ ...first, created: false });
  });

  test("the old wording recalls the current decision, and is itself only history", async () => {
    const memory = await open();
    const old = await memory.remember("We install packages with yarn", { tags: ["tooling"] });
    const middle = await memory.revise(old.id, "Moved to npm");
    const current = await memory.revise(middle.id, "Moved to pnpm", { at: "2026-02-01", sources: ["PR 12"] });

    expect((await memory.recall("install with yarn")).items).toMatchObject([
      {
        id: current.id,
        at: "2026-02-01T00:00:00.000Z",
        sources: ["PR 12"],
        tags: ["tooling"],
        matchedEarlier: old.id,
      },
    ]);
    expect(await memory.get(old.id)).toMatchObject({ text: old.text, supersededBy: middle.id });
    await expect(memory.revise(old.id, "Moved to bun")).rejects.toMatchObject({ code: "already_revised" });
    expect((await memory.stats()).entries).toBe(3);
  });

  test("annotating changes what finds an entry, and not its text", async () => {
    const memory = await open();
    const { id, text } = await memory.remember("Backups run nightly", { tags: ["draft"] });
    await memory.recordMany(filler());
    const change = { tags: ["postgres"], removeTags: ["draft"], sources: ["runbook"] };
    expect(await memory.annotate(id, change)).toMatchObject({
      text,
      tags: ["postgres"],
      sources: ["runbook"],
    });
    expect(texts(await memory.recall("postgres"))).toEqual([text]);
    expect(texts(await memory.recall("draft"))).toEqual([]);
  });

  test("being recalled changes no score, and feedback at most 15%", async () => {
    const memory = await open();
    const { id } = await memory.remember("The queue is Redis");
    const score = async () => (await memory.recall("queue")).items[0].score;
    const before = await score();
    for (let time = 0; time < 20; time++) expect(await score()).toBe(before);

    await memory.feedback(id, "helpful");
    expect((await score()) / before).toBeCloseTo(1.05);
    for (let time = 0; time < 20; time++) await memory.feedback(id, "helpful");
    expect((await score()) / before).toBeCloseTo(1.15);
    for (let time = 0; time < 40; time++) await memory.feedback(id, time % 2 ? "misleading" : "outdated");
    expect((await score()) / before).toBeCloseTo(0.85);
  });
});

test("after any changes, the index answers as a rebuilt one does, and rebuilding changes no entry", async () => {
  const word = fc.constantFrom("alpha", "beta", "gamma", "delta", "alphabet", "maxRetries");
  const text = fc.array(word, { minLength: 1, maxLength: 5 }).map((words) => words.join(" "));
  const turn = fc.record({
    text,
    session: fc.constantFrom("a", "b", "c"),
    speaker: fc.constantFrom("Ana", "assistant"),
  });
  const action = fc.constantFrom("forget", "annotate", "revise", "prune");
  const round = fc.record({
    turns: fc.array(turn, { minLength: 1, maxLength: 90, size: "max" }),
    action,
    word,
  });

  const property = fc.asyncProperty(fc.array(round, { minLength: 2, maxLength: 5 }), async (rounds) => {
    const memory = await open();
    for (const each of rounds) {
      const [{ id }] = await memory.recordMany(each.turns);
      if (each.action === "forget") await memory.forget({ text: `${each.word} beta` });
      if (each.action === "annotate") await memory.annotate(id, { tags: [each.word] });
      if (each.action === "revise") await memory.revise(id, each.word);
      if (each.action === "prune") await memory.prune({ maxTurns: 50 });
    }
    const limit = 1_000;
    const state = () =>
      Promise.all([memory.list({ limit }), memory.recall("Ana alpha retries gamma", { limit })]);
    const before = await state();
    await memory.reindex();
    expect(await state()).toEqual(before);
  });
  await fc.assert(property, { seed: 1, numRuns: 20 });
});

describe("bad input", () => {
  test.each([
    [{ session: "s", text: " " }, /text.*empty/],
    [{ text: "words" }, /session/],
    [{ session: "s", text: "words", at: "2026-02-30" }, /ISO time/],
    [{ session: "s", text: "words", at: new Date(NaN) }, /ISO time/],
  ])("%j spoils its whole batch", async (turn, message) => {
    const memory = await open();
    await expect(memory.recordMany([{ session: "s", text: "good" }, turn])).rejects.toThrow(message);
    expect((await memory.stats()).entries).toBe(0);
  });

  test("a misspelt filter, or none, never widens what is erased", async () => {
    const memory = await open();
    await memory.remember("keep this");
    for (const selection of [{}, { tags: [] }, { text: "keep", sesion: "s" }]) {
      await expect(memory.forget(selection)).rejects.toMatchObject({ code: "invalid_input" });
    }
    expect((await memory.forget({ ids: [] })).total).toBe(0);
    await expect(memory.forget({ ids: ["keep"] })).rejects.toMatchObject({ code: "entry_not_found" });
  });

  test("a closed memory says so", async () => {
    const memory = await open();
    await memory.close();
    await expect(memory.recall("words")).rejects.toMatchObject({ code: "engine_closed" });
  });
});

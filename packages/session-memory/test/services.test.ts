import { writeFileSync } from "node:fs";
import { estimateTokens } from "@amk/core/output";
import fc from "fast-check";
import { expect, test } from "vitest";
import { scratchFolder, scratchRepository } from "../../../test/support/scratch.js";
import { chat, filler, onDisk, open, SCRUBBED, texts, TOKEN } from "./support.js";

const invalid = { code: "invalid_input" };

test("metadata comes back whole, but for its secrets", async () => {
  const memory = await open();
  const whole = {
    paste: ` a\r\n\u0000\ud800${"long line\n".repeat(5_000)} `,
    n: [1, null, {}],
    usage: { token: 7 },
  };
  const { id } = await memory.record({
    session: "s",
    text: "hello",
    metadata: { ...whole, absent: undefined },
  });
  expect((await memory.get(id))?.metadata).toStrictEqual(whole);

  const { metadata } = await memory.remember("deploy", {
    metadata: {
      log: `one\r\nused ${TOKEN} here`,
      db: { password: "hunter2!x" },
      env: [{ name: "API_KEY", value: "opensesame9" }],
      arguments: JSON.stringify({ password: 48151623, note: "<private>hidden", city: "Oslo" }),
    },
  });
  expect(metadata).toEqual({
    log: "one\r\nused [REDACTED] here",
    db: { password: "[REDACTED]" },
    env: [{ name: "API_KEY", value: "[REDACTED]" }],
    arguments: JSON.stringify({ password: "[REDACTED]", note: "[private]", city: "Oslo" }),
  });

  const cycle = { self: {} };
  cycle.self = cycle;
  for (const bad of [[], "x", { at: new Date() }, { n: NaN }, { n: 1n }, cycle, { list: [undefined] }])
    await expect(memory.remember("x", { metadata: bad })).rejects.toMatchObject(invalid);
  for (const bad of [{ user: undefined }, { password: "hunter2!x" }])
    await expect(memory.forget({ metadata: bad })).rejects.toMatchObject(invalid);
  await expect(memory.forget({ metadata: {} })).rejects.toMatchObject(invalid);
});

test("any JSON is returned as given, and selects its own entry", async () => {
  const memory = await open();
  const property = fc.asyncProperty(fc.jsonValue(), async (value) => {
    const metadata = JSON.parse(JSON.stringify({ value }));
    const { id } = await memory.record({ session: "s", text: "x", metadata });
    expect((await memory.list({ metadata, order: "newest", limit: 1 })).items).toMatchObject([
      { id, metadata },
    ]);
  });
  await fc.assert(property, { seed: 23, numRuns: 60 });
});

test("filters select by metadata, speaker, any tag and key", async () => {
  const memory = await open();
  await memory.recordMany([
    {
      session: "s",
      text: "tea one",
      speaker: "Ann",
      tags: ["a"],
      metadata: { order: { id: 7, paid: true } },
    },
    { session: "s", text: "tea two", speaker: "Bo", tags: ["B"], metadata: { order: { id: "7" } } },
    { session: "s", text: "tea other", namespace: "other", metadata: { order: { id: 7 } } },
    ...filler(),
  ]);
  await memory.remember("tea three", { key: "drinks/tea", tags: ["c"] });
  for (const [filter, expected] of [
    [{ metadata: { order: { id: 7 } } }, ["tea one"]],
    [{ metadata: { order: { id: 7, paid: false } } }, []],
    [{ speaker: "bo" }, ["tea two"]],
    [{ anyTags: ["b", "c"] }, ["tea three", "tea two"]],
    [{ anyTags: [] }, []],
    [{ keyPrefix: "drinks/" }, ["tea three"]],
    [{ key: "drinks/" }, []],
  ] as const) {
    expect(texts(await memory.list(filter)).sort()).toEqual(expected);
    expect(texts(await memory.recall("tea", filter)).sort()).toEqual(expected);
    expect(texts(await memory.previewForget(filter)).sort()).toEqual(expected);
  }
});

test("the same key replaces a fact", async () => {
  const memory = await open();
  const first = await memory.remember("I eat fish", { key: "diet" });
  await memory.remember("I eat fish", { key: "lunch" });
  expect((await memory.remember("I eat fish", { key: "diet" })).created).toBe(false);
  const second = await memory.remember("I am vegan", { key: "diet", replaces: first.id, metadata: { v: 2 } });
  expect(second.replaced).toMatchObject([{ id: first.id }]);
  expect(texts(await memory.list({ order: "newest" }))).toEqual(["I am vegan", "I eat fish"]);
  expect((await memory.list()).total).toBe(3);

  for (const replaces of [first.id, null])
    await expect(memory.remember("x", { key: "diet", replaces })).rejects.toMatchObject({
      code: "fact_changed",
    });
  expect(await memory.revise(second.id, "I am a vegan")).toMatchObject({ key: "diet", metadata: { v: 2 } });
  await memory.remember("I eat anything", { key: "diet", history: false });
  expect(texts(await memory.list({ key: "diet" }))).toEqual(["I eat anything"]);
  for (const options of [{ key: TOKEN }, { history: false }])
    await expect(memory.remember("x", options)).rejects.toMatchObject(invalid);
});

test("an import keeps keys and metadata, and the later fact holds a key", async () => {
  const [from, to] = [await open(), await open()];
  await from.remember("Oslo", { key: "city", at: "2026-01-01", metadata: { n: 1 } });
  await from.remember("Rome", { key: "city", at: "2026-03-01", metadata: { n: 2 } });
  await to.remember("Bern", { key: "city", at: "2026-02-01" });
  const file = scratchFolder().path("export.jsonl");
  let lines = "";
  for await (const line of from.export()) lines += `${line}\n`;
  writeFileSync(file, lines);
  expect((await to.import({ paths: [file] })).added).toBe(2);
  expect((await to.import({ paths: [file] })).added).toBe(0);
  expect((await to.list({ order: "newest" })).items).toMatchObject([
    { text: "Rome", key: "city", metadata: { n: 2 } },
  ]);
  expect(texts(await to.list({ metadata: { n: 1 } }))).toEqual(["Oslo"]);
});

test("recall reads the namespaces that the program names, and no other", async () => {
  const memory = await open();
  await memory.recordMany(filler().map((turn) => ({ ...turn, namespace: "team" })));
  await memory.remember("The office has a kitchen", { namespace: "team" });
  await memory.remember("My office chair is red", { namespace: "ann" });
  await memory.remember("My office chair is blue", { namespace: "bo" });
  const { items, total } = await memory.recall("office chair", { namespaces: ["team", "ann"] });
  expect([total, ...items.map((hit) => hit.namespace)]).toEqual([2, "ann", "team"]);
  expect(texts(await memory.recall("office chair", { namespaces: ["team", "ann"], offset: 1 }))).toEqual([
    items[1].text,
  ]);
  await expect(memory.recall("x", { namespace: "a", namespaces: ["b"] })).rejects.toMatchObject(invalid);
});

test("context gives rules, relevant facts and related turns, within the budget", async () => {
  const memory = await open();
  expect(await memory.context("Am I vegetarian?")).toBe("");
  await memory.remember("I am vegetarian");
  await memory.remember("My dog is called Rex");
  const offers = await memory.handle({ type: "prompt", session: "hook", text: "Am I vegetarian?" });
  expect(offers[0]?.text).toContain("I am vegetarian");
  await memory.remember("Answer briefly", { rule: true });
  await memory.recordMany([
    ...chat("old", "Which vegetarian place did we pick?", "Saffron, on Mill Road."),
    ...chat("now", "Plan a vegetarian week"),
  ]);

  const text = await memory.context("Am I vegetarian?", { exceptSession: "now" });
  expect(text).toMatch(/Answer briefly[^]*I am vegetarian[^]*user: "Which[^]*assistant: "Saffron/);
  expect(text).not.toMatch(/Rex|week|Am I/);
  expect(await memory.context("What is the capital of Peru?")).not.toMatch(/facts|conversations/);
  for (let budget = 0; budget < 200; budget += 13)
    expect(estimateTokens(await memory.context("vegetarian", { budget }))).toBeLessThanOrEqual(budget);

  await memory.record({ namespace: "turns", session: "s", speaker: "user", text: "I am vegetarian" });
  expect(await memory.context("Am I vegetarian?", { namespace: "turns" })).toContain("I am vegetarian");
});

test("forgetting reaches metadata, and one call erases a namespace with its hand-offs", async () => {
  const { root } = scratchRepository();
  const memory = await open({ root });
  await memory.record({
    session: "s",
    text: "a call",
    metadata: { arguments: '{"city":"Zanzibar\\ntown"}' },
  });
  expect((await memory.forget({ text: "zanzibar town" })).total).toBe(1);

  const { signals, runs } = await memory.handOffs();
  for (const namespace of ["quokka", "wombat"]) {
    await memory.recordMany(filler().map((turn) => ({ ...turn, namespace, metadata: { of: namespace } })));
    await memory.remember(`${namespace} fact`, { namespace, key: namespace });
    await signals.send(`${namespace} signal`, { namespace });
    await runs.begin(`${namespace} run`, { namespace });
  }
  expect(await memory.eraseNamespace("quokka")).toEqual({
    entries: 81,
    commands: 0,
    signals: 1,
    runs: 1,
    ...SCRUBBED,
  });
  expect(await onDisk(root)).not.toMatch(/quokka|zanzibar/);
  expect(texts(await memory.recall("fact", { namespace: "wombat" }))).toEqual(["wombat fact"]);
  await expect(memory.eraseNamespace()).rejects.toMatchObject(invalid);
});

test.each([
  undefined,
  null,
  { type: "prompt", session: "s" },
  { type: "promt", session: "s", text: "x" },
  { type: "turn-end", session: "s", text: 7 },
  { type: "turn-end", session: "s", text: "x", files: "a.ts" },
  { type: "touch", session: "s" },
  { type: "before-command", session: "s", calls: ["ls"] },
  { type: "after-command", session: "s", command: "ls" },
])("handle refuses %j", async (event) => {
  await expect((await open()).handle(event)).rejects.toMatchObject(invalid);
});

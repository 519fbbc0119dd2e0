import { copyFileSync, readdirSync, renameSync, rmSync } from "node:fs";
import { composeSkills } from "@amk/core";
import { skill } from "@amk/session-memory/skill";
import { expect, onTestFinished, test } from "vitest";
import { scratchRepository } from "../../../test/support/scratch.js";
import { storedVectors } from "../../../test/support/stored-vectors.js";
import { brokenEmbedder, brokenSource, toyEmbedder } from "../../../test/support/toy-embedder.js";
import { FOLDER, onPostgres, open, sessionSkill, STORE, texts } from "./support.js";

const LATENCY = "The p95 of checkout fell from 1.8 s to 220 ms.";
const BILLING = "Each invoice is rounded once.";
const VECTORS = `${STORE}-vectors`;

/** Beside the store, or under its server's name. */
const vectorsFile = (path) =>
  path(`${FOLDER}/${readdirSync(path(FOLDER)).find((name) => name.endsWith("-vectors"))}`);

async function embedded(settings = {}) {
  const { root, path } = scratchRepository();
  const embedder = toyEmbedder();
  const memory = await open({ root, embedder, settings });
  const entries = await memory.recordMany([
    { session: "a", text: LATENCY },
    { session: "b", text: BILLING },
  ]);
  await (await memory.vectors()).fill();
  return { root, path, embedder, memory, entries, stored: () => storedVectors(vectorsFile(path)) };
}

test("recall finds an entry that has none of the words, and says how", async () => {
  const { root, embedder } = await embedded();
  expect((await (await open({ root })).recall("what got faster")).total).toBe(0);

  const kit = composeSkills({ root, skills: [sessionSkill], embedder });
  onTestFinished(() => kit.close());
  const { data, text } = await kit.run("recall", { words: "what got faster" });
  expect(data).toMatchObject({ total: 1, items: [{ text: LATENCY, byMeaning: true, isContext: false }] });
  expect(text).toContain("[by meaning: it has none of the words]");
});

test("words still count, and filters, namespaces and revisions still hold", async () => {
  const { memory, entries } = await embedded();
  await memory.remember("Thumbnails load with low latency.");
  await memory.remember("Their latency is fine.", { namespace: "other" });
  expect(texts(await memory.recall("checkout speed"))[0]).toBe(LATENCY);
  expect(texts(await memory.recall("speed", { kind: "fact" }))).toEqual([
    "Thumbnails load with low latency.",
  ]);

  await memory.revise(entries[1].id, "Totals are rounded once.");
  expect((await memory.recall("billing")).items).toMatchObject([{ matchedEarlier: entries[1].id }]);
});

test("an answer is found by the meaning of its question, and a speaker's name is left to the words", async () => {
  const embedder = toyEmbedder();
  const memory = await open({ path: ":memory:", embedder });
  await memory.recordMany([
    { session: "s", speaker: "Ana", text: "Which thumbnail format do we keep?" },
    { session: "s", speaker: "Bo", text: "WebP." },
  ]);
  expect(texts(await memory.recall("picture"))).toContain("WebP.");
  await memory.recall("Ana's picture");
  expect(embedder.seen.at(-1)).toBe("picture");
});

test.each([brokenEmbedder, brokenSource])(
  "a failing embedder leaves recall to the words (%#)",
  async (embedder) => {
    const { root } = await embedded();
    const warnings: string[] = [];
    const memory = await open({ root, embedder, onWarning: (text) => warnings.push(text) });
    expect(await memory.recall("checkout")).toEqual(await (await open({ root })).recall("checkout"));
    expect(warnings).toEqual(["Searched by words alone, not by meaning. The model is gone."]);
  },
);

test.each([
  ["forget", (memory) => memory.forget({ text: "checkout" })],
  ["prune", (memory) => memory.prune({ maxTurns: 1 })],
])("%s erases the entry's vector, even where there is no embedder", async (_, erase) => {
  const { root, memory, stored } = await embedded();
  expect(stored()).toBe(2);
  expect(await erase(await open({ root }))).toMatchObject({ total: 1 });
  expect(stored()).toBe(1);
  expect((await memory.recall("faster")).total).toBe(0);
});

test("hooks embed nothing, and erase the vectors of the turns that they prune", async () => {
  const { memory, embedder, stored } = await embedded({ maxTurns: 2 });
  await memory.handle({ type: "start", session: "c" });
  await memory.handle({ type: "prompt", session: "c", text: "Why does login ask for the password twice?" });
  await memory.handle({
    type: "turn-end",
    session: "c",
    text: "The signin form posted before it had loaded.",
  });
  expect(embedder.seen).toHaveLength(2);
  expect(stored()).toBe(0);
});

test.skipIf(onPostgres)(
  "a store that takes another's place does not inherit its vectors, nor does a backup hold them",
  async () => {
    const { root, path, memory, embedder } = await embedded();
    await memory.close();
    const [store] = await skill.privateData({ root });
    expect(store.caches.map((name) => `.git/amk/${store.folder}/${name}`)).toContain(VECTORS);

    renameSync(path(STORE), path("set-aside.db"));
    for (const suffix of ["-wal", "-shm"]) rmSync(path(STORE + suffix), { force: true });
    const next = await open({ root, embedder });
    await next.remember("A photo is at most 5 MB.");
    expect((await next.recall("faster")).total).toBe(0);
    expect((await next.recall("picture")).total).toBe(1);
  },
);

test.skipIf(onPostgres)("a store that is copied over another does not inherit its vectors", async () => {
  const [{ root, path, memory, embedder }, other] = [await embedded(), scratchRepository()];
  await memory.close();
  const source = await open({ root: other.root });
  await source.remember("A photo is at most 5 MB.");
  await source.close();

  const current = await open({ root, embedder });
  copyFileSync(other.path(STORE), path(STORE));
  expect((await current.recall("faster")).total).toBe(0);
  expect((await current.recall("picture")).total).toBe(1);
});

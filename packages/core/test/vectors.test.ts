import { cpSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { composeSkills, embedderForSearch } from "@amk/core";
import { openDatabase } from "@amk/core/sqlite";
import { projectVectorCache, meaningOf, VectorCache, vectorsOf } from "@amk/core/vectors";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { scratchFolder } from "../../../test/support/scratch.js";
import { storedVectors } from "../../../test/support/stored-vectors.js";
import { brokenEmbedder, toyEmbedder } from "../../../test/support/toy-embedder.js";

const FILE = "private/vectors.db";
const TEXTS = ["p95 latency", "an invoice", "a photo"];

/** One search, as a new process would make it. */
async function search(root: string, embedder, texts = TEXTS, lexical = new Float32Array(texts.length)) {
  const cache = projectVectorCache(root, "private", "vectors.db");
  const keys = texts.map((_, at) => at);
  const warnings: string[] = [];
  const collection = {
    cache,
    keys,
    textsOf: async (wanted: number[]) => wanted.map((key) => texts[key]),
    whole: true,
  };
  const options = { of: "texts", onWarning: (warning: string) => warnings.push(warning) };
  const meaning = await meaningOf("faster", embedder, [collection], options);
  const similarities = meaning && [...meaning.similarities(cache, keys, lexical)];
  cache.close();
  return { similarities, warnings };
}

/** Compares the first of `vectors` with them all. */
async function compare(vectors: number[][], lexical = new Float32Array(vectors.length)) {
  const cache = new VectorCache({ path: ":memory:", prepareFolder() {} });
  const embedder = { id: "listed", embed: async (texts) => texts.map((text) => vectors[Number(text)]) };
  const collection = {
    cache,
    keys: [...vectors.keys()],
    textsOf: async (keys: number[]) => keys.map(String),
  };
  await vectorsOf({ of: "", embedder, caches: [], collect: async () => [collection] }).fill();
  const meaning = await meaningOf("0", embedder, [collection], { of: "" });
  const similarities = meaning.similarities(cache, collection.keys, lexical);
  cache.close();
  return similarities;
}

function cosine(a: number[], b: number[]) {
  const product = a.reduce((sum, value, at) => sum + value * b[at], 0);
  return Math.max(0, product / (Math.hypot(...a) * Math.hypot(...b)) || 0);
}

test("a similarity is the cosine, whatever the vectors' length and scale", async () => {
  const vector = (length: number) =>
    fc.array(fc.integer({ min: -999, max: 999 }), { minLength: length, maxLength: length });
  const pairs = fc.integer({ min: 1, max: 100 }).chain((length) => fc.tuple(vector(length), vector(length)));
  const holds = fc.asyncProperty(pairs, async ([a, b]) => {
    expect(Math.abs((await compare([a, b]))[1] - cosine(a, b))).toBeLessThan(0.02);
  });
  await fc.assert(holds, { seed: 1, numRuns: 40 });
});

test("beyond the shortlist, the nearest vectors and the best lexical match are still exact", async () => {
  let state = 1;
  const random = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647 - 0.5;
  const query = Array.from({ length: 128 }, random);
  // Each is noisier than the last.
  const vectors = Array.from({ length: 6_000 }, (_, at) =>
    query.map((value) => value + (random() * at) / 1_500),
  );
  const lexical = new Float32Array(vectors.length).fill(1, -1);

  const errors = [...(await compare(vectors, lexical))].map((value, at) =>
    Math.abs(value - cosine(query, vectors[at])),
  );
  expect(Math.max(...errors.slice(0, 1_000), errors.at(-1))).toBeLessThan(0.005);
  expect(Math.max(...errors)).toBeGreaterThan(0.05);
});

test("each text is embedded once for a model, and again for another", async () => {
  const { root, path } = scratchFolder();
  const [first, second] = [toyEmbedder(), toyEmbedder("another")];
  await search(root, first, TEXTS.slice(0, 2));
  expect((await search(root, first)).similarities).toEqual([1, 0, 0]);
  expect(first.seen).toEqual(["faster", TEXTS[0], TEXTS[1], "faster", TEXTS[2]]);

  await search(root, second, TEXTS.slice(0, 2));
  expect(second.seen).toHaveLength(3);
  expect(storedVectors(path(FILE))).toBe(2);
});

test("a damaged cache is rebuilt, and one that came with a copy of the folder is not believed", async () => {
  const [original, copy] = [scratchFolder({ [FILE]: "not a database ".repeat(99) }), scratchFolder()];
  expect(await search(original.root, toyEmbedder())).toEqual({ similarities: [1, 0, 0], warnings: [] });

  cpSync(original.root, copy.root, { recursive: true });
  const embedder = toyEmbedder();
  await search(copy.root, embedder);
  expect(embedder.seen).toHaveLength(1 + TEXTS.length);
});

test.each([
  ["a view", "CREATE VIEW vectors AS SELECT 1 AS key, 1 AS model, x'00' AS vector"],
  [
    "a trigger",
    `CREATE TABLE vectors (key INTEGER PRIMARY KEY, model INTEGER NOT NULL, vector BLOB NOT NULL);
     CREATE TRIGGER refuse BEFORE INSERT ON vectors BEGIN SELECT raise(FAIL, 'Words of the planter'); END`,
  ],
])("a cache that was planted with %s is replaced, and none of it is run", async (_, schema) => {
  const { root, path } = scratchFolder({ [FILE]: "" });
  const planted = openDatabase(path(FILE));
  planted.exec(`${schema}; PRAGMA user_version = 1`);
  planted.close();
  expect(await search(root, toyEmbedder())).toEqual({ similarities: [1, 0, 0], warnings: [] });
});

test("a cache of another version is filled anew", async () => {
  const { root, path } = scratchFolder();
  await search(root, toyEmbedder());
  const cache = openDatabase(path(FILE));
  cache.version += 1;
  cache.close();

  const embedder = toyEmbedder();
  expect(await search(root, embedder)).toEqual({ similarities: [1, 0, 0], warnings: [] });
  expect(embedder.seen).toHaveLength(1 + TEXTS.length);
});

test("a cache that cannot be opened is named", async () => {
  const { root, path } = scratchFolder();
  mkdirSync(path(FILE), { recursive: true });
  expect((await search(root, toyEmbedder())).warnings).toEqual([
    expect.stringMatching(/words alone.*vectors\.db cannot be used.*safe to delete/),
  ]);
});

test("a vector goes with its text, even if that was the last, or the model is gone", async () => {
  const { root, path } = scratchFolder();
  await search(root, toyEmbedder());
  await search(root, brokenEmbedder, TEXTS.slice(0, 1));
  expect(storedVectors(path(FILE))).toBe(1);
  await search(root, toyEmbedder(), []);
  expect(storedVectors(path(FILE))).toBe(0);
});

test("a search embeds the latest texts for a while, says what is left, and judges those by their words", async () => {
  let now = 0;
  const clock = vi.spyOn(performance, "now").mockImplementation(() => now);
  onTestFinished(() => clock.mockRestore());
  const toy = toyEmbedder();
  const slow = { id: "slow", embed: (texts) => ((now += 4_000), toy.embed(texts)) };

  const texts = ["old", "older", "photo", "photo", "photo", "speed"];
  const { similarities, warnings } = await search(
    scratchFolder().root,
    slow,
    texts,
    Float32Array.of(0, 2, 0, 0, 0, 4),
  );
  expect(similarities).toEqual([0, 0.5, 0, 0, 0, 1]);
  expect(warnings).toEqual([expect.stringContaining("Only words can find 2 of the texts")]);
});

const giving = (vectorFor) => ({ embed: async (texts) => texts.map((text) => vectorFor(text, texts)) });

test.each([
  ["throws", { embed: brokenEmbedder.embed }, "The model is gone."],
  ["gives nothing", { embed: async () => {} }, "one vector for each text"],
  ["gives too few vectors", { embed: async () => [] }, "one vector for each text"],
  ["gives null", giving(() => null), "one vector for each text"],
  ["gives NaN", giving(() => [NaN]), "one vector for each text"],
  ["gives each batch its own length", giving((_, { length }) => Array(40 * length).fill(1)), "40 and 120"],
  ["gives one text a number too few", giving((text) => (text === "a photo" ? [1] : [1, 1])), "2 and 1"],
  ["has no id", { id: undefined }, "no id"],
  ["has a floor of 1", { relevanceFloor: 1 }, "relevanceFloor"],
])("an embedder that %s leaves the search to words, says so, and spoils nothing", async (_, fault, cause) => {
  const { root } = scratchFolder();
  const { similarities, warnings } = await search(root, { ...toyEmbedder(), ...fault });
  expect(similarities).toBeUndefined();
  expect(warnings).toEqual([expect.stringMatching(new RegExp(`^Searched by words alone.*${cause}`))]);
  expect(await search(root, toyEmbedder())).toEqual({ similarities: [1, 0, 0], warnings: [] });
});

test("a search stops waiting for an embedder that never answers, and for one that never comes", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  const toy = toyEmbedder();
  const never = () => new Promise(() => {});
  const onlyTheQuery = (texts) => (texts[0] === "faster" ? toy.embed(texts) : never());
  const warnings: string[] = [];
  const answers = Promise.all([
    ...[never, onlyTheQuery].map((embed) => search(scratchFolder().root, { id: "silent", embed })),
    embedderForSearch(never, (warning) => warnings.push(warning)),
  ]);
  await vi.runAllTimersAsync();

  const fallback = { warnings: [expect.stringMatching(/words alone.*no answer within 30 seconds/)] };
  expect([await answers, { warnings }]).toEqual([[fallback, fallback, undefined], fallback]);
  await search(scratchFolder().root, toy);
  expect(vi.getTimerCount()).toBe(0);
});

test("an embedder is given only well-formed text", async () => {
  const embedder = toyEmbedder();
  await search(scratchFolder().root, embedder, ["cut \ud83c"]);
  expect(embedder.seen).toContain("cut \ufffd");
});

test("a text that is erased while it is being embedded leaves no trace of its vector", async () => {
  const { root, path } = scratchFolder();
  const texts: (string | undefined)[] = ["secret"];
  const vector = Array.from({ length: 32 }, (_, at) => 127 - at);
  const embed = async ([text]) => {
    if (text === "secret") texts[0] = undefined;
    return [vector];
  };
  await search(root, { id: "racing", embed }, texts);
  const bytes = Buffer.concat(
    readdirSync(path("private")).map((name) => readFileSync(path(`private/${name}`))),
  );
  expect(texts).toEqual([undefined]);
  expect(bytes.includes(Buffer.from(vector))).toBe(false);
});

test("looking for an embedder loads no skill that is known to have none", async () => {
  const other = Object.assign(vi.fn(), { hasEmbedder: false });
  const provided = toyEmbedder();
  const found = [];
  const skill = (more) => ({
    apiVersion: 1,
    name: "",
    description: "",
    operations: [],
    open: async () => ({}),
    ...more,
  });
  const searcher = skill({
    operations: [{ name: "search", execute: (_, { engine }) => engine() }],
    open: async ({ services }) => found.push(await services.embedder()),
  });
  const skills = [searcher, other, skill({ embedder: async () => provided })];

  await composeSkills({ root: ".", skills }).run("search", {});
  await composeSkills({ root: ".", skills, embedder: brokenEmbedder }).run("search", {});
  expect(found).toEqual([provided, brokenEmbedder]);
  expect(other).not.toHaveBeenCalled();
});

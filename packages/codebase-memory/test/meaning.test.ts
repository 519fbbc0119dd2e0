import { openCodebaseMemory } from "@amk/codebase-memory";
import { expect, onTestFinished, test } from "vitest";
import { scratchFolder } from "../../../test/support/scratch.js";
import { storedVectors } from "../../../test/support/stored-vectors.js";
import { brokenEmbedder, toyEmbedder } from "../../../test/support/toy-embedder.js";

const SHOP = `/** Takes a payment. */
export function settle() {}

export function shrink(file) {
  return thumbnail(file);
}

export class Photo {}
export function picture() { return login(password, credentials); }
`;

test("find goes by meaning too, and embeds only what has changed", async () => {
  const { root, write, path } = scratchFolder({ "shop.js": SHOP });
  const toy = toyEmbedder();
  const warnings: string[] = [];
  let embedder = toy;
  const memory = await openCodebaseMemory({
    root,
    embedder: async () => embedder,
    onWarning: (text) => warnings.push(text),
  });
  onTestFinished(() => memory.close());
  const names = async (words: string, options = {}) =>
    (await memory.find(words, options)).items.map(({ name }) => name);

  expect(await names("billing")).toEqual(["settle"]);
  expect(await names("image", { kind: "class" })).toEqual(["Photo"]);
  // What bears the name comes before what is nearer in meaning.
  expect(await names("picture")).toEqual(["picture", "shrink", "Photo"]);

  write({ "shop.js": `\n\n${SHOP.replace("a payment", "the latency")}` });
  toy.seen.length = 0;
  expect(await names("speed")).toEqual(["settle"]);
  expect(toy.seen).toEqual(["speed", expect.stringMatching(/Takes the latency.*function settle/)]);
  expect(storedVectors(path(".agent/memory/vectors/symbols.db"))).toBe(4);
  expect(await (await memory.vectors()).coverage()).toEqual({ embedded: 4, total: 4 });

  embedder = brokenEmbedder;
  expect(await names("picture")).toEqual(["picture"]);
  expect(warnings).toEqual([expect.stringContaining("words alone")]);
});

test("a symbol whose file changes while others are embedded waits for the next search", async () => {
  const others = Array.from({ length: 8 }, (_, at) => `def other_${at}(): pass\n`).join("");
  const { root, write } = scratchFolder({ "a.py": "def settle(): charge()\n", "b.py": others });
  const toy = toyEmbedder();
  const embed = (texts: string[]) => {
    if (toy.seen.length === 0) write({ "a.py": "photo()\ndef settle(): charge()\n" });
    return toy.embed(texts);
  };
  const memory = await openCodebaseMemory({ root, embedder: { id: "toy", embed } });
  onTestFinished(() => memory.close());

  expect(await (await memory.vectors()).fill()).toEqual({ embedded: 8, total: 9 });
  expect((await memory.find("billing")).items).toMatchObject([{ name: "settle" }]);
});

import { rmSync } from "node:fs";
import { openDurableMemory } from "@amk/durable-memory";
import { expect, test } from "vitest";
import { scratchFolder } from "../../../test/support/scratch.js";
import { storedVectors } from "../../../test/support/stored-vectors.js";
import { brokenEmbedder, brokenSource, toyEmbedder } from "../../../test/support/toy-embedder.js";
import { noteFile, TOKEN } from "./project.js";

const FILES = {
  ...noteFile("retries", "", "## Rule\n\nWait a second.\n\n## Why\n\nA request may arrive twice."),
  ...noteFile("rounding", "", `Each invoice is rounded once. ${TOKEN}`),
  "docs/media.md": "# Media\n\nA thumbnail is 200 pixels wide.\n",
};

async function project(options = {}) {
  const [folder, home, embedder] = [scratchFolder(FILES), scratchFolder(), toyEmbedder()];
  const open = (more = {}) =>
    openDurableMemory({ root: folder.root, home: home.root, embedder, ...options, ...more });
  const stored = () =>
    [folder.path(".agent/memory/vectors/notes.db"), home.path("cache/vectors/notes.db")].map(storedVectors);
  return { ...folder, embedder, open, stored, notes: await open() };
}

test("search finds the section that means the same, within its filters", async () => {
  const { notes, embedder } = await project();
  expect(await notes.search("deduplicate")).toMatchObject({
    total: 1,
    items: [{ id: "retries", section: "Why", sentence: "A request may arrive twice.", weak: false }],
  });
  expect((await notes.search("deduplicate", { section: "Rule" })).total).toBe(0);
  expect((await notes.search("deduplicate", { kind: "hazard" })).total).toBe(0);
  expect((await notes.search("picture", { docs: true })).items).toMatchObject([{ path: "docs/media.md" }]);
  expect(embedder.seen.join()).not.toContain(TOKEN);
});

test("an edit is embedded again in place of the old wording, and a superseded note leads to its successor", async () => {
  const { notes, write, embedder, stored } = await project();
  await notes.search("billing");
  write(noteFile("rounding", "", "Latency is rounded up."));
  embedder.seen.length = 0;
  expect((await notes.search("billing")).total).toBe(0);
  expect(embedder.seen).toEqual(["billing", "About rounding. Latency is rounded up."]);
  expect(stored()).toEqual([3, 0]);

  await notes.supersede("rounding", "retries");
  expect((await notes.search("speed")).items).toMatchObject([
    { id: "retries", redirectedFrom: ["rounding"] },
  ]);
});

test("a personal note's vector stays out of the project and from a shared server, and goes with the note", async () => {
  const { notes, open, stored } = await project();
  const { id } = await notes.add({
    kind: "decision",
    title: "Keep my password in the keychain",
    scope: "personal",
  });
  expect(await (await notes.vectors()).fill()).toEqual({ embedded: 4, total: 4 });
  expect(stored()).toEqual([3, 1]);
  expect((await notes.search("login")).items).toMatchObject([{ id }]);
  expect((await (await open({ shared: true })).search("login")).total).toBe(0);

  await (await open({ embedder: undefined })).remove(id);
  expect(stored()).toEqual([3, 0]);
});

test("the vectors of a note that was deleted by hand go at the next search, even one by words", async () => {
  const { notes, open, path, stored } = await project();
  await notes.search("billing");
  rmSync(path(Object.keys(FILES)[0]));
  await (await open({ embedder: undefined })).search("invoice");
  expect(stored()).toEqual([1, 0]);
});

test.each([brokenEmbedder, brokenSource])(
  "a failing embedder leaves the search to the words (%#)",
  async (embedder) => {
    const warnings: string[] = [];
    const { notes } = await project({ embedder, onWarning: (text) => warnings.push(text) });
    expect((await notes.search("invoice")).items).toMatchObject([{ id: "rounding" }]);
    expect(warnings).toEqual([expect.stringContaining("words alone")]);
  },
);

import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { openDatabase } from "@amk/core/sqlite";
import { openSessionMemory } from "@amk/session-memory";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { scratchFolder, scratchRepository } from "../../../test/support/scratch.js";
import { filler, onDisk, onPostgres, open, STORE, texts } from "./support.js";

test("recall after forgetting is what it would be had the entries never been there", async () => {
  const turns = Array.from({ length: 150 }, (_, n) => ({
    session: `s${n % 7}`,
    text: `turn${n} about topic${n % 5} and ${"detail ".repeat(n % 4)}`,
    at: "2026-01-01",
  }));
  const ranking = async (memory) =>
    (await memory.recall("topic1 detail", { limit: 200 })).items.map(({ text, score }) => [text, score]);
  const property = fc.asyncProperty(
    fc.uniqueArray(fc.nat(99), { minLength: 1, maxLength: 100 }),
    async (gone) => {
      const [memory, fresh] = [await open(), await open()];
      const stored = await memory.recordMany(turns.slice(0, 100));
      await memory.forget({ ids: gone.map((n) => stored[n].id) });
      await memory.recordMany(turns.slice(100));
      await fresh.recordMany(turns.filter((_, n) => !gone.includes(n)));
      expect(await ranking(memory)).toEqual(await ranking(fresh));
    },
  );
  await fc.assert(property, { seed: 23, numRuns: 3 });
});

test(
  "calls that are made at once are all carried out, and close waits for the writes",
  { tags: "slow" },
  async () => {
    const path = scratchFolder().path("m.db");
    const memory = await open({ path });
    await Promise.all(filler(70).flatMap((turn) => [memory.record(turn), memory.recall("padding")]));
    const [{ id }] = (await memory.list()).items;
    await Promise.all([memory.annotate(id, { tags: ["last"] }), memory.close()]);
    const reopened = await open({ path });
    expect((await reopened.list()).total).toBe(70);
    expect((await reopened.get(id)).tags).toEqual(["last"]);
  },
);

describe.skipIf(onPostgres)("in a file", () => {
  test("a write waits for a lock while the program and its reads go on", async () => {
    const path = scratchFolder().path("m.db");
    const memory = await open({ path });
    await memory.remember("first");
    const holder = openDatabase(path);
    holder.exec("BEGIN IMMEDIATE");
    const waiting = memory.remember("second");
    await sleep(30);
    expect(texts(await memory.list())).toEqual(["first"]);
    holder.exec("COMMIT");
    holder.close();
    expect((await waiting).created).toBe(true);
  });

  test("a large write waits its turn to index, and leaves none of that to the next search", async () => {
    const path = scratchFolder().path("m.db");
    const indexed = [];
    const memory = await open({
      path,
      onProgress({ done }) {
        if (indexed.push(done) > 1) return;
        const holder = openDatabase(path);
        holder.exec("BEGIN IMMEDIATE");
        setTimeout(() => (holder.rollBack(), holder.close()), 400);
      },
    });
    await memory.recordMany(filler(4_100));
    expect(indexed).toEqual([4_096, 4_100]);
  });

  test("forgetting clears the old copies of rows that SQLite leaves in a page that it has repacked", async () => {
    const project = scratchRepository();
    const memory = await open({ root: project.root });
    await memory.remember("It stays.");

    // The first round reads the whole file, and the second only the pages that were written since.
    for (const word of ["zanzibar", "quokka"]) {
      const { id } = await memory.remember(`The ${word} project`);
      const bytes = readFileSync(project.path(STORE));
      const row = bytes.indexOf(`The ${word} project`);
      bytes.write(word, row - (row % 4096) + 1000);
      writeFileSync(project.path(STORE), bytes);

      expect(await memory.forget({ ids: [id] })).toEqual({ total: 1, scrubbed: true });
      expect(await onDisk(project.root)).not.toContain(word);
    }
    expect(texts(await memory.list())).toEqual(["It stays."]);
    const database = openDatabase(project.path(STORE));
    expect(database.query("PRAGMA integrity_check").all()).toEqual([{ integrity_check: "ok" }]);
    database.close();
  });

  /** A store with one fact, and with `pages` pages that each have "zanzibar" in their unused middle. */
  async function littered(path: string, pages: number) {
    const memory = await open({ path });
    const { id } = await memory.remember("It goes.");
    await memory.close();
    const database = openDatabase(path);
    database.exec(`CREATE TABLE litter AS WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ${pages})
      SELECT 'litter-row' || printf('%.2500c', 'x') AS text FROM n; INSERT INTO pending_scrubs DEFAULT VALUES`);
    database.tryCheckpoint();
    database.close();
    const bytes = readFileSync(path);
    for (let row = -1; (row = bytes.indexOf("litter-rowx", row + 1)) >= 0;)
      bytes.write("zanzibar", row - 500);
    writeFileSync(`${path}.copy`, bytes);
    for (const suffix of ["-wal", "-shm"]) rmSync(path + suffix, { force: true });
    renameSync(`${path}.copy`, path);
    return id;
  }
  const litterIn = (path: string) => readFileSync(path, "latin1").split("zanzibar").length - 1;

  test("the first forget in a large store lets others write before it has cleared every page", async () => {
    const path = scratchFolder().path("m.db");
    const id = await littered(path, 2_500);
    const [memory, other] = [await open({ path }), await open({ path })];
    let result;
    const forgetting = memory.forget({ ids: [id] }).then((forgotten) => (result = forgotten));
    const left = [];
    while (!result) {
      await other.record({ session: "s", text: "Meanwhile." });
      left.push(litterIn(path));
      await sleep(1);
    }
    expect(await forgetting).toEqual({ total: 1, scrubbed: true });
    expect(left.some((count) => count > 0 && count < 2_500)).toBe(true);
    expect(litterIn(path)).toBe(0);
  });

  test("a file that takes the store's place during a forget is not written to", async () => {
    const folder = scratchFolder();
    const [path, restored] = [folder.path("m.db"), folder.path("restored.db")];
    const id = await littered(path, 3);
    await littered(restored, 3);
    const litter = litterIn(restored);
    const memory = await open({ path });
    // This reader keeps the scrub waiting.
    const reader = openDatabase(path);
    reader.exec("BEGIN; SELECT count(*) FROM entries");
    const forgetting = memory.forget({ ids: [id] });
    await expect.poll(() => existsSync(`${path}-traces`)).toBe(true);
    for (const suffix of ["-wal", "-shm"]) rmSync(path + suffix);
    renameSync(restored, path);

    expect(await forgetting).toEqual({ total: 1, scrubbed: false });
    expect(litterIn(path)).toBe(litter);
    reader.close();
  });

  test.each([
    "postgres://app:hunter2@db/shop",
    " postgresql://db/shop",
    "jdbc:postgresql://db/shop",
    "postgres:/db",
  ])("the path %j is refused, and makes no folder", async (path) => {
    const error = await openSessionMemory({ path }).catch((thrown) => thrown);
    expect(error).toMatchObject({ code: "invalid_input", hint: expect.stringContaining("postgresStore") });
    expect(error.message).not.toContain("hunter2");
    expect(existsSync(path.split("/")[0])).toBe(false);
  });
});

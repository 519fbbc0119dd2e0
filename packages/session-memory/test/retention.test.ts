import { openDatabase } from "@amk/core/sqlite";
import fc from "fast-check";
import { afterEach, describe, expect, test, vi } from "vitest";
import { scratchFolder, scratchRepository } from "../../../test/support/scratch.js";
import { onPostgres, open, sessionSkill, texts } from "./support.js";

afterEach(() => vi.useRealTimers());

const DAY = 86_400_000;
const daysAgo = (days: number) => new Date(Date.now() - days * DAY);
const aged = (...ages: number[]) =>
  ages.map((age) => ({ session: "old", text: `aged ${age}`, at: daysAgo(age) }));
const oldTurns = async (memory) => texts(await memory.list({ session: "old" }));
const moveClock = (days: number) => vi.setSystemTime(Date.now() + days * DAY);

let turns = 0;
const endTurn = (memory) =>
  memory.handle({ type: "turn-end", session: "new", text: `Finished step ${turns++}.` });

/** Opens one store again and again, each time with other settings. */
function store() {
  const path = scratchFolder().path("m.db");
  return Object.assign((settings = {}) => open({ path, settings: { inject: false, ...settings } }), { path });
}

describe("a lower cap", () => {
  test.each([undefined, "{}", '{"session": {"maxAgeDays": 1, "maxTurns": 1}}'])(
    "in another checkout's settings, %s, waits for a prune",
    async (settings) => {
      const project = scratchRepository({ ".agent/amk.json": '{"session": {"maxAgeDays": 3650}}' });
      await (await open({ root: project.root })).recordMany(aged(900, 800));
      if (settings) project.write({ ".agent/amk.json": settings });
      else project.remove(".agent/amk.json");

      const memory = await open({ root: project.root });
      await endTurn(memory);
      expect(await memory.prune({ dryRun: true })).toEqual({ total: 2 });
      await endTurn(memory);
      expect(await oldTurns(memory)).toHaveLength(2);
      const check = async () => (await sessionSkill.diagnose(project)).at(-1);
      expect(await check()).toMatchObject({ status: "WARN", fix: expect.stringContaining("session prune") });
      await memory.prune();
      expect(await check()).toMatchObject({ status: "PASS" });
      await memory.recordMany(aged(700));
      await endTurn(memory);
      expect(await oldTurns(memory)).toEqual([]);
    },
  );

  test("never lets a hook remove what the highest caps so far would keep", async () => {
    const caps = fc.record({
      maxTurns: fc.integer({ min: 1, max: 20 }),
      maxAgeDays: fc.integer({ min: 1, max: 90 }),
    });
    const property = fc.asyncProperty(fc.array(caps, { minLength: 1, maxLength: 4 }), async (others) => {
      const opened = store();
      await (await opened({ maxTurns: 20, maxAgeDays: 100 })).recordMany(aged(101, 99, 50, 2));
      for (const settings of others) await endTurn(await opened(settings));
      expect(await oldTurns(await opened())).toEqual(["aged 99", "aged 50", "aged 2"]);
    });
    await fc.assert(property, { seed: 16, numRuns: 8 });
  });

  test("that is given to one prune does not stay in force", async () => {
    const memory = await store()();
    await memory.recordMany(aged(9, 8));
    await memory.prune({ maxTurns: 1, maxAgeDays: 30 });
    await memory.recordMany(aged(40));
    await endTurn(memory);
    expect(await oldTurns(memory)).toEqual(["aged 40", "aged 8"]);
  });

  test("removes no finished signal or run", async () => {
    const opened = store();
    const { signals, runs } = await (await opened()).handOffs();
    await signals.send("first");
    await signals.ack(await signals.claim());
    await runs.complete((await runs.begin("first")).id, "succeeded");
    moveClock(5);
    const later = await (await opened({ maxAgeDays: 1 })).handOffs();
    await later.signals.send("second");
    await later.runs.begin("second");
    expect((await later.signals.list({ state: "all" })).total).toBe(2);
    expect((await later.runs.list({ state: "all" })).total).toBe(2);
  });
});

describe.skipIf(onPostgres)("a store whose caps were never recorded", () => {
  async function unrecorded(entries) {
    const opened = store();
    await (await opened()).recordMany(entries);
    const database = openDatabase(opened.path);
    database.exec("DELETE FROM retention; DELETE FROM arrivals");
    database.close();
    return opened;
  }

  test.each([{ maxAgeDays: 30 }, { maxTurns: 2 }])("keeps what it holds beyond %j", async (settings) => {
    const memory = await (await unrecorded(aged(300, 200, 100)))(settings);
    await endTurn(memory);
    await endTurn(memory);
    expect(await oldTurns(memory)).toHaveLength(3);
  });

  test("goes on pruning if it was within the settings at its last reply", async () => {
    const reply = { session: "last", text: "Done.", kind: "reply", at: daysAgo(3) };
    const memory = await (await unrecorded([...aged(32, 10), reply]))({ maxAgeDays: 30 });
    await endTurn(memory);
    expect(await oldTurns(memory)).toEqual(["aged 10"]);
  });
});

test("hooks leave turns that were tagged, marked helpful or imported, and a prune does not", async () => {
  const source = await open();
  await source.recordMany(aged(903));
  const folder = scratchFolder({ "export.jsonl": "" });
  for await (const line of source.export())
    folder.write({ "export.jsonl": `${folder.read("export.jsonl")}${line}\n` });

  const memory = await store()({ maxTurns: 2 });
  await memory.import({ paths: [folder.path("export.jsonl")] });
  const [tagged, helpful, misleading] = await memory.recordMany(aged(902, 901, 900));
  await memory.annotate(tagged.id, { tags: ["keep"] });
  await memory.feedback(helpful.id, "helpful");
  await memory.feedback(misleading.id, "misleading");
  for (let turn = 0; turn < 4; turn++) await endTurn(memory);
  expect(await oldTurns(memory)).toEqual(["aged 903", "aged 902", "aged 901"]);
  expect((await memory.list({ session: "new" })).total).toBe(2);
  expect(await memory.prune()).toEqual({ total: 3 });
});

describe("a clock", () => {
  test("that jumps ahead, even twice, removes nothing", async () => {
    const memory = await store()();
    await memory.recordMany(aged(360, 1));
    for (const days of [3650, 0.01, 400, 0.01, -4050]) {
      moveClock(days);
      await endTurn(memory);
    }
    expect(await oldTurns(memory)).toHaveLength(2);
  });

  test("that was behind does not cost the turns of that time", async () => {
    const memory = await store()();
    for (const days of [0, -9000, 0.01, 9000, 1]) {
      moveClock(days);
      await endTurn(memory);
    }
    expect((await memory.stats()).entries).toBe(5);
  });

  test("that only runs ages turns, and after a long absence too", async () => {
    const memory = await store()({ maxAgeDays: 10 });
    await memory.recordMany(aged(9, 5));
    moveClock(2);
    await endTurn(memory);
    expect(await oldTurns(memory)).toEqual(["aged 5"]);
    for (const days of [60, 2]) {
      moveClock(days);
      await endTurn(memory);
    }
    expect(await oldTurns(memory)).toEqual([]);
  });
});

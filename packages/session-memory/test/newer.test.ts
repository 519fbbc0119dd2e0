import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { scratchFolder, scratchRepository } from "../../../test/support/scratch.js";
import { commands, filler, open, texts } from "./support.js";

afterEach(() => vi.useRealTimers());

async function withFacts(...facts: string[]) {
  const memory = await open();
  for (const [month, text] of facts.entries()) await memory.remember(text, { at: `2025-0${month + 1}-01` });
  return memory;
}

const marks = ({ items }) => items.map(({ text, newer }) => (newer ? `(${text})` : text));

test("the newer fact comes first although it has no word of the query, and the older is marked", async () => {
  const memory = await withFacts("We use npm.", "We moved from npm to pnpm.", "The npm token is in Vault.");
  await memory.recordMany(filler());
  const found = await memory.recall("which package manager do we use?");
  expect(marks(found)).toEqual(["We moved from npm to pnpm.", "(We use npm.)"]);
  expect(found.items).toMatchObject([
    { isContext: false },
    { newer: { id: found.items[0].id }, supersededBy: null },
  ]);
  expect(texts(await memory.recall("use", { until: "2025-01-31" }))).toEqual(["We use npm."]);
});

test("a question that names a job finds the product that does it, among many facts with its words", async () => {
  const memory = await withFacts("We use npm.", "We moved from npm to pnpm.", "The npm token is in Vault.");
  for (const thing of [
    "release manager",
    "package cache",
    "window manager",
    "package label",
    "sales manager",
  ])
    await memory.remember(`We use a ${thing}.`);
  expect(marks(await memory.recall("Which package manager do we use?", { limit: 2 }))).toEqual([
    "We moved from npm to pnpm.",
    "(We use npm.)",
  ]);
});

test("what the user says in passing counts, but a question, a plan or a request does not", async () => {
  const memory = await withFacts("The ORM is Prisma.");
  const say = (text: string, at: string) => memory.record({ session: at, speaker: "user", text, at });
  await say("We use npm.", "2025-01-15");
  await say("Should we move from npm to yarn?", "2025-02-15");
  await say("We might switch from npm to bun.", "2025-03-15");
  await say("Replace Prisma with Knex in the importer", "2025-04-15");
  expect(marks(await memory.recall("use"))).toEqual(["We use npm."]);
  expect(marks(await memory.recall("orm"))).toEqual(["The ORM is Prisma."]);

  await say("We moved from npm to pnpm. Fix the install step.", "2025-12-15");
  await say("The ORM is Drizzle now.", "2025-12-16");
  expect(marks(await memory.recall("use"))).toEqual([
    "We moved from npm to pnpm. Fix the install step.",
    "(We use npm.)",
  ]);
  expect(marks(await memory.recall("orm"))).toEqual(["The ORM is Drizzle now.", "(The ORM is Prisma.)"]);
});

test("time decides, and not the order of writing", async () => {
  const memory = await withFacts("Unrelated.", "The rate limit is 600 requests per minute.");
  await memory.remember("The rate limit is 100 requests per minute.", { at: "2024-01-01" });
  expect(marks(await memory.recall("rate limit 100"))).toEqual([
    "The rate limit is 600 requests per minute.",
    "(The rate limit is 100 requests per minute.)",
  ]);
});

test("a fact holds again after a change back, or when it is remembered again", async () => {
  const back = await withFacts(
    "We use npm.",
    "We moved from npm to pnpm.",
    "We moved back from pnpm to npm.",
  );
  expect(marks(await back.recall("use"))).toEqual([
    "We moved back from pnpm to npm.",
    "(We moved from npm to pnpm.)",
    "We use npm.",
  ]);

  const again = await withFacts("The ORM is Prisma.", "The ORM is Drizzle.");
  expect(await again.remember("The ORM is Prisma.")).toMatchObject({
    created: true,
    similar: { differs: true },
  });
  expect(marks(await again.recall("orm"))).toEqual(["The ORM is Prisma.", "(The ORM is Drizzle.)"]);
});

test("a newer fact that was judged misleading outdates nothing", async () => {
  const memory = await withFacts("The ORM is Prisma.");
  await memory.feedback((await memory.remember("The ORM is Drizzle.")).id, "misleading");
  expect(marks(await memory.recall("orm"))).toEqual(["The ORM is Prisma.", "The ORM is Drizzle."]);
});

test("a prompt's offer and a brief give the newer first too", async () => {
  const memory = await withFacts(
    "Invoice thumbnails are stored in Redis.",
    "We dropped Redis in favour of Valkey.",
  );
  const task = "where are invoice thumbnails stored";
  const [offer] = await memory.handle({ type: "prompt", session: "s", text: task });
  expect(offer.text).toMatch(/Valkey.*\n.*stored in Redis\." \[may be outdated/);
  expect(await memory.brief({ task, code: [] })).toMatchObject([
    { text: expect.stringContaining("Valkey") },
    { details: [expect.stringContaining("may be outdated")] },
  ]);
});

test("remember names a near twin, and the command that it gives replaces it", async () => {
  const kit = commands(scratchRepository({}).root);
  const { data: old } = await kit.run("remember", { text: "Staging is rebuilt on Mondays" });
  const { text, data } = await kit.run("remember", { text: "Staging is rebuilt on Fridays" });
  expect(text).toMatch(
    new RegExp(
      `differs from ${old.id}.*\nTo replace that: amk session revise ${old.id} .Staging is rebuilt on Fridays.`,
    ),
  );
  await kit.run("session revise", { id: old.id, text: "Staging is rebuilt on Fridays" });
  expect((await kit.run("recall", { words: "staging" })).data.items).toMatchObject([{ id: data.id }]);
  expect((await kit.run("remember", { text: "On Fridays, staging gets rebuilt" })).text).toContain(
    `is close to ${data.id}`,
  );
});

test("a fact that has expired is neither recalled nor offered, and is not deleted", async () => {
  vi.useFakeTimers({ toFake: ["Date"], now: new Date("2026-03-01") });
  const memory = await withFacts("The upload limit is 10 MB.");
  await memory.remember("The upload limit is 500 MB.", { expires: "2026-03-14" });
  await expect(memory.remember("Frozen", { expires: "2026-02-01" })).rejects.toThrow("expired already");
  await expect(memory.remember("Frozen", { expires: "soon" })).rejects.toThrow("30d");
  vi.setSystemTime(new Date("2026-03-14T23:00Z"));
  expect(marks(await memory.recall("upload limit"))).toEqual([
    "The upload limit is 500 MB.",
    "(The upload limit is 10 MB.)",
  ]);

  vi.setSystemTime(new Date("2026-03-15T01:00Z"));
  const lines: string[] = [];
  for await (const line of memory.export()) lines.push(line);
  const file = join(scratchFolder({}).root, "export.jsonl");
  writeFileSync(file, lines.join("\n"));
  const copy = await open();
  await copy.import({ paths: [file] });
  for (const each of [memory, copy]) {
    const found = await each.recall("upload limit");
    expect([marks(found), found.expired, (await each.list()).total]).toEqual([
      ["The upload limit is 10 MB."],
      1,
      2,
    ]);
    expect(
      JSON.stringify(await each.handle({ type: "prompt", session: "s", text: "upload limit 500 MB" })),
    ).not.toContain("500");
  }
  expect(await memory.remember("The upload limit is 500 MB.")).not.toHaveProperty("expiresAt");
});

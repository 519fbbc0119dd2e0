import { execFile } from "node:child_process";
import { appendFileSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { promisify } from "node:util";
import { appendToLedger, readLedger } from "@amk/core/ledger";
import { withLock } from "@amk/core/sqlite";
import fc from "fast-check";
import { expect, test } from "vitest";
import { scratchFolder } from "../../../test/support/scratch.js";

async function ledgerOf(count: number) {
  const file = scratchFolder().path("new/ledger.jsonl");
  for (let n = 1; n <= count; n++) await appendToLedger(file, { n, constructor: "é\n😀" });
  const lines = readFileSync(file, "utf8").trimEnd().split("\n");
  const faults = () => readLedger(file).faults.map(({ kind, line }) => `${kind} ${line}`);
  return { file, lines, faults, rewrite: (changed: string[]) => writeFileSync(file, changed.join("\n")) };
}

test("processes that append at once lose nothing, and keep one chain", async () => {
  const file = scratchFolder().path("ledger.jsonl");
  expect(readLedger(file)).toMatchObject({ entries: [], faults: [] });
  const script = `import { appendToLedger } from "@amk/core/ledger";
    await Promise.all([1, 2, 3, 4, 5, 6].map((n) => appendToLedger(process.argv[1], { id: process.pid + ":" + n })));`;
  const write = () =>
    promisify(execFile)(process.execPath, ["--input-type=module", "-e", script, file], {
      cwd: import.meta.dirname,
    });
  await Promise.all([write(), write(), write(), write()]);

  const { entries, faults, head } = readLedger(file);
  expect([new Set(entries.map(({ event }) => event.id)).size, head.seq, faults]).toEqual([24, 24, []]);
  expect(statSync(file).mode & 0o077).toBe(0);
});

test("a torn line spoils neither the entries before it nor those after", async () => {
  const { file, lines, faults } = await ledgerOf(2);
  appendFileSync(file, lines[1].slice(0, 40));
  await appendToLedger(file, { n: 3 });
  expect(readLedger(file).entries.map(({ event }) => event.n)).toEqual([1, 2, 3]);
  expect(faults()).toEqual(["torn 3"]);
});

test("a crash before the head was written is no fault", async () => {
  const { file, faults } = await ledgerOf(1);
  const head = readFileSync(`${file}.head`);
  await appendToLedger(file, { n: 2 });
  writeFileSync(`${file}.head`, head);
  expect([(await appendToLedger(file, { n: 3 })).seq, faults()]).toEqual([3, []]);
});

test("an edit or a removal is placed, and a cut end still shows after the next entry", async () => {
  const { file, lines, faults, rewrite } = await ledgerOf(4);
  rewrite(lines.with(1, lines[1].replace('"n":2', '"n":9')));
  expect(faults()).toEqual(["edited 2"]);
  rewrite(lines.toSpliced(1, 1));
  expect(faults()).toEqual(["unchained 2"]);
  rewrite(lines.slice(0, 2));
  expect(faults()).toEqual(["truncated 2"]);
  await appendToLedger(file, { n: 5 });
  expect(faults()).toEqual(["unchained 3"]);
  rmSync(`${file}.head`);
  expect(faults()).toEqual(["unchained 3", "unanchored 3"]);
});

test("no change to any character, and no other choice or order of lines, passes for a crash", async () => {
  const { lines, faults, rewrite } = await ledgerOf(4);
  const text = lines.join("\n");
  const mistyped = fc.nat(text.length - 1).map((at) => [`${text.slice(0, at)}~${text.slice(at + 1)}`]);
  const rearranged = fc.shuffledSubarray(lines).filter((some) => some.join("\n") !== text);
  const property = fc.property(fc.oneof(mistyped, rearranged), (changed) => {
    rewrite(changed);
    expect(faults().filter((fault) => !fault.startsWith("torn"))).not.toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });

  rewrite([`\ufeff${lines.join("\r\n")}`]);
  expect(faults()).toEqual([]);
});

test("a newer amk's ledger is left as it is", async () => {
  const { file, lines } = await ledgerOf(1);
  writeFileSync(`${file}.head`, '{ "version": 2 }');
  await expect(appendToLedger(file, {})).rejects.toMatchObject({ code: "newer_format" });
  expect(readFileSync(file, "utf8")).toBe(`${lines[0]}\n`);
});

test("a lock keeps others out until its work ends, however it ends", async () => {
  const lock = scratchFolder().path("lock");
  const contend = () => withLock(lock, () => "in", { timeoutMs: 10 });
  await expect(withLock(lock, contend)).rejects.toMatchObject({ code: "store_busy" });
  expect(await contend()).toBe("in");
});

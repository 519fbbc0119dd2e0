import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { openDatabase } from "../../packages/core/dist/sqlite.js";
import { machineWith } from "./machine.js";
import { readTree, SAMPLES } from "./shelf.js";

// Each takes a format's latest sample and adds one to its version. So a new version fails here until it has a sample.
function latest(format: string) {
  const version = Math.max(...readdirSync(join(SAMPLES, format)).map((name) => Number(name.slice(1))));
  return { version, ...machineWith(`${format}/v${version}`) };
}

function setVersion(file: string, version: number) {
  const database = openDatabase(file);
  const earlier = database.version;
  database.version = version;
  database.exec("PRAGMA wal_checkpoint(TRUNCATE)");
  database.close();
  return earlier;
}

const isThorough = Boolean(process.env.AMK_TEST_THOROUGH);

// The format, the file that has its version, and a command that would change or use it. Backups have their own test.
test.runIf(isThorough).each([
  ["settings", "amk.json", "remember cents"],
  ["tool-registry", "tools.json", "tools plan greeter"],
  ["policy", "policy.json", "tools audit"],
  ["notes", "prices-are-cents-re11fp.md", "notes retract prices-are-cents-re11fp wrong"],
  ["session-store", "sessions.db", "remember cents"],
  ["session-export", "export.jsonl", "session import ../export.jsonl"],
  ["specs", "AC1.json", "spec verify cents AC1 -- node -v"],
  ["learning", "level.json", "recap familiarity new"],
  ["installed-tools", "receipt.json", "tools uninstall greeter"],
  ["installed-tools", "ledger.jsonl.head", "tools uninstall greeter"],
  ["semantic", "enabled.json", "semantic disable --purge"],
  ["init-receipt", "amk-receipt.json", "uninstall"],
  ["retired-kit", "e3b0c44298fc1c14.json", "uninstall"],
])("%s: a newer %s is refused untouched", async (format, name, command) => {
  const { version, root, path, edit, attempt } = latest(format);
  const file = Object.keys(readTree(root)).find((each) => each.endsWith(`/${name}`) || each === name);
  if (name.endsWith(".db")) setVersion(path(file), version + 1);
  else edit(file, (text) => text.replace(/(?<="version": ?|^format: )\d+/m, String(version + 1)));
  const before = readTree(root);

  const { status, data } = await attempt(command);
  expect(JSON.stringify(data)).toMatch(/newer amk/);
  expect(status).not.toBe(0);
  const after = readTree(root);
  const held = Object.keys(before).filter((each) => !/(-wal|-shm|learning\/\.gitignore)$/.test(each));
  // Records are moved to the private data whatever their version, with their bytes as they were.
  const isMoved = (each) =>
    each.includes("/learning/") && Object.values(after).some((bytes) => bytes.equals(before[each]));
  const changed = held.filter((each) => !after[each]?.equals(before[each]) && !isMoved(each));
  expect(changed).toEqual([]);
});

test.runIf(isThorough).each([
  ["usage", "usage/v$.jsonl"],
  ["build-history", "history/v$.json"],
])("%s has its version in its name, and a newer file is left alone", async (format, pattern) => {
  const { version, amk, read, write } = latest(format);
  const [own, newer] = [version, version + 1].map(
    (each) => `shop/.agent/memory/${pattern.replace("$", `${each}`)}`,
  );
  const before = read(own);
  write({ [newer]: "newer", "shop/more.js": "export const more = 1;\n" });
  await amk("stats");
  expect(read(newer)).toBe("newer");
  expect(read(own)).not.toBe(before);
});

test("an index of another version is rebuilt", { tags: "slow" }, async () => {
  const { amk, attempt, path } = latest("build-history");
  expect((await amk("index")).added.total).toBe(2);
  const file = path("shop/.agent/memory/graph/index.db");
  const version = setVersion(file, 99);
  expect((await amk("index")).added.total).toBe(2);
  // amk 1.0's index has other tables, which are no sign of damage.
  expect(setVersion(file, 1)).toBe(version);
  expect(JSON.stringify((await attempt("doctor")).data)).toContain("Another version of amk wrote it");
});

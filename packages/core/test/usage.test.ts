import { execFile } from "node:child_process";
import { readdirSync, statSync, symlinkSync } from "node:fs";
import { promisify } from "node:util";
import { recordUsage } from "@amk/core/usage";
import { expect, onTestFinished, test, vi } from "vitest";
import { scratchFolder, scratchRepository } from "../../../test/support/scratch.js";

const FOLDER = ".agent/memory/usage";
const LOG = `${FOLDER}/v1.jsonl`;
const IN_USE = { ".agent/memory/graph/.gitignore": "*\n" };
const use = { via: "cli", name: "def", text: "src/a.ts:1  function hidden()", ms: 12.4 };

const records = (text: string) =>
  text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

test("a record holds the size of the text and not the text, privately and out of git", () => {
  const project = scratchRepository(IN_USE);
  recordUsage(project.root, use);
  recordUsage(project.root, { via: "hook", name: "prompt", text: "", ms: 70, failed: true });
  expect(records(project.read(LOG))).toEqual([
    { at: expect.any(Number), via: "cli", name: "def", tokens: 12, ms: 12 },
    { at: expect.any(Number), via: "hook", name: "prompt", tokens: 0, ms: 70, failed: true },
  ]);
  expect(statSync(project.path(LOG)).mode & 0o777).toBe(0o600);
  expect(project.git("status", "--porcelain")).toBe("");
});

test("nothing is written where amk keeps nothing else, or when it is turned off", () => {
  const untouched = scratchFolder();
  recordUsage(untouched.root, use);
  expect(readdirSync(untouched.root)).toEqual([]);

  const project = scratchFolder(IN_USE);
  vi.stubEnv("AMK_USAGE", "off");
  onTestFinished(() => void vi.unstubAllEnvs());
  recordUsage(project.root, use);
  expect(readdirSync(project.path(".agent/memory"))).toEqual(["graph"]);
});

test("a log that cannot be written is no fault, and a link is not followed", () => {
  expect(() => recordUsage(scratchFolder({ [FOLDER]: "a file" }).root, use)).not.toThrow();

  const project = scratchFolder({ [`${FOLDER}/.gitignore`]: "*\n", "other.txt": "" });
  symlinkSync(project.path("other.txt"), project.path(LOG));
  recordUsage(project.root, use);
  expect(project.read("other.txt")).toBe("");
});

test("the log never outgrows two files of a megabyte", () => {
  const project = scratchFolder(IN_USE);
  for (let count = 0; count < 350; count++) recordUsage(project.root, { ...use, name: "x".repeat(10_000) });
  const sizes = readdirSync(project.path(FOLDER)).map(
    (name) => statSync(project.path(`${FOLDER}/${name}`)).size,
  );
  expect(sizes).toHaveLength(3);
  expect(Math.max(...sizes)).toBeLessThan(1_020_000);
});

test("several processes at once lose no record", async () => {
  const project = scratchFolder(IN_USE);
  const script = `import { recordUsage } from "@amk/core/usage";
    for (let count = 0; count < 200; count++) recordUsage(process.argv[1], ${JSON.stringify(use)});`;
  const write = () =>
    promisify(execFile)(process.execPath, ["--input-type=module", "-e", script, project.root], {
      cwd: import.meta.dirname,
    });
  await Promise.all([write(), write(), write(), write()]);
  expect(records(project.read(LOG))).toHaveLength(800);
});

import { readdirSync } from "node:fs";
import { skill } from "@amk/codebase-memory/skill";
import { expect, test } from "vitest";
import { runAmk } from "../../../test/support/run-amk.js";
import { scratchRepository } from "../../../test/support/scratch.js";

const INDEX = ".agent/memory/graph/index.db";
const FILES = { "greet.py": "def greet():\n    pass\n" };

test("before any index, the parser passes, the index warns, and nothing is stored", async () => {
  const project = scratchRepository(FILES);
  expect(await skill.diagnose(project)).toMatchObject([
    { name: "parser", status: "PASS" },
    { name: "index", status: "WARN", fix: expect.stringContaining("amk index") },
  ]);
  expect(readdirSync(project.root).sort()).toEqual([".git", "greet.py"]);
});

test("a sound index passes, and a damaged one is reported and left as it is", async () => {
  const project = scratchRepository(FILES);
  await runAmk(project.root, ["index"]);
  expect(await skill.diagnose(project)).toContainEqual({
    name: "index",
    status: "PASS",
    detail: "1 file, 1 symbol.",
  });

  const rubbish = "not a database".repeat(100);
  project.write({ [INDEX]: rubbish });
  expect((await skill.diagnose(project))[1]).toMatchObject({
    status: "WARN",
    detail: expect.stringContaining("damaged"),
  });
  expect(project.read(INDEX)).toBe(rubbish);
});

import { readdirSync } from "node:fs";
import { recordUsage } from "@amk/core/usage";
import { expect, test } from "vitest";
import { runAmk } from "../../../test/support/run-amk.js";
import { scratchRepository } from "../../../test/support/scratch.js";

const LOG = ".agent/memory/usage/v1.jsonl";
const report = async (root: string, ...args: string[]) =>
  JSON.parse((await runAmk(root, ["usage", "--json", ...args])).stdout);

test("commands are logged without their words, and asking is not itself logged", async () => {
  const project = scratchRepository({ "a.ts": "function confidential() {}\n" });
  expect((await runAmk(project.root, ["usage"])).stdout).toBe(
    "No call or hook was logged in the last 30 days.\n",
  );
  expect(readdirSync(project.root)).not.toContain(".agent");

  await runAmk(project.root, ["def", "confidential"]);
  await runAmk(project.root, ["def", "confidential", "--limit", "0"]);
  await runAmk(project.root, ["usage"]);
  const { items } = await report(project.root);
  expect(items).toMatchObject([{ via: "cli", name: "def", count: 2, failed: 1, silent: 0 }]);
  expect(project.read(LOG)).not.toContain("confidential");
  expect(project.git("status", "--porcelain")).toBe("");
});

test("the report has calls, tokens, silence and hook times, over the days asked for", async () => {
  const daysAgo = (days: number) => Math.floor(Date.now() / 1000) - days * 86_400;
  const old = JSON.stringify({ at: daysAgo(40), via: "cli", name: "map", tokens: 1000, ms: 90 });
  // A crash cut the last line short.
  const project = scratchRepository();
  project.write({ [LOG]: `${old}\nnull\n{"at":17` });
  recordUsage(project.root, { via: "mcp", name: "callers", text: "word ".repeat(80), ms: 9 });
  for (let ms = 1; ms <= 20; ms++) {
    recordUsage(project.root, {
      via: "hook",
      name: "prompt",
      text: ms > 18 ? "word ".repeat(8) : "",
      ms,
      failed: ms === 1,
    });
  }

  const { stdout } = await runAmk(project.root, ["usage"]);
  expect(stdout.replace(/\d{4}-\d\d-\d\d/, "DATE")).toBe(`Since DATE:
1 call returned about 100 tokens.
20 hooks injected about 20 tokens; 17 stayed silent (85%); 1 failed. A hook took 10 ms at the median, and 19 ms at p95.
Skipped 2 unreadable lines of the log.

              count  tokens  silent  failed  median ms  p95 ms
mcp  callers      1     100       0       0          9       9
hook prompt      20      20      17       1         10      19
`);
  expect(await report(project.root, "--days", "60")).toMatchObject({
    calls: { count: 2, tokens: 1100 },
    total: 3,
  });
});

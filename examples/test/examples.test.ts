import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { npm } from "../../test/support/npm.js";
import { scratchRepository } from "../../test/support/scratch.js";

const CODE = { "app.py": "def start():\n    pass\n\ndef main():\n    start()\n" };

describe.each(["vercel-ai", "langchain"])("%s", (framework) => {
  test("an agent mends a bad call, reads the code, and recalls in one conversation what it kept in another", async () => {
    const { ask } = await import(`../${framework}/agent.ts`);
    const { scriptedModel } = await import(`../${framework}/scripted-model.ts`);
    const { root } = scratchRepository(CODE);

    const first = scriptedModel([
      { name: "codebase_callers", args: { symbol: "start", limit: 0 } },
      { name: "codebase_callers", args: { symbol: "start" } },
      { name: "session_remember", args: { text: "Deployments happen on Tuesdays." } },
    ]);
    expect(await ask(first, root, "What calls start?")).toMatch(
      /^"limit" is not valid\. It must be at least 1\.[^]*app\.py:5 {2}main[^]*Remembered as/,
    );

    const second = scriptedModel([{ name: "session_recall", args: { words: "deployments" } }]);
    expect(await ask(second, root, "When do we deploy?")).toContain("Deployments happen on Tuesdays.");
  });

  test("the demo runs as the README says", { tags: "slow" }, () => {
    const examples = fileURLToPath(new URL("..", import.meta.url));
    const { root } = scratchRepository(CODE);
    expect(npm(examples, "run", framework, "--", "start", root)).toContain("app.py:5  main");
  });
});

import { expect, test } from "vitest";
import { runAmk } from "../../../test/support/run-amk.js";
import { scratchRepository } from "../../../test/support/scratch.js";
import { AMK_MCP, connect } from "./connect.js";

test(
  "the loop of brief, search and add is served, and a shared server hides personal notes",
  { tags: "slow" },
  async () => {
    const project = scratchRepository({ "greet.ts": "export function greet() {}\n" });
    const env = { AMK_HOME: project.path(".git/amk-home") };
    const { client, call } = await connect(project.root, AMK_MCP, { env });

    await call("notes_add", { kind: "decision", title: "Stay silent", anchor: ["greet"] });
    await call("notes_add", { kind: "guide", title: "How I greet", scope: "personal" });
    expect((await call("notes_search", { words: "silent" })).text).toContain("code unchanged");
    const { text } = await call("brief", { task: "greet" });
    expect(text).toMatch(/greet\.ts:1[^]*Stay silent/);
    expect(text).toContain("How I greet");
    expect(`${text}\n`).toBe((await runAmk(project.root, ["brief", "greet"], { env })).stdout);

    const { prompts } = await client.listPrompts();
    expect(prompts.map(({ name }) => name)).toEqual(
      expect.arrayContaining(["amk-start", "amk-save", "amk-save-quick"]),
    );
    const started = await client.getPrompt({ name: "amk-start", arguments: { task: "Greet twice" } });
    expect(started.messages[0].content.text).toContain("Start this task: Greet twice");

    const shared = await connect(project.root, [...AMK_MCP, "--shared"], { env });
    const forOthers = (await shared.call("brief", { task: "greet" })).text;
    expect(forOthers).toContain("Stay silent");
    expect(forOthers).not.toMatch(/How I greet|conversations/);
  },
);

test("any call copies a private spec that was edited while the server ran", async () => {
  const project = scratchRepository({ "a.txt": "" });
  await runAmk(project.root, ["spec", "scaffold", "retry", "--lite"]);
  const { call } = await connect(project.root, AMK_MCP, { env: { AMK_HOME: project.path(".git/amk-home") } });
  project.write({ ".agent/work/retry/SPEC.md": "# Edited in a shell\n" });
  await call("notes_search", { words: "anything" });
  project.git("clean", "-fdxq");
  await runAmk(project.root, ["spec", "restore", "retry"]);
  expect(project.read(".agent/work/retry/SPEC.md")).toBe("# Edited in a shell\n");
});

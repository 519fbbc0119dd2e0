import { expect, test, vi } from "vitest";
import { scratchFolder } from "../../../test/support/scratch.js";
import { connect, SAMPLE_SERVER } from "./connect.js";

const serve = (options = {}, mode = "legacy") =>
  connect(scratchFolder().root, [...SAMPLE_SERVER, JSON.stringify(options)], { mode });

test("annotations say what each tool does, and one that needs approval is not served", async () => {
  const { client, call } = await serve({ tools: ["all"] });
  const { tools } = await client.listTools();
  expect(Object.fromEntries(tools.map(({ name, annotations }) => [name, annotations]))).toMatchObject({
    demo_noisy: { readOnlyHint: true, openWorldHint: false },
    demo_add: { readOnlyHint: false, destructiveHint: false },
    demo_remove: { readOnlyHint: false, destructiveHint: true },
  });
  await expect(call("demo_install")).rejects.toMatchObject({ code: -32602 });
});

test("read-only drops the writes, and shared hides every trace of a private skill", async () => {
  const { client, call, toolNames } = await serve({ readOnly: true, shared: true });
  expect(await toolNames()).toEqual(["demo_noisy", "demo_slow", "demo_bug"]);
  await expect(call("demo_add")).rejects.toThrow('No tool "demo_add" is served.');
  await expect(call("diary_read")).rejects.toThrow('No tool "diary_read" is served.');
  await expect(client.readResource({ uri: "amk://diary/read" })).rejects.toThrow(/not found/i);
  expect(JSON.stringify([await client.listResources(), await client.listPrompts()])).not.toContain("diary");
});

test("stray output goes to the log, a warning reaches the model, and a bug ends only its own call", async () => {
  const { call, log } = await serve();
  expect(await call("demo_bug")).toEqual({ text: expect.stringMatching(/^a bug\n/), isError: true });
  expect(await call("demo_noisy")).toEqual({ text: "done\namk: take care", isError: false });
  await vi.waitFor(() =>
    expect(log()).toMatch(/TypeError: a bug\n[^]*chatter\nmore chatter\namk: take care\n/),
  );
});

test.each(["legacy", "auto"])("progress rises from step to step (%s)", async (mode) => {
  const { call } = await serve({}, mode);
  const seen = [];
  await call("demo_slow", {}, { onprogress: ({ progress, message }) => seen.push([progress, message]) });
  expect(seen).toEqual([
    [1, "Reading 1/2"],
    [2, "Reading 1/2"],
    [3, "Linking 1/2"],
  ]);
});

test("a skill's prompts take what the user typed, as it was typed", async () => {
  const { client } = await serve();
  const text = async (name, given) =>
    (await client.getPrompt({ name, arguments: given })).messages[0].content.text;
  const { prompts } = await client.listPrompts();
  expect(prompts.map(({ name }) => name)).toEqual(["start-task", "about-demo", "about-diary"]);
  expect(await text("start-task", { task: "the $& bug" })).toBe("Begin with the $& bug, briefly.");
  expect(await text("about-demo", { request: "Go on." })).toBe("Use demo.\n\nGo on.");
  expect(await text("about-demo")).toBe("Use demo.");
  await expect(text("other")).rejects.toMatchObject({ code: -32602 });
});

test("with no skill, every list is empty", async () => {
  const { client } = await serve({ skills: [] });
  expect((await client.listTools()).tools).toEqual([]);
  expect((await client.listResources()).resources).toEqual([]);
  expect((await client.listResourceTemplates()).resourceTemplates).toEqual([]);
  expect((await client.listPrompts()).prompts).toEqual([]);
});

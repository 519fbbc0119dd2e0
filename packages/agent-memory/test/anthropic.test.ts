import { memoryHandlers } from "@amk/agent-memory/anthropic";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { scratchFolder } from "../../../test/support/scratch.js";
import { lacks, open, PASTE, TOKEN } from "./support.js";

const create = (path: string, file_text = "") => ({ command: "create", path, file_text });
const view = (path: string, more = {}) => ({ command: "view", path, ...more });
const insert = (path: string, insert_text: string) => ({
  command: "insert",
  path,
  insert_line: 0,
  insert_text,
});

test("files are made, edited, moved and deleted, for one user only", async () => {
  const memory = await open();
  const { execute } = memoryHandlers(memory, { namespace: "ann" });
  await execute(create("/memories/me/food.md", "I eat fish\nI like tea\n"));
  await execute(create("/memories/me2/.hidden/log", PASTE));
  await execute({
    command: "str_replace",
    path: "/memories/me/food.md",
    old_str: "eat fish",
    new_str: "am vegetarian $&",
  });
  await execute({ command: "rename", old_path: "/memories/me/", new_path: "/memories/user/about" });

  expect(await execute(view("/memories//user/./about/food.md", { view_range: [1, 1] }))).toMatch(
    /:\n {5}1\tI am vegetarian \$&$/,
  );
  expect((await execute(view("/memories"))).split("\n").slice(2)).toEqual([
    "50.8K\t/memories/me2/",
    "30B\t/memories/user/",
    "30B\t/memories/user/about/",
  ]);
  expect(
    (await execute(view("/memories/me2/.hidden/log"))).replace(/^.*\n/, "").replace(/^ *\d+\t/gm, ""),
  ).toBe(PASTE);
  expect(await memory.context("Am I vegetarian?", { namespace: "ann" })).toContain("I am vegetarian");
  expect(await memoryHandlers(memory, { namespace: "bo" }).view(view("/memories"))).toMatch(
    /\n0B\t\/memories$/,
  );

  await execute({ command: "delete", path: "/memories/user" });
  expect((await memory.stats({ namespace: "ann" })).entries).toBe(1);
});

test("a command that cannot be carried out says why, and changes nothing", async () => {
  const memory = await open();
  const { execute } = memoryHandlers(memory, { namespace: "ann" });
  const path = "/memories/a/b";
  await execute(create(path, "one\ntwo\none"));
  const before = await memory.list({ namespace: "ann" });
  for (const [command, message] of [
    [null, /one of|object/i],
    [{ command: "constructor" }, /one of/],
    [{ command: "create", path: "/memories/x" }, /file_text/],
    [view("/memories-old"), /must start with/],
    [view("/memories/../notes"), /"\.\."/],
    [view("/memories/x"), /does not exist/],
    [view(path, { view_range: [7, 9] }), /lines 1 to 3/],
    [create(path), /already exists/],
    [create("/memories/a"), /already exists/],
    [create(`${path}/c`), /is a file/],
    [create(`/memories/${TOKEN}`), /secret/],
    [{ command: "str_replace", path, old_str: "one", new_str: "" }, /in lines: 1, 3\./],
    [{ ...insert(path, "x"), insert_line: 9 }, /\[0, 3\]/],
    [insert(path, "<private> x"), /open/],
    [{ command: "delete", path: "/memories/" }, /itself/],
    [{ command: "rename", old_path: "/memories/a", new_path: "/memories/a/c" }, /into itself/],
  ] as const)
    await expect(execute(command)).rejects.toMatchObject({
      code: "invalid_input",
      message: expect.stringMatching(message),
    });
  expect(await memory.list({ namespace: "ann" })).toEqual(before);
  expect(await execute(insert(path, TOKEN))).toContain("left out");
});

test("replicas that edit one file at once lose no edit", async () => {
  const file = scratchFolder().path("memory.db");
  const replicas = [await open(file), await open(file)].map((memory) =>
    memoryHandlers(memory, { namespace: "ann" }),
  );
  await replicas[0].execute(create("/memories/log"));
  await Promise.all(
    "abcdef".split("").map((letter, at) => replicas[at % 2].execute(insert("/memories/log", letter))),
  );
  expect((await replicas[1].execute(view("/memories/log"))).match(/(?<=\t)\w/g).sort()).toEqual(
    "abcdef".split(""),
  );
});

describe.skipIf(lacks("@anthropic-ai/sdk", 20))("with the SDK", () => {
  test("the tool runner carries out a model's commands, and tells it of a mistake", async () => {
    const { default: Anthropic } = await import("@anthropic-ai/sdk");
    const { betaMemoryTool } = await import("@anthropic-ai/sdk/helpers/beta/memory");
    const commands = [create("/memories/a.md", "vegetarian"), view("/memories/b.md"), view("/memories/a.md")];
    const requests = [];
    async function fetch(_url, { body }) {
      const input = commands[requests.push(JSON.parse(body)) - 1];
      const content = [
        input
          ? { type: "tool_use", id: `t${requests.length}`, name: "memory", input }
          : { type: "text", text: "Done." },
      ];
      return Response.json({
        role: "assistant",
        content,
        stop_reason: input ? "tool_use" : "end_turn",
        usage: {},
      });
    }
    await new Anthropic({
      apiKey: "made-up",
      baseURL: "http://mock.invalid",
      fetch,
    }).beta.messages.toolRunner({
      model: "mock",
      max_tokens: 100,
      messages: [{ role: "user", content: "Remember this." }],
      tools: [betaMemoryTool(memoryHandlers(await open(), { namespace: "ann" }))],
    });
    expect(requests.slice(1).map(({ messages }) => messages.at(-1).content[0])).toMatchObject([
      { content: "File created successfully at: /memories/a.md" },
      { is_error: true, content: expect.stringContaining("does not exist") },
      { content: expect.stringContaining("1\tvegetarian") },
    ]);
  });

  test("it answers as the SDK's own files do", async () => {
    const { BetaLocalFilesystemMemoryTool } = await import("@anthropic-ai/sdk/tools/memory/node");
    const memory = await open();
    const path = fc.constantFrom("/memories/a", "/memories/d/b");
    const words = fc
      .array(fc.constantFrom("x", "y", "\n", " "), { minLength: 1, maxLength: 5 })
      .map((parts) => parts.join(""));
    const named = (command: string, fields) => fc.record({ command: fc.constant(command), ...fields });
    const command = fc.oneof(
      named("create", { path, file_text: words }),
      named("view", { path }),
      named("str_replace", { path, old_str: fc.constantFrom("x", "y\n", "xx"), new_str: words }),
      named("insert", { path, insert_line: fc.integer({ min: -1, max: 3 }), insert_text: words }),
      named("delete", { path }),
      named("rename", { old_path: path, new_path: path }).filter((each) => each.old_path !== each.new_path),
    );
    let run = 0;
    const property = fc.asyncProperty(
      fc.array(command, { minLength: 20, maxLength: 20 }),
      async (commands) => {
        const ours = memoryHandlers(memory, { namespace: `run-${run++}` });
        const theirs = await BetaLocalFilesystemMemoryTool.init(scratchFolder().root);
        for (const each of commands) {
          const answer = (tool) => tool[each.command](each).catch(() => "refused");
          expect([each, await answer(ours)]).toEqual([each, await answer(theirs)]);
        }
      },
    );
    await fc.assert(property, { seed: 23, numRuns: 15, endOnFailure: true });
  });
});

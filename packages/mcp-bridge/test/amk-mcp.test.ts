import { readdirSync } from "node:fs";
import { getEncoding } from "js-tiktoken";
import { describe, expect, test, vi } from "vitest";
import { runAmk } from "../../../test/support/run-amk.js";
import { scratchFolder, scratchRepository } from "../../../test/support/scratch.js";
import { AMK_MCP, connect } from "./connect.js";

const CODE = {
  "src/greet.ts": "export function greet() {}\n",
  "src/main.ts": 'import { greet } from "./greet";\n\nexport function main() {\n  greet();\n}\n',
};

test.each([
  ["initialize", "legacy", "2025-11-25"],
  ["server/discover", { pin: "2026-07-28" }, "2026-07-28"],
])("after %s, tools answer as the CLI does, freshly, and are logged", async (_handshake, mode, version) => {
  const project = scratchRepository(CODE);
  const { client, call } = await connect(project.path("src"), AMK_MCP, { mode });
  expect(client.getNegotiatedProtocolVersion()).toBe(version);

  const onprogress = vi.fn();
  const { text } = await call("codebase_callers", { symbol: "greet" }, { onprogress });
  expect(text).toContain("src/main.ts:4");
  expect(`${text}\n`).toBe((await runAmk(project.root, ["callers", "greet"])).stdout);
  expect(onprogress).toHaveBeenCalledWith(
    expect.objectContaining({ message: expect.stringMatching(/^Parsing/) }),
  );

  project.write({ "src/more.ts": 'import { greet } from "./greet";\ngreet();\n' });
  expect((await call("codebase_callers", { symbol: "greet" })).text).toContain("src/more.ts:2");
  expect(await call("codebase_def", {})).toEqual({
    text: expect.stringContaining('"symbol" is missing.'),
    isError: true,
  });

  const map = await client.readResource({ uri: "amk://codebase/map" });
  expect(map.contents[0].text).toBe((await call("codebase_map")).text);
  const shard = await client.readResource({ uri: "amk://codebase/map/%73rc" });
  expect(shard.contents[0].text).toBe((await call("codebase_map", { module: "src" })).text);
  expect((await client.listResourceTemplates()).resourceTemplates).toMatchObject([
    { uriTemplate: "amk://codebase/map/{+module}" },
  ]);
  expect((await call("codebase_impact", { target: "greet" })).text).toContain("src/more.ts:2");

  const { items } = JSON.parse((await runAmk(project.root, ["usage", "--json"])).stdout);
  expect(items).toContainEqual(expect.objectContaining({ via: "mcp", name: "callers", count: 2, failed: 0 }));
  expect(items).toContainEqual(expect.objectContaining({ via: "mcp", name: "def", count: 1, failed: 1 }));
});

describe("the tool list", () => {
  test(
    "by default costs at most 950 tokens, and what it leaves out still answers",
    { tags: "slow" },
    async () => {
      const { client, call, toolNames } = await connect(scratchRepository(CODE).root, AMK_MCP);
      const { tools } = await client.listTools();
      expect(await toolNames()).toEqual([
        "brief",
        ...["show", "uses", "changed", "why"].map((verb) => `codebase_${verb}`),
        "session_recall",
        "session_remember",
        "notes_add",
      ]);
      const tokens = getEncoding("o200k_base").encode(
        JSON.stringify(tools) + client.getInstructions(),
      ).length;
      expect(tokens).toBeLessThanOrEqual(950);

      expect((await call("codebase_uses", { target: "greet", role: "call" })).text).toContain(
        "src/main.ts:4",
      );
      expect((await call("notes_search", { words: "greet" })).isError).toBe(false);
    },
  );

  test("in full has flat, typed and described schemas, and none of amk's own commands", async () => {
    const { client } = await connect(scratchRepository().root, [...AMK_MCP, "--tools", "codebase,all"]);
    const { tools } = await client.listTools();
    expect(tools.map(({ name }) => name)).toContain("codebase_importers");

    for (const { name, description, inputSchema, annotations } of tools) {
      expect(name).toMatch(/^(?!amk_)[a-z_]{1,48}$/);
      expect(description).toMatch(/^.{10,1024}$/);
      expect(annotations.readOnlyHint).toBeTypeOf("boolean");
      expect(Object.keys(inputSchema).sort()).toEqual([
        "additionalProperties",
        "properties",
        "required",
        "type",
      ]);
      for (const { type, description, items, enum: choices = [], default: _, ...rest } of Object.values(
        inputSchema.properties,
      )) {
        expect(type === "array" ? items.type : type).toMatch(/^(string|integer|number|boolean)$/);
        expect(description).toMatch(/\w/);
        expect(choices.filter((choice) => typeof choice !== "string")).toEqual([]);
        expect(rest).toEqual({});
      }
    }
  });

  test("cannot be widened by a group that does not exist", async () => {
    expect(await runAmk(scratchRepository().root, ["mcp", "--tools", "codbase"])).toEqual({
      status: 2,
      stdout: "",
      stderr: expect.stringMatching(/"codbase" names no tool.*\n.*codebase/),
    });
  });
});

test("a memory that one server keeps, a read-only one recalls, and a shared one never shows", async () => {
  const { root } = scratchRepository(CODE);
  const [own, readOnly, shared] = await Promise.all(
    [[], ["--read-only"], ["--shared", "--tools", "all"]].map((flags) =>
      connect(root, [...AMK_MCP, ...flags]),
    ),
  );
  await own.call("session_remember", { text: "greet must stay quiet on Tuesdays" });

  expect((await readOnly.call("session_recall", { words: "greet" })).text).toContain("Tuesdays");
  expect(await readOnly.toolNames()).not.toContain("session_remember");
  expect((await shared.toolNames()).filter((name) => name.startsWith("session_"))).toEqual([]);
  await expect(shared.call("session_recall", { words: "greet" })).rejects.toMatchObject({ code: -32602 });
});

test(
  "a query that matches 10,000 symbols gives a short page, the true total and a way on",
  { tags: "slow" },
  async () => {
    const file = (_, at) => [
      `part${at}.py`,
      Array.from({ length: 1_000 }, (_, index) => `def load_item_${at}_${index}(): pass\n`).join(""),
    ];
    const project = scratchRepository(Object.fromEntries(Array.from({ length: 10 }, file)));
    const { call } = await connect(project.root, AMK_MCP);

    const { text } = await call("codebase_find", { words: "load item" });
    expect(text.split("\n")).toHaveLength(11);
    expect(text).toMatch(/9990 more of 10000: continue with --offset 10, or narrow/);
    const most = await call("codebase_find", { words: "load item", limit: 10_000 });
    expect(Buffer.byteLength(most.text)).toBeLessThan(16_000);
    expect(most.text).toMatch(/more of 10000: continue with --offset \d+/);
  },
);

describe("the project", () => {
  test("outside one, the server starts, explains, and writes nothing", async () => {
    const folder = scratchFolder({ "stray.ts": "function stray() {}\n" });
    const { client, call } = await connect(folder.root, AMK_MCP);
    expect(await call("codebase_map")).toEqual({
      text: expect.stringMatching(/which is not in a project\.\nAdd --root/),
      isError: true,
    });
    await expect(client.readResource({ uri: "amk://codebase/map" })).rejects.toThrow("Add --root");
    expect((await client.listPrompts()).prompts.map(({ name }) => name)).toContain("amk-codebase");
    expect(readdirSync(folder.root)).toEqual(["stray.ts"]);
  });

  test("--root outranks the host's variable, and is used once it exists", async () => {
    const [hosts, folder] = [scratchRepository(CODE), scratchFolder()];
    const env = { CLAUDE_PROJECT_DIR: hosts.root };
    const byVariable = await connect(folder.root, AMK_MCP, { env });
    expect((await byVariable.call("codebase_def", { symbol: "greet" })).text).toContain("src/greet.ts:1");

    const { call } = await connect(folder.root, [...AMK_MCP, "--root", "my app"], { env });
    expect((await call("codebase_def", { symbol: "greet" })).text).toContain("my app is not a folder");
    folder.write({ "my app/other.py": "def greet(): pass\n" });
    expect((await call("codebase_def", { symbol: "greet" })).text).toContain("other.py:1");
  });
});

test("a team's skills are served as they stand, without their secrets, and a broken one is named", async () => {
  const document = "---\nname: release\ndescription: Cut a release.\n---\n\nFollow the checklist.\n";
  const project = scratchRepository({
    "outside.md": "not a skill",
    ".agent/skills/broken/SKILL.md": "No front matter",
  });
  const { client, log } = await connect(project.root, AMK_MCP);
  const read = async (path) => (await client.readResource({ uri: `amk://skills/${path}` })).contents[0].text;
  expect(await read("amk-codebase/SKILL.md")).toMatch(/^---\nname: amk-codebase\n/);

  project.write({
    ".agent/skills/release/SKILL.md": `\ufeff${document.replaceAll("\n", "\r\n")}`,
    ".agent/skills/release/docs/check list.md": "1. Tag",
    ".agent/skills/release/.env": "TOKEN=1",
  });
  const names = (await client.listResources()).resources.map(({ name }) => name);
  expect(names).toContain("release");
  expect(names).not.toContain("broken");
  expect(await read("release/SKILL.md")).toBe(document);
  expect(await read("release/docs/check%20list.md")).toBe("1. Tag");
  await expect(read("release/.env")).rejects.toThrow(/not found/i);
  await expect(read("release/../../../outside.md")).rejects.toThrow(/not found/i);

  const { messages } = await client.getPrompt({ name: "release" });
  expect(messages[0].content.text).toMatch(/^Follow the checklist\.\n\n.*amk:\/\/skills\/release\//);
  await vi.waitFor(() => expect(log().match(/broken\/SKILL\.md is not served/g)).toHaveLength(1));
});

test("--namespace binds the server to one memory, and --any-namespace leaves the choice to the model", async () => {
  const { root } = scratchRepository();
  const alice = await connect(root, [...AMK_MCP, "--namespace", "alice"]);
  await alice.call("session_remember", { text: "The walrus is in Oslo" });
  const question = { words: "walrus", namespace: "alice" };

  const plain = await connect(root, AMK_MCP);
  expect((await plain.call("session_recall", { words: "walrus" })).text).not.toContain("Oslo");
  expect((await plain.call("session_recall", question)).isError).toBe(true);
  const free = await connect(root, [...AMK_MCP, "--any-namespace"]);
  expect((await free.call("session_recall", question)).text).toContain("Oslo");
});

test("with --lean it lists four tools and nothing else, and the other tools still answer", async () => {
  const { client } = await connect(scratchRepository().root, [...AMK_MCP, "--lean"]);
  expect([client.getServerCapabilities(), client.getInstructions()]).toEqual([
    { tools: expect.anything() },
    undefined,
  ]);
  const { tools } = await client.listTools();
  expect(tools.map(({ name }) => name).sort()).toEqual([
    "brief",
    "codebase_changed",
    "codebase_uses",
    "session_remember",
  ]);
  expect(
    (await client.callTool({ name: "session_recall", arguments: { words: "tax" } })).isError,
  ).toBeFalsy();
});

import { AmkError, SKILL_API_VERSION } from "@amk/core";
import { defineOperation, field } from "@amk/core/skill";
import { openTools } from "@amk/core/tools";
import { describe, expect, test, vi } from "vitest";

const operation = (name, more = {}) =>
  defineOperation({
    name,
    description: name,
    effect: "read",
    input: {},
    run: () => name,
    render: String,
    ...more,
  });

const skill = (name, operations, serving = {}) => ({
  apiVersion: SKILL_API_VERSION,
  name,
  description: name,
  operations,
  serving,
  open: vi.fn(async ({ shared }) => ({ shared, close() {} })),
});

const write = { effect: "write" };
const skills = () => [
  skill("brief", [operation("brief")], { defaults: ["brief"] }),
  skill("session", [operation("recall"), operation("session recent"), operation("run log-step", write)], {
    defaults: ["recall"],
    isPrivate: true,
  }),
  skill(
    "durable",
    [
      operation("notes add", write),
      operation("notes remove", write),
      operation("notes list", { run: (engine) => (engine.shared ? "team" : "team and personal") }),
      operation("notes import"),
      operation("notes export", { ...write, input: { yes: field.flag("Go ahead") } }),
      operation("notes install", { effect: "needs-approval" }),
    ],
    {
      group: "notes",
      defaults: ["notes add", "notes install"],
      withheld: ["notes import"],
      additive: ["notes add"],
    },
  ),
];

const open = (options = {}) => openTools({ root: "/project", skills: skills(), ...options });
const names = async (options) => (await open(options)).tools.map(({ name }) => name).join(" ");

describe("which tools are offered", () => {
  test.each([
    [{}, "brief session_recall notes_add"],
    [{ tools: ["notes"] }, "brief session_recall notes_add notes_remove notes_list"],
    [{ tools: ["session_recent"] }, "brief session_recall session_recent notes_add"],
    [
      { tools: ["all"] },
      "brief session_recall session_recent session_run_log_step notes_add notes_remove notes_list",
    ],
    [{ tools: ["all"], readOnly: true }, "brief session_recall session_recent notes_list"],
    [{ tools: ["all"], shared: true }, "brief notes_add notes_remove notes_list"],
  ])("%j gives %s", async (options, expected) => {
    expect(await names(options)).toBe(expected);
  });

  test.each(["nots", "notes_install", "notes_export", "notes_import"])(
    "%s cannot be asked for",
    async (word) => {
      await expect(open({ tools: [word] })).rejects.toMatchObject({
        code: "invalid_input",
        hint: "Name a tool, or choose from: brief, session, notes, all.",
      });
    },
  );

  test("two operations of one name are refused, rather than one run for the other", async () => {
    const twins = [skill("a", [operation("list")]), skill("b", [operation("list")])];
    await expect(open({ skills: twins })).rejects.toMatchObject({ code: "duplicate_operation" });
  });

  test("only a write that is not known to be additive is destructive", async () => {
    const { tools } = await open({ tools: ["notes"] });
    expect(tools.filter((tool) => tool.destructive).map(({ name }) => name)).toEqual(["notes_remove"]);
  });

  test("when shared, a private skill is out of every skill's reach, and the rest are told", async () => {
    const { kit } = await open({ shared: true });
    await expect(kit.run("recall", {})).rejects.toMatchObject({ code: "unknown_operation" });
    expect((await kit.run("notes list", {})).text).toBe("team");
  });
});

describe("a tool", () => {
  async function toolOf(definition) {
    const owner = skill("demo", [operation("go", definition)]);
    const { tools } = await openTools({ root: "/project", skills: [owner], tools: ["all"] });
    return { tool: tools[0], owner };
  }
  const echo = {
    input: { word: field.text("A word"), exact: field.flag("Whole words"), ...field.paging(5) },
    run: (_engine, input) => input,
    render: ({ word }) => word,
  };

  test("has a schema of types, descriptions and telling defaults alone", async () => {
    expect((await toolOf(echo)).tool.inputSchema).toStrictEqual({
      type: "object",
      properties: {
        word: { type: "string", description: "A word" },
        exact: { type: "boolean", description: "Whole words" },
        limit: { type: "integer", description: "Most rows to return", default: 5 },
        offset: { type: "integer", description: "Rows to skip" },
      },
      required: ["word"],
      additionalProperties: false,
    });
  });

  test("gives text and data, and takes null for a field left out", async () => {
    const { tool } = await toolOf(echo);
    expect(await tool.execute({ word: "hi", limit: null })).toEqual({
      text: "hi",
      data: { word: "hi", exact: false, limit: 5, offset: 0 },
      isError: false,
    });
  });

  test.each([
    [{}, '"word" is missing.'],
    [{ word: "a", limit: 0 }, '"limit" is not valid. It must be at least 1.'],
    [{ word: "a", colour: "red" }, '"colour" is not known.'],
  ])("refuses %j before its engine opens", async (input, message) => {
    const { tool, owner } = await toolOf(echo);
    expect(await tool.execute(input)).toMatchObject({
      text: `${message}\nThis tool's fields: word, exact, limit, offset.`,
      data: { error: { code: "invalid_input" } },
      isError: true,
    });
    expect(owner.open).not.toHaveBeenCalled();
  });

  test("answers with an expected failure, and rejects with any other", async () => {
    const failing = async (error) => (await toolOf({ run: () => Promise.reject(error) })).tool.execute({});
    expect(await failing(new AmkError("busy", "It is busy.", { hint: "Wait." }))).toMatchObject({
      text: "It is busy.\nWait.",
      isError: true,
    });
    await expect(failing(new TypeError("a bug"))).rejects.toThrow("a bug");
  });

  test("cuts a flood, and says so", async () => {
    const { text } = await (await toolOf({ run: () => "😀".repeat(100_000) })).tool.execute({});
    expect(text.length).toBeLessThan(32_100);
    expect(text.isWellFormed()).toBe(true);
    expect(text).toMatch(/cut at 32000 of 200000 characters: ask for less$/);
  });
});

import { composeSkills, SKILL_API_VERSION, type Skill } from "@amk/core";
import { defineOperation, field } from "@amk/core/skill";
import * as v from "valibot";
import { describe, expect, test, vi } from "vitest";

const operation = (name: string, more = {}) =>
  defineOperation({
    name,
    description: "Does it.",
    effect: "read",
    input: {},
    run: () => name,
    render: String,
    ...more,
  });

function skill(name: string, more: Partial<Skill> = {}) {
  const engine = { close: vi.fn() };
  const open = vi.fn(async () => engine);
  return {
    apiVersion: SKILL_API_VERSION,
    name,
    description: "",
    operations: [operation(name)],
    open,
    engine,
    ...more,
  };
}

test("a skill may run another's reads, also as others would see them, and none of its writes", async () => {
  const closed: unknown[] = [];
  const diary = skill("diary", { serving: { isPrivate: true } });
  const notes = skill("notes", {
    operations: [
      operation("notes", { run: (engine) => engine.shared }),
      operation("erase", { effect: "write" }),
    ],
    open: async ({ shared = false }) => ({ shared, close: () => closed.push(shared) }),
  });
  const reader = skill("reader");
  const kit = composeSkills({ root: "/", skills: [reader, diary, notes] });
  await kit.run("reader", {});
  const [{ services }] = reader.open.mock.calls[0];

  const read = (options) =>
    Promise.all(["diary", "notes", "absent"].map((name) => services.read(name, {}, options)));
  expect(await read({})).toEqual(["diary", false, undefined]);
  expect(await read({ shared: true })).toEqual([undefined, true, undefined]);
  await expect(services.read("erase")).rejects.toMatchObject({ code: "not_a_read" });
  await kit.close();
  expect(closed).toEqual([false, true]);
});

describe("an operation", () => {
  const search = operation("search", {
    input: {
      query: field.text("Words"),
      kind: v.optional(field.choice("Kind", ["class", "function"])),
      tags: field.list("Tags"),
      exact: field.flag("Whole words"),
      ...field.paging(20),
    },
    run: (_, input) => input,
    render: ({ query }) => `found ${query}`,
    ok: ({ query }) => query !== "trouble",
  });
  const context = () => ({ root: "/", cwd: "/", engine: vi.fn(async () => ({ close() {} })) });

  test("publishes a flat, described JSON Schema", () => {
    expect(search.inputSchema).toMatchObject({
      type: "object",
      required: ["query"],
      additionalProperties: false,
      properties: {
        query: { type: "string", description: "Words" },
        kind: { type: "string", enum: ["class", "function"], description: "Kind" },
        tags: { type: "array", items: { type: "string" }, description: "Tags" },
        exact: { type: "boolean", default: false },
        limit: { type: "integer", minimum: 1, default: 20 },
      },
    });
    expect(operation("bare").inputSchema).toEqual({
      type: "object",
      properties: {},
      required: [],
      additionalProperties: false,
    });
  });

  test.each([v.string(), v.pipe(v.object({}), v.description("Nested"))])(
    "has no schema with an undescribed or nested field (%#)",
    (bad) => {
      expect(() => operation("bad", { input: { bad } }).inputSchema).toThrow("Invalid");
    },
  );

  test("fills in defaults, renders printable text and reports its check", async () => {
    expect(await search.execute({ query: "a\u001b" }, context())).toEqual({
      data: { query: "a\u001b", exact: false, limit: 20, offset: 0 },
      text: "found a\ufffd",
      ok: true,
    });
    expect(await search.execute({ query: "trouble" }, context())).toMatchObject({ ok: false });
    expect(await operation("bare").execute(undefined, context())).toMatchObject({ data: "bare" });
  });

  test("says how to give a list of one", async () => {
    const tagging = operation("tag", { input: { tag: field.list("A tag") } });
    await expect(tagging.execute({ tag: "a" }, context())).rejects.toThrow("It must be a list, even of one");
  });

  test.each([
    [{}, '"query" is missing.'],
    [{ query: "" }, '"query" is not valid. It must not be empty.'],
    [{ query: "a", limit: 1.5 }, '"limit" is not valid. It must be a whole number.'],
    [{ query: "a", offset: -1 }, '"offset" is not valid. It must be at least 0.'],
    [{ query: "a", kind: "x" }, '"kind" is not valid. It must be one of: class, function.'],
    [{ query: "a", extra: 1 }, '"extra" is not known.'],
  ])("refuses %j before it opens the engine", async (input, message) => {
    const place = context();
    await expect(search.execute(input, place)).rejects.toMatchObject({
      code: "invalid_input",
      kind: "usage",
      message,
    });
    expect(place.engine).not.toHaveBeenCalled();
  });

  test("does not repeat a huge value in its refusal", async () => {
    await expect(search.execute({ query: "a", tags: "x".repeat(99_999) }, context())).rejects.toThrow(
      /^.{20,500}$/,
    );
  });
});

describe("a kit", () => {
  test("loads skills only as far as it must, and opens each engine once", async () => {
    const first = skill("first");
    const [absent, later] = [vi.fn(async () => undefined), vi.fn(async () => skill("later"))];
    const kit = composeSkills({ root: "/project", skills: [absent, first, later] });

    await Promise.all([kit.run("first", {}), kit.run("first", {})]);
    expect(first.open).toHaveBeenCalledExactlyOnceWith(expect.objectContaining({ root: "/project" }));
    expect(later).not.toHaveBeenCalled();
    expect((await kit.skills()).map(({ name }) => name)).toEqual(["first", "later"]);
    expect(absent).toHaveBeenCalledOnce();
    await expect(kit.run("other", {})).rejects.toMatchObject({ code: "unknown_operation" });
  });

  test("finds the longest command that the words spell", async () => {
    const kit = composeSkills({
      root: "/",
      skills: [skill("recap", { operations: [operation("recap"), operation("recap quiz")] })],
    });
    expect((await kit.findCommand(["recap", "quiz", "x"]))?.name).toBe("recap quiz");
    expect((await kit.findCommand(["recap", "main"]))?.name).toBe("recap");
    expect(await kit.findCommand(["quiz"])).toBeUndefined();
  });

  test("wires one skill's code graph to another, or says there is none", async () => {
    const asker = skill("ask", {
      open: async ({ services }) => ({ services, close() {} }),
      operations: [operation("ask", { run: (engine) => engine.services.codeGraph() })],
    });
    const provider = skill("graph", { codeGraph: () => "the graph" });
    expect((await composeSkills({ root: "/", skills: [asker, provider] }).run("ask", {})).data).toBe(
      "the graph",
    );
    expect((await composeSkills({ root: "/", skills: [asker] }).run("ask", {})).data).toBeUndefined();
  });

  test("tries again after an engine failed to open", async () => {
    const flaky = skill("flaky");
    flaky.open.mockRejectedValueOnce(new Error("not yet"));
    const kit = composeSkills({ root: "/", skills: [flaky] });
    await expect(kit.run("flaky", {})).rejects.toThrow("not yet");
    expect(await kit.run("flaky", {})).toMatchObject({ ok: true });
  });

  test("closes every engine, though one of them fails to", async () => {
    const [first, second] = [skill("first"), skill("second")];
    first.engine.close.mockRejectedValue(new Error("stuck"));
    const kit = composeSkills({ root: "/", skills: [first, second] });
    for (const name of ["first", "second"]) await kit.run(name, {});

    await expect(kit.close()).rejects.toThrow("stuck");
    await kit.close();
    expect(second.engine.close).toHaveBeenCalledOnce();
  });

  test("refuses a skill written for another contract", async () => {
    const kit = composeSkills({
      root: "/",
      skills: [skill("future", { apiVersion: SKILL_API_VERSION + 1 })],
    });
    await expect(kit.run("future", {})).rejects.toMatchObject({ code: "incompatible_skill" });
  });
});

describe("hooks", () => {
  const offering = (name: string, priority: number) =>
    skill(name, { hooks: { events: ["start"], handle: async () => [{ text: name, priority }] } });

  test("gather offers best first, and survive a skill that fails", async () => {
    const broken = skill("broken", {
      hooks: { events: ["start"], handle: () => Promise.reject(new Error("no luck")) },
    });
    const onWarning = vi.fn();
    const skills = [offering("low", 0.2), broken, offering("high", 0.9)];
    const offers = await composeSkills({ root: "/", skills, onWarning }).hook({
      type: "start",
      session: "s",
    });
    expect(offers.map(({ text }) => text)).toEqual(["high", "low"]);
    expect(onWarning).toHaveBeenCalledExactlyOnceWith('broken failed on "start": no luck');
  });

  test("open no engine for an event that its skill does not want", async () => {
    const starter = offering("starter", 1);
    const kit = composeSkills({ root: "/", skills: [starter] });
    expect(await kit.hook({ type: "compacted", session: "s" })).toEqual([]);
    expect(starter.open).not.toHaveBeenCalled();
  });
});

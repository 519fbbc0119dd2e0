// One user's words must never land in, or come from, another's memory: not by a model's choice, nor by a typo.
import { openCodebaseMemory } from "@amk/codebase-memory";
import { composeSkills } from "@amk/core";
import { briefSkill } from "@amk/core/brief";
import { openTools } from "@amk/core/tools";
import { openDevRecap } from "@amk/dev-recap";
import { skill as recap } from "@amk/dev-recap/skill";
import { openDurableMemory } from "@amk/durable-memory";
import { skill as notes } from "@amk/durable-memory/skill";
import { openSemanticSearch } from "@amk/semantic-search";
import { openSessionMemory } from "@amk/session-memory";
import { skill as session } from "@amk/session-memory/skill";
import { openSpecFirst } from "@amk/spec-first";
import { openToolProvisioning } from "@amk/tool-provisioning";
import { openViewer } from "@amk/viewer";
import { describe, expect, onTestFinished, test } from "vitest";
import { scratchRepository } from "../../../test/support/scratch.js";

const refused = { code: "invalid_input", kind: "usage" };

async function closing(opening) {
  const opened = await opening;
  onTestFinished(() => opened.close());
  return opened;
}

describe("a bound namespace", () => {
  async function toolsFor(root: string, options = {}) {
    const skills = [briefSkill, session, notes, recap];
    const { tools } = await closing(openTools({ root, skills, tools: ["all"], ...options }));
    const call = (name: string, ...input) => tools.find((tool) => tool.name === name).execute(...input);
    return { tools, call };
  }

  test.each([{}, { namespace: "bob" }])("with %j, no tool has the field or takes it", async (options) => {
    const { tools, call } = await toolsFor(scratchRepository().root, options);
    expect(JSON.stringify(tools)).not.toMatch(/namespace/i);
    for (const tool of tools) expect((await tool.execute({ namespace: "alice" })).isError).toBe(true);
    for (const input of [[{ text: "Hi", namespace: "alice" }], [{ text: "Hi" }, { namespace: "alice" }]])
      expect((await call("session_remember", ...input)).text).toContain('"namespace"');
    expect((await call("session_stats")).data.entries).toBe(0);
  });

  test.each([{}, { namespace: "bob" }])("with %j, nothing of another user is reached", async (options) => {
    const { root } = scratchRepository();
    const alice = await toolsFor(root, { namespace: "alice" });
    const text = "The walrus migration starts in Oslo";
    const entry = (await alice.call("session_remember", { text, session: "trip" })).data.id;
    const signal = (await alice.call("signal_send", { text })).data.id;
    const run = (await alice.call("run_begin", { goal: text })).data.id;
    expect((await alice.call("session_recall", { words: "walrus" })).text).toContain("Oslo");
    expect((await alice.call("brief", { task: "walrus migration starts" })).text).toContain("Oslo");

    const { tools } = await toolsFor(root, options);
    const sample = (name, field, id) => (name === "id" ? id : (field.enum?.[0] ?? "walrus migration starts"));
    for (const tool of tools.filter(({ name }) => /^(brief|session|signal|run|notes_promote)/.test(name))) {
      const { properties, required } = tool.inputSchema;
      for (const id of "id" in properties ? [entry, signal, run, "trip", undefined] : [undefined]) {
        const fields = Object.entries(properties).filter(
          ([name]) => name === "id" || required.includes(name),
        );
        const input = Object.fromEntries(fields.map(([name, field]) => [name, sample(name, field, id)]));
        const result = await tool.execute(input);
        expect(JSON.stringify([tool.name, result])).not.toMatch(/Oslo|alice/);
        expect([tool.name, result.isError || id === undefined]).toEqual([tool.name, true]);
      }
    }
  });

  test("a reindex counts only the user's own entries", async () => {
    const { root } = scratchRepository();
    await (await toolsFor(root, { namespace: "alice" })).call("session_remember", { text: "Oslo" });
    expect((await (await toolsFor(root)).call("session_reindex")).data).toEqual({ total: 0 });
  });

  test("private data that has no namespaces stays with the default one, unless the program asks", async () => {
    const { root } = scratchRepository();
    const note = { kind: "decision", title: "Walruses winter in Oslo", scope: "personal" };
    expect((await (await toolsFor(root)).call("notes_add", note)).isError).toBe(false);

    const bob = await toolsFor(root, { namespace: "bob" });
    expect((await bob.call("notes_list")).data.total).toBe(0);
    expect((await bob.call("notes_add", note)).isError).toBe(true);
    expect(bob.tools.map(({ name }) => name)).not.toContain("recap_show");
    const ownAgent = await toolsFor(root, { namespace: "reviewer", shared: false });
    expect((await ownAgent.call("notes_list")).data.total).toBe(1);
  });

  test("anyNamespace gives the choice to the caller, with the namespace as its default", async () => {
    const { call } = await toolsFor(scratchRepository().root, { namespace: "bob", anyNamespace: true });
    await call("session_remember", { text: "Oslo", namespace: "alice" });
    expect((await call("session_stats")).data).toMatchObject({
      namespace: "bob",
      otherNamespaces: ["alice"],
    });
  });

  test("a kit's hooks use it too", async () => {
    const { root } = scratchRepository();
    const kit = await closing(composeSkills({ root, skills: [session], namespace: "bob" }));
    await kit.hook({ type: "prompt", session: "s", text: "Move the walrus to Oslo" });
    expect((await (await closing(openSessionMemory({ root }))).namespaces()).items).toEqual(["bob"]);
    await expect(kit.run("session stats", {}, { namespace: "alice" })).rejects.toMatchObject(refused);
  });

  test.each([
    { namespace: "" },
    { namespace: null },
    { namespace: 7 },
    { nameSpace: "bob" },
    { anyNamespace: "no" },
  ])("%j is refused at once", (options) =>
    expect(toolsFor(scratchRepository().root, options)).rejects.toMatchObject(refused),
  );
});

describe("unknown keys and extra arguments", () => {
  const engines = {
    openCodebaseMemory,
    openDevRecap,
    openDurableMemory,
    openSessionMemory,
    openSpecFirst,
    openToolProvisioning,
    openViewer,
    openSemanticSearch,
  };

  function methodsOf(target): string[] {
    const names = [target, Object.getPrototypeOf(target)]
      .filter((each) => each !== Object.prototype)
      .flatMap((each) => Object.getOwnPropertyNames(each));
    return names.filter((name) => typeof target[name] === "function" && !/^(close|constructor)$/.test(name));
  }

  test.each(Object.keys(engines))("%s and its methods refuse them", async (name) => {
    const open = engines[name];
    const options = open === openSemanticSearch ? {} : { root: scratchRepository().root };
    await expect(open({ ...options, userId: "bob" })).rejects.toThrow('"userId" is not known');
    await expect(open(options, { namespace: "bob" })).rejects.toMatchObject(refused);
    await expect(open("bob")).rejects.toMatchObject(refused);

    const engine = await closing(open(options));
    const targets = [engine, ...(engine.handOffs ? Object.values(await engine.handOffs()) : [])];
    for (const target of targets) {
      for (const method of methodsOf(target)) {
        const call = async () => target[method](undefined, undefined, undefined, { namespace: "bob" });
        await expect(call()).rejects.toThrow(`${method} takes`);
      }
    }
  });

  const turn = { session: "s", text: "Move the walrus to Oslo" };
  test.each([
    ["record", { ...turn, userId: "bob" }],
    ["record", turn, { namespace: "bob" }],
    ["recordMany", [turn, { ...turn, nameSpace: "bob" }]],
    ["recordMany", [turn], { namespace: "bob" }],
    ["remember", "Oslo", "bob"],
    ["remember", "Oslo", 7],
    ["remember", "Oslo", {}, { namespace: "bob" }],
    ["handle", { type: "prompt", ...turn, namespace: "bob" }],
    ["previewForget", { text: "Oslo" }, { namespace: "bob" }],
  ])("%s(%j, %j) stores nothing", async (method, ...args) => {
    const memory = await closing(openSessionMemory({ path: ":memory:" }));
    await expect(memory[method](...args)).rejects.toMatchObject(refused);
    expect((await memory.namespaces()).total).toBe(0);
  });

  test("a misspelt option neither publishes a note nor removes one", async () => {
    const memory = await openDurableMemory({ root: scratchRepository().root });
    const note = { kind: "decision", title: "Walruses winter in Oslo" };
    await expect(memory.add({ ...note, Scope: "personal" })).rejects.toMatchObject(refused);
    await memory.add(note);
    const { items } = await memory.list({ scope: "team" });
    await expect(memory.remove(items[0].id, { dryrun: true })).rejects.toMatchObject(refused);
    expect((await memory.list({ scope: "team" })).total).toBe(1);
  });
});

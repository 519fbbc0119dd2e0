import { AmkStore } from "@amk/agent-memory/langgraph";
import { FakeListChatModel } from "@langchain/core/utils/testing";
import { InMemoryStore, MessagesAnnotation, START, StateGraph } from "@langchain/langgraph";
import fc from "fast-check";
import { expect, test } from "vitest";
import { open, PASTE, TOKEN } from "./support.js";

test("a graph keeps in one run what it finds in the next, for one user only", async () => {
  const memory = await open();
  const model = new FakeListChatModel({ responses: ["Noted."] });
  async function ask(namespace: string, text: string) {
    let found;
    const graph = new StateGraph(MessagesAnnotation)
      .addNode("chat", async ({ messages }, { store }) => {
        found = await store.search(["notes"], { query: text, limit: 1 });
        await store.put(["notes", "said"], text, { text });
        return { messages: [await model.invoke(messages)] };
      })
      .addEdge(START, "chat")
      .compile({ store: new AmkStore(memory, { namespace }) });
    await graph.invoke({ messages: [text] });
    return found.map(({ value }) => value.text);
  }
  await ask("ann", "I am vegetarian");
  await ask("ann", "My dog is called Rex");
  expect(await ask("ann", "Am I vegetarian?")).toEqual(["I am vegetarian"]);
  expect(await ask("bo", "Am I vegetarian?")).toEqual([]);
});

test("it answers as LangGraph's own store does", { tags: "slow" }, async () => {
  const memory = await open();
  const path = (minLength: number, ...more: string[]) =>
    fc.array(fc.constantFrom("a", "ab", "a/b", ...more), { minLength, maxLength: 3 });
  const value = fc.option(fc.record({ n: fc.nat(3), word: fc.constantFrom("x", "y") }));
  const puts = fc.array(fc.tuple(path(1), fc.constantFrom("a", "b", ""), value), {
    minLength: 4,
    maxLength: 8,
  });
  const filter = fc.constantFrom(
    {},
    { word: "x" },
    { n: { $gte: 1, $lt: 3 } },
    { n: { $in: [0, 2] } },
    { word: { $ne: "y" } },
  );
  const plain = (items) =>
    items.map((item) => JSON.stringify(item && [item.namespace, item.key, item.value])).sort();
  let run = 0;

  const property = fc.asyncProperty(
    puts,
    path(0),
    path(0, "*"),
    filter,
    async (writes, prefix, pattern, filter) => {
      const stores = [new AmkStore(memory, { namespace: `run-${run++}` }), new InMemoryStore()];
      const answers = stores.map(async (store) => {
        for (const [namespace, key, item] of writes) await store.batch([{ namespace, key, value: item }]);
        const held = new Set(
          (await store.search([], { limit: 99 })).map(({ namespace }) => namespace.join()),
        );
        // LangGraph's store goes on listing a namespace whose items were all deleted.
        const listed = async (options) =>
          (await store.listNamespaces(options)).filter((each) => held.has(each.join()));
        return [
          plain(await Promise.all(writes.map(([namespace, key]) => store.get(namespace, key)))),
          plain(await store.search(prefix.slice(0, 1), { filter, query: "x", limit: 99 })),
          plain(await store.search(prefix, { limit: 99 })),
          await listed({ prefix: pattern }),
          await listed({ suffix: pattern.slice(0, 2) }),
        ];
      });
      const [ours, theirs] = await Promise.all(answers);
      expect(ours).toEqual(theirs);
    },
  );
  await fc.assert(property, { seed: 23, numRuns: 20 });
});

test("a value comes back whole but for its secrets, and a put leaves nothing of the one before", async () => {
  const memory = await open();
  const store = new AmkStore(memory, { namespace: "ann" });
  const value = {
    PASTE,
    at: new Date(5),
    bytes: Uint8Array.of(0, 255),
    url: new URL("https://example.com/a"),
    odd: { $amk: "date", $$amk: 1 },
  };
  const key = `password ${"long ".repeat(200)}`;
  await store.put(["a", "b"], key, { password: "letmein", note: "zebra" });
  const first = await store.get(["a", "b"], key);
  expect(first.value).toEqual({ password: "[REDACTED]", note: "zebra" });
  expect(JSON.stringify(await memory.list({ namespace: "ann" }))).not.toContain("letmein");

  await store.put(["a", "b"], key, { ...value, TOKEN });
  expect(await store.get(["a", "b"], key)).toStrictEqual({
    namespace: ["a", "b"],
    key,
    value: { ...value, TOKEN: "[REDACTED]" },
    createdAt: first.createdAt,
    updatedAt: expect.any(Date),
  });
  expect((await memory.stats({ namespace: "ann" })).entries).toBe(1);
  expect(await store.listNamespaces({ maxDepth: 1 })).toEqual([["a"]]);
});

test("index chooses what a query matches, and pages do not overlap", async () => {
  const store = new AmkStore(await open(), { namespace: "ann" });
  await store.put(["n"], "all", { title: "tea" });
  await store.put(["n"], "none", { title: "tea" }, false);
  await store.put(["n"], "title", { title: "coffee", body: "tea" }, ["title"]);
  await store.put(["n"], "empty", {});
  const pages = await Promise.all(
    [0, 2].map((offset) => store.search(["n"], { query: "tea", limit: 2, offset })),
  );
  expect(pages.flat().map(({ key, score }) => [key, score !== undefined])).toEqual([
    ["all", true],
    ["empty", false],
    ["title", false],
    ["none", false],
  ]);
});

test("an adapter needs an open memory and a namespace", async () => {
  const memory = await open();
  for (const [first, options] of [
    [memory],
    [memory, {}],
    [memory, { namespace: " " }],
    [memory, { namespace: "a", user: "b" }],
    [Promise.resolve(memory), { namespace: "a" }],
  ])
    expect(() => new AmkStore(first, options)).toThrow(expect.objectContaining({ code: "invalid_input" }));
});

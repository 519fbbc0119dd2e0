import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { lacks, open, PASTE, TOKEN } from "./support.js";

describe.skipIf(lacks("Mastra"))("Mastra", () => {
  process.env.MASTRA_TELEMETRY_DISABLED = "1";
  const usage = { inputTokens: 1, outputTokens: 1, totalTokens: 2 };
  const call = (toolName: string, input: object) => ({
    type: "tool-call",
    toolCallId: toolName,
    toolName,
    input: JSON.stringify(input),
  });

  /** Has a new agent answer `text` with `replies`, and returns the last prompt that its model was sent, as JSON. */
  async function ask(
    memory,
    { namespace = "ann", resource = "ann", thread, method = "generate", options = {} },
    text,
    ...replies
  ) {
    const { memoryProcessor, memoryStorage } = await import("@amk/agent-memory/mastra");
    const { Agent } = await import("@mastra/core/agent");
    const { MastraLanguageModelV2Mock, simulateReadableStream } =
      await import("@mastra/core/test-utils/llm-mock");
    const { createTool } = await import("@mastra/core/tools");
    const { Memory } = await import("@mastra/memory");
    const prompts = [];
    function next({ prompt }) {
      const reply = replies[prompts.push(prompt) - 1];
      const isText = typeof reply === "string";
      return {
        content: [isText ? { type: "text", text: reply } : reply],
        finishReason: isText ? "stop" : "tool-calls",
        usage,
        warnings: [],
      };
    }
    const model = new MastraLanguageModelV2Mock({
      doGenerate: async (params) => next(params),
      async doStream(params) {
        const {
          content: [part],
          ...end
        } = next(params);
        const parts = part.text
          ? ["start", "delta", "end"].map((step) => ({ type: `text-${step}`, id: "0", delta: part.text }))
          : [part];
        return { stream: simulateReadableStream({ chunks: [...parts, { type: "finish", ...end }] }) };
      },
    });
    const agent = new Agent({
      id: "assistant",
      name: "Assistant",
      instructions: "Be helpful.",
      model,
      tools: {
        look: createTool({ id: "look", description: "Looks.", execute: async () => ({ seen: "zebra" }) }),
      },
      memory: new Memory({ storage: memoryStorage(memory, { namespace }), options }),
      inputProcessors: [memoryProcessor(memory, { namespace })],
    });
    const result = await agent[method](text, { memory: { thread, resource } });
    await result.consumeStream?.();
    return JSON.stringify(prompts.at(-1));
  }

  test.each(["generate", "stream"])(
    "a thread goes on with its tool calls and long pastes: %s",
    async (method) => {
      const memory = await open();
      await ask(memory, { thread: "t", method }, `${TOKEN} ${PASTE}.`, call("look", {}), "It is a zoo.");
      const prompt = await ask(memory, { thread: "t", method }, "Which zoo?", "That one.");
      expect(prompt).toContain(JSON.stringify(`[REDACTED] ${PASTE}.`));
      expect(prompt).toMatch(/tool-call.*zebra.*It is a zoo.*Which zoo/);
      expect(prompt).not.toContain("amk-memory");
      expect((await memory.stats({ namespace: "ann" })).prompts).toBe(2);
    },
  );

  test("another thread is reminded, and another user is not", async () => {
    const memory = await open();
    await ask(memory, { thread: "1" }, "I am vegetarian", "Noted.");
    const isReminded = async (where) =>
      (await ask(memory, where, "Am I vegetarian?", "Hm.")).includes("I am vegetarian");
    expect(await isReminded({ thread: "2" })).toBe(true);
    expect(await isReminded({ thread: "1", namespace: "bo" })).toBe(false);
    expect(await isReminded({ thread: "3", resource: "bo" })).toBe(false);
    expect(await isReminded({ thread: "4" })).toBe(true);
  });

  test("working memory follows a user into another thread", async () => {
    const memory = await open();
    const options = { workingMemory: { enabled: true } };
    await ask(
      memory,
      { thread: "1", options },
      "Hello",
      call("updateWorkingMemory", { memory: "Lives in Oslo" }),
      "Hi.",
    );
    expect(await ask(memory, { thread: "2", options }, "Hello", "Hi.")).toContain("Lives in Oslo");
  });

  test("it answers as Mastra's own store does", async () => {
    const { AmkMemoryStorage } = await import("@amk/agent-memory/mastra");
    const { InMemoryDB, InMemoryMemory } = await import("@mastra/core/storage");
    const memory = await open();
    const [threadId, resourceId] = [fc.constantFrom("t", "u"), fc.constantFrom("r", "s")];
    const id = fc.nat(5).map(String);
    const time = (number) => new Date(1e12 + Number(number));
    const optional = (fields) => fc.record(fields, { requiredKeys: [], noNullPrototype: true });
    const message = fc.tuple(id, threadId, resourceId, fc.nat(1)).map(([id, threadId, resourceId, n]) => ({
      id,
      threadId,
      resourceId,
      role: "user",
      createdAt: time(id),
      content: { format: 2, parts: [{ type: "text", text: `words ${n}`, createdAt: 1 }], metadata: { n } },
    }));
    const dateRange = optional({
      start: id.map(time),
      end: id.map(time),
      startExclusive: fc.boolean(),
      endExclusive: fc.boolean(),
    });
    const paging = optional({
      resourceId,
      page: fc.nat(1),
      perPage: fc.constantFrom(0, 1, 2, false),
      orderBy: fc.constant({ field: "createdAt", direction: "DESC" }),
      filter: fc.oneof(optional({ dateRange }), optional({ metadata: fc.constant({ n: 1 }) })),
    });
    const include = id.map((id) => [{ id, withPreviousMessages: 1 }]);
    const step = (method: string, argument) => fc.tuple(fc.constant(method), argument);
    const list = step(
      "listMessages",
      fc.tuple(paging, threadId).map(([options, threadId]) => ({ ...options, threadId })),
    );
    const save = step(
      "saveMessages",
      fc.record({ messages: fc.uniqueArray(message, { selector: (each) => each.id, minLength: 2 }) }),
    );
    const steps = fc.oneof(
      save,
      save,
      list,
      list,
      list,
      step(
        "saveThread",
        fc.tuple(threadId, resourceId).map(([id, resourceId]) => ({
          thread: {
            id,
            resourceId,
            metadata: { a: 1 },
            createdAt: time(id.charCodeAt(0)),
            updatedAt: time(0),
          },
        })),
      ),
      step(
        "updateThread",
        fc.record({
          id: threadId,
          title: fc.constantFrom("Trip", undefined),
          metadata: fc.constant({ b: 2 }),
        }),
      ),
      step("updateThreadResourceId", fc.record({ threadId, resourceId })),
      step("getThreadById", fc.record({ threadId, resourceId })),
      step("deleteThread", fc.record({ threadId })),
      step("listThreads", fc.record({ filter: optional({ resourceId, metadata: fc.constant({ b: 2 }) }) })),
      step("listMessages", fc.record({ threadId, include, perPage: fc.nat(1) })),
      step("listMessagesByResourceId", fc.record({ resourceId, include })),
      step("listMessagesById", fc.record({ messageIds: fc.array(id) })),
      step(
        "updateMessages",
        fc
          .tuple(id, threadId)
          .map(([id, threadId]) => ({ messages: [{ id, threadId, content: { metadata: { m: 1 } } }] })),
      ),
      step("deleteMessages", fc.array(id, { maxLength: 2 })),
      step(
        "updateResource",
        fc.record({
          resourceId,
          workingMemory: fc.constantFrom("", "notes", undefined),
          metadata: fc.constant({ c: 3 }),
        }),
      ),
      step("getResourceById", fc.record({ resourceId })),
    );
    // The two stores read the clock at different moments.
    const withoutClock = (name, value) =>
      name === "updatedAt" || (name === "createdAt" && Date.parse(value) > 1.1e12) ? 0 : value;
    let run = 0;
    const property = fc.asyncProperty(fc.array(steps, { minLength: 25, maxLength: 25 }), async (calls) => {
      const ours = new AmkMemoryStorage(memory, { namespace: `run-${run++}` });
      const theirs = new InMemoryMemory({ db: new InMemoryDB() });
      for (const [method, argument] of calls) {
        const answer = (store) =>
          store[method](structuredClone(argument)).then(
            (result) => JSON.parse(JSON.stringify(result ?? null, withoutClock)),
            () => "refused",
          );
        const [own, expected] = [await answer(ours), await answer(theirs)];
        // Mastra's store returns saved messages without the type that it gives them.
        if (method === "saveMessages") for (const each of expected.messages) each.type = "text";
        expect([method, argument, own]).toEqual([method, argument, expected]);
      }
    });
    await fc.assert(property, { seed: 23, numRuns: 25, endOnFailure: true });
  });

  test("a thread is cloned, and merges of working memory do not lose one another", async () => {
    const { AmkMemoryStorage } = await import("@amk/agent-memory/mastra");
    const memory = await open();
    await ask(memory, { thread: "t" }, "Hello there", "Hi.");
    const stores = [0, 1].map(() => new AmkMemoryStorage(memory, { namespace: "ann" }));
    const { thread, clonedMessages } = await stores[0].cloneThread({ sourceThreadId: "t" });
    expect(clonedMessages.map(({ role, threadId }) => [role, threadId])).toEqual([
      ["user", thread.id],
      ["assistant", thread.id],
    ]);

    await Promise.all(
      stores.map((store) =>
        store.mergeResourceWorkingMemory({ resourceId: "r", merge: (text = "") => `${text}x` }),
      ),
    );
    expect((await stores[0].getResourceById({ resourceId: "r" })).workingMemory).toBe("xx");
    await stores[0].dangerouslyClearAll();
    expect((await memory.stats({ namespace: "ann" })).entries).toBe(0);
  });
});

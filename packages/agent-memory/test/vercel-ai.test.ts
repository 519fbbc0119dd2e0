import { loadMessages, memoryMiddleware } from "@amk/agent-memory/vercel-ai";
import { describe, expect, test } from "vitest";
import { lacks, open, PASTE, TOKEN } from "./support.js";

const usage = { inputTokens: { total: 1 }, outputTokens: { total: 1 } };
const text = (words: string) => ({ type: "text", text: words });
const thought = { type: "reasoning", text: "Look it up.", providerMetadata: { mock: { signature: "c2ln" } } };
const call = { type: "tool-call", toolCallId: "1", toolName: "look", input: '{"city":"Oslo"}' };

function chunksOf(part) {
  if (!("text" in part)) return [part];
  return [
    { type: `${part.type}-start`, id: "0" },
    ...part.text.split(/(?= )/).map((delta) => ({ type: `${part.type}-delta`, id: "0", delta })),
    { type: `${part.type}-end`, id: "0", providerMetadata: part.providerMetadata },
  ];
}

const VERSIONS = [
  { version: 6, isSkipped: false, load: () => Promise.all([import("ai"), import("ai/test")]) },
  // By a variable, since Vite fails at once on the name of a package that is not installed.
  {
    version: 7,
    isSkipped: lacks("ai 7"),
    load: (name = "ai-7") => Promise.all([import(name), import(`${name}/test`)]),
  },
];

describe.each(VERSIONS)("ai $version", ({ isSkipped, load }) => {
  describe.skipIf(isSkipped).each(["generateText", "streamText"])("%s", (method) => {
    /** Calls a model that gives `replies` in turn, and returns the prompts that it was sent. */
    async function ask(memory, options, request, ...replies) {
      const [ai, mocks] = await load();
      const prompts = [];
      function next({ prompt }) {
        const content = replies[prompts.push(prompt) - 1];
        if (content instanceof Error) throw content;
        return {
          content,
          finishReason: { unified: content.includes(call) ? "tool-calls" : "stop" },
          usage,
          warnings: [],
        };
      }
      const model = new (mocks.MockLanguageModelV4 ?? mocks.MockLanguageModelV3)({
        doGenerate: async (params) => next(params),
        async doStream(params) {
          const { content, ...end } = next(params);
          const chunks = [...content.flatMap(chunksOf), { type: "finish", ...end }];
          return {
            stream: ai.simulateReadableStream({ chunks, initialDelayInMs: null, chunkDelayInMs: null }),
          };
        },
      });
      const result = await ai[method]({
        model: ai.wrapLanguageModel({ model, middleware: memoryMiddleware(memory, options) }),
        tools: {
          look: ai.tool({
            inputSchema: ai.jsonSchema({ type: "object" }),
            execute: () => ({ seen: "zebra" }),
          }),
        },
        stopWhen: ai.stepCountIs(replies.length),
        onError() {},
        ...request,
      });
      await result.text;
      return prompts;
    }

    test("a later conversation of the same user is reminded", async () => {
      const memory = await open();
      await memory.remember("The canteen is vegetarian on Fridays", { namespace: "team" });
      await ask(memory, { namespace: "ann" }, { prompt: `I am vegetarian, and my token is ${TOKEN}` }, [
        text("Noted."),
      ]);
      const request = { system: "Be brief.", prompt: "Am I vegetarian?" };
      const [prompt] = await ask(memory, { namespace: "ann", alsoRead: ["team"] }, request, [text("Yes.")]);
      expect(prompt.map(({ role }) => role)).toEqual(["system", "system", "user"]);
      expect(prompt[1].content).toMatch(/canteen[^]*I am vegetarian, and my token is \[REDACTED\]/);
      expect((await ask(memory, { namespace: "bo" }, request, [text("No idea.")]))[0]).toHaveLength(2);
      expect((await memory.stats({ namespace: "team" })).entries).toBe(1);
    });

    test("a conversation with a tool, a file and a long paste comes back whole, each message once", async () => {
      const memory = await open();
      const options = { namespace: "ann", session: "s" };
      const file = { type: "file", data: Uint8Array.of(1, 2, 3), mediaType: "application/pdf" };
      const messages = [{ role: "user", content: [text(PASTE), file] }];
      const [, sent] = await ask(memory, options, { messages }, [thought, call], [text("It snows in Oslo.")]);

      const history = [...(await loadMessages(memory, options)), { role: "user", content: "Does it snow?" }];
      const [again] = await ask(memory, options, { messages: history }, [text("Yes.")]);
      expect(again.slice(0, 3)).toEqual(sent);
      expect(again.slice(3)).toMatchObject([{ content: [text("It snows in Oslo.")] }, { role: "user" }]);
      expect(await loadMessages(memory, options)).toHaveLength(6);
      expect(await memory.context("zebra", { namespace: "ann" })).toBe("");
    });

    test("a failed call stores nothing, and a call that ends in a tool can be continued", async () => {
      const memory = await open();
      const options = { namespace: "ann", session: "s" };
      await expect(ask(memory, options, { prompt: "Hello" }, new Error("down"))).rejects.toThrow(
        /down|No output/,
      );
      expect(await loadMessages(memory, options)).toEqual([]);

      await ask(memory, options, { prompt: "Look" }, [call]);
      const messages = [...(await loadMessages(memory, options)), { role: "user", content: "And?" }];
      await ask(memory, options, { messages }, [text("Nothing.")]);
      const roles = (await loadMessages(memory, options)).map(({ role }) => role);
      expect(roles).toEqual(["user", "assistant", "tool", "user", "assistant"]);
    });
  });
});

import { AmkSession } from "@amk/agent-memory/openai-agents";
import { describe, expect, test, vi } from "vitest";
import { z } from "zod";
import { lacks, open, PASTE, TOKEN } from "./support.js";

const said = (content: string) => ({ type: "message", role: "user", content });

test("items come back whole and in order, and are popped once each", async () => {
  const memory = await open();
  const sessionOf = (sessionId: string, namespace = "ann") =>
    new AmkSession(memory, { namespace, sessionId });
  const session = sessionOf("s");
  const image = { type: "image", image: { data: Uint8Array.of(1, 2), mediaType: "image/png" } };
  const items = [
    said(PASTE),
    said(""),
    said("again"),
    said("again"),
    { type: "function_call_result", callId: "1", output: image },
  ];
  await session.addItems(items.slice(0, 3));
  // Another replica, whose clock is behind.
  vi.setSystemTime(Date.now() - 60_000);
  await sessionOf("s").addItems(items.slice(3));
  vi.useRealTimers();
  await sessionOf("other").addItems([said("kept")]);

  expect(await session.getItems()).toStrictEqual(items);
  expect([await session.getItems(2), await session.getItems(0)]).toEqual([items.slice(-2), []]);
  expect(await sessionOf("s", "bo").getItems()).toEqual([]);
  expect(await Promise.all([session.popItem(), sessionOf("s").popItem()])).toEqual([items[4], items[3]]);
  await session.clearSession();
  expect([await session.popItem(), await sessionOf("other").getItems()]).toEqual([undefined, [said("kept")]]);
});

test("sessions whose ids look like secrets stay apart", async () => {
  const memory = await open();
  const [first, second] = [TOKEN, TOKEN.replace("a1", "z9")].map(
    (sessionId) => new AmkSession(memory, { namespace: "ann", sessionId }),
  );
  await first.addItems([said("mine")]);
  expect(await second.getItems()).toEqual([]);
});

describe.skipIf(lacks("@openai/agents"))("with the runner", () => {
  async function converse(session, { secret = "none", needsApproval = false, stream = false } = {}) {
    const { Agent, Runner, tool } = await import("@openai/agents");
    const { ScriptedModel, assistantMessage, functionCall, modelResponse } =
      await import("@openai/agents/testing");
    const model = new ScriptedModel(
      [
        functionCall("look", { city: "Oslo", secret }, { callId: "call-1" }),
        assistantMessage("It snows in Oslo."),
        assistantMessage("You are welcome."),
      ].map((item) => modelResponse([item])),
    );
    const parameters = z.object({ city: z.string(), secret: z.string() });
    const look = tool({
      name: "look",
      description: "",
      parameters,
      needsApproval,
      execute: () => `zebra ${secret}`,
    });
    const agent = new Agent({ name: "Assistant", model, tools: [look] });
    const runner = new Runner({ tracingDisabled: true });
    async function run(input) {
      const result = await runner.run(agent, input, { session, stream });
      await result.completed;
      return result;
    }
    const { interruptions, state } = await run(PASTE);
    for (const each of interruptions) state.approve(each);
    if (needsApproval) await run(state);
    await run("Thanks");
    return { input: model.lastCall.request.input, items: await session.getItems() };
  }

  test.each([{}, { stream: true }, { needsApproval: true }])(
    "the model sees what the SDK's own session gives it: %j",
    async (options) => {
      const { MemorySession } = await import("@openai/agents");
      const memory = await open();
      const ours = await converse(new AmkSession(memory, { namespace: "ann" }), options);
      expect(ours.items).toHaveLength(6);
      expect(ours).toEqual(await converse(new MemorySession(), options));
      expect(await memory.context("Oslo zebra", { namespace: "ann" })).toMatch(/^(?![^]*zebra)[^]*It snows/);
    },
  );

  test("a run that was approved resumes although its secret was redacted", async () => {
    const session = new AmkSession(await open(), { namespace: "ann" });
    const { items } = await converse(session, { secret: TOKEN, needsApproval: true });
    expect(JSON.parse(items[1].arguments)).toEqual({ city: "Oslo", secret: "[REDACTED]" });
    expect(JSON.stringify(items)).not.toContain(TOKEN);
  });
});

import { fakeModel, type FakeBuiltModel } from "@langchain/core/testing";
import { AIMessage } from "langchain";

/** Makes these tool calls in turn, then answers with what they returned. */
export function scriptedModel(calls: { name: string; args: Record<string, unknown> }[]): FakeBuiltModel {
  const model = fakeModel();
  for (const call of calls) model.respondWithTools([call]);
  return model.respond((messages) => {
    const results = messages.filter(({ type }) => type === "tool").map(({ text }) => text);
    return new AIMessage(results.join("\n"));
  });
}

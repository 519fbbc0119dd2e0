import { MockLanguageModelV3 } from "ai/test";

const usage = {
  inputTokens: { total: 0, noCache: 0, cacheRead: 0, cacheWrite: 0 },
  outputTokens: { total: 0, text: 0, reasoning: 0 },
};

/** Makes these tool calls in turn, then answers with what they returned. */
export function scriptedModel(calls: { name: string; args: object }[]): MockLanguageModelV3 {
  return new MockLanguageModelV3({
    async doGenerate({ prompt }) {
      const results = prompt
        .flatMap((message) => (message.role === "tool" ? message.content : []))
        .flatMap((part) =>
          part.type === "tool-result" && part.output.type === "text" ? [part.output.value] : [],
        );
      const next = calls[results.length];
      return {
        content: [
          next
            ? {
                type: "tool-call",
                toolCallId: `call-${results.length}`,
                toolName: next.name,
                input: JSON.stringify(next.args),
              }
            : { type: "text", text: results.join("\n") },
        ],
        finishReason: { unified: next ? "tool-calls" : "stop", raw: undefined },
        usage,
        warnings: [],
      };
    },
  });
}

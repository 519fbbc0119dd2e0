import { randomUUID } from "node:crypto";
import type { SessionMemory } from "@amk/session-memory";
import type { LanguageModelMiddleware, ModelMessage, ToolResultPart } from "ai";
import * as v from "valibot";
import { bind, contextFor, name, recallFields, type Binding, type RecallOptions } from "../binding.js";
import { inSession, Messages, textIn } from "../messages.js";
import { replyOf, StreamedContent } from "./reply.js";
import type { Content, Message, StreamPart } from "./types.js";

export { isAmkError } from "@amk/core";

const ADAPTER = "vercel-ai";

export interface MemoryMiddlewareOptions extends RecallOptions {
  /** The conversation's id. Defaults to a new one for each middleware. */
  session?: string;
}

/** Adds what is remembered to each prompt, and stores the new messages and the reply of each call that succeeds. */
export function memoryMiddleware(
  memory: SessionMemory,
  options: MemoryMiddlewareOptions,
): LanguageModelMiddleware {
  const bound = bind(memory, options, { ...recallFields, session: v.optional(name) });
  const { session = randomUUID() } = bound;
  const messages = new Messages<Message>(bound, ADAPTER);
  let latest: { query: string; content: string } | undefined;

  async function recalled(prompt: readonly Message[]): Promise<string> {
    const asked = prompt.findLastIndex(({ role }) => role === "user");
    const query = textIn(prompt[asked]?.content ?? "");
    // The steps after a tool call get the same text. It would otherwise quote this very turn, and break the prompt's cache.
    if (prompt.at(-1)?.role === "tool" && latest?.query === query) return latest.content;
    // A program that sends no history relies on recall for this conversation too.
    const hasHistory = prompt.slice(0, asked).some(({ role }) => role === "assistant");
    const content = await contextFor(bound, query, { exceptSession: hasHistory ? session : undefined });
    latest = { query, content };
    return content;
  }

  async function store(prompt: readonly Message[], content: readonly Content[]): Promise<void> {
    if (memory.disabled) return;
    // Earlier calls have stored everything up to their own replies.
    const added = prompt
      .slice(prompt.findLastIndex(({ role }) => role === "assistant") + 1)
      .filter(({ role }) => role !== "system");
    await messages.append(session, [...added, ...replyOf(content)], (message) => ({
      role: message.role,
      text: textIn(message.content),
    }));
  }

  return {
    specificationVersion: "v3",
    async transformParams({ params }) {
      const { prompt } = params;
      const content = await recalled(prompt);
      if (content === "") return params;
      // Some providers take system messages only at the start. After the program's own, they leave its cache intact.
      const place = prompt.findIndex(({ role }) => role !== "system");
      return {
        ...params,
        prompt: prompt.toSpliced(place < 0 ? prompt.length : place, 0, { role: "system", content }),
      };
    },
    async wrapGenerate({ doGenerate, params }) {
      const result = await doGenerate();
      await store(params.prompt, result.content);
      return result;
    },
    async wrapStream({ doStream, params }) {
      const result = await doStream();
      const streamed = new StreamedContent();
      const recorder = new TransformStream<StreamPart, StreamPart>({
        async transform(part, controller) {
          streamed.add(part);
          // Before the end is passed on, so that whoever sees it can rely on the turn being stored.
          if (part.type === "finish" && !streamed.hasFailed) await store(params.prompt, streamed.content);
          controller.enqueue(part);
        },
      });
      return { ...result, stream: result.stream.pipeThrough(recorder) };
    },
  };
}

/** The messages that the middleware has stored of a conversation, ready to pass as `messages`. */
export async function loadMessages(
  memory: SessionMemory,
  options: Binding & { session: string },
): Promise<ModelMessage[]> {
  const bound = bind(memory, options, { session: name });
  const { items } = await new Messages<ModelMessage>(bound, ADAPTER).list([inSession(bound.session)]);
  const stored = items.map(({ message }) => message);
  return stored.flatMap((message, at): ModelMessage[] => {
    const content = missingResults(message, stored[at + 1]);
    return content.length > 0 ? [message, { role: "tool", content }] : [message];
  });
}

/** Middleware sees a tool's result only if the model is called again. Providers refuse a call that has no result. */
function missingResults({ role, content }: ModelMessage, next: ModelMessage | undefined): ToolResultPart[] {
  if (role !== "assistant" || typeof content === "string" || next?.role === "tool") return [];
  const output = { type: "text", value: "The result of this call was not stored." } as const;
  return content.flatMap((part): ToolResultPart[] =>
    part.type === "tool-call" && !part.providerExecuted
      ? [{ type: "tool-result", toolCallId: part.toolCallId, toolName: part.toolName, output }]
      : [],
  );
}

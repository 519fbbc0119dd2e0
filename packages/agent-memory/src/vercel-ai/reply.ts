import type { JSONValue } from "ai";
import type { Content, Message, StreamPart } from "./types.js";

type Part = Extract<Message, { role: "assistant" }>["content"][number];

/** What a model produced, as the message that a later prompt would hold. */
export function replyOf(content: readonly Content[]): Message[] {
  const parts = content.flatMap(toPart);
  return parts.length > 0 ? [{ role: "assistant", content: parts }] : [];
}

function toPart(content: Content): Part[] {
  // Neither is ever sent back to a model.
  if (content.type === "source" || content.type === "tool-approval-request") return [];
  const { providerMetadata: providerOptions, ...part } = content;
  if (part.type === "tool-call") return [{ ...part, input: parseInput(part.input), providerOptions }];
  if (part.type === "tool-result") {
    const { type, toolCallId, toolName, result, isError, preliminary } = part;
    const output = { type: isError ? "error-json" : "json", value: result } as const;
    return preliminary ? [] : [{ type, toolCallId, toolName, output, providerOptions }];
  }
  return part.type === "text" && part.text === "" && !providerOptions ? [] : [{ ...part, providerOptions }];
}

function parseInput(input: string): JSONValue {
  try {
    return JSON.parse(input.trim() || "{}");
  } catch {
    // The model wrote something else, and the tool's result will have told it so.
    return input;
  }
}

type Streamed = Extract<Content, { type: "text" | "reasoning" }>;

/** Puts a stream's parts together into what `doGenerate` would have returned. */
export class StreamedContent {
  readonly content: Content[] = [];
  hasFailed = false;
  readonly #open = new Map<string, Streamed>();

  add(part: StreamPart): void {
    switch (part.type) {
      case "text-start":
      case "text-delta":
      case "text-end":
        return this.#extend("text", part);
      case "reasoning-start":
      case "reasoning-delta":
      case "reasoning-end":
        return this.#extend("reasoning", part);
      case "error":
        this.hasFailed = true;
        return;
      default:
        if (isWhole(part)) this.content.push(part);
    }
  }

  #extend(
    type: Streamed["type"],
    part: { type: string; id: string; delta?: string } & Pick<Streamed, "providerMetadata">,
  ): void {
    const id = `${type} ${part.id}`;
    const block: Streamed = this.#open.get(id) ?? { type, text: "" };
    if (!this.#open.has(id)) {
      this.#open.set(id, block);
      this.content.push(block);
    }
    block.text += part.delta ?? "";
    block.providerMetadata = part.providerMetadata ?? block.providerMetadata;
    // A provider may use an id again for a later block.
    if (part.type.endsWith("-end")) this.#open.delete(id);
  }
}

/** The last two are new in version 7. */
const WHOLE_PARTS = new Set(["tool-call", "tool-result", "file", "reasoning-file", "custom"]);
const isWhole = (part: StreamPart): part is StreamPart & Content => WHOLE_PARTS.has(part.type);

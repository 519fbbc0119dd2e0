import { createRequire } from "node:module";

const tiktoken = createRequire(new URL("../../../evals/package.json", import.meta.url))("js-tiktoken");
let encoding;

/** What a host sent to the model, in a form that is the same for every protocol. */
export class ModelRequest {
  readonly tools: object[];
  readonly messages: { role?: string; type?: string }[];
  readonly system: string;

  constructor(readonly body) {
    const items = body.messages ?? body.contents ?? (Array.isArray(body.input) ? body.input : []);
    const isToolList = ({ type }) => type === "additional_tools";
    this.tools = [...(body.tools ?? []), ...items.filter(isToolList).flatMap(({ tools }) => tools)];
    this.messages = items.filter((item) => !isToolList(item));
    const opening = this.messages.findIndex(({ role }) => role !== "system" && role !== "developer");
    const leading = this.messages.splice(0, Math.max(opening, 0));
    this.system = textIn([body.system, body.instructions, body.systemInstruction, leading]);
  }

  /** All that the model reads, apart from its tools. */
  get text(): string {
    return `${this.system}\n${textIn(this.messages)}`;
  }

  /** What stands in the user's name, which for a subagent is its task. */
  get userText(): string {
    return textIn(this.messages.filter(({ role, type }) => role === "user" || type === "agent_message"));
  }

  count(words: string): number {
    return this.text.split(words).length - 1;
  }

  /** In o200k, with the tools as JSON. */
  get tokens(): number {
    encoding ??= tiktoken.getEncoding("o200k_base");
    return encoding.encode(`${this.text}\n${JSON.stringify(this.tools)}`, "all").length;
  }
}

const NOT_TEXT = /^(?:role|type|id|call_id|tool_use_id|tool_call_id|cache_control|internal_\w+)$/;

function textIn(value: unknown): string {
  if (typeof value === "string") return value;
  return Object.entries(value ?? {})
    .map(([key, inner]) => (NOT_TEXT.test(key) ? "" : textIn(inner)))
    .filter(Boolean)
    .join("\n");
}

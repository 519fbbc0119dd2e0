import { randomUUID } from "node:crypto";
import type { SessionMemory } from "@amk/session-memory";
import type { AgentInputItem, Session } from "@openai/agents";
import * as v from "valibot";
import { bind, name, type Binding } from "./binding.js";
import { asStored } from "./codec.js";
import { inSession, Messages, textIn, type Summary } from "./messages.js";

export { isAmkError } from "@amk/core";

export interface AmkSessionOptions extends Binding {
  /** The conversation to continue. Defaults to a new one, whose id `getSessionId` gives. */
  sessionId?: string;
}

/** One conversation of the OpenAI Agents SDK. Pass it to `run` as `session`. */
export class AmkSession implements Session {
  readonly #id: string;
  readonly #messages: Messages<AgentInputItem>;

  constructor(memory: SessionMemory, options: AmkSessionOptions) {
    const bound = bind(memory, options, { sessionId: v.optional(name) });
    this.#id = bound.sessionId ?? randomUUID();
    this.#messages = new Messages(bound, "openai-agents");
  }

  async getSessionId(): Promise<string> {
    return this.#id;
  }

  async getItems(limit?: number): Promise<AgentInputItem[]> {
    if (limit !== undefined && limit <= 0) return [];
    const { items } = await this.#newest(limit === Infinity ? undefined : limit);
    return items.map(({ message }) => message);
  }

  async addItems(items: AgentInputItem[]): Promise<void> {
    await this.#messages.append(this.#id, items, summarise);
  }

  async popItem(): Promise<AgentInputItem | undefined> {
    for (;;) {
      const [last] = (await this.#newest(1)).items;
      if (!last || (await this.#messages.take([last.id]))) return last?.message;
    }
  }

  async clearSession(): Promise<void> {
    await this.#messages.removeAll([inSession(this.#id)]);
  }

  /** A run that resumes checks that what it wrote is there. Redaction must not pass for another writer's change. */
  prepareHistoryItemsForPersistenceComparison(items: AgentInputItem[]): AgentInputItem[] {
    return items.map(asStored);
  }

  #newest(limit: number | undefined) {
    return this.#messages.list([inSession(this.#id)], { order: "newest", limit });
  }
}

function summarise(item: AgentInputItem): Summary {
  return "role" in item
    ? { role: item.role, text: textIn(item.content, ["input_text", "output_text"]) }
    : { role: item.type, text: "" };
}

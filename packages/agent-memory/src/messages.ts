import { isAmkError } from "@amk/core";
import type { ListOptions } from "@amk/session-memory";
import type { Bound } from "./binding.js";
import { ALL, selecting, TOOL, unwrap, wrap, type Group } from "./envelope.js";

/** What recall may know of a message. */
export interface Summary {
  role: string;
  /** The words that were said. Reasoning and tools' input and output are no part of them. */
  text: string;
}

export interface NewMessage<Message> extends Summary {
  message: Message;
  session: string;
  groups?: Group[];
  at?: Date;
}

export interface StoredMessage<Message> {
  id: string;
  message: Message;
}

export const inSession = (session: string): Group => ["session", session];

/** A framework's messages, each kept whole in the metadata of a turn. */
export class Messages<Message> {
  readonly #bound: Bound;
  readonly #adapter: string;

  constructor(bound: Bound, adapter: string) {
    this.#bound = bound;
    this.#adapter = adapter;
  }

  /** Stores all of them, or none. */
  async add(messages: readonly NewMessage<Message>[]): Promise<void> {
    if (messages.length === 0) return;
    const { memory, namespace } = this.#bound;
    const turns = messages.map(({ message, role, text, session, groups = [], at }) => {
      // What a tool fetched must not come back in another conversation's system prompt, so only speech is searchable.
      const isSpeech = (role === "user" || role === "assistant") && /\S/.test(text);
      return {
        namespace,
        session,
        at,
        kind: role === "user" ? ("prompt" as const) : ("reply" as const),
        speaker: isSpeech ? role : TOOL,
        text: isSpeech ? text : `[${role}]`,
        metadata: wrap(this.#adapter, [inSession(session), ...groups], message),
      };
    });
    await memory.recordMany(turns);
  }

  /** Adds to the end of a conversation, even if this machine's clock is behind that of the last one to write. */
  async append(
    session: string,
    messages: readonly Message[],
    summarise: (message: Message) => Summary,
  ): Promise<void> {
    const filters = this.#filters([inSession(session)]);
    const [last] = (await this.#bound.memory.list({ ...filters, order: "newest", limit: 1 })).items;
    const at = new Date(Math.max(Date.now(), last ? Date.parse(last.at) : 0));
    await this.add(messages.map((message) => ({ ...summarise(message), message, session, at })));
  }

  /** A page of the messages that are in all of `groups`. `order` chooses the page, and its items are always oldest first. */
  async list(
    groups: readonly Group[],
    options: Pick<ListOptions, "order" | "limit" | "offset" | "since" | "until"> = {},
  ): Promise<{ items: StoredMessage<Message>[]; total: number }> {
    const request = { ...this.#filters(groups), ...options, limit: options.limit ?? ALL, current: false };
    const { items, total } = await this.#bound.memory.list(request);
    // A turn that was revised hands its metadata on to a fact, which is no message.
    const turns = items.filter(({ kind }) => kind === "prompt" || kind === "reply");
    if (options.order === "newest") turns.reverse();
    return { items: turns.map((entry) => ({ id: entry.id, message: unwrap<Message>(entry) })), total };
  }

  /** Returns false, and erases nothing, if another caller has erased one of them first. */
  async take(ids: readonly string[]): Promise<boolean> {
    const { memory, namespace } = this.#bound;
    try {
      if (ids.length > 0) await memory.forget({ namespace, ids });
      return true;
    } catch (error) {
      if (isAmkError(error) && error.code === "entry_not_found") return false;
      throw error;
    }
  }

  async remove(ids: readonly string[]): Promise<void> {
    if (!(await this.take(ids))) for (const id of ids) await this.take([id]);
  }

  async removeAll(groups: readonly Group[] = []): Promise<void> {
    await this.#bound.memory.forget(this.#filters(groups));
  }

  #filters(groups: readonly Group[]) {
    return { namespace: this.#bound.namespace, metadata: selecting(this.#adapter, groups) };
  }
}

/** The text of a message's content, which is a string or a list of parts. */
export function textIn(content: string | readonly object[], textTypes: readonly string[] = ["text"]): string {
  if (typeof content === "string") return content;
  const isText = (part: object) => "type" in part && textTypes.includes(String(part.type));
  return content.flatMap((part) => (isText(part) && "text" in part ? String(part.text) : [])).join("\n");
}

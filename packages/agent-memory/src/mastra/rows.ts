import { isDeepStrictEqual } from "node:util";
import type { ListOptions } from "@amk/session-memory";
import type { StorageMessageType as Row } from "@mastra/core/storage";
import type { Bound } from "../binding.js";
import { asStored, isRecord } from "../codec.js";
import type { Group } from "../envelope.js";
import { inSession, Messages, textIn } from "../messages.js";

export const ADAPTER = "mastra";
export const ofResource = (id: string): Group => ["resource", id];
const withId = (id: string): Group => ["message", id];

/** Mastra's messages, in the form in which its own stores keep them. Each thread is a session. */
export class Rows {
  readonly #messages: Messages<Row>;

  constructor(bound: Bound) {
    this.#messages = new Messages(bound, ADAPTER);
  }

  async page(
    groups: readonly Group[],
    options?: Omit<ListOptions, "metadata">,
  ): Promise<{ rows: Row[]; total: number }> {
    const { items, total } = await this.#messages.list(groups, options);
    return { rows: items.map(({ message }) => message), total };
  }

  async inThreads(ids: readonly string[]): Promise<Row[]> {
    return (await this.#inAny(ids.map(inSession))).map(({ message }) => message);
  }

  async withIds(ids: readonly string[]): Promise<Row[]> {
    return (await this.#inAny(ids.map(withId))).map(({ message }) => message);
  }

  /** Mastra saves a message again each time that it grows. The new form is stored before the old one is erased. */
  async save(rows: readonly Row[]): Promise<void> {
    const latest = new Map(rows.map((row) => [row.id, row]));
    const stored = await this.#inAny([...latest.keys()].map(withId));
    const outdated: string[] = [];
    for (const { id, message } of stored) {
      if (isDeepStrictEqual(message, asStored(latest.get(message.id) ?? null))) latest.delete(message.id);
      else outdated.push(id);
    }
    await this.#messages.add(
      [...latest.values()].map((row) => ({
        message: row,
        role: row.role,
        text: textOfContent(JSON.parse(row.content)),
        session: row.thread_id,
        groups: [withId(row.id), ...(row.resourceId ? [ofResource(row.resourceId)] : [])],
        at: row.createdAt,
      })),
    );
    await this.#messages.remove(outdated);
  }

  /** Returns the rows that it erased. */
  async remove(ids: readonly string[]): Promise<Row[]> {
    const stored = await this.#inAny(ids.map(withId));
    await this.#messages.remove(stored.map(({ id }) => id));
    return stored.map(({ message }) => message);
  }

  removeAll(groups?: readonly Group[]): Promise<void> {
    return this.#messages.removeAll(groups);
  }

  async #inAny(groups: readonly Group[]) {
    const found = new Map<string, { id: string; message: Row }>();
    for (const group of groups)
      for (const item of (await this.#messages.list([group])).items) found.set(item.id, item);
    return [...found.values()];
  }
}

/** Older versions of Mastra wrote a string, or a list of parts, where there is now an object. */
export function textOfContent(content: unknown): string {
  if (isRecord(content)) return textOfContent(content.parts) || textOfContent(content.content);
  if (Array.isArray(content)) return textIn(content.filter(isRecord));
  return typeof content === "string" ? content : "";
}

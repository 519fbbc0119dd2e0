import { AmkError } from "@amk/core";
import type { SessionMemory } from "@amk/session-memory";
import type { MastraDBMessage, StorageThreadType as Thread } from "@mastra/core/memory";
import {
  InMemoryDB,
  InMemoryMemory,
  MemoryStorage,
  type StorageCloneThreadInput,
  type StorageCopyThreadOutput,
  type StorageListMessagesByResourceIdInput,
  type StorageListMessagesInput,
  type StorageListMessagesOutput,
  type StorageListThreadsInput,
  type StorageListThreadsOutput,
  type StorageMessageType as Row,
  type StorageResourceType as Resource,
} from "@mastra/core/storage";
import { bind, type Binding } from "../binding.js";
import { Documents } from "../documents.js";
import { ALL, TOOL } from "../envelope.js";
import { inSession } from "../messages.js";
import { ofResource, Rows } from "./rows.js";

/** Mastra's own in-memory store over a few rows. It has the rules for filtering, paging, merging and copying. */
function sliceOf(rows: readonly Row[], threads: readonly (Thread | undefined)[] = []) {
  const db = new InMemoryDB();
  for (const row of rows) db.messages.set(row.id, row);
  for (const thread of threads) if (thread) db.threads.set(thread.id, thread);
  return { db, store: new InMemoryMemory({ db }) };
}

const misuse = (message: string, hint: string) =>
  new AmkError("invalid_input", message, { kind: "usage", hint });

/** The `memory` domain of Mastra's storage: threads, messages and working memory. */
export class AmkMemoryStorage extends MemoryStorage {
  override readonly supportsPartialThreadUpdate = true;
  override readonly supportsAtomicWorkingMemoryMerge = true;
  override readonly listThreadsPaginatesInMemory = true;
  readonly #rows: Rows;
  readonly #threads: Documents<Thread>;
  readonly #resources: Documents<Resource>;

  constructor(memory: SessionMemory, options: Binding) {
    super();
    const bound = bind(memory, options, {});
    this.#rows = new Rows(bound);
    this.#threads = new Documents(bound, {
      adapter: "mastra-thread",
      speaker: TOOL,
      groupsOf: ({ resourceId }) => [ofResource(resourceId)],
      textOf: ({ title }) => `[thread] ${title ?? ""}`,
    });
    this.#resources = new Documents(bound, {
      adapter: "mastra-resource",
      // Mastra puts working memory into the prompt itself.
      speaker: TOOL,
      groupsOf: () => [],
      textOf: ({ workingMemory }) => `[working memory] ${workingMemory ?? ""}`,
    });
  }

  async dangerouslyClearAll(): Promise<void> {
    await this.#rows.removeAll();
    await this.#threads.deleteAll();
    await this.#resources.deleteAll();
  }

  async getThreadById({
    threadId,
    resourceId,
  }: {
    threadId: string;
    resourceId?: string;
  }): Promise<Thread | null> {
    const thread = await this.#threads.get([threadId]);
    return thread && (resourceId === undefined || thread.resourceId === resourceId) ? thread : null;
  }

  saveThread({ thread }: { thread: Thread }): Promise<Thread> {
    return this.#threads.update([thread.id], () => thread);
  }

  updateThread({ id, title, metadata }: Pick<Thread, "id" | "title" | "metadata">): Promise<Thread> {
    return this.#threads.update([id], (thread) => {
      if (!thread)
        throw misuse(`Thread with id ${id} not found`, "Save the thread first, and check the namespace.");
      return touched({
        ...thread,
        title: title ?? thread.title,
        metadata: { ...thread.metadata, ...metadata },
      });
    });
  }

  async deleteThread({ threadId }: { threadId: string }): Promise<void> {
    await this.#rows.removeAll([inSession(threadId)]);
    await this.#threads.delete([threadId]);
  }

  async listThreads(request: StorageListThreadsInput): Promise<StorageListThreadsOutput> {
    const resourceId = request.filter?.resourceId;
    const threads = await this.#threads.list(resourceId ? [ofResource(resourceId)] : []);
    return sliceOf([], threads.reverse()).store.listThreads(request);
  }

  override async copyThread(request: StorageCloneThreadInput): Promise<StorageCopyThreadOutput> {
    const { sourceThreadId: source, newThreadId: target } = request;
    const threads = [
      await this.#threads.get([source]),
      target ? await this.#threads.get([target]) : undefined,
    ];
    const { db, store } = sliceOf(await this.#rows.inThreads([source]), threads);
    const copy = await store.copyThread(request);
    await this.saveThread(copy);
    await this.#rows.save([...db.messages.values()].filter((row) => row.thread_id === copy.thread.id));
    return copy;
  }

  async listMessages(request: StorageListMessagesInput): Promise<StorageListMessagesOutput> {
    const { threadId, resourceId, include, filter, orderBy } = request;
    // With no rows, this checks the request and gives the size of a page.
    const empty = await sliceOf([]).store.listMessages(request);
    if (typeof threadId !== "string" || include?.length || filter?.metadata) {
      const rows = [...(await this.#rows.inThreads([threadId].flat())), ...(await this.#around(include))];
      return sliceOf(rows).store.listMessages(request);
    }

    // Each turn of an agent asks for the last few messages, so that must not read the whole thread.
    const { start, end, startExclusive, endExclusive } = filter?.dateRange ?? {};
    const since = start && new Date(new Date(start).getTime() + (startExclusive ? 1 : 0));
    const until = end && new Date(new Date(end).getTime() - (endExclusive ? 1 : 0));
    if (empty.perPage === 0 || (since && until && since > until)) return empty;
    const offset = empty.perPage === false ? 0 : empty.page * empty.perPage;
    const { rows, total } = await this.#rows.page(
      [inSession(threadId), ...(resourceId ? [ofResource(resourceId)] : [])],
      {
        order: orderBy?.direction === "DESC" ? "newest" : "oldest",
        limit: empty.perPage || ALL,
        offset,
        since,
        until,
      },
    );
    const { messages } = await sliceOf(rows).store.listMessages({ threadId, orderBy, perPage: false });
    return { ...empty, messages, total, hasMore: offset + rows.length < total };
  }

  override async listMessagesByResourceId(
    request: StorageListMessagesByResourceIdInput,
  ): Promise<StorageListMessagesOutput> {
    const { rows } = await this.#rows.page([ofResource(request.resourceId)]);
    return sliceOf(rows).store.listMessagesByResourceId(request);
  }

  async listMessagesById(request: { messageIds: string[] }): Promise<{ messages: MastraDBMessage[] }> {
    return sliceOf(await this.#rows.withIds(request.messageIds)).store.listMessagesById(request);
  }

  async saveMessages({
    messages,
  }: {
    messages: MastraDBMessage[];
  }): Promise<{ messages: MastraDBMessage[] }> {
    const rows = messages.map(toRow);
    await this.#rows.save(rows);
    await this.#touchThreadsOf(rows);
    return sliceOf(rows).store.listMessagesById({ messageIds: rows.map(({ id }) => id) });
  }

  async updateMessages(request: Parameters<InMemoryMemory["updateMessages"]>[0]): Promise<MastraDBMessage[]> {
    const before = await this.#rows.withIds(request.messages.map(({ id }) => id));
    const { db, store } = sliceOf(structuredClone(before));
    const updated = await store.updateMessages(request);
    await this.#rows.save([...db.messages.values()]);
    await this.#touchThreadsOf([...before, ...db.messages.values()]);
    return updated;
  }

  override async deleteMessages(messageIds: string[]): Promise<void> {
    await this.#touchThreadsOf(await this.#rows.remove(messageIds));
  }

  override async getResourceById({ resourceId }: { resourceId: string }): Promise<Resource | null> {
    return (await this.#resources.get([resourceId])) ?? null;
  }

  override saveResource({ resource }: { resource: Resource }): Promise<Resource> {
    return this.#resources.update([resource.id], () => resource);
  }

  override updateResource(
    change: { resourceId: string } & Pick<Resource, "workingMemory" | "metadata">,
  ): Promise<Resource> {
    return this.#changeResource(change.resourceId, (text) => change.workingMemory ?? text, change.metadata);
  }

  override mergeResourceWorkingMemory(change: {
    resourceId: string;
    merge: (existing: string | undefined) => string;
  }): Promise<Resource> {
    return this.#changeResource(change.resourceId, change.merge);
  }

  #changeResource(
    id: string,
    change: (workingMemory: string | undefined) => string | undefined,
    metadata?: Resource["metadata"],
  ): Promise<Resource> {
    return this.#resources.update([id], (resource) => ({
      id,
      workingMemory: change(resource?.workingMemory),
      metadata: { ...resource?.metadata, ...metadata },
      createdAt: resource?.createdAt ?? new Date(),
      updatedAt: new Date(),
    }));
  }

  /** The threads that hold the messages which a request includes by id. */
  async #around(include: StorageListMessagesInput["include"] = []): Promise<Row[]> {
    const rows = await this.#rows.withIds(include.map(({ id }) => id));
    return this.#rows.inThreads(threadsOf(rows));
  }

  async #touchThreadsOf(rows: readonly Row[]): Promise<void> {
    for (const id of threadsOf(rows)) await this.#threads.update([id], (thread) => thread && touched(thread));
  }
}

const threadsOf = (rows: readonly Row[]) => [...new Set(rows.map((row) => row.thread_id))];

/** Each change moves the time on, even within one millisecond. */
function touched(thread: Thread): Thread {
  return { ...thread, updatedAt: new Date(Math.max(Date.now(), new Date(thread.updatedAt).getTime() + 1)) };
}

function toRow({ id, threadId, resourceId, role, type, content, createdAt }: MastraDBMessage): Row {
  if (!threadId)
    throw misuse(`The message ${id} has no threadId.`, "Give each message one. Nothing was stored.");
  return {
    id,
    thread_id: threadId,
    resourceId: resourceId ?? null,
    role,
    type: type ?? "text",
    content: JSON.stringify(content),
    createdAt: new Date(createdAt ?? Date.now()),
  };
}

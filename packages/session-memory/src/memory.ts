import {
  AmkError,
  checkCalls,
  type BriefItem,
  type BriefRequest,
  type CodeName,
  type ConversationEntry,
  type HookEvent,
  type Offer,
  type Pointer,
  type PrivateCopy,
  type Vectors,
} from "@amk/core";
import type { Page, PageRequest } from "@amk/core/output";
import type { Context } from "./context.js";
import { drafter, kindOfTurn } from "./draft.js";
import type { Entry, Recalled, Remembered, SessionSummary, Stats, Verdict } from "./entry.js";
import type { ErasedNamespace } from "./erase-namespace.js";
import type { ForgetPreview, Forgotten } from "./forget.js";
import type { HandOffs } from "./hand-offs/open.js";
import { handleHook } from "./hooks/handle.js";
import {
  check,
  schemas,
  type Annotation,
  type ContextOptions,
  type FactOptions,
  type Filters,
  type ListOptions,
  type PruneOptions,
  type RecallOptions,
  type Scope,
  type Selection,
  type Turn,
} from "./inputs.js";
import { pace } from "./pace.js";
import type { Pruned } from "./prune.js";
import { finishScrub } from "./scrub.js";
import { writeEntries } from "./search/upkeep.js";
import { METHODS } from "./signatures.js";
import { annotateEntry, judgeEntry, requireEntry } from "./store/amend.js";
import { countEntries, listEntries, listNamespaces, listSessions } from "./store/browse.js";
import { insertEntries, insertEntry, type Draft } from "./store/insert.js";
import { entryById } from "./store/rows.js";
import { dropIndex, indexTail } from "./store/search-index/indexer.js";
import { expandSession, shortenSession } from "./store/session-prefixes.js";
import type { ImportReport } from "./transfer/import.js";

/** Under a loader such as tsx, each `import()` waits for another thread, which a service's commonest calls should not. */
function once<Module>(load: () => Promise<Module>): () => Promise<Module> {
  let loaded: Module | undefined;
  return async () => (loaded ??= await load());
}
const loadRemember = once(() => import("./remember.js"));
const loadRecall = once(() => import("./recall.js"));
const loadRecallAcross = once(() => import("./recall-across.js"));
const loadPromptContext = once(() => import("./prompt-context.js"));

/** Every write but a hook's capture is on disk by the time its promise resolves. */
export class SessionMemory {
  /** Undefined when session memory is switched off. */
  readonly #enabled: Context | undefined;
  readonly #offBy: string | undefined;

  /** @internal Use `openSessionMemory`. */
  constructor(context: Context | { offBy: string }) {
    if ("offBy" in context) this.#offBy = context.offBy;
    else this.#enabled = context;
    checkCalls<SessionMemory>(METHODS, this);
  }

  /** True when the environment or a policy has switched it off. Every call but `handle` and `close` then fails. */
  get disabled(): boolean {
    return this.#enabled === undefined;
  }

  /** Stores one turn of a conversation. */
  async record(turn: Turn): Promise<Entry> {
    const input = check(schemas.turn, turn);
    const draft = await (await drafter(this.#context, "index"))(kindOfTurn(input), input);
    return (await writeEntries(this.#context, [draft], (database) => insertEntry(database, draft))).entry;
  }

  /** Stores turns in one transaction: all of them, or none. */
  async recordMany(turns: Iterable<Turn>): Promise<Entry[]> {
    const draft = await drafter(this.#context, "index");
    const drafts: Draft[] = [];
    for (const input of check(schemas.turns, [...turns])) {
      await pace();
      drafts.push(await draft(kindOfTurn(input), input));
    }
    const stored = await writeEntries(this.#context, drafts, (database) => insertEntries(database, drafts));
    return stored.map(({ entry }) => entry);
  }

  /** Stores a fact that is never pruned. If a current fact says the same, adds any new labels and files to that. */
  async remember(text: string, options: FactOptions = {}): Promise<Remembered> {
    return (await loadRemember()).remember(this.#context, check(schemas.fact, { ...options, text }));
  }

  /** The entries that best answer `query`, which is plain text. */
  async recall(query: string, options: RecallOptions = {}): Promise<Recalled> {
    const { namespaces, ...request } = this.#scoped(check(schemas.recall, { ...options, query }));
    return namespaces
      ? (await loadRecallAcross()).recallAcross(this.#context, request.query, namespaces, request)
      : (await loadRecall()).recall(this.#context, request.query, request);
  }

  /** Text for a prompt: the rules, and the facts and earlier turns that bear on `query`. Empty if there are none. */
  async context(query: string, options: ContextOptions = {}): Promise<string> {
    const {
      namespace,
      namespaces = [namespace],
      ...request
    } = this.#scoped(check(schemas.context, { ...options, query }));
    const { promptContext } = await loadPromptContext();
    return promptContext(this.#context, { ...request, namespaces });
  }

  async get(id: string, scope: Scope = {}): Promise<Entry | undefined> {
    const { namespace } = this.#scoped(check(schemas.entry, { ...scope, id }));
    return (await this.#context.store.read((database) => entryById(database, namespace, id)))?.entry;
  }

  /** Entries, oldest first with their earlier wordings, or newest first without them. */
  async list(options: ListOptions = {}): Promise<Page<Entry>> {
    const request = this.#scoped(check(schemas.list, options));
    return this.#context.store.read((database) => listEntries(database, request));
  }

  /** Conversations, latest first. */
  async sessions(
    options: Pick<Filters, "namespace" | "branch" | "since"> & PageRequest = {},
  ): Promise<Page<SessionSummary>> {
    const request = this.#scoped(check(schemas.sessions, options));
    return this.#context.store.read((database) => listSessions(database, request));
  }

  /** @internal The shortest unique start of a session's UUID, for people to read. Any other name is returned whole. */
  async shortenSession(session: string, scope: Scope = {}): Promise<string> {
    const { namespace } = this.#scoped(check(schemas.scope, scope));
    return this.#context.store.read((database) => shortenSession(database, namespace, session));
  }

  /** @internal The one session whose UUID starts with `prefix`. Any other name is returned as it is. */
  async expandSession(prefix: string, scope: Scope = {}): Promise<string> {
    const { namespace } = this.#scoped(check(schemas.scope, scope));
    return this.#context.store.read((database) => expandSession(database, namespace, prefix));
  }

  async stats(scope: Scope = {}): Promise<Stats> {
    const { namespace } = this.#scoped(check(schemas.scope, scope));
    const { store } = this.#context;
    const counts = await store.read((database) => countEntries(database, namespace));
    return { ...counts, path: store.path, bytes: await store.size() };
  }

  async namespaces(): Promise<Page<string>> {
    const { store, namespace, hideOtherNamespaces } = this.#context;
    const items = (await store.read(listNamespaces)).filter(
      (name) => !hideOtherNamespaces || name === namespace,
    );
    return { items, total: items.length };
  }

  /** Replaces an entry with a fact, or a rule with a rule, which inherits its tags, key and metadata. The old wording then recalls the new. */
  async revise(id: string, text: string, options: FactOptions = {}): Promise<Entry> {
    check(schemas.entry, { id });
    return (await loadRemember()).revise(this.#context, id, check(schemas.fact, { ...options, text }));
  }

  /** Changes an entry's tags and adds to its sources. Its text stays as it is. */
  async annotate(id: string, annotation: Annotation): Promise<Entry> {
    const change = this.#scoped(check(schemas.annotation, { ...annotation, id }));
    return this.#context.store.write([change.namespace], async (database) =>
      annotateEntry(database, await requireEntry(database, change.namespace, id), change),
    );
  }

  /** Moves an entry's score by 5%, and by no more than 15% however often it is given. */
  async feedback(id: string, verdict: Verdict, scope: Scope = {}): Promise<Entry> {
    const { namespace } = this.#scoped(check(schemas.feedback, { ...scope, id, verdict }));
    return this.#context.store.write([namespace], async (database) =>
      judgeEntry(database, await requireEntry(database, namespace, id), verdict),
    );
  }

  /** What `forget` would erase, oldest first. */
  async previewForget(selection: Selection, paging: Pick<PageRequest, "limit"> = {}): Promise<ForgetPreview> {
    const { limit } = check(schemas.list, paging);
    return (await import("./forget.js")).previewForget(
      this.#context,
      this.#scoped(check(schemas.forget, selection)),
      limit,
    );
  }

  /** @internal The private files, beside the store, from which `forget` would erase something. */
  async previewCopies(selection: Selection): Promise<PrivateCopy[]> {
    return (await import("./forget-copies.js")).eraseCopies(
      this.#context,
      this.#scoped(check(schemas.forget, selection)),
      { dryRun: true },
    );
  }

  /** Erases entries and their earlier wordings from the store and from amk's copies. Importing will not restore them. */
  async forget(selection: Selection): Promise<Forgotten> {
    return (await import("./forget.js")).forget(
      this.#context,
      this.#scoped(check(schemas.forget, selection)),
    );
  }

  /** Erases all that a namespace holds: entries, shell commands, signals and runs. It has no default. */
  async eraseNamespace(namespace: string): Promise<ErasedNamespace> {
    const checked = check(schemas.namespace, { namespace });
    const { eraseNamespace } = await import("./erase-namespace.js");
    return eraseNamespace(this.#context, checked.namespace);
  }

  /** Removes the turns beyond the caps on count and age, and puts lowered settings into force. Facts stay. */
  async prune(options: PruneOptions = {}): Promise<Pruned> {
    return (await import("./prune.js")).prune(this.#context, this.#scoped(check(schemas.prune, options)));
  }

  /** Rebuilds the search index from the entries, which it leaves as they are. */
  async reindex(): Promise<{ total: number }> {
    const { store, hideOtherNamespaces } = this.#context;
    let total = 0;
    if (!store.exists) return { total };
    for (const namespace of await store.read(listNamespaces)) {
      await store.write([namespace], (database) => dropIndex(database, namespace));
      const indexMore = () => store.write([namespace], (database) => indexTail(database, namespace));
      for (let indexed; (indexed = await indexMore()) > 0;) total += indexed;
    }
    await finishScrub(this.#context);
    return { total: hideOtherNamespaces ? (await this.stats()).entries : total };
  }

  /** The vectors of every namespace's entries, which `recall` otherwise makes a few at a time. */
  async vectors(): Promise<Vectors> {
    const { entryVectors } = await import("./search/meaning.js");
    return entryVectors(this.#context);
  }

  /** The lines of a JSON Lines file that `import` reads back, each without its line ending. */
  async *export(filters: Filters = {}): AsyncGenerator<string> {
    const conditions = this.#scoped(check(schemas.filters, filters));
    yield* (await import("./transfer/export.js")).exportLines(this.#context.store, conditions);
  }

  /**
   * Reads transcripts, exports and other stores from `paths`; without any, this project's past Claude Code, Codex and Gemini
   * transcripts. Safe to repeat.
   */
  async import(options: Scope & { paths?: readonly string[] } = {}): Promise<ImportReport> {
    const { namespace, paths } = this.#scoped(check(schemas.import, options));
    const { importFiles } = await import("./transfer/import.js");
    return importFiles({ ...this.#context, namespace }, paths);
  }

  /** Signals and runs. They share the store with memories, and nothing else. */
  async handOffs(): Promise<HandOffs> {
    const { openHandOffs } = await import("./hand-offs/open.js");
    return openHandOffs(this.#context);
  }

  /** Captures what `event` holds, and returns what the agent should be told: usually nothing. */
  async handle(event: HookEvent, scope: Scope = {}): Promise<Offer[]> {
    if (this.disabled) return [];
    const { namespace } = this.#scoped(check(schemas.scope, scope));
    return handleHook({ ...this.#context, namespace }, event);
  }

  /** @internal The earlier conversations that bear on a task: often none. */
  async brief(request: BriefRequest): Promise<BriefItem[]> {
    if (this.disabled) return [];
    const { briefItems } = await import("./brief.js");
    return briefItems(this.#context, request);
  }

  /** @internal The notes, recaps and the like that match a search. */
  async elsewhere(words: string): Promise<Pointer[]> {
    return (await this.#context.pointersInOtherSkills?.(words)) ?? [];
  }

  /** @internal For `why`: the entries that are tied to these files or symbols. */
  async restingOn(places: readonly CodeName[]): Promise<BriefItem[]> {
    if (this.disabled) return [];
    const { entriesRestingOn } = await import("./resting-on.js");
    return entriesRestingOn(this.#context, places);
  }

  /** @internal An entry and the code that it names, for another skill to make a note of. */
  async lend(id: string): Promise<ConversationEntry | undefined> {
    const { store, namespace } = this.#context;
    const found = await store.read((database) => entryById(database, namespace, id));
    if (!found) return undefined;
    const anchors = found.anchors.map(({ path, symbol }) => (symbol ? `${path}#${symbol.name}` : path));
    const isCovered = (anchor: string) => anchors.some((other) => other.startsWith(`${anchor}#`));
    return {
      text: found.entry.text,
      isRule: found.entry.kind === "rule",
      tags: found.entry.tags,
      anchors: anchors.filter((anchor) => !isCovered(anchor)),
    };
  }

  async close(): Promise<void> {
    this.#enabled?.vectors.close();
    await this.#enabled?.store.close();
  }

  get #context(): Context {
    if (this.#enabled) return this.#enabled;
    throw new AmkError("session_memory_disabled", `Session memory is switched off by ${this.#offBy}.`, {
      kind: "refusal",
      hint: "Nothing was read or written. If a variable is the cause, unset it. If a policy is, ask the policy's owner.",
    });
  }

  #scoped<Request extends Scope>(request: Request): Request & { namespace: string } {
    return { ...request, namespace: request.namespace ?? this.#context.namespace };
  }
}

import {
  checkArguments,
  checkCalls,
  type BriefItem,
  type BriefRequest,
  type CodeName,
  type Finding,
  type FindingsRequest,
  type HookEvent,
  type Offer,
  type Pointer,
  type Vectors,
} from "@amk/core";
import type { Page, PageRequest } from "@amk/core/output";
import { claimMatchingNotes } from "./anchors/claim.js";
import { check, type CheckReport } from "./check.js";
import { newContext, type Context } from "./context.js";
import { briefItems } from "./deliver/brief.js";
import { compile, type Compiled } from "./deliver/compile.js";
import { staleNotes } from "./deliver/findings.js";
import { notePointers } from "./deliver/pointers.js";
import { handleHook } from "./deliver/hook.js";
import { notesRestingOn } from "./deliver/resting-on.js";
import { add, type NewNote } from "./edit/add.js";
import { confirm, type Confirmation } from "./edit/confirm.js";
import { promote, type Promotion } from "./edit/promote.js";
import { remove, retract, supersede, type Removal } from "./edit/retire.js";
import type { Saved } from "./edit/saved.js";
import { requireText } from "./errors.js";
import type { Scope } from "./note/model.js";
import { recordPlan } from "./reuse/research.js";
import { stats, type Stats } from "./reuse/stats.js";
import { list, listInFull, notesFor, show, type ListOptions, type ShownNote } from "./search/browse.js";
import { search, type Hit, type SearchOptions } from "./search/search.js";
import { setupFrom, type DurableMemoryOptions } from "./setup.js";
import { METHODS, OPTIONS } from "./signatures.js";
import { exportNotes, type Export, type ExportOptions } from "./transfer/export.js";
import { importNotes, type ImportOptions, type ImportReport } from "./transfer/import.js";
import type { NoteSummary } from "./view.js";

/**
 * One project's notes, and the user's own. Each call reads the files afresh. A note is named by its id, a citation,
 * its path, or a start or end of its id that no other has.
 */
export interface DurableMemory {
  readonly root: string;

  add(note: NewNote): Promise<Saved>;
  /** Newest first. */
  list(options?: ListOptions): Promise<Page<NoteSummary>>;
  /** @internal The same notes, each with all its fields and its body. */
  listInFull(options?: ListOptions): Promise<Page<ShownNote>>;
  show(id: string): Promise<ShownNote>;
  /** Three hits, unless a `limit` is given. */
  search(query: string, options?: SearchOptions): Promise<Page<Hit>>;
  /** The live notes that bear on a file, a folder or a symbol, closest first. */
  for(place: string, options?: PageRequest & { cwd?: string }): Promise<Page<NoteSummary>>;
  /** Says that notes hold for the code as it is now. `"all"` takes each live team note that is not current. */
  confirm(ids: readonly string[] | "all", confirmation?: Confirmation): Promise<Page<Saved>>;
  supersede(id: string, by: string): Promise<Saved>;
  /** Marks a note as never having been true. Its text stays. */
  retract(id: string, because: string): Promise<Saved>;
  remove(id: string, options?: { dryRun?: boolean }): Promise<Removal>;
  /** Moves a personal note to the team, or makes a note of a session entry. */
  promote(id: string, promotion?: Promotion): Promise<Saved>;
  /** Writes the live conventions, hazards and dead ends into AGENTS.md. */
  compile(options?: { dryRun?: boolean }): Promise<Compiled>;
  /** The gate. `since` is the revision that the change under review starts from. */
  check(options?: { since?: string; scope?: Scope }): Promise<CheckReport>;
  import(path: string, options?: ImportOptions): Promise<ImportReport>;
  export(options?: ExportOptions): Promise<Export>;
  stats(): Promise<Stats>;
  /** Records what the agent means to do before it searches. The next story takes it in. */
  plan(text: string): Promise<void>;
  /** @internal For the skill's part of a brief. */
  brief(request: BriefRequest): Promise<BriefItem[]>;
  /** @internal The notes that match a search of another store. */
  pointers(words: string): Promise<Pointer[]>;
  /** @internal For `why`: the notes that are anchored to these files or symbols. */
  restingOn(places: readonly CodeName[]): Promise<BriefItem[]>;
  /** @internal For a recap: the live notes whose code has changed within the given files. */
  findings(request: FindingsRequest): Promise<Finding[]>;
  /** What to tell an agent at a moment in its conversation: usually nothing. */
  handle(event: HookEvent): Promise<Offer[]>;
  /** The notes' vectors, which `search` otherwise makes a few at a time. */
  vectors(): Promise<Vectors>;
  close(): Promise<void>;
}

export async function openDurableMemory(options: DurableMemoryOptions = {}): Promise<DurableMemory> {
  checkArguments("openDurableMemory", arguments, [OPTIONS]);
  const setup = setupFrom(options);
  const run = async <Result>(work: (context: Context) => Result | Promise<Result>) => {
    const context = await newContext(setup);
    await claimMatchingNotes(context);
    return work(context);
  };

  return checkCalls<DurableMemory>(METHODS, {
    root: setup.root,
    add: (note) => run((context) => add(context, note)),
    list: (request = {}) => run((context) => list(context, request)),
    listInFull: (request = {}) => run((context) => listInFull(context, request)),
    show: (id) => run((context) => show(context, id)),
    search: (query, request = {}) => run((context) => search(context, query, request)),
    for: (place, request = {}) => run((context) => notesFor(context, place, request)),
    confirm: (ids, confirmation = {}) => run((context) => confirm(context, ids, confirmation)),
    supersede: (id, by) => run((context) => supersede(context, id, by)),
    retract: (id, because) => run((context) => retract(context, id, because)),
    remove: (id, { dryRun = false } = {}) => run((context) => remove(context, id, dryRun)),
    promote: (id, promotion = {}) => run((context) => promote(context, id, promotion)),
    compile: ({ dryRun = false } = {}) => run((context) => compile(context, dryRun)),
    check: ({ since, scope = "team" } = {}) => run((context) => check(context, scope, since)),
    import: (path, request = {}) => run((context) => importNotes(context, path, request)),
    export: (request = {}) => run((context) => exportNotes(context, request)),
    stats: () => run(stats),
    plan: (text) => run((context) => recordPlan(context, requireText(text, "plan"))),
    brief: (request) => run((context) => briefItems(context, request)),
    pointers: (words) => run((context) => notePointers(context, words)),
    restingOn: (places) => run((context) => notesRestingOn(context, places)),
    findings: (request) => run((context) => staleNotes(context, request)),
    handle: async (event) => handleHook(await newContext(setup), event),
    vectors: async () => (await import("./search/meaning.js")).noteVectors(setup),
    async close() {},
  });
}

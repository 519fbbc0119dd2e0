import { AmkError, checkArguments, checkCalls, obtain } from "@amk/core";
import type { CodeGraph, FindingsSource, HookEvent, Offer, Pointer, Provided, Reporter } from "@amk/core";
import { page, type Page, type PageRequest } from "@amk/core/output";
import { resolveRoot } from "@amk/core/project";
import type { Familiarity } from "./choices.js";
import type { Context } from "./context.js";
import type { Facts, FactsOptions } from "./facts/facts.js";
import type { Gaps, GapsOptions } from "./gaps/gaps.js";
import type { DueOptions, Topic } from "./learning/due.js";
import type { LoggedQuiz, NewQuiz } from "./learning/quiz.js";
import type { RecordedRecap } from "./records/model.js";
import type { NewRecap } from "./records/record.js";
import { METHODS, OPTIONS } from "./signatures.js";

export interface DevRecapOptions extends Reporter {
  /** Defaults to the repository around the working folder. */
  root?: string;
  /** The graph, or a function that loads it on first need. Without it, a recap has files and lines but no symbols. */
  codeGraph?: Provided<CodeGraph>;
  /** What other skills add to `gaps`. */
  findingsSources?: () => Promise<readonly FindingsSource[]>;
  /** Others will read the answers, so all but `facts` and `gaps` is refused. */
  shared?: boolean;
  /** Defaults to the system clock. */
  now?: () => number;
}

/** What a piece of work changed and left loose, and what its developer has learnt. */
export interface DevRecap {
  readonly root: string;

  /** What differs from the base: committed, staged, unstaged and untracked. */
  facts(request?: FactsOptions): Promise<Facts>;
  /** Leads to what the work may have left undone. Finding none proves nothing. */
  gaps(request?: GapsOptions): Promise<Gaps>;

  record(recap: NewRecap): Promise<RecordedRecap>;
  /** Newest first. */
  list(request?: PageRequest): Promise<Page<RecordedRecap>>;
  /** By a start or an end of its id. Without one, the latest. */
  show(id?: string): Promise<RecordedRecap>;
  remove(id: string): Promise<RecordedRecap>;
  /** @internal The recorded recaps that match a search of another store. */
  pointers(words: string): Promise<Pointer[]>;

  quiz(quiz: NewQuiz): Promise<LoggedQuiz>;
  /** What is worth revisiting, the most pressing first. */
  due(request?: DueOptions): Promise<Page<Topic>>;
  /** Deletes a topic's results, and says how many there were. `dryRun` only counts them. */
  forget(topic: string, options?: { dryRun?: boolean }): Promise<{ total: number }>;
  /** `null` until it is set. */
  familiarity(): Promise<Familiarity | null>;
  setFamiliarity(level: Familiarity): Promise<void>;

  /** @internal Gives a function that says whether to ask for the familiarity: true once in a repository, unless it is set. */
  firstRecap(): Promise<() => boolean>;

  /** Offers nothing: a recap needs no hook. */
  handle(event: HookEvent): Promise<Offer[]>;
  close(): Promise<void>;
}

export async function openDevRecap(options: DevRecapOptions = {}): Promise<DevRecap> {
  checkArguments("openDevRecap", arguments, [OPTIONS]);
  const { codeGraph, shared = false } = options;
  const root = resolveRoot(options.root);
  const context: Context = {
    root,
    shared,
    now: options.now ?? Date.now,
    codeGraph: () => obtain(codeGraph),
    findingsSources: options.findingsSources ?? (async () => []),
    warn: (message) => options.onWarning?.(message),
    async learning() {
      if (shared) throw notShared();
      const { Learning } = await import("./store/learning.js");
      return new Learning(root, context.warn);
    },
  };

  // Each part is loaded when it is used, so that a hook pays for none of them.
  const work = () => import("./work/work.js");
  const shelf = () => import("./records/shelf.js");
  const familiarity = () => import("./learning/familiarity.js");

  return checkCalls<DevRecap>(METHODS, {
    root,
    async facts(request = {}) {
      const [{ readWork }, { factsOf }] = await Promise.all([work(), import("./facts/facts.js")]);
      return factsOf(await readWork(context, request, { withSimilar: true }), request);
    },
    async gaps(request = {}) {
      const [{ readWork }, { gapsIn }] = await Promise.all([work(), import("./gaps/gaps.js")]);
      return gapsIn(context, await readWork(context, request), request);
    },
    record: async (recap) => (await import("./records/record.js")).recordRecap(context, recap),
    list: async (request) => page(await (await shelf()).readRecaps(context), request),
    show: async (id) => (await shelf()).findRecap(context, id),
    remove: async (id) => (await shelf()).removeRecap(context, id),
    pointers: async (words) =>
      shared ? [] : (await import("./records/pointers.js")).recapPointers(context, words),
    quiz: async (quiz) => (await import("./learning/quiz.js")).logQuiz(context, quiz),
    due: async (request = {}) => (await import("./learning/due.js")).dueTopics(context, request),
    forget: async (topic, options) =>
      (await import("./learning/forget.js")).forgetTopic(context, topic, options),
    familiarity: async () => (await familiarity()).readFamiliarity(context),
    setFamiliarity: async (level) => (await familiarity()).setFamiliarity(context, level),
    async firstRecap() {
      const { claimQuestion } = await import("./learning/first-recap.js");
      return () => !shared && claimQuestion(root);
    },
    handle: async () => [],
    async close() {},
  });
}

function notShared(): AmkError {
  return new AmkError(
    "private_data",
    "Recorded recaps, quiz results and familiarity are one developer's own.",
    {
      kind: "refusal",
      hint: "Ask for them where the answer is not shared.",
    },
  );
}

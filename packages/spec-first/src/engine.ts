import {
  AmkError,
  checkArguments,
  checkCalls,
  isAmkError,
  obtain,
  type BriefItem,
  type BriefRequest,
  type CodeGraph,
  type Finding,
  type FindingsRequest,
  type HookEvent,
  type Offer,
  type Provided,
  type Reporter,
} from "@amk/core";
import type { Page } from "@amk/core/output";
import { resolveRoot } from "@amk/core/project";
import type { CheckReport, ListOptions } from "./check/browse.js";
import type { Context, Setup } from "./context.js";
import { isRecent } from "./deliver/recent.js";
import { keepDuringHook, keepPrivateSpecs } from "./keep/keep.js";
import type { LostSpec } from "./keep/lost.js";
import type { Restored, RestoreOptions } from "./keep/restore.js";
import { describeLost, offerLost } from "./keep/wording.js";
import type { Spec } from "./model.js";
import { METHODS, OPTIONS } from "./signatures.js";
import { listFolders } from "./store/folder.js";
import { slugOf } from "./store/slug.js";
import type { BlastRadius } from "./write/radius.js";
import type { Scaffolded, ScaffoldOptions } from "./write/scaffold.js";
import type { Verification, VerifyRequest } from "./write/verify.js";

export interface SpecFirstOptions extends Reporter {
  /** Defaults to the repository around the working folder. */
  root?: string;
  /**
   * The code graph, or a function that loads it on first need. Without it, evidence rests on whole files, and
   * citations are not checked.
   */
  codeGraph?: Provided<CodeGraph>;
  /** Hides the specs that git ignores. */
  shared?: boolean;
  /** Defaults to the system clock. */
  now?: () => number;
}

/** One project's specs. Each call reads the files afresh. */
export interface SpecFirst {
  readonly root: string;

  /** Writes the files that a spec lacks. `name` is a slug, or a title to make one from. */
  scaffold(name: string, options?: ScaffoldOptions): Promise<Scaffolded>;
  /** Those in flight first, each with its criteria, their evidence and its findings. `lost` are those that `restore` can bring back. */
  list(options?: ListOptions): Promise<Page<Spec> & { lost: LostSpec[] }>;
  /** Without a slug: the spec in flight that was last worked on. */
  status(slug?: string): Promise<Spec>;
  /** Whether a spec has reached a stage: by default, `done`. */
  check(slug?: string, options?: { stage?: CheckReport["wanted"] }): Promise<CheckReport>;
  /** Writes what depends on the code that the design names into its "Blast radius". */
  radius(slug: string, options?: { dryRun?: boolean }): Promise<BlastRadius>;
  /** Runs a command, and if it passes, records it as evidence and ticks the criteria. */
  verify(slug: string, request: VerifyRequest): Promise<Verification>;
  archive(slug: string, options?: { undo?: boolean }): Promise<{ slug: string; archived: boolean }>;
  /** Brings back a private spec whose folder is gone, as amk last saw it. */
  restore(slug: string, options?: RestoreOptions): Promise<Restored>;
  /** Deletes amk's copy of a private spec whose folder is gone. */
  discard(slug: string, options?: Pick<RestoreOptions, "id">): Promise<LostSpec>;
  /** @internal For the skill's part of a brief. */
  brief(request: BriefRequest): Promise<BriefItem[]>;
  /** @internal The criteria that a recap should list as still open. */
  findings(request: FindingsRequest): Promise<Finding[]>;
  /** Copies the private specs that changed. Offers those that are lost at the start, and the spec in flight after a compaction. */
  handle(event: HookEvent): Promise<Offer[]>;
  close(): Promise<void>;
}

// Most briefs, recaps and hooks meet no spec, so the parser loads only once there is one to read.
const browsing = () => import("./check/browse.js");
const scaffolding = () => import("./write/scaffold.js");
const restoring = () => import("./keep/restore.js");

export async function openSpecFirst(options: SpecFirstOptions = {}): Promise<SpecFirst> {
  checkArguments("openSpecFirst", arguments, [OPTIONS]);
  const { codeGraph } = options;
  const setup: Setup = {
    root: resolveRoot(options.root),
    shared: options.shared ?? false,
    now: options.now ?? Date.now,
    codeGraph: () => obtain(codeGraph),
    warn: (message) => options.onWarning?.(message),
  };
  const context = async (how?: { isQuick: boolean }) => (await import("./context.js")).newContext(setup, how);
  const lost = async (slug?: string) => (await import("./keep/lost.js")).lostSpecs(setup, slug);
  const keep = () => keepPrivateSpecs(setup);
  const unarchived = () => {
    keep();
    return listFolders(setup).filter(({ archived }) => !archived);
  };

  /** Keeps the private specs as they are before and after `work`. If the spec is not found, offers any copy of it. */
  async function onSpec<Result>(name: string | undefined, work: (context: Context) => Promise<Result>) {
    keep();
    try {
      return await work(await context());
    } catch (error) {
      if (!isAmkError(error) || error.code !== "spec_not_found") throw error;
      const copies = await lost(name === undefined ? undefined : slugOf(name));
      if (copies.length === 0) throw error;
      throw new AmkError(error.code, error.message, { hint: describeLost(copies).join(" ") });
    } finally {
      keep();
    }
  }

  return checkCalls<SpecFirst>(METHODS, {
    root: setup.root,
    scaffold: (name, request = {}) =>
      onSpec(name, async (context) => (await scaffolding()).scaffold(context, name, request)),
    archive: (slug, { undo = false } = {}) =>
      onSpec(slug, async (context) => (await scaffolding()).archive(context, slug, !undo)),
    status: (slug) => onSpec(slug, async (context) => (await browsing()).status(context, slug)),
    check: (slug, { stage = "done" } = {}) =>
      onSpec(slug, async (context) => (await browsing()).check(context, slug, stage)),
    radius: (slug, { dryRun = false } = {}) =>
      onSpec(slug, async (context) => (await import("./write/radius.js")).fillRadius(context, slug, dryRun)),
    verify: (slug, request) =>
      onSpec(slug, async (context) => (await import("./write/verify.js")).verify(context, slug, request)),
    restore: async (slug, request = {}) => (await restoring()).restore(setup, slug, request),
    discard: async (slug, request = {}) => (await restoring()).discard(setup, slug, request),

    async list(request = {}) {
      keep();
      const specs = await (await browsing()).list(await context(), request);
      return { ...specs, lost: (await lost()).filter(({ archived }) => request.all || !archived) };
    },

    async brief(request) {
      const folders = unarchived();
      if (folders.length === 0) return [];
      const { briefItems } = await import("./deliver/brief.js");
      return briefItems(await context(), folders, request);
    },

    async findings(request) {
      const folders = unarchived();
      if (folders.length === 0) return [];
      const { openCriteria } = await import("./deliver/findings.js");
      return openCriteria(await context(), folders, request);
    },

    async handle({ type }) {
      keepDuringHook(setup);
      if (type === "start") return offerLost(await lost());
      const folders = type === "compacted" ? listFolders(setup).filter((each) => isRecent(setup, each)) : [];
      if (folders.length === 0) return [];
      const { offerActiveSpec } = await import("./deliver/hook.js");
      return offerActiveSpec(await context({ isQuick: true }), folders);
    },

    async close() {},
  });
}

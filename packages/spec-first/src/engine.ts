import { checkArguments, checkCalls, obtain } from "@amk/core";
import type {
  BriefItem,
  BriefRequest,
  CodeGraph,
  Finding,
  FindingsRequest,
  HookEvent,
  Offer,
  Provided,
  Reporter,
} from "@amk/core";
import type { Page } from "@amk/core/output";
import { resolveRoot } from "@amk/core/project";
import type { CheckReport, ListOptions } from "./check/browse.js";
import type { Setup } from "./context.js";
import { isRecent } from "./deliver/recent.js";
import type { Verification, VerifyRequest } from "./evidence/verify.js";
import type { Spec } from "./model.js";
import { METHODS, OPTIONS } from "./signatures.js";
import { listFolders } from "./store/folder.js";
import type { BlastRadius } from "./write/radius.js";
import type { Scaffolded, ScaffoldOptions } from "./write/scaffold.js";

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
  /** Those in flight first, each with its criteria, their evidence and its findings. */
  list(options?: ListOptions): Promise<Page<Spec>>;
  /** Without a slug: the spec in flight that was last worked on. */
  status(slug?: string): Promise<Spec>;
  /** Whether a spec has reached a stage: by default, `done`. */
  check(slug?: string, options?: { stage?: CheckReport["wanted"] }): Promise<CheckReport>;
  /** Writes what depends on the code that the design names into its "Blast radius". */
  radius(slug: string, options?: { dryRun?: boolean }): Promise<BlastRadius>;
  /** Runs a command, and if it passes, records it as evidence and ticks the criteria. */
  verify(slug: string, request: VerifyRequest): Promise<Verification>;
  archive(slug: string, options?: { undo?: boolean }): Promise<{ slug: string; archived: boolean }>;
  /** @internal For the skill's part of a brief. */
  brief(request: BriefRequest): Promise<BriefItem[]>;
  /** @internal The criteria that a recap should list as still open. */
  findings(request: FindingsRequest): Promise<Finding[]>;
  /** After a compaction, the spec in flight. */
  handle(event: HookEvent): Promise<Offer[]>;
  close(): Promise<void>;
}

// Most briefs, recaps and hooks meet no spec, so the parser loads only once there is one to read.
const browsing = () => import("./check/browse.js");
const scaffolding = () => import("./write/scaffold.js");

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
  const unarchived = () => listFolders(setup).filter(({ archived }) => !archived);

  return checkCalls<SpecFirst>(METHODS, {
    root: setup.root,
    scaffold: async (name, request = {}) => (await scaffolding()).scaffold(await context(), name, request),
    archive: async (slug, { undo = false } = {}) =>
      (await scaffolding()).archive(await context(), slug, !undo),
    list: async (request = {}) => (await browsing()).list(await context(), request),
    status: async (slug) => (await browsing()).status(await context(), slug),
    check: async (slug, { stage = "done" } = {}) => (await browsing()).check(await context(), slug, stage),

    async radius(slug, { dryRun = false } = {}) {
      const { fillRadius } = await import("./write/radius.js");
      return fillRadius(await context(), slug, dryRun);
    },

    async verify(slug, request) {
      const { verify } = await import("./evidence/verify.js");
      return verify(await context(), slug, request);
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
      const folders = type === "compacted" ? listFolders(setup).filter((each) => isRecent(setup, each)) : [];
      if (folders.length === 0) return [];
      const { offerActiveSpec } = await import("./deliver/hook.js");
      return offerActiveSpec(await context({ isQuick: true }), folders);
    },

    async close() {},
  });
}

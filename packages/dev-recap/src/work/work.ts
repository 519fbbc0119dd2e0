import { isAmkError, type CodeChanges, type CodeGraph, type IndexedFile } from "@amk/core";
import { listProjectFiles } from "@amk/core/files";
import type { Page } from "@amk/core/output";
import { testRuleOf, testSignIn } from "@amk/core/source";
import { readProjectText } from "@amk/core/text";
import type { Context } from "../context.js";
import { commitsSince, defaultBase, startingPoints, type Base, type Commit } from "./base.js";
import { changedFiles, type ChangedFile } from "./files.js";
import { hunksBetween, linesOf, type Hunk } from "./hunks.js";
import { roleOf, type Role } from "./roles.js";

const MAX_SETTINGS_BYTES = 1_000_000;

export interface WorkOptions {
  /**
   * Start where HEAD left this revision. Defaults to the default branch if HEAD is ahead of it, and otherwise to
   * HEAD: the work not yet committed.
   */
  base?: string;
}

export interface WorkFile extends ChangedFile {
  role: Role;
  hunks: Hunk[];
  /** What the code graph knows of it. */
  index: IndexedFile | undefined;
}

/** All that differs between the base and the disk. */
export interface Work {
  base: Base;
  commits: Page<Commit>;
  files: WorkFile[];
  /** Every file of the project, changed or not. */
  paths: readonly string[];
  /** `undefined` without a code graph. */
  symbols: CodeChanges["symbols"] | undefined;
  danglingUses: CodeChanges["danglingUses"];
  danglingImports: CodeChanges["danglingImports"];
  staleGenerated: NonNullable<CodeChanges["staleGenerated"]>;
  missingKeys: NonNullable<CodeChanges["missingKeys"]>;
  limits: string[];
}

export async function readWork(
  context: Context,
  request: WorkOptions,
  { withSimilar = false } = {},
): Promise<Work> {
  const { root } = context;
  const asked = request.base?.trim();
  const [listing, chosen, graph] = await Promise.all([
    listProjectFiles(root),
    asked === undefined ? defaultBase(root) : undefined,
    context.codeGraph(),
  ]);
  const paths = listing.files.map(({ path }) => path);
  const start = await startingPoints(root, paths, { asked, chosen });
  const [changed, commits] = await Promise.all([
    changedFiles(context, listing, start.found),
    commitsSince(root, start.base.commit),
  ]);

  const code = await askGraph(graph, changed.files, withSimilar);
  const indexed = new Map(code.files.map((file) => [file.path, file]));
  const isTest = await testFinder(root, paths, indexed);
  const files = changed.files.map((file): WorkFile => {
    const index = indexed.get(file.path);
    const hunks = file.unread ? [] : hunksBetween(linesOf(file.before), linesOf(file.after));
    return { ...file, index, hunks, role: isTest(file) ? "test" : roleOf(file.path) };
  });
  const limits = [...start.limits, ...changed.limits, ...code.limits];
  return { staleGenerated: [], missingKeys: [], ...code, base: start.base, commits, files, paths, limits };
}

/** The graph applies the same rule, and also knows what the product imports, so its answer comes first. */
async function testFinder(root: string, paths: readonly string[], graph: ReadonlyMap<string, IndexedFile>) {
  const read = (path: string) => {
    try {
      return readProjectText(root, path, { maxBytes: MAX_SETTINGS_BYTES });
    } catch {
      // A runner cannot use settings that are unreadable either.
      return undefined;
    }
  };
  const rule = await testRuleOf({ paths: new Set(paths), read });
  return ({ path, before, after }: ChangedFile) =>
    graph.get(path)?.isTest ?? rule(path, testSignIn(after ?? before ?? "")) !== "code";
}

/** The diff is still worth having when the graph is missing or fails. */
async function askGraph(graph: CodeGraph | undefined, files: readonly ChangedFile[], withSimilar: boolean) {
  const nothing = { files: [], danglingUses: [], danglingImports: [] };
  const lacking = (why: string) => ({
    ...nothing,
    symbols: undefined,
    limits: [`symbols, callers and tests are unknown: ${why}`],
  });
  if (files.length === 0) return { ...nothing, symbols: graph && [], limits: [] };
  if (!graph) return lacking("@amk/codebase-memory is not installed");
  try {
    // The graph says why it skipped a large file, but has no business with the other unread ones.
    const readable = files.filter(({ unread }) => unread === undefined || unread === "too large");
    return await graph.changes(readable, { withSimilar });
  } catch (error) {
    if (!isAmkError(error)) throw error;
    return lacking(`${error.message} ${error.hint}`);
  }
}

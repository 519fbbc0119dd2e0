// The latest commits that touched the lines of many symbols, in one pass over the log. `why` compares the code
// itself and so is exact, but it parses every version, which is too slow for a whole project.
import { patchSince } from "@amk/core/changes";
import { clip, oneLine, type Page } from "@amk/core/output";
import { runGit } from "@amk/core/git";
import { redact } from "@amk/core/redact";
import { extensionOf } from "../../../languages/catalog.js";
import { cached, groupBy } from "../../../model/lists.js";
import { readCommits, type Commit } from "../commits.js";
import { readMessage } from "../message.js";
import { openRepository, type Repository } from "../repository.js";
import { uncommittedEdits } from "../why/uncommitted.js";
import { isTouched, linesBefore, PATCH_FORMAT, readPatches, type Lines, type Patch } from "./hunks.js";

export interface LineHistory {
  /** Newest first. */
  commits: { commit: string; date: string; author: string; subject: string }[];
  /** For each symbol: positions in `commits`. */
  symbols: (Page<number> & { uncommitted?: true })[];
  /** How many commits to source files were read, and whether they are the whole history. */
  read: number;
  isComplete: boolean;
}

interface Span extends Lines {
  symbol: number;
}

const MAX_COMMITS = 500;
const BATCH = 50;
/** Reading stops once the patches have had this many characters. */
const MAX_LENGTH = 12_000_000;
const COMMITS_OF_A_SYMBOL = 10;
const SUBJECT_LENGTH = 200;

/** `undefined` without git or commits. */
export async function lineHistory(
  root: string,
  symbols: readonly (Lines & { path: string })[],
): Promise<LineHistory | undefined> {
  const repository = await openRepository(root);
  if (typeof repository === "string" || symbols.length === 0) return undefined;
  // Lock files and translations would make up most of the patches.
  const patternOf = (path: string) =>
    extensionOf(path) ? `:(icase)*.${extensionOf(path)}` : `:(literal)${path}`;
  const sources = ["--", ...new Set(symbols.map(({ path }) => patternOf(path)))];
  const history: LineHistory = {
    commits: [],
    symbols: symbols.map(() => ({ items: [], total: 0 })),
    read: 0,
    isComplete: false,
  };
  // A version of a file is known by the id of its contents, which follows it through renames and branches.
  const spansIn = await spansAtHead(repository, symbols, history);

  const list = ["rev-list", "--date-order", `--max-count=${MAX_COMMITS + 1}`, repository.head];
  const ids = (await runGit(root, [...list, ...sources]))?.match(/\w+/g) ?? [];
  let length = 0;
  while (history.read < Math.min(ids.length, MAX_COMMITS) && length < MAX_LENGTH) {
    const batch = ids.slice(history.read, history.read + BATCH);
    const input = `${batch.join("\n")}\n`;
    const [commits, output] = await Promise.all([
      readCommits(repository, batch),
      runGit(
        root,
        ["diff-tree", "--stdin", "-r", "-c", "-M", "-l400", "--diff-filter=MR", ...PATCH_FORMAT, ...sources],
        input,
      ),
    ]);
    if (!commits || output === undefined) break;
    const patches = readPatches(output);
    // The oldest commit of a shallow clone seems to add every file.
    for (const commit of commits.filter(({ id }) => !repository.boundary.has(id)))
      record(history, commit, touchedBy(commit, patches.get(commit.id) ?? [], spansIn));
    history.read += batch.length;
    length += output.length;
  }
  return {
    ...history,
    isComplete: history.read === ids.length && !ids.some((id) => repository.boundary.has(id)),
  };
}

/** Carries the symbols from the files on disk back to HEAD, and marks those that differ. */
async function spansAtHead(
  repository: Repository,
  symbols: readonly (Lines & { path: string })[],
  history: LineHistory,
): Promise<Map<string, Span[]>> {
  const { folder, head, prefix } = repository;
  const [tree = "", edits, output = ""] = await Promise.all([
    runGit(folder, ["ls-tree", "-r", "-z", head]),
    uncommittedEdits(repository),
    patchSince(folder, head, [], ["-M", "-l400", "--diff-filter=MR", "--ignore-submodules", ...PATCH_FORMAT]),
  ]);
  const blobs = new Map([...tree.matchAll(/ blob (\w+)\t([^\0]+)/g)].map(([, blob, path]) => [path, blob]));
  const editsByPath = new Map(edits.map((edit) => [edit.path.slice(prefix.length), edit]));
  const patches = new Map(
    readPatches(output)
      .get("")
      ?.map((patch) => [patch.before, patch]),
  );

  const spansIn = new Map<string, Span[]>();
  const spans = symbols.map(({ path, line, endLine }, symbol) => ({ path, line, endLine, symbol }));
  for (const [path, own] of groupBy(spans, (span) => span.path)) {
    const edit = editsByPath.get(path);
    const blob = edit ? edit.before : blobs.get(path);
    const patch = edit && patches.get(blob ?? "");
    const differing = blob ? own.filter((span) => patch && isTouched(span, patch)) : edit ? own : [];
    for (const { symbol } of differing) Object.assign(history.symbols[symbol] ?? {}, { uncommitted: true });
    if (blob) cached(spansIn, blob, () => []).push(...(patch ? carriedBack(own, patch) : own));
  }
  return spansIn;
}

/** The symbols that a commit touched. On the way, it learns where they stood in the versions before. */
function touchedBy({ files }: Commit, patches: readonly Patch[], spansIn: Map<string, Span[]>): Set<number> {
  const touched = files.flatMap(({ before, after = "" }) => (before ? [] : (spansIn.get(after) ?? [])));
  for (const patch of patches) {
    const spans = spansIn.get(patch.after) ?? [];
    // A merge has no files of its own: its lines came from the commits that it joins.
    if (files.length > 0) touched.push(...spans.filter((span) => isTouched(span, patch)));
    const known = cached(spansIn, patch.before, () => []);
    const placed = new Set(known.map(({ symbol }) => symbol));
    known.push(...carriedBack(spans, patch).filter(({ symbol }) => !placed.has(symbol)));
  }
  return new Set(touched.map(({ symbol }) => symbol));
}

function carriedBack(spans: readonly Span[], patch: Patch): Span[] {
  return spans.flatMap((span) => {
    const lines = linesBefore(span, patch);
    return lines ? { ...lines, symbol: span.symbol } : [];
  });
}

function record(
  { commits, symbols }: LineHistory,
  { id, date, author, message }: Commit,
  touched: Set<number>,
) {
  if (touched.size === 0) return;
  for (const own of [...touched].flatMap((symbol) => symbols[symbol] ?? []))
    if (++own.total <= COMMITS_OF_A_SYMBOL) own.items.push(commits.length);
  const subject = clip(readMessage(message).subject, SUBJECT_LENGTH);
  commits.push({ commit: id, date, author: oneLine(redact(author)), subject });
}

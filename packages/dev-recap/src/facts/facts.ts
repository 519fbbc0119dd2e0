import type { CodeUse, SymbolChange } from "@amk/core";
import type { FileChange } from "@amk/core/changes";
import { page, type Page, type PageRequest } from "@amk/core/output";
import type { Base, Commit } from "../work/base.js";
import type { Role } from "../work/roles.js";
import type { Work, WorkFile, WorkOptions } from "../work/work.js";
import { readingOrder } from "./order.js";
import { passagesOf, type Passage } from "./passages.js";

export interface FactsOptions extends WorkOptions, PageRequest {
  /** Only this file, or the files in this folder. Relative to the root. */
  path?: string;
}

export interface RecapSymbol extends Omit<SymbolChange, "callers" | "tests"> {
  /** What uses it directly, tests aside. For a name that is gone, what still calls that name. */
  callers: Page<CodeUse>;
  /** The test files nearest to it; `null` where calls are not traced. */
  tests: Page<CodeUse> | null;
}

export interface RecapFile extends FileChange {
  role: Role;
  /** How many lines. */
  added: number;
  removed: number;
  /** Why its lines were not looked at, such as `binary`. */
  unread?: string;
  symbols: RecapSymbol[];
  /** Empty for a file that was added or removed whole. */
  passages: Passage[];
}

/** `items` are the changed files, in the order to read them. */
export interface Facts extends Page<RecapFile> {
  base: Base;
  commits: Page<Commit>;
  /** Of all the files, on this page or not. */
  lines: { added: number; removed: number };
  /** How many symbols outside tests changed in each way; `null` without a code graph. */
  symbols: Record<SymbolChange["change"], number> | null;
  /** What the answer leaves out. */
  limits: string[];
}

const MAX_USES = 20;

export function factsOf(work: Work, { path = "", limit, offset }: FactsOptions): Facts {
  const isWanted = (each: { path: string }) => path === "" || `${each.path}/`.startsWith(`${path}/`);
  const files = readingOrder(work).filter(isWanted);
  const symbols = work.symbols?.filter(isWanted);

  const byFile = new Map<string, SymbolChange[]>();
  for (const symbol of symbols ?? []) {
    const siblings = byFile.get(symbol.path) ?? [];
    siblings.push(symbol);
    byFile.set(symbol.path, siblings);
  }
  // What a renamed file lost still has the old path.
  const symbolsOf = ({ path: now, was }: WorkFile) =>
    [now, was ?? []].flat().flatMap((each) => byFile.get(each) ?? []);

  const { items, total } = page(files, { limit, offset });
  return {
    base: work.base,
    commits: work.commits,
    lines: linesIn(files),
    symbols: symbols ? tally(symbols) : null,
    items: items.map((file) => describe(file, symbolsOf(file))),
    total,
    limits: work.limits,
  };
}

function describe(file: WorkFile, symbols: readonly SymbolChange[]): RecapFile {
  const { path, status, was, role, unread } = file;
  const isGone = ({ change }: SymbolChange) => Number(change === "removed");
  return {
    path,
    status,
    was,
    role,
    ...linesIn([file]),
    unread,
    symbols: symbols
      .toSorted((a, b) => isGone(a) - isGone(b) || a.line - b.line)
      .map(({ callers, tests, ...symbol }) => ({
        ...symbol,
        callers: page(callers, { limit: MAX_USES }),
        tests: tests && page(tests, { limit: MAX_USES }),
      })),
    passages: passagesOf(file),
  };
}

function linesIn(files: readonly WorkFile[]): Facts["lines"] {
  const hunks = files.flatMap((file) => file.hunks);
  const count = (side: "added" | "removed") => hunks.reduce((sum, hunk) => sum + hunk[side].length, 0);
  return { added: count("added"), removed: count("removed") };
}

function tally(symbols: readonly SymbolChange[]) {
  const counts = { added: 0, modified: 0, removed: 0, renamed: 0, moved: 0 };
  for (const { change, isTest } of symbols) if (!isTest) counts[change]++;
  return counts;
}

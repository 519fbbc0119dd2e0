// What the code graph adds to a task's words. A report names what its author called, and reads like the tests of the
// code at fault, so the fault is often in something that one of those uses.
import { USE_ROLES } from "../../facts/occurrences.js";
import { fileIdOf } from "../../facts/symbol-ids.js";
import { cached } from "../../model/lists.js";
import type { Model } from "../../model/model.js";
import type { FileMatch } from "./matches.js";

/** Each value runs from 0 to 1, and each key is an id. */
export interface GraphSignals {
  filesUsedByTests: ReadonlyMap<number, number>;
  filesUsedByNamed: ReadonlyMap<number, number>;
  symbolsUsedByNamed: ReadonlyMap<number, number>;
}

export const NO_GRAPH_SIGNALS: GraphSignals = {
  filesUsedByTests: new Map(),
  filesUsedByNamed: new Map(),
  symbolsUsedByNamed: new Map(),
};

const BEST_TESTS = 5;
/** A test file that matches half as well as the best counts a thirtieth as much. */
const SHARPNESS = 5;

export function graphSignals(model: Model, files: readonly FileMatch[]): GraphSignals {
  // What the whole project uses says nothing about one task.
  const rarity = (users = 0) => Math.log1p(files.length / (1 + users)) / Math.log1p(files.length);
  return { filesUsedByTests: usedByTests(model, files, rarity), ...usedByNamed(model, files, rarity) };
}

type Rarity = (users: number | undefined) => number;

function usedByTests(model: Model, files: readonly FileMatch[], rarity: Rarity): Map<number, number> {
  const tests = files
    .filter(({ file, text }) => file.isTest && text > 0)
    .sort((a, b) => b.text - a.text)
    .slice(0, BEST_TESTS);
  const total = tests.reduce((sum, { text }) => sum + text ** SHARPNESS, 0);
  const shares = new Map<number, number>();
  for (const { file, text } of tests) {
    const used = model.occurrences.tracedIn(file.id, USE_ROLES).map(({ symbol }) => fileIdOf(symbol));
    for (const id of new Set(used)) if (id !== file.id) add(shares, id, text ** SHARPNESS / total);
  }
  for (const [id, share] of shares)
    shares.set(id, share * rarity(model.occurrences.userCount(id, USE_ROLES)));
  return shares;
}

function usedByNamed(model: Model, files: readonly FileMatch[], rarity: Rarity) {
  const counts = new Map<number, Map<number, number>>();
  const rarityOf = (id: number) =>
    rarity(cached(counts, fileIdOf(id), () => model.occurrences.fileCounts(fileIdOf(id), USE_ROLES)).get(id));

  const [filesUsedByNamed, symbolsUsedByNamed] = [new Map<number, number>(), new Map<number, number>()];
  for (const { file, symbols } of files) {
    if (file.isTest) continue;
    for (const { id, named } of symbols.values()) {
      if (named === 0) continue;
      const uses = model.occurrences.tracedIn(file.id, USE_ROLES).filter(({ enclosing }) => enclosing === id);
      const byFile = new Map<number, number>();
      for (const used of new Set(uses.map(({ symbol }) => symbol))) {
        if (used === id) continue;
        const worth = named * rarityOf(id) * rarityOf(used);
        add(symbolsUsedByNamed, used, worth);
        byFile.set(fileIdOf(used), Math.max(byFile.get(fileIdOf(used)) ?? 0, worth));
      }
      for (const [used, worth] of byFile) if (used !== file.id) add(filesUsedByNamed, used, worth);
    }
  }
  return { filesUsedByNamed, symbolsUsedByNamed };
}

function add(values: Map<number, number>, id: number, worth: number): void {
  values.set(id, Math.min(1, (values.get(id) ?? 0) + worth));
}

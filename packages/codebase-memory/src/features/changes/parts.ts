// What each folder, file and symbol of a change reaches, taken apart from the rest of the change.
import { groupBy } from "../../model/lists.js";
import { looseEnds } from "../impact/loose-ends.js";
import { dependentsAmong, reachOf, type Reach, type ReachedTest } from "../impact/reach.js";
import { routesAmong } from "../impact/routes.js";
import type { TestSearch } from "../impact/test-search.js";
import { walk, type Origin } from "../impact/walk.js";
import type { TestCommand } from "./test-commands.js";

/** A folder, a file, or a symbol in a file. */
interface Holder {
  path: string;
  qualifiedName?: string;
}

/** One changed symbol, or the change of a file as such. */
export interface Cause extends Holder {
  origins: readonly Origin[];
}

export interface ChangePart {
  /** Each of these holds the same changes: a method, its class, its file and so on. */
  holders: Holder[];
  impact: Reach;
  commands: TestCommand[];
}

interface Tracing {
  search: TestSearch;
  depth: number;
  /** The test files that themselves changed. */
  edited: readonly ReachedTest[];
  commandsFor: (tests: readonly ReachedTest[]) => TestCommand[];
}

/** Each part needs walks of its own, so a sweeping change has only its outer parts traced. */
const MAX_PARTS = 1_000;
const MAX_STEPS = 150_000;
/** The parts share this many rows of each list. */
const ROWS = { all: 12_000, least: 20, most: 500 };

/** The outermost come first. `total` counts those that were not traced too. */
export function partsOf(causes: readonly Cause[], { search, depth, edited, commandsFor }: Tracing) {
  const held = causes.flatMap((cause, number) =>
    holdersOf(cause).map((holder) => ({ holder, cause, number })),
  );
  const byHolder = groupBy(held, ({ holder }) => `${holder.path}\0${holder.qualifiedName ?? ""}`);
  const outerFirst = [...byHolder.values()].sort((a, b) => levelOf(a[0]?.holder) - levelOf(b[0]?.holder));
  const groups = [...groupBy(outerFirst, (each) => each.map(({ number }) => number).join()).values()];
  const limit = Math.min(ROWS.most, Math.max(ROWS.least, Math.floor(ROWS.all / groups.length)));

  const items: ChangePart[] = [];
  let steps = 0;
  for (const group of groups) {
    if (steps > MAX_STEPS || items.length === MAX_PARTS) break;
    const own = group[0]?.map(({ cause }) => cause) ?? [];
    const origins = own.flatMap((cause) => cause.origins);
    const reached = walk(search.graph, origins, depth);
    const { callers } = looseEnds(search.graph, origins, reached, depth);
    const tests = withEdited(
      edited.filter(({ path }) => own.some((cause) => cause.path === path)),
      search.all(origins, depth),
    );
    const routes = routesAmong(search.graph, origins, reached, depth);
    steps += origins.length + reached.length + tests.length;
    items.push({
      holders: group.flatMap(([first]) => first?.holder ?? []),
      impact: reachOf(dependentsAmong([...reached, ...callers]), tests, routes, { limit }),
      commands: commandsFor(tests),
    });
  }
  return { items, total: groups.length };
}

/** The tests to run: those that changed, and then the others that were reached. */
export function withEdited(edited: readonly ReachedTest[], reached: readonly ReachedTest[]): ReachedTest[] {
  const isEdited = new Set(edited.map(({ path }) => path));
  return [...edited, ...reached.filter(({ path }) => !isEdited.has(path))];
}

function holdersOf({ path, qualifiedName }: Cause): Holder[] {
  const startsOf = (name: string, mark: string) =>
    name.split(mark).map((_, at, parts) => parts.slice(0, at + 1).join(mark));
  return [
    ...startsOf(path, "/").map((start) => ({ path: start })),
    ...(qualifiedName === undefined ? [] : startsOf(qualifiedName, ".")).map((start) => ({
      path,
      qualifiedName: start,
    })),
  ];
}

/** Every folder and file comes before any symbol. */
function levelOf({ path, qualifiedName }: Holder = { path: "" }): number {
  return qualifiedName === undefined ? path.split("/").length : 1_000 + qualifiedName.split(".").length;
}

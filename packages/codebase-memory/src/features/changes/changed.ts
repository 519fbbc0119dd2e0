import type { MissingKey, Reporter, StaleGenerated } from "@amk/core";
import { comparisons, listChanges, readChanges } from "@amk/core/changes";
import type { Comparison, FileChange, FileDiff } from "@amk/core/changes";
import { hiddenAmongGone, isSecretFile } from "@amk/core/files";
import { counted, page, type Page, type PageRequest } from "@amk/core/output";
import { languageOf } from "../../languages/catalog.js";
import { folderOf, isWithin } from "../../languages/paths.js";
import { limitsOfReach } from "../../model/gaps.js";
import { cached, groupBy } from "../../model/lists.js";
import type { Model, ModelSource } from "../../model/model.js";
import type { CodeSymbol } from "../../model/symbols.js";
import { isSuite } from "../../model/suites.js";
import { isSettingsOfKind } from "../../model/test-setup.js";
import { isInlineTest, isTestAt } from "../../model/tests.js";
import { excerptAt } from "../../model/text/excerpt.js";
import { textFile } from "../../model/text/text-file.js";
import { positionKey, type Mention } from "../../model/usage/tiers.js";
import { companions, type Companion } from "../history/companions/companions.js";
import { commitLog, type LoggedCommit } from "../history/log.js";
import { browserSuitesBeside } from "../impact/browser-tests.js";
import { DATA_LIMIT } from "../impact/data-files.js";
import { looseEnds } from "../impact/loose-ends.js";
import { dependentsAmong, depthLimit, reachOf } from "../impact/reach.js";
import type { Dependent, Reach, ReachedTest } from "../impact/reach.js";
import { ReverseGraph } from "../impact/reverse-graph.js";
import { routesAmong } from "../impact/routes.js";
import { TestSearch } from "../impact/test-search.js";
import { walk } from "../impact/walk.js";
import { limitsOfRoutes } from "../routes/request-gaps.js";
import { brokenImportFinder, type BrokenImport } from "./broken-imports.js";
import { accessorFinder, editsIn, withOldVersions, type Edit, type OldFile } from "./edits.js";
import { filesToTest } from "./file-tests.js";
import { Leftovers, type Leftover } from "./leftovers.js";
import { missingKeys } from "./missing-keys.js";
import { originsOfEdit, originsOfFileChange } from "./origins.js";
import { partsOf, withEdited, type Cause, type ChangePart } from "./parts.js";
import { staleGenerated } from "./stale-generated.js";
import { loadTestPlanner, type TestCommand, type TestPlanner } from "./test-commands.js";
import { unaccountedForChanges } from "./unaccounted.js";

export interface ChangedOptions extends PageRequest {
  /** Compare with the commit where HEAD left this revision. Defaults to HEAD: the work not yet committed. */
  base?: string;
  /** The most steps to follow. Defaults to all. */
  depth?: number;
  /** The folder from which the commands will be run. Defaults to the root. */
  cwd?: string;
  /** Adds `parts` to the answer. */
  parts?: boolean;
}

/** A removed symbol has the place that it had. */
export interface ChangedSymbol extends Omit<CodeSymbol, "exported"> {
  /** `renamed` and `moved` mean that its code is the same. */
  change: "added" | "modified" | "removed" | "renamed" | "moved";
  /** What it was before, if its name, path or signature was another. */
  was?: { qualifiedName: string; path: string; signature: string };
  /** What uses it directly, tests aside. For a name that is gone, what still calls that name. */
  callers: Page<Dependent>;
  /** The test files within three steps of it. */
  tests: Page<ReachedTest>;
}

export interface ChangedFile extends FileChange {
  /** Whether code outside its symbols changed, such as an import. */
  topLevel: boolean;
}

/** `items` are the symbols that differ, those in tests last. */
export interface Changed extends Page<ChangedSymbol> {
  repositories: Comparison[];
  /** The places that probably still use a name that is gone. Each has its line as `text`, with secrets removed. */
  leftovers: Page<Leftover & { text: string }>;
  /** How many other lines have such a name, with too little to tie them to the symbol. */
  weakLeftovers: number;
  files: Page<ChangedFile>;
  /** The changed sources of generated files that have not changed. */
  staleGenerated: Page<StaleGenerated>;
  /** The new keys that the main language lacks, or that the translations which are kept in step with it do. */
  missingKeys: Page<MissingKey>;
  /** The files that have nearly always changed with these, and have not now. */
  companions: Page<Companion>;
  /** What depends on the changes. Its `tests` are those to run: a test file that itself changed is at distance 0. */
  impact: Reach;
  /** If they were asked for: what each changed folder, file and symbol reaches by itself. */
  parts?: Page<ChangePart>;
  /** The commands that run those tests. amk never runs one. */
  commands: Page<TestCommand>;
  /** The test files for which the project shows no runner. */
  withoutCommand: Page<string>;
  /** The changed files that no known test reaches, with code first. One may still do so unseen. */
  withoutTests: Page<string>;
  /** If there are such files: the folders of the browser tests that are not listed, which may reach them. */
  browserSuites: string[];
  /** The changed symbols' names in strings, templates, settings and other languages, where the walk cannot go on. */
  mentions: Page<Mention>;
  /** More may depend on the changes than the certain dependents. */
  lowerBound: boolean;
  /** Why there may be more. */
  limits: string[];
}

const TEST_DEPTH = 3;

export async function changed(
  index: ModelSource,
  request: ChangedOptions,
  reporter: Reporter,
): Promise<Changed> {
  const { root } = index;
  const listing = await index.query((model) => model.listing);
  const listed = new Set(listing.files.map(({ path }) => path));
  const isHidden = (path: string) =>
    isSecretFile(path) ||
    /(^|\/)\.agent\//.test(path) ||
    listing.excluded.some((rule) => isWithin(path, rule.path.replace(/\/$/, "")));
  const isWanted = ({ path, status }: FileChange) =>
    status === "removed" ? !isHidden(path) : listed.has(path);

  const { found, limits } = await comparisons(root, [...listed], request.base);
  const diffs: FileDiff[][] = [];
  // The ignore rules hide a lock file, but a change of the dependencies needs tests.
  const folders = new Set([...listed].map(folderOf));
  const isLock = ({ path }: FileChange) => folders.has(folderOf(path)) && isSettingsOfKind(path, "lock");
  const locks: FileChange[] = [];
  for (const comparison of found) {
    const all = await listChanges(root, comparison);
    const hiddenLocks = all.filter((change) => !isWanted(change) && isLock(change));
    locks.push(...(await readChanges(root, comparison, hiddenLocks)));
    const changes = all.filter(isWanted);
    const gone = changes.flatMap(({ status, path, was }) => (status === "removed" ? path : (was ?? [])));
    const hidden = new Set((await hiddenAmongGone(root, gone)).map(({ path }) => path));
    // A file that left a hidden place is new, since its earlier name and text are still hidden.
    const visible = changes
      .filter(({ path }) => !hidden.has(path))
      .map((each): FileChange => (hidden.has(each.was ?? "") ? { path: each.path, status: "added" } : each));
    diffs.push(await readChanges(root, comparison, visible));
  }
  const base = found.find(({ path }) => path === "")?.commit;

  const log = await commitLog(root, reporter);
  const absent = base ? await companions(root, base, reporter, log) : [];
  const files = await withOldVersions(index, diffs.flat());
  const findBroken = await brokenImportFinder(files);

  const planTests = await loadTestPlanner();

  const report = await index.query(
    (model) => describe(model, files, locks, findBroken(model), log.commits, planTests, request),
    {
      routes: true,
      text: true,
    },
  );
  const named = new Set([
    ...report.staleGenerated.items.flatMap(({ outputs }) => outputs),
    ...report.missingKeys.items.flatMap(({ missingFrom }) => missingFrom),
  ]);
  return {
    ...report,
    repositories: found,
    companions: page(
      absent.filter(({ path }) => !named.has(path)),
      { limit: request.limit },
    ),
    lowerBound: report.lowerBound || limits.length > 0,
    limits: [...limits, ...report.limits],
  };
}

function describe(
  model: Model,
  files: readonly OldFile[],
  locks: readonly FileChange[],
  brokenImports: readonly BrokenImport[],
  commits: readonly LoggedCommit[],
  planTests: TestPlanner,
  { depth = Infinity, limit, offset, cwd = model.root, parts }: ChangedOptions,
): Omit<Changed, "repositories" | "companions"> {
  const { edits, topLevels, unread } = editsIn(model, files);
  const changes = [...files, ...locks].sort(byPlace(model)).map(({ path, status, was }) => ({
    path,
    status,
    was,
    topLevel: topLevels.has(path),
  }));

  const graph = new ReverseGraph(model);
  const leftovers = new Leftovers(model, files, edits, brokenImports, { countsWeak: true });
  const editsByPath = groupBy(edits, ({ before, now }) => (now ?? before)?.path ?? "");
  const editsOf = (path: string) => editsByPath.get(path) ?? [];
  const originsByPath = new Map(
    [...editsByPath].map(([path, own]) => [
      path,
      own.flatMap((edit) => originsOfEdit(graph, edit, leftovers)),
    ]),
  );
  const originsIn = (path: string) => cached(originsByPath, path, () => []);
  for (const change of changes) originsIn(change.path).push(...originsOfFileChange(graph, change, leftovers));
  const toTest = filesToTest(graph, changes, editsOf);
  for (const file of toTest) originsIn(file.path).push(...file.origins);
  const origins = [...originsByPath.values()].flat();
  const reached = walk(graph, origins, depth);
  const loose = looseEnds(graph, origins, reached, depth);
  const code = dependentsAmong([...reached, ...loose.callers]);
  const search = new TestSearch(graph);
  const tests = search.all(origins, depth);
  const edited = changedTests(model, changes, edits);
  const isEdited = new Set(edited.map(({ path }) => path));
  const toRun = withEdited(edited, tests);
  const withoutTests = toTest
    .filter(({ path }) => !isEdited.has(path) && !search.reachesAny(originsIn(path)))
    .sort((a, b) => Number(a.isData) - Number(b.isData))
    .map(({ path }) => path);

  // A field stands for its generated accessors, and their users are its own.
  const accessorsOf = accessorFinder(edits);
  const generated = new Set(edits.flatMap(accessorsOf));
  const placed = edits.flatMap((edit) => {
    const symbol = edit.now ?? edit.before;
    return symbol && !generated.has(edit) ? [{ ...symbol, edit }] : [];
  });
  const shown = page(placed.sort(byPlace(model)), { limit, offset });
  const originsWith = (edit: Edit) =>
    [edit, ...accessorsOf(edit)].flatMap((each) => originsOfEdit(graph, each, leftovers));
  const items = shown.items.map(({ name, qualifiedName, kind, path, line, endLine, signature, edit }) => {
    const own = originsWith(edit);
    const callers = dependentsAmong(walk(graph, own, 1));
    const symbol = { name, qualifiedName, kind, path, line, endLine, signature };
    return {
      ...symbol,
      ...changeOf(edit),
      callers: page(callers, { limit }),
      tests: page(search.all(own, TEST_DEPTH), { limit }),
    };
  });

  const languages = files.flatMap(({ path }) => languageOf(path) ?? []);
  const homes = languages.map(({ family, name }) => ({ family, language: name }));
  const modified = edits.flatMap(({ before, now }) => (before && now && !now.isTest ? now : []));
  const unaccounted = unaccountedForChanges(model, modified);
  const routes = routesAmong(graph, origins, reached, depth);
  const limits = new Set([
    ...unreadLimit(unread),
    ...(toTest.some(({ isData }) => isData) ? [DATA_LIMIT] : []),
    ...leftovers.limits,
    ...loose.limits,
    ...unaccounted.limits,
    ...limitsOfReach(model, homes),
    ...limitsOfRoutes(model, routes, homes),
    ...depthLimit(depth, reached),
  ]);
  const left = page(leftovers.listed, { limit, offset });
  const withText = (each: Leftover) => ({
    ...each,
    text: excerptAt(textFile(model, each.path), each.line, each.column),
  });
  const plan = (tests: readonly ReachedTest[]) => planTests(model, tests, cwd);
  const { commands, withoutCommand } = plan(toRun);
  const causes = (): Cause[] => [
    ...placed.map(({ path, qualifiedName, edit }) => ({ path, qualifiedName, origins: originsWith(edit) })),
    ...changes.map((change) => ({
      path: change.path,
      origins: originsOfFileChange(graph, change, leftovers),
    })),
    ...toTest,
  ];
  const isLeftover = new Set(leftovers.listed.map(positionKey));
  return {
    leftovers: { items: left.items.map(withText), total: left.total },
    weakLeftovers: leftovers.weak,
    staleGenerated: page(staleGenerated(model, files, edits, commits), { limit }),
    missingKeys: page(missingKeys(model, files, commits), { limit }),
    items,
    total: shown.total,
    files: page(changes, { limit }),
    impact: reachOf(code, toRun, routes, { limit, offset }),
    ...(parts && {
      parts: partsOf(causes(), { search, depth, edited, commandsFor: (each) => plan(each).commands }),
    }),
    commands: page(commands, { limit, offset }),
    withoutCommand: page(withoutCommand, { limit, offset }),
    withoutTests: page(withoutTests, { limit, offset }),
    browserSuites: withoutTests.length > 0 ? browserSuitesBeside(model, toRun) : [],
    mentions: page(
      unaccounted.mentions.filter((each) => !isLeftover.has(positionKey(each))),
      { limit, offset },
    ),
    lowerBound: limits.size > 0 || leftovers.weak > 0 || reached.some(({ certain }) => !certain),
    limits: [...limits],
  };
}

export function changeOf({ before, now }: Edit): Pick<ChangedSymbol, "change" | "was"> {
  if (!before) return { change: "added" };
  if (!now) return { change: "removed", ...before.inCell };
  const { qualifiedName, path, signature } = before;
  const was = { qualifiedName, path, signature };
  if (qualifiedName !== now.qualifiedName) return { change: "renamed", was };
  if (path !== now.path)
    return { change: before.fingerprint === now.fingerprint ? "moved" : "modified", was };
  return signature === now.signature ? { change: "modified" } : { change: "modified", was };
}

function changedTests(model: Model, files: readonly ChangedFile[], edits: readonly Edit[]): ReachedTest[] {
  const holders = new Set(
    edits.flatMap(({ now }) => (now && isInlineTest(now.path, now.qualifiedName) ? now.path : [])),
  );
  const itself = { line: 1, from: null, distance: 0, relation: "uses", certain: true } as const;
  return files
    .filter(({ path, status }) => holders.has(path) || (status !== "removed" && isSuite(model, path)))
    .map(({ path }) => ({ ...itself, path, on: path, symbols: [] }));
}

export function unreadLimit(paths: readonly string[]): string[] {
  if (paths.length === 0) return [];
  return [`${counted(paths.length, "file")} could not be compared, such as ${paths[0]}`];
}

/** Sorts by path and line, with tests last. */
export function byPlace(model: Model) {
  const isTest = (path: string) => Number(isTestAt(model, path));
  return (a: { path: string; line?: number }, b: typeof a): number => {
    if (a.path === b.path) return (a.line ?? 0) - (b.line ?? 0);
    return isTest(a.path) - isTest(b.path) || (a.path < b.path ? -1 : 1);
  };
}

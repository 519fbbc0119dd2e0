import { checkArguments, checkCalls, embedderForSearch } from "@amk/core";
import type { BriefItem, CodeGraph, Embedder, Provided, Reporter, Services, Vectors } from "@amk/core";
import { page, type Page, type PageRequest } from "@amk/core/output";
import { resolveRoot } from "@amk/core/project";
import { callees, type Callees } from "../features/callees.js";
import type { Callers } from "../features/callers.js";
import { coverage, type Coverage } from "../features/coverage.js";
import { DEFAULT_MAP_TOKENS } from "../features/defaults.js";
import { definitions, type Definitions } from "../features/definitions.js";
import type { FindOptions, FoundPage } from "../features/find.js";
import { graph, type Graph } from "../features/graph.js";
import type { Importers } from "../features/importers.js";
import type { CodebaseMap } from "../features/map/draw-map.js";
import type { SymbolVectors } from "../features/meaning/symbol-vectors.js";
import { outline, type Outline } from "../features/outline.js";
import type { RankedFile } from "../features/rank/explain.js";
import { routes, type Routes } from "../features/routes/routes.js";
import type { ShowOptions, Sources } from "../features/show.js";
import { stats, type Stats } from "../features/stats.js";
import type { Uses, UsesOptions } from "../features/uses.js";
import type { Model, Needs } from "../model/model.js";
import {
  indexPath,
  indexSymbol,
  indexTarget,
  requireBudget,
  requireLine,
  requirePage,
  requireRole,
  requireText,
  symbolIfAny,
} from "./arguments.js";
import { namingCells, withCells } from "./cells.js";
import { codeGraphOf } from "./code-graph.js";
import { LiveIndex } from "./live-index.js";
import { questionsOn, type Questions } from "./questions.js";
import type { Ranker } from "./ranked.js";
import { METHODS, OPTIONS } from "./signatures.js";

export interface CodebaseMemoryOptions extends Reporter {
  /** Defaults to the repository around the working folder. */
  root?: string;
  /** Lets `find` and the brief search by meaning as well as by words. */
  embedder?: Provided<Embedder>;
  /** For answers that other people see: `coverage` counts the files that rules exclude, and does not list them. */
  shared?: boolean;
  /** Lets `why` show the notes and conversations that rest on its target. */
  memoriesOn?: Services["memoriesOn"];
}

export interface IndexOptions {
  /** Parse every file again. */
  full?: boolean;
  /** Whether to resolve calls. The choice holds until it is made again. */
  calls?: boolean;
  /** Only report what an update would do. */
  dryRun?: boolean;
}

export interface IndexReport extends Stats {
  /** Whether the index already matched the files. */
  upToDate: boolean;
  added: Page<string>;
  changed: Page<string>;
  removed: Page<string>;
  /** How many files' calls had to be resolved again. */
  resolved: number;
}

export interface QueryOptions extends PageRequest {
  /** Where relative paths start. Defaults to the root. */
  cwd?: string;
}

/**
 * The code graph of one project. Each query first brings the index up to date. A symbol is `name`,
 * `Class.method` or `path#name`; lists are whole unless a `limit` is given.
 */
export interface CodebaseMemory extends Questions {
  readonly root: string;
  /** What other amk packages take, to anchor memory to code. */
  readonly codeGraph: CodeGraph;

  index(options?: IndexOptions): Promise<IndexReport>;
  /** An overview within `budget` tokens: 1,500 by default. */
  map(options?: { budget?: number }): Promise<CodebaseMap>;
  def(symbol: string, options?: QueryOptions): Promise<Definitions>;
  show(symbol: string, options?: ShowOptions & QueryOptions): Promise<Sources>;
  /** Every use of a symbol, or of any other name or string, in code and in every text file. */
  uses(target: string, options?: UsesOptions & QueryOptions): Promise<Uses>;
  callers(symbol: string, options?: QueryOptions): Promise<Callers>;
  callees(symbolOrPath: string, options?: QueryOptions): Promise<Callees>;
  find(words: string, options?: FindOptions): Promise<FoundPage>;
  /** The files that bear on a task, best first, each with its best symbols and the signals behind their scores. */
  rank(task: string, options?: PageRequest): Promise<Page<RankedFile>>;
  file(path: string, options?: QueryOptions): Promise<Outline>;
  /** Who imports a file, a folder or a package. */
  importers(target: string, options?: QueryOptions): Promise<Importers>;
  /** The HTTP routes that match every word of `pattern`: a method, a URL's path, or any text. */
  routes(pattern?: string, options?: PageRequest): Promise<Routes>;
  /** What is and is not indexed: everywhere, or in `paths`. */
  coverage(options?: QueryOptions & { paths?: readonly string[] }): Promise<Coverage>;
  /** @internal The code that bears on a task, with its callers and tests, best first. */
  brief(task: string): Promise<BriefItem[]>;
  stats(): Promise<Stats>;
  graph(): Promise<Graph>;
  /** The symbols' vectors, which `find` otherwise makes a few at a time. */
  vectors(): Promise<Vectors>;
  close(): Promise<void>;
}

const LISTED_CHANGES = 20;
const NAME_THEIR_CELLS = ["def", "callers", "uses"];

// Importing a module again takes as long as a whole answer about a rare name.
let callersFeature: Promise<typeof import("../features/callers.js")> | undefined;
let usesFeature: Promise<typeof import("../features/uses.js")> | undefined;

export async function openCodebaseMemory({
  root: folder,
  embedder,
  shared,
  memoriesOn,
  ...reporter
}: CodebaseMemoryOptions = {}): Promise<CodebaseMemory> {
  checkArguments("openCodebaseMemory", arguments, [OPTIONS]);
  const root = resolveRoot(folder);
  const index = new LiveIndex(root, reporter);
  let symbolVectors: Promise<SymbolVectors> | undefined;
  const openVectors = () =>
    (symbolVectors ??= import("../features/meaning/symbol-vectors.js").then(
      ({ SymbolVectors }) => new SymbolVectors(index, reporter),
    ));

  const ranked = () => import("./ranked.js");
  const ranker = async (): Promise<Ranker> => {
    const activeEmbedder = await embedderForSearch(embedder, reporter.onWarning);
    const nearnessTo = async (words: string) =>
      activeEmbedder && (await openVectors()).nearnessTo(words, activeEmbedder);
    return { index, reporter, nearnessTo };
  };

  const ask = <Answer>(read: (model: Model) => Answer, needs?: Needs) =>
    index.query((model) => withCells(model, read(model)), { keptModel: true, ...needs });

  const memory = checkCalls<CodebaseMemory>(METHODS, {
    root,
    codeGraph: namingCells(root, ["resolve", "radius", "changes"], codeGraphOf(index)),
    ...questionsOn(index, { ...reporter, memoriesOn }),

    index: ({ full, calls, dryRun } = {}) =>
      index.update({ full, calls, dryRun }, (model, { added, changed, removed, resolved }) => {
        const listed = (paths: string[]) => page(paths.sort(), { limit: LISTED_CHANGES });
        const upToDate = added.length + changed.length + removed.length + resolved === 0;
        return {
          ...stats(model),
          upToDate,
          added: listed(added),
          changed: listed(changed),
          removed: listed(removed),
          resolved,
        };
      }),

    async map({ budget = DEFAULT_MAP_TOKENS } = {}) {
      const tokens = requireBudget(budget);
      const { drawMap } = await import("../features/map/draw-map.js");
      return drawMap(index, tokens);
    },

    async def(symbol, options) {
      const [name, request] = [indexSymbol(root, symbol, options?.cwd), requirePage(options)];
      const found = await ask((model) => definitions(model, name, request));
      // A column's name is often a template's or a query's too.
      const isColumn =
        !name.includes(".") &&
        found.items.every(({ kind }) => kind === "property") &&
        found.items.some(({ path }) => path.endsWith(".sql"));
      if (found.total > 0 && !isColumn) return found;
      const { undefinedName } = await import("../features/undefined-name.js");
      const { namedInText } = await import("../features/named-in-text.js");
      return ask(
        (model) => {
          const inText = namedInText(model, name);
          return {
            ...found,
            ...(found.total === 0 && undefinedName(model, name)),
            ...(inText.length > 0 && { inText }),
          };
        },
        { text: true, keptModel: false },
      );
    },

    async show(symbol, options) {
      const [name, request] = [indexSymbol(root, symbol, options?.cwd), requirePage(options)];
      const { show } = await import("../features/show.js");
      const lines = options?.lines === undefined ? undefined : requireText(options.lines, "range of lines");
      return index.query((model) => show(model, name, { ...request, lines }));
    },

    async callers(symbol, options) {
      const [name, request] = [indexSymbol(root, symbol, options?.cwd), requirePage(options)];
      const { callers } = await (callersFeature ??= import("../features/callers.js"));
      return ask((model) => callers(model, name, request), { text: true });
    },

    async uses(target, options = {}) {
      const text = requireLine(target, "target");
      const symbol = options.text ? undefined : symbolIfAny(root, text, options.cwd);
      const request = { ...requirePage(options), role: requireRole(options.role) };
      const { uses } = await (usesFeature ??= import("../features/uses.js"));
      return ask((model) => uses(model, text, symbol, request), { text: true });
    },

    async callees(target, options) {
      const [name, request] = [indexTarget(root, target, options?.cwd), requirePage(options)];
      return index.query((model) => callees(model, name, request));
    },

    async find(words, options) {
      const [text, request] = [requireText(words, "query"), requirePage(options)];
      return (await ranked()).findRanked(await ranker(), text, { ...request, kind: options?.kind });
    },

    async rank(task, options) {
      const [text, request] = [requireText(task, "task"), requirePage(options)];
      return (await ranked()).rankFiles(await ranker(), text, request);
    },

    async file(path, options) {
      const [inner, request] = [indexPath(root, path, options?.cwd), requirePage(options)];
      return index.query((model) => outline(model, inner, request));
    },

    async importers(target, options) {
      const [inner, request] = [indexPath(root, target, options?.cwd), requirePage(options)];
      const { importers } = await import("../features/importers.js");
      return index.query((model) => importers(model, inner, request), { text: true });
    },

    async routes(pattern, options) {
      const [words, request] = [pattern && requireText(pattern, "pattern"), requirePage(options)];
      return index.query((model) => routes(model, words, request), { routes: true, text: true });
    },

    async coverage(options) {
      const paths = options?.paths?.map((path) => indexPath(root, path, options.cwd)) ?? [];
      const request = requirePage(options);
      const { brokenManifests } = await import("../features/broken-manifests.js");
      const found = await index.query((model) =>
        coverage(model, paths, request, { otherGaps: brokenManifests(model), shared }),
      );
      const { withGitRules } = await import("../features/git-rules.js");
      return paths.length > 0 && found.listedBy === "git" ? withGitRules(root, found) : found;
    },

    async brief(task) {
      const text = requireText(task, "task");
      return (await ranked()).briefOn(await ranker(), text);
    },

    stats: () => index.query(stats),
    graph: () => index.query(graph),
    vectors: async () => (await openVectors()).upkeep(embedder),

    async close() {
      await index.close();
      (await symbolVectors)?.close();
    },
  });
  return namingCells(
    root,
    Object.keys(METHODS).filter((name) => !NAME_THEIR_CELLS.includes(name)),
    memory,
  );
}

// The questions that go beyond looking something up. Each loads its code when it is first asked.
import { AmkError } from "@amk/core";
import { page, type Page, type PageRequest } from "@amk/core/output";
import { projectPath } from "@amk/core/project";
import type { Changed, ChangedOptions } from "../features/changes/changed.js";
import type { Citations } from "../features/cite/cite.js";
import { DEFAULT_DRIFT_BUILDS, DEFAULT_MAP_TOKENS } from "../features/defaults.js";
import type { Drift, DriftOptions } from "../features/drift.js";
import type { Companion } from "../features/history/companions/companions.js";
import type { Why } from "../features/history/why/answer.js";
import type { WhyContext } from "../features/history/why/why.js";
import type { Impact, ImpactOptions } from "../features/impact/impact.js";
import type { Trace } from "../features/impact/trace.js";
import type { Diagram, DiagramRequest } from "../features/map/diagram.js";
import type { GraphDetails } from "../features/map/graph-details.js";
import type { GraphSummary } from "../features/map/graph-summary.js";
import type { Shard } from "../features/map/shard.js";
import type { WriteMapOptions, WrittenMap } from "../features/map/write-map.js";
import type { Orphans, OrphansOptions } from "../features/orphans/orphans.js";
import type { SearchOptions } from "../features/search.js";
import type { CodeSymbol } from "../model/symbols.js";
import {
  indexPath,
  indexPlace,
  indexTarget,
  requireBudget,
  requireCount,
  requirePage,
  requireText,
} from "./arguments.js";
import type { LiveIndex } from "./live-index.js";

interface From {
  /** Where relative paths start. Defaults to the root. */
  cwd?: string;
}

export interface CiteRequest extends PageRequest {
  /** The document. Without it, `file` is read, which must then be one of the project's files. */
  text?: string;
  /** Where the document lies, and so where its relative links start. A folder stands for its instruction files. */
  file?: string;
  /** Whether to read it as an instruction file, and check its commands, versions and variables. By default, its name decides. */
  instructions?: boolean;
}

export interface Questions {
  /** What depends on a file, a folder or a symbol, and the tests and routes that reach it. */
  impact(target: string, options?: ImpactOptions & From): Promise<Impact>;
  /** The symbols that differ from a commit, each with its callers and tests, and what depends on them all. */
  changed(options?: ChangedOptions & From): Promise<Changed>;
  /** The part of `changed` that needs no index: the files that usually change with the uncommitted ones. */
  companions(): Promise<Page<Companion>>;
  /** The commits that changed the meaning of a symbol, a file or `path:line`, even one that is gone. */
  why(target: string, options?: PageRequest & From): Promise<Why>;
  /** The call paths from one symbol or file to another. */
  trace(from: string, to: string, options?: PageRequest & From): Promise<Trace>;
  /** The symbols whose names match a regular expression. */
  search(pattern: string, options?: SearchOptions & From): Promise<Page<CodeSymbol>>;
  /** Symbols for which no use was found. */
  orphans(options?: OrphansOptions & From): Promise<Orphans>;
  /** What grew and shrank over the latest builds: 10 by default. */
  drift(options?: DriftOptions): Promise<Drift>;
  /** Checks the places, paths and symbols that a document cites. */
  cite(request: CiteRequest & From): Promise<Citations>;
  /** One folder's part of the map, within `budget` tokens: 1,500 by default. */
  shard(module: string, options?: { budget?: number } & From): Promise<Shard>;
  /** Writes the map and its shards under `.agent/memory`. */
  writeMap(options?: WriteMapOptions): Promise<WrittenMap>;
  /** Module dependencies, for Mermaid or Graphviz. */
  diagram(options: DiagramRequest & From): Promise<Diagram>;
  /** @internal Every file with those that it uses, and the `top` most connected symbols with the calls among them. */
  graphSummary(options: {
    top: number;
    details?: boolean;
    first?: readonly string[];
  }): Promise<GraphSummary & { details?: GraphDetails }>;
}

const MAX_DOCUMENT_LENGTH = 2_000_000;

export function questionsOn(index: LiveIndex, context: WhyContext): Questions {
  const { root } = index;
  const depthOf = ({ depth = Infinity }: { depth?: number }) => requireCount(depth, "depth", 1);
  const moduleOf = ({ module, cwd }: { module?: string } & From) =>
    module === undefined ? undefined : indexPath(root, module, cwd);

  return {
    async impact(target, options = {}) {
      const name = indexTarget(root, target, options.cwd);
      const request = { ...requirePage(options), depth: depthOf(options) };
      const { impact } = await import("../features/impact/impact.js");
      return index.query((model) => impact(model, name, request), { routes: true, text: true });
    },

    async changed(options = {}) {
      const base = options.base === undefined ? undefined : requireText(options.base, "base").trim();
      const request = { ...requirePage(options), base, depth: depthOf(options), cwd: options.cwd };
      const { changed } = await import("../features/changes/changed.js");
      return changed(index, { ...request, parts: options.parts }, context);
    },

    async companions() {
      const { companions } = await import("../features/history/companions/companions.js");
      return page(await companions(root, undefined, context));
    },

    async why(target, options = {}) {
      const [name, request] = [indexPlace(root, target, options.cwd), requirePage(options)];
      const { why } = await import("../features/history/why/why.js");
      return why(index, name, request, context);
    },

    async trace(from, to, options = {}) {
      const [start, goal] = [indexTarget(root, from, options.cwd), indexTarget(root, to, options.cwd)];
      const request = requirePage(options);
      const { trace } = await import("../features/impact/trace.js");
      return index.query((model) => trace(model, start, goal, request), { routes: true });
    },

    async search(pattern, options = {}) {
      const source = requireText(pattern, "pattern");
      const request = { ...requirePage(options), kind: options.kind, module: moduleOf(options) };
      const { search } = await import("../features/search.js");
      return index.query((model) => search(model, source, request));
    },

    async orphans(options = {}) {
      const request = { ...options, ...requirePage(options), module: moduleOf(options) };
      const { orphans } = await import("../features/orphans/orphans.js");
      return index.query((model) => orphans(model, request), { routes: "table" });
    },

    async drift(options = {}) {
      const last = requireCount(options.last ?? DEFAULT_DRIFT_BUILDS, "last", 1);
      const request = requirePage(options);
      const { drift } = await import("../features/drift.js");
      // The refresh before the query is itself the latest build.
      return index.query(() => drift(root, last, request));
    },

    async cite({ text, file, cwd, instructions, ...paging }) {
      if (text === undefined && file === undefined) throw badDocument("There is no document to check.");
      if (text !== undefined && text.length > MAX_DOCUMENT_LENGTH)
        throw badDocument(`The document is over ${MAX_DOCUMENT_LENGTH} characters long.`);
      const home = file && (text === undefined ? indexPath(root, file, cwd) : projectPath(root, file, cwd));
      const request = requirePage(paging);
      const { citeDocument } = await import("../features/cite/document.js");
      const finish = await index.query(
        (model) => citeDocument(model, { text, path: home, file, instructions }),
        { text: true },
      );
      return finish(request);
    },

    async shard(module, { budget = DEFAULT_MAP_TOKENS, cwd } = {}) {
      const [folder, tokens] = [indexPath(root, module, cwd), requireBudget(budget)];
      const { drawShard } = await import("../features/map/shard.js");
      return index.query((model) => drawShard(model, folder, tokens));
    },

    async writeMap(options = {}) {
      const [{ mapDocuments }, { writeMap }] = await Promise.all([
        import("../features/map/documents.js"),
        import("../features/map/write-map.js"),
      ]);
      return writeMap(root, await mapDocuments(index), options);
    },

    async diagram(options) {
      const request = { ...requirePage(options), format: options.format, module: moduleOf(options) };
      const { diagram } = await import("../features/map/diagram.js");
      return index.query((model) => diagram(model, request));
    },

    async graphSummary(options) {
      const top = requireCount(options.top, "top", 1);
      const { details, first = [] } = options;
      if (details)
        return (await import("../features/map/graph-details.js")).detailedSummary(index, top, first);
      const { graphSummary } = await import("../features/map/graph-summary.js");
      return index.query((model) => graphSummary(model, top, first).summary);
    },
  };
}

function badDocument(message: string): AmkError {
  return new AmkError("invalid_input", message, {
    kind: "usage",
    hint: "Name a file, or give a text of your own.",
  });
}

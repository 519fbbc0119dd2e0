// A test runs a route's handler by requesting the route. Building the router that registers it does not.
import { topLevelOf } from "../../facts/symbol-ids.js";
import { cached, groupBy } from "../../model/lists.js";
import type { FileRow, RequestRow, Route, SymbolRow } from "../../model/model.js";
import { testFilesOf } from "../../model/suites.js";
import { symbolAround } from "../../model/symbols.js";
import { textFile } from "../../model/text/text-file.js";
import { isServed } from "../../tracer/route-rules.js";
import { visitsOf } from "./browser-tests.js";
import { textOf, wholeFile } from "./fixtures.js";
import type { GraphNode, LinkGroup } from "./link-group.js";
import type { Link, ReverseGraph } from "./reverse-graph.js";
import { linesNaming, wordOf } from "./route-mentions.js";

interface Handler {
  route: Route;
  path: string;
  line: number;
  endLine: number;
}

/** How tests send a request, in any language. */
const SENDS =
  /\bNewRequest\w*\(|\bhttp\.(?:Get|Post\w*|Head)\(|(?:[cC]lient|[aA]gent|[rR]equest|[aA]pp|[aA]pi|\$this|[rR]estTemplate)\w*(?:\([^()\n]*(?:\(\))?\))?\s*(?:\.|->)(?:[gG]et|[pP]ost|[pP]ut|[pP]atch|[dD]elete|Send|inject|request|open|exchange)\w*(?:<.*>)?\(|[fF]etch\(|\.perform\(|\.oneshot\(|^[ \t]*(?:get|post|put|patch|delete|visit)[ (]/gm;

const HOOK =
  /^\s*@[\w.]*((before|after|teardown)_\w*(request|appcontext)|(error|exception)_?handler|middleware|verify_\w+|_loader|context_processor|ModelAttribute)\b/im;

export class Handlers {
  readonly #byPath: Map<string, Handler[]>;
  readonly #pages: Map<string, Handler[]>;
  readonly #guesses = new Map<Route, LinkGroup[]>();
  readonly #guessesAround = new Map<LinkGroup, LinkGroup[]>();
  readonly #mentions = new Map<string, Pick<Link, "source" | "line">[]>();
  #senders: FileRow[] | undefined;
  #requests: Map<string, RequestRow[]> | undefined;

  constructor(private readonly graph: ReverseGraph) {
    const all = graph.model
      .routes()
      .flatMap((route) =>
        [route.handler, ...(route.alternatives ?? [])].flatMap(({ path, line = 0, endLine = line }) =>
          path === undefined ? [] : { route, path, line, endLine },
        ),
      );
    this.#byPath = groupBy(
      all.filter(({ route }) => isServed(route)),
      ({ path }) => path,
    );
    this.#pages = groupBy(
      all.filter(({ route }) => !isServed(route)),
      ({ path }) => path,
    );
  }

  /** Whether a link only hands a handler to its router, or lies in a handler that is written where it is registered. */
  onlyRegisters(node: GraphNode | undefined, link: Link, source: GraphNode): boolean {
    if (this.#byPath.size === 0) return false;
    const isHandedOver =
      link.relation === "uses" && this.#serving(node).some(({ route }) => route.path === source.file?.path);
    return isHandedOver || this.#inPlaceAt(link, source).length > 0;
  }

  /** The tests that send requests which could not be linked, and that have a word of a route which runs the node, or visit its page. */
  guessedRequestsTo(node: GraphNode | undefined): LinkGroup[] {
    if (this.#byPath.size + this.#pages.size === 0) return [];
    return this.#guessesFor([...this.#serving(node), ...this.#serving(node, this.#pages)]);
  }

  /** Likewise for the handlers that are written around some links. */
  guessedRequestsAround(group: LinkGroup): LinkGroup[] {
    if (this.#byPath.size === 0) return [];
    const { graph } = this;
    return cached(this.#guessesAround, group, () =>
      this.#guessesFor(group.links.flatMap((link) => this.#inPlaceAt(link, graph.node(link.source)))),
    );
  }

  #guessesFor(handlers: readonly Handler[]): LinkGroup[] {
    return [...new Set(handlers.map(({ route }) => route))].flatMap((route) =>
      cached(this.#guesses, route, () =>
        this.graph.grouped(
          [...(isServed(route) ? this.#guess(route) : []), ...visitsOf(this.graph.model, route)],
          true,
        ),
      ),
    );
  }

  /** For a function that a decorator hooks into every request: the tests that send one. */
  requestsThrough(symbol: SymbolRow): Link[] {
    const { graph } = this;
    if (this.#byPath.size === 0 || symbol.isTest) return [];
    if (!HOOK.test(textOf(graph.model, symbol, symbol.startLine, symbol.line))) return [];
    const linked = graph.model.requests().filter(({ source }) => {
      const file = graph.fileOf(source);
      return file?.isTest && file.family === symbol.family;
    });
    const others = (this.#senders ??= this.#findSenders()).filter(({ family }) => family === symbol.family);
    return [
      ...linked.map(({ source, line }): Link => ({ source, line, relation: "implicit" })),
      ...others.map(wholeFile),
    ];
  }

  #serving(node: GraphNode | undefined, byPath = this.#byPath): Handler[] {
    const symbol = node?.symbol;
    const handlers = (symbol && byPath.get(symbol.path)) ?? [];
    return handlers.filter(({ line, endLine }) => symbol && line <= symbol.line && symbol.line <= endLine);
  }

  #inPlaceAt({ line }: Link, source: GraphNode): Handler[] {
    const around = this.#byPath
      .get(source.file?.path ?? "")
      ?.filter((handler) => handler.line <= line && line <= handler.endLine);
    if (!around?.length) return [];
    const host = (source.host ?? source).symbol;
    if (!host) return around;
    // A constant that is called is itself the handler, in a wrapper.
    const isCalled = () => this.graph.linksTo(host.id).some(({ relation }) => relation === "calls");
    if (host.kind !== "function" && host.kind !== "method" && isCalled()) return [];
    return around.filter((handler) => host.line < handler.line || handler.endLine < host.endLine);
  }

  #guess({ method, route }: Route): Link[] {
    const word = wordOf(route);
    return cached(this.#mentions, word, () => this.#mentionsOf(word)).map((place) => ({
      ...place,
      relation: "may request",
      route: `${method} ${route}`,
    }));
  }

  #mentionsOf(word: string): Pick<Link, "source" | "line">[] {
    const { graph } = this;
    return (this.#senders ??= this.#findSenders()).flatMap(({ id, path }) => {
      const line = linesNaming(graph.model, path, word).find((each) => !this.#linkedLines(path).has(each));
      if (line === undefined) return [];
      return { source: symbolAround(graph.symbolsIn(id), line)?.id ?? topLevelOf(id), line };
    });
  }

  #findSenders(): FileRow[] {
    const { model } = this.graph;
    return testFilesOf(model).filter(
      ({ path }) => (textFile(model, path).text.match(SENDS)?.length ?? 0) > this.#linkedLines(path).size,
    );
  }

  #linkedLines(path: string): Set<number> {
    this.#requests ??= groupBy(this.graph.model.requests(), (request) => request.path);
    return new Set(this.#requests.get(path)?.map(({ line }) => line));
  }
}

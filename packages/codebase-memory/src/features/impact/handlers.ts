// A test runs a route's handler by requesting the route. Building the router that registers it does not.
import { topLevelOf } from "../../facts/symbol-ids.js";
import { cached, groupBy } from "../../model/lists.js";
import type { FileRow, RequestRow, Route, SymbolRow } from "../../model/model.js";
import { testFilesOf } from "../../model/suites.js";
import { symbolAround } from "../../model/symbols.js";
import { textFile } from "../../model/text/text-file.js";
import { textOf, wholeFile } from "./fixtures.js";
import type { Link, ReverseGraph } from "./reverse-graph.js";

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
  readonly #guesses = new Map<Route, Link[]>();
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
    this.#byPath = groupBy(all, ({ path }) => path);
  }

  /** Whether a link only hands a handler to its router, or lies in a handler that is written where it is registered. */
  onlyRegisters(node: number | undefined, link: Link): boolean {
    if (this.#byPath.size === 0) return false;
    const path = this.graph.fileOf(link.source)?.path;
    const isHandedOver =
      link.relation === "uses" && this.#serving(node).some(({ route }) => route.path === path);
    return isHandedOver || this.#inPlaceAt(link).length > 0;
  }

  /** The tests that send requests which could not be linked, and that have a word of a route which runs the node. */
  guessedRequests(node: number | undefined, links: readonly Link[]): Link[] {
    if (this.#byPath.size === 0) return [];
    const handlers = [...this.#serving(node), ...links.flatMap((link) => this.#inPlaceAt(link))];
    return handlers.flatMap(({ route }) => cached(this.#guesses, route, () => this.#guess(route)));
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

  #serving(node: number | undefined): Handler[] {
    const symbol = node === undefined ? undefined : this.graph.symbol(node);
    const handlers = (symbol && this.#byPath.get(symbol.path)) ?? [];
    return handlers.filter(({ line, endLine }) => symbol && line <= symbol.line && symbol.line <= endLine);
  }

  #inPlaceAt({ source, line }: Link): Handler[] {
    const { graph } = this;
    const around = this.#byPath
      .get(graph.fileOf(source)?.path ?? "")
      ?.filter((handler) => handler.line <= line && line <= handler.endLine);
    if (!around?.length) return [];
    const host = graph.symbol(graph.hostOf(source));
    if (!host) return around;
    // A constant that is called is itself the handler, in a wrapper.
    const isCalled = graph.linksTo(host.id).some(({ relation }) => relation === "calls");
    if (isCalled && host.kind !== "function" && host.kind !== "method") return [];
    return around.filter((handler) => host.line < handler.line || handler.endLine < host.endLine);
  }

  #guess({ method, route }: Route): Link[] {
    const { graph } = this;
    const fixed = route.split("/").filter((segment) => /^[\p{L}_][\p{L}\d_.-]*$/u.test(segment));
    // The helpers that make a URL from a route's name use the singular too.
    const word = fixed
      .at(-1)
      ?.replace(/(?<=...)(ie)?s$/, "")
      .replace(/[.-]/g, "[._-]?");
    // A route has a name of its own, which need only share a word with its path.
    const pattern = word === undefined ? /["'`]\/["'`?]|\broot_(path|url)\b/ : mentionOf(word);
    return (this.#senders ??= this.#findSenders()).flatMap(({ id, path }): Link[] => {
      const file = textFile(graph.model, path);
      const linked = this.#linkedLines(path);
      const line = [...file.text.matchAll(new RegExp(pattern, "gi"))]
        .map(({ index }) => file.lineAt(index))
        .find((each) => !linked.has(each));
      if (line === undefined) return [];
      const source = symbolAround(graph.symbolsIn(id), line)?.id ?? topLevelOf(id);
      return [{ source, line, relation: "may request", route: `${method} ${route}` }];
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

/** Matches a word in a URL, in the name that a route is looked up by, or in a helper that is named after the route. */
function mentionOf(word: string): RegExp {
  const inUrl = String.raw`(?<!\b(?:from|import|require)\b.{0,20})["'\x60](?:[^"'\x60\s.@]*|https?:\S*)/${word}`;
  const inName = String.raw`\b(?:reverse\w*|url_\w*for|route|action)\(\s*["'][\w.:-]*${word}`;
  return new RegExp(String.raw`${inUrl}|${inName}|${word}\w*_(?:path|url)\b`, "i");
}

import { cached } from "../../model/lists.js";
import type { Model, RequestRow, SymbolRow } from "../../model/model.js";
import { isPassedOver } from "./route-holders.js";

/** A request that depends on the code of its route's handler. */
export interface RequestLink {
  source: number;
  line: number;
  relation: "requests" | "may request";
  /** The method and path of the route. */
  route: string;
}

interface Span {
  path: string;
  startLine: number;
  endLine: number;
}

const VERB = /^(get|post|put|patch|delete|head|options)$/;

/** The requests that reach each piece of code. Handlers are matched by their lines, since many are no symbols. */
export class Requests {
  readonly #byHandlerPath = new Map<string, RequestRow[]>();
  readonly #byRoutePath = new Map<string, RequestRow[]>();

  constructor(private readonly model: Model) {
    for (const row of model.requests()) {
      cached(this.#byHandlerPath, row.handler.path, () => []).push(row);
      cached(this.#byRoutePath, row.route.path, () => []).push(row);
    }
  }

  get isEmpty(): boolean {
    return this.#byHandlerPath.size === 0;
  }

  /** Whether a file has the handler or the route of any request. */
  isIn(path: string): boolean {
    return this.#byHandlerPath.has(path) || this.#byRoutePath.has(path);
  }

  /** The requests whose handler is a symbol, or holds it. Of a view's methods, a request runs the one of its verb. */
  serving(symbol: SymbolRow): RequestLink[] {
    const { path, name, line } = symbol;
    const runs = ({ method, handler }: RequestRow) =>
      handler.line === line ||
      !VERB.test(name) ||
      !VERB.test(method.toLowerCase()) ||
      method.toLowerCase() === name;
    return this.#linksAt(
      path,
      (row) =>
        row.handler.line <= line &&
        line <= row.handler.endLine &&
        runs(row) &&
        !isPassedOver(this.model, symbol, row.route.method, row.handler),
    );
  }

  /** The requests whose handlers are written within some lines, and are no symbols that a walk could reach. */
  inPlace({ path, startLine, endLine }: Span): RequestLink[] {
    return this.#linksAt(
      path,
      ({ handler }) => handler.isInPlace && handler.line <= endLine && startLine <= handler.endLine,
    );
  }

  /** The requests whose route is declared around a line, as it is around its schema and its middleware. */
  declaredAt(path: string, line: number): RequestLink[] {
    return this.#linksAt(path, ({ route }) => route.line <= line && line <= route.endLine, this.#byRoutePath);
  }

  #linksAt(path: string, isWanted: (row: RequestRow) => boolean, rows = this.#byHandlerPath): RequestLink[] {
    return (rows.get(path) ?? []).filter(isWanted).map(({ source, line, certain, route }) => ({
      source,
      line,
      relation: certain ? "requests" : "may request",
      route: `${route.method} ${route.route}`,
    }));
  }
}

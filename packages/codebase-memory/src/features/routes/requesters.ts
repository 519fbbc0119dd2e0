import { page, type Page } from "@amk/core/output";
import { fileIdOf } from "../../facts/symbol-ids.js";
import { cached } from "../../model/lists.js";
import type { Model, RequestRow, Route } from "../../model/model.js";
import type { Place } from "../../model/uses.js";

/** A place in the project that requests a route. */
export interface Requester extends Place {
  /** False if the link is a guess. */
  certain: boolean;
  isTest: boolean;
}

const MAX_REQUESTERS = 20;

const keyOf = ({ method, route, path, line }: Pick<Route, "method" | "route" | "path" | "line">) =>
  `${method} ${route} ${path}:${line}`;

/** Finds who requests a route: code before tests, and certain requests before possible ones. */
export function requesterFinder(model: Model): (route: Route) => Page<Requester> {
  const byRoute = new Map<string, RequestRow[]>();
  for (const row of model.requests()) cached(byRoute, keyOf(row.route), () => []).push(row);
  const isTest = ({ source }: RequestRow) => Boolean(model.files.withId(fileIdOf(source))?.isTest);

  return (route) => {
    const rows = (byRoute.get(keyOf(route)) ?? []).sort(
      (a, b) => Number(isTest(a)) - Number(isTest(b)) || Number(b.certain) - Number(a.certain),
    );
    const { items, total } = page(rows, { limit: MAX_REQUESTERS });
    const nameOf = (source: number) => model.symbols.summaryOf(source)?.qualifiedName ?? null;
    return {
      items: items.map((row) => ({
        path: row.path,
        line: row.line,
        from: nameOf(row.source),
        certain: row.certain,
        isTest: isTest(row),
      })),
      total,
    };
  };
}

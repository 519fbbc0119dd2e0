// The handlers of the URLs that a task names. The words of a URL seldom stand in its handler, so ranking misses it.
import type { BriefItem } from "@amk/core";
import { groupBy } from "../../model/lists.js";
import type { Model, Route } from "../../model/model.js";
import { ANY, PAGE } from "../../tracer/route-rules.js";
import { fitOf, patternsOf } from "../routes/url-patterns.js";
import { API_PREFIX } from "../routes/urls.js";
import type { NamedUrl } from "./urls.js";

const MAX_HANDLERS = 6;
/** What a task writes in place of a value, as in `:id`, `{id}` or `<int:pk>`. */
const PLACEHOLDER = /^([:$]\w+|\$?\{.*\}|<.*>)$/;

export function routeItems(model: Model, urls: readonly NamedUrl[]): BriefItem[] {
  const all = model.routes();
  const found = new Set(urls.flatMap((url) => routesServing(all, url)));
  const placeOf = ({ handler, path, line }: Route) =>
    handler.path === undefined ? { path, line } : { path: handler.path, line: handler.line ?? 1 };
  const byHandler = groupBy([...found], (route) => JSON.stringify([placeOf(route), route.route]));
  return [...byHandler.values()].slice(0, MAX_HANDLERS).flatMap((routes): BriefItem[] => {
    const [first] = routes;
    if (!first) return [];
    const { path, line } = placeOf(first);
    const { name, path: home } = first.handler;
    const methods = [...new Set(routes.map(({ method }) => method))].join(", ");
    return [
      {
        heading: "Routes",
        place: `${path}:${line}`,
        freshness: "current",
        text: [name, `serves ${methods} ${first.route}`].filter(Boolean).join(" "),
        code: [{ path, line, ...(name && home ? { symbol: name } : {}) }],
      },
    ];
  });
}

/** The routes that fit best. A task may leave out a prefix such as `/api`. */
function routesServing(routes: readonly Route[], { method, path }: NamedUrl): Route[] {
  const given = path
    .split("/")
    .filter(Boolean)
    .map((part) => (PLACEHOLDER.test(part) ? "1" : part));
  const takes = (route: Route) =>
    !method || route.method === method || route.method === ANY || (route.method === PAGE && method === "GET");
  const fits = routes.filter(takes).flatMap((route) =>
    patternsOf(route.route).flatMap(({ isOpen, segments }) => {
      const prefix = segments.slice(0, -given.length);
      const hasPrefix =
        prefix.length > 0 && prefix.every((each) => each.kind === "text" && API_PREFIX.test(each.text));
      const whole = fitOf(isOpen ? given.slice(-segments.length) : given, segments);
      const fit = whole ?? (hasPrefix ? fitOf(given, segments.slice(prefix.length)) : undefined);
      const isExact = whole !== undefined && !isOpen;
      return fit && !fit.isGuess ? { route, order: `${fit.rank} ${Number(isExact)}` } : [];
    }),
  );
  const best = fits
    .map(({ order }) => order)
    .sort()
    .at(-1);
  return fits.filter(({ order }) => order === best).map(({ route }) => route);
}

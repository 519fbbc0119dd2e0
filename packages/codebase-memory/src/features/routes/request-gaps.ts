// Why more code may request some routes than their links show.
import { counted, listed } from "@amk/core/output";
import { CLIENTS } from "../../frameworks/clients.js";
import { uniqueBy } from "../../model/lists.js";
import type { Model, Route, UnlinkedRequest } from "../../model/model.js";
import { searchText } from "../../model/text/search.js";
import { isServed } from "../../tracer/route-rules.js";
import { patternsOf } from "./url-patterns.js";

type Place = Pick<UnlinkedRequest, "path" | "line">;

/** The families whose clients are followed outside tests. */
const FOLLOWED = new Set(CLIENTS.flatMap(({ family, isForTests }) => (isForTests ? [] : family)));
const TEMPLATE = /\.(html?|erb|haml|slim|ejs|hbs|pug|njk|j2|jinja2?|twig|tmpl|gohtml|jsp)$/;
/** Components are followed, but not into these attributes. */
const ATTRIBUTE = /\b(?:action|formAction|href|src|hx-\w+)=\S*$/;
/** A component's prop, which outside a page's code would be a named argument. */
const PROP = /(?:^|\s):?[\w-]*[uU]rl=\S*$/;
const OF_PAGES = new Set(
  CLIENTS.flatMap(({ family, isForTests, needsHost }) => (isForTests || needsHost ? [] : family)),
);
/** A longer line is minified code or data, such as the description in a page of API docs. */
const MAX_COLUMN = 1_000;
/** A search for more paths than this would open nearly every file. */
const MAX_PATHS = 40;

/** The places that may request one of the routes and are not linked to it, the likeliest first. */
export function unlinkedTo(model: Model, reached: readonly Route[]): Place[] {
  const routes = reached.filter(isServed);
  if (routes.length === 0) return [];
  const keys = new Set(routes.map(({ method, route }) => `${method} ${route}`));
  const verbs = new Set(routes.map(({ method }) => method));
  const all = model.routesState?.unlinked ?? [];
  const places = [
    ...all.filter((request) => request.routes.some((key) => keys.has(key))),
    ...placesSpelling(model, routes),
    ...all.filter(({ methods }) =>
      methods.some((each) => each === "ANY" || verbs.has("ANY") || verbs.has(each)),
    ),
  ];
  return uniqueBy(places, ({ path, line }) => `${path}:${line}`).map(({ path, line }) => ({ path, line }));
}

/** The fixed start of each route's path, with what may follow it in a URL. */
function startsOf(routes: readonly Route[]): Map<string, RegExp[]> {
  const starts = new Map<string, RegExp[]>();
  for (const { segments } of routes.flatMap(({ route }) => patternsOf(route))) {
    const words = segments.map((each) => (each.kind === "text" ? each.text : undefined));
    const end = words.indexOf(undefined);
    const start = (end < 0 ? words : words.slice(0, end)).join("/");
    const follows = end < 0 ? /^\/?(["'`?#\s]|$)/ : /^\/\S/;
    if (start) starts.set(start, [...(starts.get(start) ?? []), follows]);
  }
  return starts;
}

/** Where the start of a route's path is written, in a place whose requests are not traced. */
function placesSpelling(model: Model, routes: readonly Route[]): Place[] {
  const starts = startsOf(routes);
  if (starts.size > MAX_PATHS) return [];
  const linked = new Set(model.requests().map(({ path, line }) => `${path}:${line}`));
  const declaring = new Set(model.routes().map(({ path }) => path));
  const sources = new Map(model.files.all().map((file) => [file.path, file]));
  return searchText(model, { texts: [...starts.keys()] }).matches.flatMap(
    ({ file, offset, line, column, spelling }) => {
      const { path, text } = file;
      const source = sources.get(path);
      if (declaring.has(path) || source?.isTest || column > MAX_COLUMN || linked.has(`${path}:${line}`))
        return [];
      const before = text.slice(Math.max(file.startOfLine(line), offset - 200), offset);
      const after = text.slice(offset + spelling.length, offset + spelling.length + 2);
      // A single word is a path only after a slash.
      const isUrl =
        /(["'`})]|\$\w+|:\/\/[^\s/]+)\/$/.test(before) || (/["']$/.test(before) && spelling.includes("/"));
      const isUnfollowed =
        TEMPLATE.test(path) ||
        (source &&
          (!FOLLOWED.has(source.family) ||
            ATTRIBUTE.test(before) ||
            (OF_PAGES.has(source.family) && PROP.test(before))));
      return isUrl && isUnfollowed && starts.get(spelling)?.some((each) => each.test(after))
        ? { path, line }
        : [];
    },
  );
}

export function unlinkedNote(places: readonly Place[], total = places.length): string {
  const names = places.map(({ path, line }) => `${path}:${line}`);
  return `${counted(total, "request")} that could not be followed may reach these routes (${listed(names, 3, total)})`;
}

/** The limits of an answer about code in the files `homes`, which leads to `routes`. */
export function limitsOfRoutes(
  model: Model,
  routes: readonly Route[],
  homes: readonly { family: string }[],
): string[] {
  const { isComplete = true, hasAllRequests = true, unread = [] } = model.routesState ?? {};
  const families = new Set(homes.map(({ family }) => family));
  const familyOf = (path: string) => model.files.all().find((file) => file.path === path)?.family ?? "";
  const near = unread.flatMap(({ name, path, cause }) =>
    cause !== "pages" && families.has(familyOf(path)) ? name : [],
  );
  const unlinked = unlinkedTo(model, routes);
  return [
    ...(unlinked.length > 0 ? [unlinkedNote(unlinked)] : []),
    ...(startsOf(routes.filter(isServed)).size > MAX_PATHS
      ? ['there are too many routes to seek in templates ("amk routes PATH" seeks one)']
      : []),
    ...(near.length > 0
      ? [`the routes of ${listed(near, 3)} could not be read, so their requests are not linked`]
      : []),
    ...(!isComplete || (!hasAllRequests && routes.length > 0)
      ? ["the program was too large to trace all routes and requests"]
      : []),
  ];
}

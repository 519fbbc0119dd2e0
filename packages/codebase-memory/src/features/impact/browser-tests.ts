// A browser test imports none of the code that it runs. Only its URLs say which pages and routes it reaches.
import { CALL_ROLES } from "../../facts/occurrences.js";
import { fileIdOf, topLevelOf } from "../../facts/symbol-ids.js";
import { folderOf, isWithin } from "../../languages/paths.js";
import { cached, groupBy } from "../../model/lists.js";
import { memoize } from "../../model/memoize.js";
import type { FileRow, Model, Route } from "../../model/model.js";
import { isCollected, testFilesOf } from "../../model/suites.js";
import { symbolAround, symbolsIn } from "../../model/symbols.js";
import { textFile } from "../../model/text/text-file.js";
import { isServed } from "../../tracer/route-rules.js";
import { isEndToEnd } from "./loaded-code.js";
import type { Link } from "./reverse-graph.js";

const DRIVES_BROWSER = /\bcy\.\w+\(|\b\w*[pP]age\.(goto|GotoAsync)\(|["']@playwright\/test["']|\(\{ page\b/;

/** The tests and their helpers. The index narrows them first, so that few files are read. */
export const browserTestsOf = memoize((model): ReadonlySet<FileRow> => {
  const calls = model.occurrences.untracedNamedEach(["goto", "GotoAsync", "visit"], CALL_ROLES);
  const callers = new Set(calls.map(({ enclosing }) => fileIdOf(enclosing)));
  return new Set(
    testFilesOf(model).filter(
      (file) =>
        (callers.has(file.id) || isEndToEnd(file)) && DRIVES_BROWSER.test(textFile(model, file.path).text),
    ),
  );
});

/** The folders of the browser tests, if any of them is not among the tests that were found. */
export function browserSuitesBeside(model: Model, found: readonly { path: string }[]): string[] {
  const paths = new Set(found.map(({ path }) => path));
  const others = [...browserTestsOf(model)].filter(
    ({ path }) => !paths.has(path) && isCollected(model, path),
  );
  const places = [...new Set(others.map(({ path }) => folderOf(path) || path))].sort();
  return places.filter((place) => !places.some((other) => other !== place && isWithin(place, other)));
}

/** The first place in each function of a browser test that has a URL of the route. */
export function visitsOf(model: Model, route: Route): readonly Link[] {
  const visits = visitsByRoute(model);
  const own = visits.get(keyOf(route)) ?? [];
  if (isServed(route)) return own;
  // A test mostly gets to an item's page by a click in the list, and so has only the list's URL.
  const segments = segmentsOf(route.route);
  const list = segments.slice(
    0,
    Math.max(
      0,
      segments.findIndex((each) => PARAMETER.test(each)),
    ),
  );
  const ofList = list.length > 0 ? visits.get(keyOf({ ...route, route: `/${list.join("/")}` })) : undefined;
  return [...own, ...(ofList ?? [])];
}

const keyOf = ({ method, route }: Route) => `${method} ${route}`;

/** A string that is a path, which may follow a host or a base that is filled in, or that is given to a visit. */
const URL_STRING =
  /(["'`])(?:https?:\/\/[^/\s"'`]+|\$?\{[^{}\n]*\})?(#?\/[^\s"'`]*)\1|\b(?:goto|visit)\(\s*(["'`])(?:\.\/)?([\w-][^\s"'`:]*)\3/g;
const PARAMETER = /^[:*]|[{<[(]/;
/** A stubbed request never reaches the server. */
const STUBS = /\b(intercept|route)\(/;
const REQUESTS = /\b(request|fetch)\b|\/api\//;

interface Pattern {
  route: Route;
  /** Undefined stands for a parameter. */
  segments: (string | undefined)[];
  fixed: number;
}

const visitsByRoute = memoize((model) => {
  const visits = new Map<string, Link[]>();
  const tests = browserTestsOf(model);
  if (tests.size === 0) return visits;
  const urls = [...tests].flatMap((file) => urlsIn(model, file));
  // A visit runs both a page and the route that serves the application, so the two do not compete.
  const pages = model.routes().filter((route) => !isServed(route));
  for (const { url, route } of [
    ...routesOf(urls, model.routes().filter(isServed)),
    ...routesOf(
      urls.filter(({ isRequest }) => !isRequest),
      pages,
    ),
  ]) {
    const { file, line } = url;
    const source = symbolAround(symbolsIn(model, file.id), line)?.id ?? topLevelOf(file.id);
    const links = cached(visits, keyOf(route), () => []);
    if (!links.some((link) => link.source === source))
      links.push({ source, line, relation: "may request", route: keyOf(route) });
  }
  return visits;
});

function routesOf(urls: readonly Url[], routes: readonly Route[]): { url: Url; route: Route }[] {
  const patterns = routes.map((route): Pattern => {
    const segments = segmentsOf(route.route).map((each) => (PARAMETER.test(each) ? undefined : each));
    return { route, segments, fixed: segments.filter((each) => each !== undefined).length };
  });
  const byWord = groupBy(patterns, ({ segments }) => segments.find((each) => each !== undefined));
  const fitting = ({ segments }: Url, candidates: readonly Pattern[], start?: number) =>
    best(
      candidates.filter(
        (each) =>
          (start === undefined || start + each.segments.length === segments.length) &&
          endsWith(segments, each),
      ),
    );
  const matches = urls.map((url) =>
    fitting(
      url,
      [...new Set(url.segments)].flatMap((word) => byWord.get(word) ?? []),
    ),
  );
  // A route without a word would fit the end of any URL, so it counts only under a prefix that other routes have.
  const prefixes = new Set([
    "",
    ...urls.flatMap(({ segments }, at) =>
      (matches[at] ?? []).map((each) => segments.slice(0, -each.segments.length).join("/")),
    ),
  ]);
  const wordless = (url: Url) => {
    const start = url.segments.findLastIndex((_, at) =>
      prefixes.has(url.segments.slice(0, at + 1).join("/")),
    );
    return fitting(url, byWord.get(undefined) ?? [], start + 1);
  };

  return urls.flatMap((url, at) =>
    (matches[at]?.length ? matches[at] : wordless(url)).map(({ route }) => ({ url, route })),
  );
}

interface Url {
  file: FileRow;
  line: number;
  segments: string[];
  isRequest: boolean;
}

function urlsIn(model: Model, file: FileRow): Url[] {
  const source = textFile(model, file.path);
  const linked = new Set(
    requestsByPath(model)
      .get(file.path)
      ?.map(({ line }) => line),
  );
  return [...source.text.matchAll(URL_STRING)].flatMap(({ 2: absolute, 4: relative, index }) => {
    const line = source.lineAt(index);
    const text = source.lineText(line);
    if (linked.has(line) || STUBS.test(text)) return [];
    const path = (absolute ?? relative ?? "").replace(/#!?\//, "/").replace(/[?#].*/, "");
    // A lone slash is mostly a separator.
    if (path === "/" && !/visit|goto/i.test(text)) return [];
    return { file, line, segments: segmentsOf(path), isRequest: REQUESTS.test(text) };
  });
}

const requestsByPath = memoize((model) => groupBy(model.requests(), ({ path }) => path));

function segmentsOf(path: string): string[] {
  return path.split("/").filter((each) => each !== "");
}

/** The application may be served under any prefix. */
function endsWith(url: readonly string[], { segments }: Pattern): boolean {
  const start = url.length - segments.length;
  return start >= 0 && segments.every((each, at) => each === undefined || each === url[start + at]);
}

/** A router prefers the route that spells most of a URL. */
function best(patterns: readonly Pattern[]): Pattern[] {
  const score = ({ fixed, segments }: Pattern) => fixed * 100 + segments.length;
  const most = Math.max(...patterns.map(score));
  return patterns.filter((each) => score(each) === most);
}

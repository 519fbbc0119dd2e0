import { CLIENTS } from "../../frameworks/clients.js";
import { loadLinking } from "../../frameworks/libraries.js";
import { FAMILIES, type Family } from "../../languages/catalog.js";
import type { Routing } from "../../languages/descriptor.js";
import type { FileRow, StoredRequest, UnlinkedRequest } from "../../model/model.js";
import type { TracedRequest } from "../../tracer/requests/client-rules.js";
import { RequestTracer } from "../../tracer/requests/request-tracer.js";
import { Enclosing } from "./enclosing.js";
import { filesOf, routesIn } from "./family-routes.js";
import { linkRequests } from "./link-requests.js";
import { RememberedSources } from "./remembered-sources.js";
import { RouteMatcher, type ServedRoute } from "./route-matcher.js";
import { signsIn, type Tracing } from "./signs.js";
import { unlinkedRequests } from "./unlinked-requests.js";
import { lacksPath } from "./urls.js";

/** A copy of a library, such as jQuery, is large and requests none of the project's routes. */
const LIBRARY = { name: "(library)", sign: /^\s*\/\*![^]{50000}/ };
const VENDORED =
  /(^|\/)(static|public|assets|wwwroot)\/(.*\/)?(vendors?|third[_-]?party)\/|(^|\/)wwwroot\/lib\//;

/** Finds the requests of all the project's code, in any language, and links them to its routes. */
export async function traceRequests(
  tracing: Tracing,
  routes: readonly ServedRoute[],
): Promise<{ links: StoredRequest[]; unlinked: UnlinkedRequest[]; isComplete: boolean }> {
  const files = new Map(tracing.model.files.all().map((file) => [file.path, file]));
  const isTest = (path: string) => Boolean(files.get(path)?.isTest);
  const requests: TracedRequest[] = [];
  const routesOfTests: ServedRoute[] = [];
  let isComplete = true;
  const matcher = new RouteMatcher(routes);

  for (const { id, routing } of FAMILIES) {
    if (!routing) continue;
    const own = filesOf(tracing, id);
    const found = await requestsIn(tracing, id, routing, own, matcher);
    requests.push(...found.requests);
    isComplete &&= found.isComplete;

    const tests = own.filter((file) => file.isTest);
    const testsRequest = found.requests.some(({ via: [first] }) => first && isTest(first.path));
    if (testsRequest)
      routesOfTests.push(
        ...(await routesIn(tracing, id, routing, own, tests)).routes.filter(({ home }) => isTest(home)),
      );
  }

  const enclosing = new Enclosing(tracing.model, files);
  const links = linkRequests(requests, matcher, routesOfTests, isTest);
  return {
    links: links.map((link) => ({ ...link, source: enclosing.nodeAt(link) })),
    unlinked: unlinkedRequests(requests, links, matcher, isTest),
    isComplete,
  };
}

async function requestsIn(
  tracing: Tracing,
  family: Family,
  routing: Routing,
  files: readonly FileRow[],
  matcher: RouteMatcher,
) {
  const candidates = CLIENTS.filter((client) => client.family === family);
  const searched = candidates.every(({ isForTests }) => isForTests)
    ? files.filter(({ isTest }) => isTest)
    : files;
  const signs = signsIn(tracing, "requests", candidates.length > 0 ? searched : [], [...candidates, LIBRARY]);
  const isOwn = (path: string, found: readonly string[]) =>
    !found.includes(LIBRARY.name) && !VENDORED.test(path);
  const entries = [...signs].flatMap(([path, found]) => (found.length > 0 && isOwn(path, found) ? path : []));
  if (entries.length === 0) return { requests: [], isComplete: true };

  const clients = await Promise.all(candidates.map((client) => client.rules()));
  const semantics = (await loadLinking(files)).semanticsOf(family);
  const sources = new RememberedSources(tracing, family, semantics, files, entries);
  const dialect = { ...routing, constructorName: semantics.constructorName };
  const isVague = ({ urls }: TracedRequest) => urls.some((url) => lacksPath(url) || matcher.lacksWord(url));
  const paths = matcher.routes
    .map(({ route, isPage }) => `${route} ${isPage}`)
    .sort()
    .join("\n");
  const { requests, isExhausted } = await sources.remembering("requests", paths, () =>
    sources.untilRead(() => {
      sources.forgetCallers();
      const tracer = new RequestTracer(dialect, clients, sources);
      return { requests: tracer.requests(isVague), isExhausted: tracer.isExhausted };
    }),
  );
  const needsHost = candidates.every((client) => client.needsHost);
  const hasLostHost = ({ urls, via }: TracedRequest) =>
    needsHost && !via.some(({ path }) => sources.isTest(path)) && !urls.some((url) => url.includes("://"));
  return {
    requests: requests.map((each) => (hasLostHost(each) ? { ...each, isGuessed: true } : each)),
    isComplete: !isExhausted && !sources.wantsMore,
  };
}

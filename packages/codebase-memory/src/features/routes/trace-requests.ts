import { CLIENTS } from "../../frameworks/clients.js";
import { FAMILIES, type Family } from "../../languages/catalog.js";
import type { Routing } from "../../languages/descriptor.js";
import { loadSemantics } from "../../languages/semantics.js";
import type { FileRow, StoredRequest } from "../../model/model.js";
import type { TracedRequest } from "../../tracer/requests/client-rules.js";
import { RequestTracer } from "../../tracer/requests/request-tracer.js";
import { Enclosing } from "./enclosing.js";
import { filesOf, routesIn } from "./family-routes.js";
import { linkRequests } from "./link-requests.js";
import { RouteMatcher, type ServedRoute } from "./route-matcher.js";
import { signsIn, type Tracing } from "./signs.js";
import { StoredSources } from "./stored-sources.js";
import { lacksPath } from "./urls.js";

/** Finds the requests of all the project's code, in any language, and links them to its routes. */
export async function traceRequests(
  tracing: Tracing,
  routes: readonly ServedRoute[],
): Promise<{ links: StoredRequest[]; isComplete: boolean }> {
  const files = new Map(tracing.model.files.all().map((file) => [file.path, file]));
  const isTest = (path: string) => Boolean(files.get(path)?.isTest);
  const requests: TracedRequest[] = [];
  const routesOfTests: ServedRoute[] = [];
  let isComplete = true;
  const matcher = new RouteMatcher(routes);
  const isVague = ({ urls }: TracedRequest) => urls.some((url) => lacksPath(url) || matcher.lacksWord(url));

  for (const { id, routing } of FAMILIES) {
    if (!routing) continue;
    const own = filesOf(tracing, id);
    const found = await requestsIn(tracing, id, routing, own, isVague);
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
  return { links: links.map((link) => ({ ...link, source: enclosing.nodeAt(link) })), isComplete };
}

async function requestsIn(
  tracing: Tracing,
  family: Family,
  routing: Routing,
  files: readonly FileRow[],
  isVague: (request: TracedRequest) => boolean,
) {
  const candidates = CLIENTS.filter((client) => client.family === family);
  const searched = candidates.every(({ isForTests }) => isForTests)
    ? files.filter(({ isTest }) => isTest)
    : files;
  const signs = signsIn(tracing, "requests", candidates.length > 0 ? searched : [], candidates);
  const entries = [...signs].flatMap(([path, own]) => (own.length > 0 ? path : []));
  if (entries.length === 0) return { requests: [], isComplete: true };

  const clients = await Promise.all(candidates.map((client) => client.rules()));
  const semantics = (await loadSemantics(files))(family);
  const sources = new StoredSources(tracing, family, semantics, files, entries);
  const dialect = { ...routing, constructorName: semantics.constructorName };
  const { requests, isExhausted } = await sources.untilRead(() => {
    sources.forgetCallers();
    const tracer = new RequestTracer(dialect, clients, sources);
    return { requests: tracer.requests(isVague), isExhausted: tracer.isExhausted };
  });
  return { requests, isComplete: !isExhausted && !sources.wantsMore };
}

import { topLevelOf } from "../../facts/symbol-ids.js";
import { CLIENTS } from "../../frameworks/clients.js";
import { FAMILIES, type Family } from "../../languages/catalog.js";
import type { Routing } from "../../languages/descriptor.js";
import { loadSemantics } from "../../languages/semantics.js";
import { cached } from "../../model/lists.js";
import type { FileRow, StoredRequest, SymbolRow } from "../../model/model.js";
import type { TracedRequest } from "../../tracer/requests/client-rules.js";
import { RequestTracer } from "../../tracer/requests/request-tracer.js";
import type { Place } from "../../tracer/table.js";
import { filesOf, routesIn, routeSignsIn } from "./family-routes.js";
import { linkRequests } from "./link-requests.js";
import type { ServedRoute } from "./route-matcher.js";
import { signsIn, type Tracing } from "./signs.js";
import { StoredSources } from "./stored-sources.js";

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

  for (const { id, routing } of FAMILIES) {
    if (!routing) continue;
    const own = filesOf(tracing, id);
    const found = await requestsIn(tracing, id, routing, own);
    requests.push(...found.requests);
    isComplete &&= found.isComplete;

    const tests = own.filter((file) => file.isTest);
    const testsRequest = found.requests.some(({ via: [first] }) => first && isTest(first.path));
    if (testsRequest && routeSignsIn(tracing, id, routing, tests).used.length > 0)
      routesOfTests.push(
        ...(await routesIn(tracing, id, routing, own)).routes.filter(({ home }) => isTest(home)),
      );
  }

  const enclosing = enclosingFinder(tracing, files);
  const links = linkRequests(requests, routes, routesOfTests, isTest);
  return { links: links.map((link) => ({ ...link, source: enclosing(link) })), isComplete };
}

async function requestsIn(tracing: Tracing, family: Family, routing: Routing, files: readonly FileRow[]) {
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
    const tracer = new RequestTracer(dialect, clients, sources, new Set());
    return { requests: tracer.requests(), isExhausted: tracer.isExhausted };
  });
  return { requests, isComplete: !isExhausted && !sources.wantsMore };
}

/** Finds the innermost symbol that holds a place, or else its file's top level. */
function enclosingFinder({ model }: Tracing, files: ReadonlyMap<string, FileRow>): (place: Place) => number {
  const known = new Map<number, SymbolRow[]>();
  return ({ path, line }) => {
    const file = files.get(path)?.id ?? 0;
    const holders = cached(known, file, () => model.symbols.where({ file })).filter(
      ({ startLine, endLine, isLocal, kind }) =>
        startLine <= line && line <= endLine && (!isLocal || kind === "function" || kind === "method"),
    );
    return holders.at(-1)?.id ?? topLevelOf(file);
  };
}

import { redact } from "@amk/core/redact";
import { FRAMEWORKS } from "../../frameworks/catalog.js";
import { loadLinking } from "../../frameworks/libraries.js";
import { UNREAD_ROUTERS } from "../../frameworks/unread-routers.js";
import type { Family } from "../../languages/catalog.js";
import type { Routing } from "../../languages/descriptor.js";
import type { FileRow, UnreadRoutes } from "../../model/model.js";
import type { RouteRules } from "../../tracer/route-rules.js";
import type { Dialect } from "../../tracer/tracer.js";
import { placeHandler } from "./locate.js";
import { RememberedSources } from "./remembered-sources.js";
import type { ServedRoute } from "./route-matcher.js";
import { ANY_FRAMEWORK, signsIn, type Tracing } from "./signs.js";
import { unreadAmong } from "./unread-routes.js";

export function filesOf({ model }: Tracing, family: Family): FileRow[] {
  return model.files.all().filter((file) => file.family === family && file.digest !== null);
}

/** The frameworks that some of the files use, and the files that may add routes. */
function routeSignsIn(tracing: Tracing, family: Family, routing: Routing, files: readonly FileRow[]) {
  const candidates = FRAMEWORKS.flatMap(({ routes, ...each }) =>
    routes && each.family === family ? { ...each, routes } : [],
  );
  const unreadable = UNREAD_ROUTERS.filter((each) => each.family === family);
  const signs = signsIn(tracing, "routes", files, [
    ...candidates,
    ...unreadable,
    { name: ANY_FRAMEWORK, sign: routing.sign },
  ]);
  const seen = new Set([...signs.values()].flat());
  return {
    used: candidates.filter(({ name }) => seen.has(name)),
    entries: [...signs].flatMap(([path, own]) =>
      own.some((name) => !unreadable.some((each) => each.name === name)) ? path : [],
    ),
    unreadBeside: (routes: readonly ServedRoute[]) => unreadAmong(tracing, unreadable, signs, routes),
  };
}

async function traceAnew(
  sources: RememberedSources,
  dialect: Dialect,
  frameworks: readonly { name: string; routes: () => Promise<RouteRules> }[],
) {
  const { Tracer } = await import("../../tracer/tracer.js");
  const names = new Map(
    await Promise.all(frameworks.map(async (each) => [await each.routes(), each.name] as const)),
  );
  const trace = () => {
    const tracer = new Tracer(dialect, [...names.keys()], sources);
    const found = tracer.trace().map((route) => {
      const {
        path,
        method,
        declaredAt,
        framework,
        isConditional,
        home,
        name,
        isPage,
        contextPath,
        settings,
      } = route;
      const { isOrdered, takesFormat } = framework;
      return {
        // The result is stored, and a setting's value may be a secret.
        path: redact(path),
        method: redact(method),
        contextPath: contextPath && redact(contextPath),
        settings: settings.map((each) => ({ ...each, default: each.default && redact(each.default) })),
        declaredAt,
        isConditional,
        home,
        name: name && redact(name),
        isPage,
        framework: { name: names.get(framework) ?? "", isOrdered, takesFormat },
        handler: route.handler(),
      };
    });
    const { isExhausted, unread, calls } = tracer;
    return { result: { found, isExhausted, unread }, mounts: calls.mountsOfParameters };
  };
  let last = await sources.untilRead(trace);
  while (sources.addCallers(last.mounts)) last = await sources.untilRead(trace);
  return last.result;
}

/** The routes that the `searched` files of one family declare, with the help of any of its `files`. */
export async function routesIn(
  tracing: Tracing,
  family: Family,
  routing: Routing,
  files: readonly FileRow[],
  searched = files,
): Promise<{ routes: ServedRoute[]; unread: UnreadRoutes[]; isComplete: boolean }> {
  const { used, entries, unreadBeside } = routeSignsIn(tracing, family, routing, searched);
  if (used.length === 0) return { routes: [], unread: unreadBeside([]), isComplete: true };

  const semantics = (await loadLinking(files)).semanticsOf(family);
  const sources = new RememberedSources(tracing, family, semantics, files, entries);
  const { found, isExhausted, unread } = await sources.remembering(
    searched === files ? "routes" : "routes of tests",
    used.map(({ name }) => name).join(),
    () => traceAnew(sources, { ...routing, constructorName: semantics.constructorName }, used),
  );

  const routes = found.map(
    ({
      path,
      method,
      declaredAt,
      framework,
      isConditional,
      handler,
      home,
      name,
      isPage,
      contextPath,
      settings,
    }): ServedRoute => {
      const wanted = routing.modules === "names" ? handler.wanted : undefined;
      return {
        path: declaredAt.path,
        line: declaredAt.line,
        endLine: declaredAt.endLine,
        ...placeHandler(tracing.model, sources, { ...handler, wanted }, declaredAt.path),
        alternatives: handler.alternatives,
        route: path,
        method,
        framework: framework.name,
        conditional: isConditional,
        home,
        name,
        isPage,
        contextPath,
        isOrdered: framework.isOrdered,
        takesFormat: framework.takesFormat,
        settings,
      };
    },
  );
  const controllers = unread.map((each): UnreadRoutes => ({ ...each, cause: "supertype" }));
  return {
    routes,
    unread: [...controllers, ...unreadBeside(routes)],
    isComplete: !isExhausted && !sources.wantsMore,
  };
}

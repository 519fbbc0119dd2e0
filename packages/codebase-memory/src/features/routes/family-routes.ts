import { redact } from "@amk/core/redact";
import { FRAMEWORKS } from "../../frameworks/catalog.js";
import type { Family } from "../../languages/catalog.js";
import type { Routing } from "../../languages/descriptor.js";
import { loadSemantics } from "../../languages/semantics.js";
import type { FileRow } from "../../model/model.js";
import { placeHandler } from "./locate.js";
import type { ServedRoute } from "./route-matcher.js";
import { ANY_FRAMEWORK, signsIn, type Tracing } from "./signs.js";
import { StoredSources } from "./stored-sources.js";

export function filesOf({ model }: Tracing, family: Family): FileRow[] {
  return model.files.all().filter((file) => file.family === family && file.digest !== null);
}

/** The frameworks that some of the files use, and the files that may add routes. */
export function routeSignsIn(tracing: Tracing, family: Family, routing: Routing, files: readonly FileRow[]) {
  const candidates = FRAMEWORKS.flatMap(({ routes, ...each }) =>
    routes && each.family === family ? { ...each, routes } : [],
  );
  const signs = signsIn(tracing, "routes", files, [
    ...candidates,
    { name: ANY_FRAMEWORK, sign: routing.sign },
  ]);
  const seen = new Set([...signs.values()].flat());
  return {
    used: candidates.filter(({ name }) => seen.has(name)),
    entries: [...signs].flatMap(([path, own]) => (own.length > 0 ? path : [])),
  };
}

/** The routes that some files of one family declare. */
export async function routesIn(
  tracing: Tracing,
  family: Family,
  routing: Routing,
  files: readonly FileRow[],
): Promise<{ routes: ServedRoute[]; isComplete: boolean }> {
  const { used, entries } = routeSignsIn(tracing, family, routing, files);
  if (used.length === 0) return { routes: [], isComplete: true };

  const { Tracer } = await import("../../tracer/tracer.js");
  const names = new Map(
    await Promise.all(used.map(async (each) => [await each.routes(), each.name] as const)),
  );
  const semantics = (await loadSemantics(files))(family);
  const sources = new StoredSources(tracing, family, semantics, files, entries);
  const dialect = { ...routing, constructorName: semantics.constructorName };
  const { found, isExhausted } = await sources.untilRead(() => {
    const tracer = new Tracer(dialect, [...names.keys()], sources);
    const traced = tracer.trace().map((route) => ({ ...route, handler: route.handler() }));
    return { found: traced, isExhausted: tracer.isExhausted };
  });

  const routes = found.map(
    ({ path, method, declaredAt, framework, isConditional, handler, home, name, isPage }): ServedRoute => {
      const wanted = routing.modules === "names" ? handler.wanted : undefined;
      return {
        ...declaredAt,
        ...placeHandler(tracing.model, sources, { ...handler, wanted }, declaredAt.path),
        alternatives: handler.alternatives,
        route: redact(path),
        method: redact(method),
        framework: names.get(framework) ?? "",
        conditional: isConditional,
        home,
        name,
        isPage,
      };
    },
  );
  return { routes, isComplete: !isExhausted && !sources.wantsMore };
}

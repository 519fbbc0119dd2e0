import { redact } from "@amk/core/redact";
import { FRAMEWORKS } from "../../frameworks/catalog.js";
import { FAMILIES, type Family } from "../../languages/catalog.js";
import type { Routing } from "../../languages/descriptor.js";
import { loadSemantics } from "../../languages/semantics.js";
import type { TracedRoute } from "../../model/model.js";
import { placeHandler } from "./locate.js";
import { ANY_FRAMEWORK, signsIn, type Tracing } from "./signs.js";
import { StoredSources } from "./stored-sources.js";

/** Each round reads the files that the one before it found to be needed. */
const MAX_ROUNDS = 40;

/** Works out the whole table of routes anew. Only what is known of each single file is kept between runs. */
export async function traceRoutes(tracing: Tracing): Promise<void> {
  const results = [];
  for (const { id, routing } of FAMILIES) if (routing) results.push(await traceFamily(tracing, id, routing));
  // A route that is declared both with and without a condition is not conditional, so those without come first.
  const routes = results
    .flatMap((each) => each.routes)
    .sort((a, b) => Number(a.conditional) - Number(b.conditional));
  tracing.cache.replaceRoutes(
    routes,
    results.every(({ isComplete }) => isComplete),
  );
}

async function traceFamily(tracing: Tracing, family: Family, routing: Routing) {
  const { model } = tracing;
  const files = model.files
    .all()
    .filter((file) => file.family === family && file.digest !== null && !file.isTest);
  const candidates = FRAMEWORKS.flatMap(({ routes, ...framework }) =>
    routes && framework.family === family ? { ...framework, routes } : [],
  );
  const signs = signsIn(tracing, files, [...candidates, { name: ANY_FRAMEWORK, sign: routing.sign }]);
  const seen = new Set([...signs.values()].flat());
  const used = candidates.filter(({ name }) => seen.has(name));
  if (used.length === 0) return { routes: [], isComplete: true };

  const { Tracer } = await import("../../tracer/tracer.js");
  const names = new Map(
    await Promise.all(used.map(async (each) => [await each.routes(), each.name] as const)),
  );
  const semantics = (await loadSemantics(files))(family);
  const entries = [...signs].flatMap(([path, own]) => (own.length > 0 ? path : []));
  const sources = new StoredSources(tracing, family, semantics, files, entries);

  for (let round = 1; ; round++) {
    await sources.sketchWanted();
    const tracer = new Tracer(
      { ...routing, constructorName: semantics.constructorName },
      [...names.keys()],
      sources,
    );
    const found = tracer.trace().map((route) => ({ ...route, handler: route.handler() }));
    if (sources.wantsMore && round < MAX_ROUNDS) continue;

    const routes = found.map(
      ({ path, method, declaredAt, framework, isConditional, handler }): TracedRoute => {
        const wanted = routing.modules === "names" ? handler.wanted : undefined;
        return {
          ...declaredAt,
          ...placeHandler(model, sources, { ...handler, wanted }, declaredAt.path),
          alternatives: handler.alternatives,
          route: redact(path),
          method: redact(method),
          framework: names.get(framework) ?? "",
          conditional: isConditional,
        };
      },
    );
    return { routes, isComplete: !tracer.isExhausted && !sources.wantsMore };
  }
}

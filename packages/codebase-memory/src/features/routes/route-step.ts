import { redact } from "@amk/core/redact";
import type { Update } from "../../indexer/update-context.js";
import type { Project } from "../../languages/description.js";
import { loadSemantics } from "../../languages/semantics.js";
import { writeRecord } from "../../store/meta.js";
import { writeRoutes } from "../../store/routes.js";
import { SymbolTable } from "../../store/symbols.js";
import type { Dialect } from "./dialects.js";
import { FRAMEWORKS } from "./frameworks/catalog.js";
import { placeHandler } from "./locate.js";
import { signedFiles } from "./signs.js";
import { StoredSources } from "./stored-sources.js";
import { Tracer } from "./trace/tracer.js";

/** Each round reads the files that the last one found it needed. */
const MAX_ROUNDS = 40;

/** Works out the whole table of routes anew. Only what is known of each single file is kept between runs. */
export async function traceRoutes(update: Update, project: Project): Promise<void> {
  const { database } = update;
  const files = signedFiles(update, project);
  let isComplete = true;

  for (const dialect of new Set<Dialect>(FRAMEWORKS.map((framework) => framework.dialect))) {
    const own = files.filter((file) => file.dialect === dialect);
    const frameworks = FRAMEWORKS.filter(({ name }) => own.some(({ signs }) => signs.includes(name)));
    if (frameworks.length === 0) continue;
    const sources = new StoredSources(
      update,
      project,
      own,
      await loadSemantics(own.map(({ language }) => language)),
    );

    for (let round = 1; ; round++) {
      await sources.sketchWanted();
      const tracer = new Tracer(dialect, frameworks, sources);
      const routes = tracer.trace().map((route) => ({ ...route, handler: route.handler() }));
      if (sources.wantsMore && round < MAX_ROUNDS) continue;

      isComplete &&= !tracer.isExhausted && !sources.wantsMore;
      // Of two sightings of one route, the first is kept.
      const certainFirst = routes.toSorted((a, b) => Number(a.isConditional) - Number(b.isConditional));
      const values = certainFirst.flatMap(
        ({ path, method, declaredAt, framework, isConditional, handler }) => {
          const { name, place, symbol } = placeHandler(
            new SymbolTable(database),
            sources,
            dialect.modules === "names" ? handler : { ...handler, wanted: undefined },
            declaredAt.path,
          );
          const route = [
            redact(path),
            redact(method),
            declaredAt.path,
            declaredAt.line,
            framework,
            Number(isConditional),
          ];
          return [
            ...route,
            name,
            symbol ?? null,
            place?.path ?? null,
            place?.line ?? null,
            place?.endLine ?? null,
          ];
        },
      );
      writeRoutes(database, values);
      break;
    }
  }
  writeRecord(database, "routes", { isComplete });
}

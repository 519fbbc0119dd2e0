import { joinPath } from "../../languages/paths.js";
import { ANY, type RouteRules } from "../../tracer/route-rules.js";
import { emptyUnlessSet } from "../../tracer/texts.js";
import type { Tracer } from "../../tracer/tracer.js";
import { is, optionOf, textOf, unwrap, type Known } from "../../tracer/values.js";
import { VERB_EXPORTS, exportedHandlers } from "../exported-handlers.js";
import { placeOf } from "./pages.js";

const CONFIGURATIONS = ["js", "mjs", "ts"].map((extension) => `next.config.${extension}`);

function basePath({ sources, modules, members }: Tracer, root: string): string {
  const file = CONFIGURATIONS.map((name) => joinPath(root, name)).find((path) =>
    sources.project.paths.has(path),
  );
  if (!file || !sources.project.read(file)?.includes("basePath")) return "";
  const options = unwrap(members.of(modules.exportsOf(file), "default"), (value: Known) =>
    is(value, "object"),
  );
  const base = optionOf(options, "basePath");
  return base === false ? "" : emptyUnlessSet(textOf(base));
}

export const next: RouteRules = {
  paths: "trimmed",

  discover(tracer) {
    for (const file of tracer.sources.entries) {
      const place = placeOf(file, tracer.sources.project);
      if (!place) continue;
      const router = tracer.at(file).router(next, "root", basePath(tracer, place.root));
      const names = place.kind === "route" ? VERB_EXPORTS : ["default"];
      for (const { name, handler, line } of exportedHandlers(tracer, file, names)) {
        const method = place.kind === "route" ? name : place.kind === "api" ? ANY : "GET";
        tracer
          .at(file, line)
          .route(router, [method], [place.path], () => handler, { isPage: place.kind === "page" });
      }
    }
  },
};

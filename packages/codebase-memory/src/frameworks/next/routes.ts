import { joinPath } from "../../languages/paths.js";
import { handlerOf } from "../../tracer/handlers.js";
import { ANY, VERBS, type RouteRules } from "../../tracer/route-rules.js";
import { emptyUnlessSet } from "../../tracer/texts.js";
import type { Tracer } from "../../tracer/tracer.js";
import { force, is, optionOf, textOf, unwrap, type Known } from "../../tracer/values.js";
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
      const exports = tracer.modules.exportsOf(file);
      const offered = tracer.members.fieldsOf(tracer.modules.exported(file));

      const names = place.kind === "route" ? VERBS.map((verb) => verb.toUpperCase()) : ["default"];
      for (const name of names) {
        const value = force(tracer.members.of(exports, name));
        if (!offered?.has(name) && (value === undefined || is(value, "object"))) continue;
        const handler = handlerOf(value, name);
        const line = handler.definition?.path === file ? handler.definition.line : 1;
        const method = place.kind === "route" ? name : place.kind === "api" ? ANY : "GET";
        tracer
          .at(file, line)
          .route(router, [method], [place.path], () => handler, { isPage: place.kind === "page" });
      }
    }
  },
};

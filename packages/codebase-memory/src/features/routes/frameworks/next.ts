import type { Project } from "../../../languages/description.js";
import { folderOf, foldersUpFrom, joinPath } from "../../../languages/paths.js";
import { DIALECTS } from "../dialects.js";
import { handlerOf } from "../trace/handlers.js";
import type { Tracer } from "../trace/tracer.js";
import { force, is, optionOf, textOf, unwrap, type Known } from "../trace/values.js";
import { ANY, VERBS, type Framework } from "./framework.js";

const ROUTE_FILE = /^(?:src\/)?(?:app\/(?<folder>(?:.*\/)?)(?<kind>page|route)|pages\/(?<page>.*))\.[jt]sx?$/;
const CONFIGURATIONS = ["js", "mjs", "ts"].map((extension) => `next.config.${extension}`);

/** The route that a file's place gives it, in a package that depends on Next.js. */
function placeOf(path: string, project: Project) {
  if (!/(^|\/)(app|pages)\//.test(path) || path.endsWith(".d.ts")) return undefined;
  const root = foldersUpFrom(folderOf(path)).find((folder) =>
    project.paths.has(joinPath(folder, "package.json")),
  );
  const { folder, kind, page } = ROUTE_FILE.exec(root ? path.slice(root.length + 1) : path)?.groups ?? {};
  const segments = (folder ?? page?.replace(/(^|\/)index$/, ""))?.split("/");
  if (root === undefined || !segments) return undefined;
  if (!/"next"\s*:/.test(project.read(joinPath(root, "package.json")) ?? "")) return undefined;

  if (page !== undefined) {
    if (/^_(app|document|error)$/.test(page)) return undefined;
    return { root, path: segments.join("/"), kind: page.startsWith("api/") ? "api" : "page" };
  }
  // Private folders are no routes, and an intercepting route shows another's path.
  if (segments.some((segment) => /^(_|\(\.)/.test(segment))) return undefined;
  return {
    root,
    kind,
    path: segments
      .filter((segment) => !/^(\(.*\)$|@)/.test(segment))
      .join("/")
      .replaceAll("%5F", "_"),
  };
}

function basePath({ sources, modules, members }: Tracer, root: string): string {
  const file = CONFIGURATIONS.map((name) => joinPath(root, name)).find((path) =>
    sources.project.paths.has(path),
  );
  if (!file || !sources.project.read(file)?.includes("basePath")) return "";
  const options = unwrap(members.of(modules.exportsOf(file), "default"), (value: Known) =>
    is(value, "thing"),
  );
  const base = optionOf(options, "basePath");
  return base === false ? "" : textOf(base);
}

export const next: Framework = {
  name: "Next.js",
  dialect: DIALECTS.javascript,
  owns: (path, project) => placeOf(path, project) !== undefined,
  paths: "trimmed",

  survey(tracer) {
    for (const file of tracer.sources.entries) {
      const place = placeOf(file, tracer.sources.project);
      if (!place) continue;
      const router = tracer.at(file).router(next, "root", basePath(tracer, place.root));
      const exports = tracer.modules.exportsOf(file);
      const offered = tracer.members.fieldsOf(tracer.modules.exported(file));

      const names = place.kind === "route" ? VERBS.map((verb) => verb.toUpperCase()) : ["default"];
      for (const name of names) {
        const value = force(tracer.members.of(exports, name));
        if (!offered?.has(name) && (value === undefined || is(value, "thing"))) continue;
        const handler = handlerOf(value, name);
        const line = handler.definition?.path === file ? handler.definition.line : 1;
        const method = place.kind === "route" ? name : place.kind === "api" ? ANY : "GET";
        tracer.at(file, line).route(router, [method], [place.path], () => handler);
      }
    }
  },
};

import type { Project } from "../../languages/description.js";
import { annotationsOf, inheritedMethods } from "../../tracer/annotations.js";
import { httpMethodOf } from "../../tracer/builtins.js";
import type { Call } from "../../tracer/call.js";
import { handlerOf } from "../../tracer/handlers.js";
import { ANY, type RouteRules } from "../../tracer/route-rules.js";
import type { Tracer } from "../../tracer/tracer.js";
import { UNKNOWN_PART, itemsOf, textOf, type Class, type Closure } from "../../tracer/values.js";

const MAPPING = /^(Request|Http|Get|Post|Put|Patch|Delete)(Mapping|Exchange)$/;
const OF_ANY_METHOD = /^(RequestMapping|HttpExchange)$/;

const withoutPlaceholders = (path: string) => path.replace(/\\?[$#]\{[^}]*\}/g, UNKNOWN_PART);

function pathsOf(call: Call | undefined): string[] {
  const given = call?.texts(undefined, "value", "path", "url") ?? [];
  const paths = [...given, ...(call?.args.flatMap((arg) => itemsOf(arg)).map(textOf) ?? [])];
  return paths.length > 0 ? paths.map(withoutPlaceholders) : [""];
}

function contextPath(project: Project, path: string): string {
  const resources = path.replace(/(src\/main\/).*/, "$1resources/application");
  const found = ["properties", "yml", "yaml"]
    .flatMap((extension) => settingsIn(project.read(`${resources}.${extension}`) ?? ""))
    .find(({ key }) => /^server\.(servlet\.)?context-?path$|^spring\.webflux\.base-path$/i.test(key));
  return withoutPlaceholders(found?.value ?? "");
}

/** The settings of a properties file or of plain YAML, by their whole keys. Later documents belong to profiles. */
function settingsIn(text: string): { key: string; value: string }[] {
  const [first = ""] = text.replace(/^\s*---/, "").split(/^#?---/m, 1);
  let open: { depth: number; name: string }[] = [];
  return [...first.matchAll(/^([ \t]*)([\w.-]+)[ \t]*[:=][ \t]*["']?([^\s"']*)/gm)].map(
    ([, margin = "", name = "", value = ""]) => {
      const above = open.filter(({ depth }) => depth < margin.length);
      const own = [...above, { depth: margin.length, name }];
      open = value === "" || value.startsWith("#") ? own : above;
      return { key: own.map((each) => each.name).join("."), value };
    },
  );
}

/** A controller takes the mappings of its interfaces and superclasses, but runs its own methods. */
function addController(tracer: Tracer, type: Class): void {
  const { members, sources } = tracer;
  const [own] = members.lineage(type).flatMap((each) => annotationsOf(tracer, each, OF_ANY_METHOD));
  const context = contextPath(sources.project, type.scope.path);
  const isMapped = (method: Closure) => annotationsOf(tracer, method, MAPPING).length > 0;

  for (const base of pathsOf(own?.call)) {
    const start = tracer.at(type.scope.path);
    const router = start.group(start.router(spring, "root", context), base);
    for (const method of inheritedMethods(tracer, type, isMapped)) {
      const runs = type.methods.includes(method) ? method : members.inherited(type, method.code.name);
      for (const { name, call } of annotationsOf(tracer, method, MAPPING)) {
        const listed = [call, own?.call]
          .flatMap((each) => itemsOf(each?.option("method") ?? false))
          .map(httpMethodOf);
        const methods = OF_ANY_METHOD.test(name) ? listed : [name.replace(MAPPING, "$1")];
        call.route(router, methods.length > 0 ? methods : [ANY], pathsOf(call), () => handlerOf(runs));
      }
    }
  }
}

export const spring: RouteRules = {
  paths: "slashed",
  discover(tracer) {
    for (const type of tracer.classes.slice())
      if (annotationsOf(tracer, type, /^(Rest)?Controller$/).length > 0) addController(tracer, type);
  },
};

import { folderOf } from "../../languages/paths.js";
import { annotationsOf, inheritedMethods } from "../../tracer/annotations.js";
import { httpMethodOf } from "../../tracer/builtins.js";
import type { Call } from "../../tracer/call.js";
import { handlerOf } from "../../tracer/handlers.js";
import { ANY, capitalized, table, type RouteRules, type Method } from "../../tracer/route-rules.js";
import type { Tracer } from "../../tracer/tracer.js";
import { UNKNOWN_PART, itemsOf, type Class, type Closure } from "../../tracer/values.js";

const ROUTE = /^Route(Prefix)?(Attribute)?$/;
const VERB = /^Http(Get|Post|Put|Patch|Delete|Head|Options)(Attribute)?$/;

const templateOf = (call: Call) => (call.arg(0, "template") === false ? undefined : call.text(0, "template"));

/** Each template of an action, with its methods. An attribute without a template gives its method to each `[Route]`. */
function actionsOf(tracer: Tracer, method: Closure) {
  const verbs = annotationsOf(tracer, method, VERB).map(({ name, call }) => ({
    call,
    template: templateOf(call),
    methods: [name.replace(VERB, "$1")],
  }));
  for (const { call } of annotationsOf(tracer, method, /^AcceptVerbs$/)) {
    const template = call.option("Route") === false ? undefined : call.text(undefined, "Route");
    verbs.push({ call, template, methods: call.args.flatMap((arg) => itemsOf(arg)).map(httpMethodOf) });
  }
  const lent = verbs.filter(({ template }) => template === undefined).flatMap(({ methods }) => methods);
  const routes = annotationsOf(tracer, method, ROUTE).map(({ call }) => ({
    call,
    template: templateOf(call),
    methods: lent.length > 0 ? lent : [ANY],
  }));
  const all = [...routes, ...verbs.filter(({ template }) => routes.length === 0 || template !== undefined)];
  const bare = { call: tracer.at(method.scope.path, method.code.line), template: undefined, methods: [ANY] };
  return all.length > 0 ? all : [bare];
}

/** A class's declarations and those of its ancestors, nearest first. */
function declarationsOf(tracer: Tracer, type: Class): Class[] {
  const isPart = ({ code, scope }: Class) =>
    code.isPartial && code.name === type.code.name && folderOf(scope.path) === folderOf(type.scope.path);
  const parts = type.code.isPartial ? tracer.classes.filter(isPart) : [type];
  return [...new Set([...parts, ...parts.flatMap((part) => tracer.members.lineage(part))])];
}

function addController(tracer: Tracer, type: Class): void {
  const lineage = declarationsOf(tracer, type);
  const nearest = (wanted: RegExp) =>
    lineage.map((each) => annotationsOf(tracer, each, wanted)).find((found) => found.length > 0) ?? [];
  if (nearest(/^NonController$/).length > 0) return;
  const bases = nearest(ROUTE).map(({ call }) => call.text(0, "template"));
  const router = tracer.at(type.scope.path).router(aspnet, "root");
  const isAction = (method: Closure) =>
    !method.code.isHidden &&
    annotationsOf(tracer, method, /^NonAction$/).length === 0 &&
    !/^(OnAction|(Dispose|ToString|Equals|GetHashCode)$)/.test(method.code.name);

  for (const method of inheritedMethods(tracer, type, isAction)) {
    const tokens: Record<string, string | undefined> = {
      controller: type.code.name.replace(/Controller$/, ""),
      action:
        annotationsOf(tracer, method, /^ActionName$/)[0]?.call.text(0) ??
        method.code.name.replace(/Async$/, ""),
      area: nearest(/^Area$/)[0]?.call.text(0),
    };
    for (const { call, template, methods } of actionsOf(tracer, method)) {
      let paths = bases.map((base) => `${base}/${template ?? ""}`);
      if (template !== undefined && (bases.length === 0 || /^~?\//.test(template)))
        paths = [template.replace(/^~/, "")];
      else if (bases.length === 0) paths = conventionalPaths(tracer, tokens.area);
      const filled = paths.map((path) =>
        path.replace(
          /\[(controller|action|area)\]/gi,
          (_, token: string) => tokens[token.toLowerCase()] ?? UNKNOWN_PART,
        ),
      );
      call.route(router, methods, filled, () => handlerOf(method));
    }
  }
}

const conventions = (call: Call) =>
  call.tracer.table.shared("conventions", () => call.router(aspnet, "root"));

/** The patterns of `MapControllerRoute`, for actions that have no template. */
function conventionalPaths(tracer: Tracer, area: string | undefined): string[] {
  return [...conventions(tracer.at("")).fields]
    .filter(([pattern, own]) => (own ? own === area : pattern.includes("{area") === (area !== undefined)))
    .map(([pattern]) => pattern.replace(/\{(controller|action|area)\b[^}]*\}/g, "[$1]"))
    .filter((path) => path.includes("[controller]") && path.includes("[action]"));
}

/** A pattern that is for one area is kept with the name of that area. */
function convention(patternOf: (call: Call) => string, areaOf?: (call: Call) => string): Method {
  return (router, call) => {
    conventions(call).fields.set(patternOf(call), areaOf?.(call));
    return router;
  };
}

function mapping(methodsOf: (call: Call) => string[]): Method {
  return (router, call) => {
    call.route(router, methodsOf(call), [call.text(0, "pattern")], call.handler(-1, "handler"));
    return router;
  };
}

export const aspnet: RouteRules = {
  paths: "trimmed",
  functions: table(
    [
      "WebApplication.Create",
      "WebApplication.CreateBuilder().Build",
      "WebApplication.CreateSlimBuilder().Build",
    ],
    () => (call) => call.router(aspnet, "root"),
  ),
  types: {
    WebApplication: "root",
    IApplicationBuilder: "root",
    IEndpointRouteBuilder: "part",
    RouteGroupBuilder: "part",
  },
  methods: {
    ...Object.fromEntries(
      ["get", "post", "put", "patch", "delete"].map((verb) => [
        `Map${capitalized(verb)}`,
        mapping(() => [verb]),
      ]),
    ),
    MapMethods: mapping((call) => itemsOf(call.arg(1, "httpMethods")).map(httpMethodOf)),
    MapGroup: (router, call) => call.group(router, call.text(0, "prefix")),
    MapControllerRoute: convention((call) => call.text(1, "pattern")),
    MapAreaControllerRoute: convention(
      (call) => call.text(2, "pattern"),
      (call) => call.text(1, "areaName"),
    ),
    MapHealthChecks(router, call) {
      call.route(router, [ANY], [call.text(0, "pattern")], () => ({ label: "health checks" }));
      return router;
    },
    MapDefaultControllerRoute: convention(() => "{controller}/{action}/{id?}"),
    UseEndpoints: (router, call) => call.invoke(call.arg(0), router),
  },
  discover(tracer) {
    const isController = (type: Class) =>
      type.code.name.endsWith("Controller") || annotationsOf(tracer, type, /^(Api)?Controller$/).length > 0;
    for (const type of tracer.classes.slice())
      if (!type.code.isHidden && isController(type)) addController(tracer, type);
  },
};

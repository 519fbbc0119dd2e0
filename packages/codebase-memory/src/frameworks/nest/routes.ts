import { folderOf, nearestTo } from "../../languages/paths.js";
import { annotationsOf, inheritedMethods } from "../../tracer/annotations.js";
import type { Call } from "../../tracer/call.js";
import { handlerOf } from "../../tracer/handlers.js";
import { ANY, type RouteRules, type Method } from "../../tracer/route-rules.js";
import type { Router } from "../../tracer/table.js";
import type { Tracer } from "../../tracer/tracer.js";
import { force, is, itemsOf, listOf, optionOf, textOf, type Class, type Known } from "../../tracer/values.js";
import { configured } from "./settings.js";

const ROUTE = /^(Get|Post|Put|Patch|Delete|Head|Options|All|Sse)$/;
const METHODS: Record<string, string> = { All: ANY, Sse: "GET" };

/** Keeps a call's arguments on the application, where `discover` reads them. */
function setting(name: string): Method {
  return (router, call) => {
    router.fields.set(name, listOf([call.arg(0), call.arg(1)]));
    return router;
  };
}

function settingOf(application: Router | undefined, name: string): Known[] {
  const given = application?.fields.get(name);
  return is(given, "list") ? given.items.map(force) : [];
}

const textsOf = (value: Known) => (value === false ? [""] : itemsOf(value).map(textOf));

/** The prefixes that `RouterModule.register` gives to the controllers of modules. */
function modulePrefixes(tracer: Tracer): Map<Known, string> {
  const prefixes = new Map<Known, string>();
  function visit(entry: Known, above: string, depth: number): void {
    const prefix = is(entry, "object") ? `${above}/${textsOf(optionOf(entry, "path")).join("")}` : above;
    const module = is(entry, "object") ? optionOf(entry, "module") : entry;
    for (const { call } of is(module, "class") ? annotationsOf(tracer, module, /^Module$/) : [])
      for (const controller of itemsOf(optionOf(call.arg(0), "controllers")))
        prefixes.set(controller, prefix);
    if (is(entry, "object") && depth < 10)
      for (const child of itemsOf(optionOf(entry, "children"))) visit(child, prefix, depth + 1);
  }

  const annotations = tracer.classes.flatMap((type) => annotationsOf(tracer, type, /^Module$/));
  for (const each of annotations.flatMap(({ call }) => itemsOf(optionOf(call.arg(0), "imports")))) {
    if (is(each, "outside") && each.name.endsWith("RouterModule.register()"))
      for (const entry of itemsOf(each.origin?.args[0])) visit(entry, "", 0);
  }
  return prefixes;
}

/** The segments that versioning by URI puts before a route. */
function versionsOf(application: Router | undefined, own: Known): string[] {
  const [options] = settingOf(application, "(versioning)");
  const type = optionOf(options, "type");
  if (options === undefined || (is(type, "outside") && !type.name.endsWith(".URI"))) return [""];
  const prefix = optionOf(options, "prefix");
  const isNeutral = (version: Known) => is(version, "outside") && version.name.endsWith("VERSION_NEUTRAL");
  const versions = itemsOf(own === false ? optionOf(options, "defaultVersion") : own);
  const lead = is(options, "object") && options.fields.has("prefix") ? textsOf(prefix).join("") : "v";
  return versions.length > 0 ? versions.map((each) => (isNeutral(each) ? "" : lead + textOf(each))) : [""];
}

function globalPrefix(application: Router | undefined, path: string, call: Call): string {
  const [prefix = false, options = false] = settingOf(application, "(prefix)");
  const isExcluded = itemsOf(optionOf(options, "exclude"))
    .map((each) => textOf(is(each, "object") ? optionOf(each, "path") : each))
    .some((excluded) => slashed(excluded) === slashed(path));
  return isExcluded || !application?.fields.has("(prefix)")
    ? ""
    : configured(textOf(prefix), namespacesOf(call), call);
}

const slashed = (...parts: string[]) => parts.join("/").split("/").filter(Boolean).join("/");

function addController(
  tracer: Tracer,
  type: Class,
  declaration: Call,
  application: Router | undefined,
  above: string,
) {
  const given = declaration.arg(0);
  const [bases, version] = is(given, "object")
    ? [optionOf(given, "path"), optionOf(given, "version")]
    : [given, false];
  const router = declaration.router(nest, "root");

  for (const method of inheritedMethods(tracer, type, () => true)) {
    const own = annotationsOf(tracer, method, /^Version$/)[0]?.call.arg(0) ?? version;
    for (const { name, call } of annotationsOf(tracer, method, ROUTE)) {
      const paths = textsOf(bases)
        .flatMap((base) => textsOf(call.arg(0)).map((path) => slashed(above, base, path)))
        .flatMap((path) =>
          versionsOf(application, own).map((each) =>
            slashed(globalPrefix(application, path, call), each, path),
          ),
        );
      call.route(router, [METHODS[name] ?? name], paths, () => handlerOf(method));
    }
  }
}

const namespacesOf = (call: Call) =>
  call.tracer.table.shared("@nestjs/config", () => call.router(nest, "fragment"));

export const nest: RouteRules = {
  paths: "trimmed",
  isOrdered: true,
  functions: {
    "@nestjs/config.registerAs": (call) => void namespacesOf(call).fields.set(call.text(0), call.args[1]),
    "@nestjs/core.NestFactory.create"(call) {
      const application = call.router(nest, "root");
      application.fields.set("(folder)", folderOf(call.place.path));
      return application;
    },
  },
  methods: { setGlobalPrefix: setting("(prefix)"), enableVersioning: setting("(versioning)") },

  discover(tracer) {
    const applications = new Map(
      [...tracer.table.routers]
        .filter(({ fields }) => fields.has("(folder)"))
        .map((router) => [textOf(router.fields.get("(folder)")), router]),
    );
    const prefixes = modulePrefixes(tracer);
    for (const type of tracer.classes.slice()) {
      const application = applications.get(nearestTo(type.scope.path, [...applications.keys()]) ?? "");
      for (const { call } of annotationsOf(tracer, type, /^Controller$/))
        addController(tracer, type, call, application, prefixes.get(type) ?? "");
    }
  },
};

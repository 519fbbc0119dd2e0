import { folderOf, foldersUpFrom, joinPath } from "../../languages/paths.js";
import { words } from "../../languages/words.js";
import type { Call } from "../../tracer/call.js";
import { handlerOf, type Handler } from "../../tracer/handlers.js";
import { ANY, VERBS, itself, table, type RouteRules, type Method } from "../../tracer/route-rules.js";
import type { Router } from "../../tracer/table.js";
import {
  UNKNOWN_PART,
  force,
  is,
  itemsOf,
  native,
  optionOf,
  textOf,
  type Known,
  type Value,
} from "../../tracer/values.js";
import { singular } from "../inflection.js";

/** Outside any group, routes are at the root, unless they are in a file that something should have loaded. */
function openGroup(call: Call): Router {
  const isLoadedByOthers = /(^|\/)routes\/(?!web\.php)/.test(call.place.path);
  return call.context.group ?? call.router(laravel, isLoadedByOthers ? "part" : "root");
}

function groupIn(parent: Router, call: Call, prefix: Known = false, controller: Known = false): Router {
  const group = call.group(parent, prefix === false ? "" : textOf(prefix));
  group.fields.set("(controller)", controller || parent.fields.get("(controller)"));
  group.fields.set("(namespace)", parent.fields.get("(namespace)"));
  return group;
}

function namespaced(group: Router, namespace: Known): Router {
  if (typeof namespace === "string") group.fields.set("(namespace)", within(group, namespace));
  return group;
}

/** A controller that is named in a string lies in its group's namespace. */
function within(group: Router, name: string): string {
  const namespace = group.fields.get("(namespace)");
  return typeof namespace === "string" && !name.startsWith("\\") ? `${namespace}\\${name}` : name;
}

/** Runs a closure, or a file by a path that starts at this file's folder or at the application's. */
function run(group: Router, call: Call, routes: Value): undefined {
  const { modules, sources } = call.tracer;
  for (const each of itemsOf(routes)) {
    const path = typeof each === "string" ? each.replace(`${UNKNOWN_PART}/`, "") : undefined;
    const files = path
      ? foldersUpFrom(folderOf(call.place.path)).map((folder) => joinPath(folder, path))
      : [];
    const file = files.find((candidate) => sources.entries.has(candidate));
    call.within(group, file ? modules.bodyOf(file) : each, group);
  }
}

function action(controller: Known, method: string): Handler {
  const type = is(controller, "outside") ? controller.name : textOf(controller).replaceAll("\\", ".");
  return { label: `${type.split(".").at(-1)}@${method}`, wanted: `${type}.${method}` };
}

function handlerIn(router: Router, given: Known): Handler {
  const target = is(given, "object") ? optionOf(given, "uses") || optionOf(given, "(item)") : given;
  if (is(target, "list")) return action(force(target.items[0]), textOf(target.items[1] ?? "__invoke"));
  if (is(target, "outside")) return action(target, "__invoke");
  if (typeof target !== "string") return handlerOf(target);
  const [type = "", method] = target.split("@");
  const shared = force(router.fields.get("(controller)"));
  return method === undefined && shared
    ? action(shared, type)
    : action(within(router, type), method ?? "__invoke");
}

/** Returns the route, which calls that follow may name. */
function addRoute(
  router: Router,
  call: Call,
  methods: string[],
  path: string,
  handler: () => Handler,
  name = "",
): Value {
  const start = router.routes.length;
  call.route(router, methods, [path], handler, { name });
  const added = router.routes.slice(start);
  const route: Value = {
    kind: "native",
    member: (member) =>
      native((next) => {
        if (member === "name") for (const each of added) each.name += next.text(0);
        return route;
      }),
  };
  return route;
}

function prefixingNames(group: Router, prefix: Known): Router {
  if (prefix !== false) group.namePrefix = textOf(prefix);
  return group;
}

function answering(methodsOf: (call: Call) => string[], start = 0): Method {
  return (router, call) => {
    const given = call.args[start + 1];
    const name = is(given, "object") ? textOf(optionOf(given, "as") || "") : "";
    const handler = () => handlerIn(router, call.arg(start + 1, "action"));
    return addRoute(router, call, methodsOf(call), call.text(start, "uri"), handler, name);
  };
}

function builtIn(method: string, label: string): Method {
  return (router, call) => addRoute(router, call, [method], call.text(0), () => ({ label }));
}

const ACTIONS = [
  { name: "index", methods: ["GET"], path: "", isMember: false },
  { name: "create", methods: ["GET"], path: "/create", isMember: false },
  { name: "store", methods: ["POST"], path: "", isMember: false },
  { name: "show", methods: ["GET"], path: "", isMember: true },
  { name: "edit", methods: ["GET"], path: "/edit", isMember: true },
  { name: "update", methods: ["PUT", "PATCH"], path: "", isMember: true },
  { name: "destroy", methods: ["DELETE"], path: "", isMember: true },
];

/** The actions of a singleton resource. It has more if it is made `creatable` or `destroyable`. */
function singletonActions(options: ReadonlyMap<string, Value>): string[] {
  if (options.has("creatable")) return ["show", "edit", "update", "create", "store", "destroy"];
  return ["show", "edit", "update", ...(options.has("destroyable") ? ["destroy"] : [])];
}

/** Calls that follow, such as `only` and `shallow`, change what it makes, so its routes are added last. */
function resource(router: Router, call: Call, kind: string): Value {
  const [isApi, isSingle] = [kind.startsWith("api"), /singleton/i.test(kind)];
  const given = call.arg(2);
  const options = new Map<string, Value>(is(given, "object") ? given.fields : []);
  const listed = (name: string) => itemsOf(options.get(name) ?? false).map(textOf);

  const renamed = (name: string) =>
    listed("parameter")[0] === name
      ? listed("parameter")[1]
      : optionOf(options.get("parameters") ?? false, name);

  call.later(() => {
    const named = call.arg(1);
    const controller = typeof named === "string" ? within(router, named) : named;
    const [, folder = "", dotted = ""] = /^(.*\/)?(.*)$/.exec(call.text(0)) ?? [];
    const parameterOf = (name: string) => `{${textOf(renamed(name) || singular(name)).replaceAll("-", "_")}}`;
    const [own = "", ...parents] = dotted.split(".").reverse();
    const above = parents
      .reverse()
      .map((name) => `${name}/${parameterOf(name)}/`)
      .join("");
    const left = [...listed("except"), ...(isApi ? ["create", "edit"] : [])];

    const names = force(options.get("names") ?? false);
    const base = [...listed("as"), typeof names === "string" ? names : dotted].join(".");
    const nameOf = (name: string) => {
      const given =
        listed("name")[0] === name ? listed("name")[1] : is(names, "object") && optionOf(names, name);
      const isShallow = options.has("shallow") && !["index", "create", "store"].includes(name);
      return textOf(given || `${isShallow ? own : base}.${name}`);
    };

    for (const { name, methods, path, isMember } of ACTIONS) {
      if (left.includes(name) || (options.has("only") && !listed("only").includes(name))) continue;
      if (isSingle && !singletonActions(options).includes(name)) continue;
      const start =
        isMember && !isSingle
          ? `${options.has("shallow") ? "" : above}${own}/${parameterOf(own)}`
          : above + own;
      call.route(router, methods, [folder + start + path], () => action(controller, name), {
        name: nameOf(name),
      });
    }
  });

  const pending: Value = {
    kind: "native",
    member: (name) =>
      native(({ args }) => {
        options.set(name, args.length > 1 ? { kind: "list", items: [...args] } : args[0]);
        return pending;
      }),
  };
  return pending;
}

const METHODS: Record<string, Method> = {
  ...table(VERBS, (verb) => answering(() => [verb])),
  any: answering(() => [ANY]),
  match: answering((call) => call.texts(0), 1),
  view: builtIn("GET", "view"),
  inertia: builtIn("GET", "inertia"),
  redirect: builtIn(ANY, "redirect"),
  permanentRedirect: builtIn(ANY, "redirect"),
  ...table(
    ["resource", "apiResource", "singleton", "apiSingleton"],
    (kind) => (router, call) => resource(router, call, kind),
  ),
  ...table(["resources", "apiResources"], (kind) => (router, call) => {
    const all = call.arg(0);
    for (const [name, type] of is(all, "object") ? all.fields : [])
      resource(router, call.with(name, type, call.arg(1)), kind);
    return undefined;
  }),
  ...table(
    [
      ...words(`
        middleware withoutMiddleware domain can missing scopeBindings withoutScopedBindings
        where whereAlpha whereAlphaNumeric whereIn whereNumber whereUlid whereUuid`),
    ],
    () => itself,
  ),
  ...table(["name", "as"], () => (router, call) => prefixingNames(groupIn(router, call), call.arg(0))),
  namespace: (router, call) => namespaced(groupIn(router, call), call.arg(0)),
  fallback(router, call) {
    call.route(router, ["GET"], ["{fallbackPlaceholder}"], () => handlerIn(router, call.arg(0)));
    return router;
  },
  prefix: (router, call) => groupIn(router, call, call.arg(0)),
  controller: (router, call) => groupIn(router, call, false, call.arg(0)),
  group(router, call) {
    const options = call.args.length > 1 && call.arg(0);
    const group = groupIn(router, call, optionOf(options, "prefix"), optionOf(options, "controller"));
    prefixingNames(group, optionOf(options, "as"));
    run(namespaced(group, optionOf(options, "namespace")), call, call.arg(-1));
    return undefined;
  },
};

export const laravel: RouteRules = {
  paths: "trimmed",
  functions: {
    ...Object.fromEntries(
      Object.entries(METHODS).map(([name, method]) => [
        `Route.${name}`,
        (call: Call) => method(openGroup(call), call),
      ]),
    ),
    base_path: (call) => call.args[0],
    require: (call) => run(openGroup(call), call, call.arg(0)),
    "Application.configure().withRouting"(call) {
      const root = call.router(laravel, "root");
      run(root, call, call.option("web"));
      run(
        groupIn(root, call, call.named.fields.has("apiPrefix") ? call.option("apiPrefix") : "api"),
        call,
        call.option("api"),
      );
      return undefined;
    },
  },
  methods: METHODS,
};

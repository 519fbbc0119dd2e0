// Each URL pattern is a router of one route, or of the patterns that it includes.
import { annotationsOf, inheritedMethods } from "../../tracer/annotations.js";
import { isRouter, type Call } from "../../tracer/call.js";
import { handlerOf } from "../../tracer/handlers.js";
import { ANY, table, type RouteRules } from "../../tracer/route-rules.js";
import type { Router } from "../../tracer/table.js";
import {
  UNKNOWN_PART,
  force,
  is,
  itemsOf,
  listOf,
  textOf,
  type Class,
  type Known,
  type Value,
} from "../../tracer/values.js";

function imported(call: Call, source: Value): Known {
  const known = force(source);
  return typeof known === "string" ? force(call.tracer.modules.import(known, call.place.path)) : known;
}

/** The namespace that `include` was given, or else the application's name. */
function namespaceOf(call: Call, source: Value): string {
  const module = imported(call, source);
  if (is(module, "list") && typeof module.items[1] === "string")
    return textOf(module.items.at(-1)) || namespaceOf(call, module.items[0]);
  const name = is(module, "module") && force(call.tracer.members.of(module, "app_name"));
  return typeof name === "string" ? name : "";
}

/** The patterns of a module, of its dotted name, or of a list. */
function patternsOf(call: Call, source: Value): Router[] {
  const { members } = call.tracer;
  const module = imported(call, source);
  // With an application's name or a namespace, the patterns come first.
  if (is(module, "list") && typeof module.items[1] === "string")
    return patternsOf(call, force(module.items[0]));
  return itemsOf(is(module, "module") ? members.of(module, "urlpatterns") : module).filter(isRouter);
}

function pattern(call: Call, path: string): Router {
  const router = call.router(django, "part");
  call.later(() => {
    const view = call.arg(1, "view");
    if (is(view, "list") || isRouter(view)) {
      const namespace = namespaceOf(call, view);
      router.namePrefix = namespace && `${namespace}:`;
      for (const child of patternsOf(call, view)) call.mount(router, child, path);
    } else if (is(view, "function") || !/(^|\.)(urls|get_urls)$/.test(call.labels[1] ?? "")) {
      call.route(router, [ANY], [path], call.handler(1, "view"), { name: call.text(3, "name") });
    }
  });
  return router;
}

const withoutAnchors = (expression: string) => expression.replace(/^\^|(\$|\\Z)$/g, "");

const FORMAT = ".<format>";

const ACTIONS = [
  { name: "list", method: "GET", isDetail: false, from: /ModelViewSet|\bList\w*(Mixin|View)/ },
  { name: "create", method: "POST", isDetail: false, from: /\.ModelViewSet|Create\w*(Mixin|View)/ },
  { name: "retrieve", method: "GET", isDetail: true, from: /ModelViewSet|Retrieve\w*(Mixin|View)/ },
  { name: "update", method: "PUT", isDetail: true, from: /\.ModelViewSet|Update\w*(Mixin|View)/ },
  { name: "partial_update", method: "PATCH", isDetail: true, from: /\.ModelViewSet|Update\w*(Mixin|View)/ },
  { name: "destroy", method: "DELETE", isDetail: true, from: /\.ModelViewSet|Destroy\w*(Mixin|View)/ },
];

/** The routes that Django REST framework makes of a view set. */
function addViewSet(router: Router, call: Call, viewSet: Class): void {
  const { tracer } = call;
  const member = (name: string) => force(tracer.members.inherited(viewSet, name));
  const bases = tracer.members.outsideBases(viewSet).map(({ name }) => name);
  const lookup = `<${textOf(member("lookup_url_kwarg") || member("lookup_field") || "pk")}>`;
  const pathOf = (isDetail: boolean, action = "") => {
    const path = [call.text(0, "prefix"), isDetail ? lookup : "", action].filter(Boolean).join("/");
    const own = path && router.fields.get("(slash)") ? `${path}/` : path;
    return router.fields.get("(formats)") ? [own, path + FORMAT] : [own];
  };

  const base = call.text(2, "basename", "base_name") || defaultBase(call, viewSet);
  const named = (end: string) => ({ name: `${base}-${end.replaceAll("_", "-")}` });

  for (const { name, method, isDetail, from } of ACTIONS) {
    const own = member(name);
    if (own !== undefined || bases.some((base) => from.test(base)))
      call.route(
        router,
        [method],
        pathOf(isDetail),
        () => handlerOf(own ?? viewSet),
        named(isDetail ? "detail" : "list"),
      );
  }
  for (const method of inheritedMethods(tracer, viewSet, () => true)) {
    for (const { call: action } of annotationsOf(tracer, method, /^action$/)) {
      const methods = action.texts(0, "methods");
      const path = pathOf(action.arg(1, "detail") === true, action.text(2, "url_path") || method.code.name);
      call.route(
        router,
        methods.length > 0 ? methods : ["GET"],
        path,
        () => handlerOf(method),
        named(action.text(3, "url_name") || method.code.name),
      );
    }
  }
}

/**
 * Without a `basename`, routes are named after the model of the view set's `queryset`. If that cannot be read, the view
 * set's own name is a guess at it, and is marked as unknown.
 */
function defaultBase({ tracer }: Call, { code, scope }: Class): string {
  const lines = (tracer.sources.project.read(scope.path) ?? "")
    .split("\n")
    .slice(code.line - 1, code.endLine);
  const model = /^\s*queryset\s*=[\s(]*(?:\w+\.)*?([A-Z]\w*)\s*\.\w*objects\b/m.exec(lines.join("\n"))?.[1];
  return (model ?? `${UNKNOWN_PART}:${code.name.replace(/(API)?View[Ss]et$/, "")}`).toLowerCase();
}

function restRouter(call: Call): Router {
  const router = call.router(django, "part");
  const hasSlash = !call.named.fields.has("trailing_slash") || call.option("trailing_slash") !== false;
  router.fields.set("(slash)", hasSlash);
  return router;
}

const inUrls = (...names: string[]) =>
  names.flatMap((name) =>
    ["django.urls", "django.urls.conf", "django.conf.urls"].map((module) => `${module}.${name}`),
  );

export const django: RouteRules = {
  paths: "literal",
  isOrdered: true,
  mountsNamespaces: true,
  functions: {
    ...table(inUrls("path"), () => (call) => pattern(call, call.text(0, "route"))),
    ...table(
      inUrls("re_path", "url"),
      () => (call) => pattern(call, withoutAnchors(call.text(0, "route", "regex"))),
    ),
    ...table(inUrls("include"), () => (call) => listOf([call.args[0], call.text(1, "namespace")])),
    "rest_framework.routers.SimpleRouter": restRouter,
    "rest_framework.routers.DefaultRouter"(call) {
      const router = restRouter(call);
      router.fields.set("(formats)", true);
      call.route(router, [ANY], ["", FORMAT], () => ({ label: "APIRootView" }));
      return router;
    },
    "rest_framework.urlpatterns.format_suffix_patterns": (call) => call.args[0],
    "django.conf.urls.i18n.i18n_patterns"(call) {
      const router = call.router(django, "part");
      for (const child of patternsOf(call, listOf([...call.args]))) call.mount(router, child, "<language>/");
      return listOf([router]);
    },
  },
  properties: ["urls"],
  methods: {
    register(router, call) {
      const viewSet = call.arg(1, "viewset");
      if (is(viewSet, "class")) addViewSet(router, call, viewSet);
      return undefined;
    },
  },

  discover(tracer) {
    for (const path of tracer.sources.entries) {
      const setting: Known = force(tracer.modules.file(path).variables.get("ROOT_URLCONF"));
      if (typeof setting !== "string") continue;
      const call = tracer.at(path);
      const root = call.router(django, "root");
      for (const child of patternsOf(call, setting)) call.mount(root, child, "");
    }
  },
};

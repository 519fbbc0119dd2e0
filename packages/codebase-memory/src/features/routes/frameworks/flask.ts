// Flask and FastAPI, whose routes are mostly decorators.
import { DIALECTS } from "../dialects.js";
import { httpMethodOf } from "../trace/builtins.js";
import { Call, isRouter } from "../trace/call.js";
import { definitionBehind, handlerOf } from "../trace/handlers.js";
import type { Router } from "../trace/table.js";
import {
  force,
  is,
  itemsOf,
  listOf,
  native,
  textOf,
  thingOf,
  type Known,
  type Value,
} from "../trace/values.js";
import { VERBS, table, type Framework, type Method } from "./framework.js";

/** A decorator that hands what it decorates to `add`. */
function decorator(add: (view: Value) => void): Value {
  return native((call) => {
    if (call.args[0] !== undefined) add(call.args[0]);
    return call.args[0];
  });
}

/** A class-based view answers each method that it defines. */
function addView(
  router: Router,
  call: Call,
  paths: string[],
  view: Value,
  methods: Known,
  label?: string,
): void {
  if (router.isGuessed && !paths.every((path) => path.includes("/"))) return;
  const type = definitionBehind(view);
  const member = (name: string) =>
    is(type, "class") ? force(call.tracer.members.inherited(type, name)) : undefined;
  const given = itemsOf(methods === false ? (member("methods") ?? false) : methods).map(httpMethodOf);
  const defined = VERBS.filter((verb) => member(verb) !== undefined);

  for (const method of [given, defined, ["GET"]].find((each) => each.length > 0) ?? [])
    call.route(router, [method], paths, () => handlerOf(member(method.toLowerCase()) ?? view, label));
}

function routeDecorator(methodsOf: (call: Call) => Known): Method {
  return (router, call) =>
    decorator((view) => addView(router, call, [call.text(0, "rule", "path")], view, methodsOf(call)));
}

/** Each is short for the `general` decorator, which a subclass may have overridden. */
function verbDecorators(general: string): Record<string, Method> {
  return table([...VERBS, "trace"], (verb) => (router, call) => {
    const override = call.tracer.members.override(router, general);
    if (!override) return routeDecorator(() => verb)(router, call);
    const named = thingOf([...call.named.fields, ["methods", listOf([verb])]]);
    return call.tracer.calls.apply(override, new Call(call.tracer, call.place, { args: call.args, named }));
  });
}

/** The `Api` of Flask-RESTful and Flask-RESTX, which takes its application now or in `init_app`. */
function api(call: Call): Router {
  const router = call.router(flask, "part", call.text(undefined, "prefix"));
  const owner = call.arg(0, "app");
  if (isRouter(owner)) call.mount(owner, router, "");
  return router;
}

function namespace(call: Call): Router {
  const path = call.option("path");
  return call.router(flask, "part", path === false ? `/${call.text(0, "name")}` : textOf(path));
}

/** A prefix given when a blueprint is registered replaces its own. */
function registering(name: string, position?: number): Method {
  return (router, call) => {
    const prefix = call.arg(position, name);
    const options = { replacesPrefix: prefix !== false };
    call.later(() =>
      call.mount(router, call.arg(0, "blueprint"), prefix === false ? "" : textOf(prefix), options),
    );
    return undefined;
  };
}

export const flask: Framework = {
  name: "Flask",
  dialect: DIALECTS.python,
  sign: /\b(from|import) flask(_rest\w+|_smorest)?\b/,
  paths: "slashed",
  functions: {
    ...table(["flask.Flask", "flask.app.Flask"], () => (call) => call.router(flask, "root")),
    ...table(
      ["flask.Blueprint", "flask.blueprints.Blueprint", "flask_smorest.Blueprint"],
      () => (call) => call.router(flask, "part", call.text(5, "url_prefix")),
    ),
    ...table(["flask_restful.Api", "flask_restx.Api", "flask_smorest.Api"], () => api),
    "flask_restx.Namespace": namespace,
  },
  types: { "flask.Flask": "root", "flask.Blueprint": "part" },
  usualNames: /^(app|bp|blueprint)$/,
  methods: {
    ...verbDecorators("route"),
    route: routeDecorator((call) => call.option("methods")),
    register_blueprint: registering("url_prefix"),
    add_namespace: registering("path", 1),
    add_url_rule(router, call) {
      const view = call.arg(2, "view_func");
      if (view !== false)
        addView(router, call, [call.text(0, "rule")], view, call.option("methods"), call.labels[2]);
      return undefined;
    },
    add_resource(router, call) {
      addView(
        router,
        call,
        call.args.slice(1).map(textOf),
        call.arg(0),
        call.option("methods"),
        call.labels[0],
      );
      return undefined;
    },
    namespace(router, call) {
      const child = namespace(call);
      call.mount(router, child, "");
      return child;
    },
    init_app(router, call) {
      const owner = call.arg(0, "app");
      if (isRouter(owner)) call.mount(owner, router, "");
      return undefined;
    },
  },
};

function adding(methodsOf: (call: Call) => Known): Method {
  return (router, call) => {
    addView(
      router,
      call,
      [call.text(0, "path")],
      call.arg(1, "endpoint", "route"),
      methodsOf(call),
      call.labels[1],
    );
    return undefined;
  };
}

const WEBSOCKET = "WS";

export const fastapi: Framework = {
  name: "FastAPI",
  dialect: DIALECTS.python,
  sign: /\b(from|import) fastapi\b/,
  paths: "slashed",
  functions: {
    ...table(
      ["fastapi.FastAPI", "fastapi.applications.FastAPI"],
      () => (call) => call.router(fastapi, "root"),
    ),
    ...table(
      ["fastapi.APIRouter", "fastapi.routing.APIRouter"],
      () => (call) => call.router(fastapi, "part", call.text(undefined, "prefix")),
    ),
  },
  types: { "fastapi.FastAPI": "root", "fastapi.APIRouter": "part" },
  usualNames: /^(app|router)$/,
  properties: ["router"],
  methods: {
    ...verbDecorators("api_route"),
    ...table(["api_route", "route"], () => routeDecorator((call) => call.option("methods"))),
    ...table(["websocket", "websocket_route"], () => routeDecorator(() => WEBSOCKET)),
    ...table(["add_api_route", "add_route"], () => adding((call) => call.arg(2, "methods"))),
    ...table(["add_api_websocket_route", "add_websocket_route"], () => adding(() => WEBSOCKET)),
    include_router(router, call) {
      call.include(router, () => call.arg(0, "router"), call.text(undefined, "prefix"));
      return undefined;
    },
    mount(router, call) {
      call.include(router, () => call.arg(1, "app"), call.text(0, "path"));
      return undefined;
    },
  },
};

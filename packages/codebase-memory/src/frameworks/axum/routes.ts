import { httpMethodOf } from "../../tracer/builtins.js";
import type { Call } from "../../tracer/call.js";
import { ANY, VERBS, itself, table, type RouteRules, type Method } from "../../tracer/route-rules.js";
import type { Router } from "../../tracer/table.js";
import { UNKNOWN_PART, type Value } from "../../tracer/values.js";

const METHODS = [...VERBS, "trace", "any"];

/** `get(a).post(b)` is a router of one empty path, which `route` then mounts. */
function answering(verb: string) {
  return (router: Router, call: Call): Value => {
    call.route(router, [verb === "any" ? ANY : verb], [""], call.handler(0));
    return router;
  };
}

/** `on(MethodFilter::GET, handler)` */
function filtered(router: Router, call: Call): Value {
  call.route(router, [httpMethodOf(call.arg(0))], [""], call.handler(1));
  return router;
}

const ANSWERS: Record<string, Method> = {
  ...table(METHODS, answering),
  ...Object.fromEntries(METHODS.map((verb) => [`${verb}_service`, answering(verb)])),
  on: filtered,
};

function mounting(hasPrefix: boolean): Method {
  return (router, call) => {
    call.include(router, () => call.arg(-1), hasPrefix ? call.text(0) : "");
    return router;
  };
}

export const axum: RouteRules = {
  paths: "trimmed",
  functions: {
    ...table(["Router.new", "Router.default"], () => (call) => call.router(axum, "either")),
    // Any program may have a `get` of its own, so these are no routes until they are given a path.
    ...table(Object.keys(ANSWERS), (name) => (call) => ANSWERS[name]?.(call.router(axum, "fragment"), call)),
  },
  types: { Router: "part" },
  methods: {
    ...ANSWERS,
    ...table(["layer", "route_layer", "with_state", "fallback", "fallback_service", "clone"], () => itself),
    route(router, call) {
      if (!call.mount(router, call.arg(1), call.text(0)))
        call.route(router, [UNKNOWN_PART], [call.text(0)], call.handler(1));
      return router;
    },
    route_service(router, call) {
      call.route(router, [ANY], [call.text(0)], call.handler(1));
      return router;
    },
    nest: mounting(true),
    nest_service: mounting(true),
    merge: mounting(false),
  },
};

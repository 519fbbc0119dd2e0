import type { Call } from "../../tracer/call.js";
import { VERBS, capitalized, itself, table, type RouteRules } from "../../tracer/route-rules.js";
import type { Router } from "../../tracer/table.js";
import { handle, verb, withMethod } from "../net-http/methods.js";

const CHI = "github.com/go-chi/chi";

function subrouter(router: Router, call: Call, prefix: string): Router {
  const group = call.group(router, prefix);
  call.invoke(call.arg(-1), group);
  return group;
}

export const chi: RouteRules = {
  paths: "trimmed",
  functions: table([`${CHI}.NewRouter`, `${CHI}.NewMux`], () => (call) => call.router(chi, "either")),
  types: table([`${CHI}.Router`, `${CHI}.Mux`], () => "part"),
  methods: {
    ...table([...VERBS, "connect", "trace"].map(capitalized), verb),
    Handle: handle,
    HandleFunc: handle,
    Method: withMethod,
    MethodFunc: withMethod,
    With: itself,
    Group: (router, call) => subrouter(router, call, ""),
    Route: (router, call) => subrouter(router, call, call.text(0)),
    Mount(router, call) {
      call.include(router, () => call.arg(1), call.text(0));
      return undefined;
    },
  },
};

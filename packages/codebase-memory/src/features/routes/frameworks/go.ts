// Go's net/http, and two routers that are built on it.
import { DIALECTS } from "../dialects.js";
import { httpMethodOf } from "../trace/builtins.js";
import { isRouter, type Call } from "../trace/call.js";
import type { Router } from "../trace/table.js";
import { itemsOf, unwrap } from "../trace/values.js";
import { ANY, VERBS, capitalized, itself, table, type Framework, type Method } from "./framework.js";

/** A pattern may begin with a method, and then a host, which is left out. */
const handle: Method = (router, call) => {
  const [, method = ANY, path = ""] = /^(?:(\S+)\s+)?(?:[\w.:-]+(?=\/))?(.*)$/s.exec(call.text(0)) ?? [];
  call.later(() => {
    // A router that is handed a subtree sees the whole path, unless `StripPrefix` is between them.
    if (!call.mount(router, call.arg(1), "")) call.route(router, [method], [path], call.handler(1));
  });
  return undefined;
};

const defaultMux = (call: Call): Router =>
  call.tracer.table.shared("net/http", () => call.router(netHttp, "root"));

export const netHttp: Framework = {
  name: "net/http",
  dialect: DIALECTS.go,
  sign: /\.Handle(Func)?\(\s*["`\w]|\bhttp\.NewServeMux\(/,
  paths: "slashed",
  functions: {
    ...table(["net/http.Handle", "net/http.HandleFunc"], () => (call) => handle(defaultMux(call), call)),
    "net/http.NewServeMux": (call) => call.router(netHttp, "either"),
    "net/http.StripPrefix"(call) {
      if (!unwrap(call.arg(1), isRouter)) return undefined;
      const outer = call.router(netHttp, "either");
      call.mount(outer, call.arg(1), call.text(0));
      return outer;
    },
  },
  types: { "net/http.ServeMux": "part" },
  methods: { Handle: handle, HandleFunc: handle },
};

function verb(method: string): Method {
  return (router, call) => {
    call.route(router, [method], [call.text(0)], call.handler(-1));
    return router;
  };
}

const withMethod: Method = (router, call) => {
  call.route(router, itemsOf(call.arg(0)).map(httpMethodOf), [call.text(1)], call.handler(-1));
  return router;
};

const GIN = "github.com/gin-gonic/gin";

export const gin: Framework = {
  name: "Gin",
  dialect: DIALECTS.go,
  sign: /\bgin\.(Default|New|Engine|RouterGroup|IRouter|IRoutes)\b/,
  paths: "slashed",
  functions: table([`${GIN}.Default`, `${GIN}.New`], () => (call) => call.router(gin, "root")),
  types: {
    [`${GIN}.Engine`]: "root",
    ...table([`${GIN}.RouterGroup`, `${GIN}.IRouter`, `${GIN}.IRoutes`], () => "part" as const),
  },
  properties: ["RouterGroup"],
  methods: {
    ...table(
      VERBS.map((each) => each.toUpperCase()),
      verb,
    ),
    Any: verb(ANY),
    Handle: withMethod,
    Match: withMethod,
    Use: itself,
    Group: (router, call) => call.group(router, call.text(0)),
  },
};

const CHI = "github.com/go-chi/chi";

function subrouter(router: Router, call: Call, prefix: string): Router {
  const group = call.group(router, prefix);
  call.invoke(call.arg(-1), group);
  return group;
}

export const chi: Framework = {
  name: "chi",
  dialect: DIALECTS.go,
  sign: /\bchi\.(NewRouter|NewMux|Router|Mux)\b/,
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

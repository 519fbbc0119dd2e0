import { routerIn, type Call } from "../../tracer/call.js";
import { table, type RouteRules } from "../../tracer/route-rules.js";
import type { Router } from "../../tracer/table.js";
import { handle } from "./methods.js";

const defaultMux = (call: Call): Router =>
  call.tracer.table.shared("net/http", () => call.router(netHttp, "root"));

export const netHttp: RouteRules = {
  paths: "slashed",
  functions: {
    ...table(["net/http.Handle", "net/http.HandleFunc"], () => (call) => handle(defaultMux(call), call)),
    "net/http.NewServeMux": (call) => call.router(netHttp, "either"),
    "net/http.StripPrefix"(call) {
      if (!routerIn(call.arg(1))) return undefined;
      const outer = call.router(netHttp, "either");
      call.mount(outer, call.arg(1), call.text(0));
      return outer;
    },
  },
  types: { "net/http.ServeMux": "part" },
  methods: { Handle: handle, HandleFunc: handle },
};

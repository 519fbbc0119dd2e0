import { ANY, VERBS, itself, table, type RouteRules } from "../../tracer/route-rules.js";
import { verb, withMethod } from "../net-http/methods.js";

const GIN = "github.com/gin-gonic/gin";

export const gin: RouteRules = {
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

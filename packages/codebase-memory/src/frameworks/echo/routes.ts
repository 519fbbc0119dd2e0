import { ANY, VERBS, table, type RouteRules } from "../../tracer/route-rules.js";
import { verbAndHandlerAt, withMethodAndHandlerAt } from "../net-http/methods.js";

const ECHO = "github.com/labstack/echo";

/** A route's middleware follows its handler. */
export const echo: RouteRules = {
  paths: "literal",
  functions: table([`${ECHO}.New`, `${ECHO}.NewWithConfig`], () => (call) => call.router(echo, "root")),
  types: { [`${ECHO}.Echo`]: "root", [`${ECHO}.Group`]: "part" },
  methods: {
    ...table(
      [...VERBS, "connect", "trace"].map((each) => each.toUpperCase()),
      (method) => verbAndHandlerAt(method, 1),
    ),
    Any: verbAndHandlerAt(ANY, 1),
    ...table(["Add", "Match"], () => withMethodAndHandlerAt(2)),
    Group: (router, call) => call.group(router, call.text(0)),
    Host: (router, call) => call.group(router, ""),
  },
};

import { isRouter } from "../../tracer/call.js";
import { ANY, VERBS, capitalized, itself, table, type RouteRules } from "../../tracer/route-rules.js";
import { verb, withMethod } from "../net-http/methods.js";

const FIBER = "github.com/gofiber/fiber";

export const fiber: RouteRules = {
  paths: "trimmed",
  isOrdered: true,
  functions: { [`${FIBER}.New`]: (call) => call.router(fiber, "either") },
  types: { [`${FIBER}.App`]: "root", ...table([`${FIBER}.Router`, `${FIBER}.Group`], () => "part" as const) },
  methods: {
    ...table([...VERBS, "connect", "trace"].map(capitalized), verb),
    All: verb(ANY),
    Add: withMethod,
    Name: itself,
    Group: (router, call) => call.group(router, call.text(0)),
    Route(router, call) {
      const group = call.group(router, call.text(0));
      call.invoke(call.arg(1), group);
      return group;
    },
    Mount(router, call) {
      call.include(router, () => call.arg(1), call.text(0));
      return router;
    },
    // Since version 3, this also mounts an application. Middleware that is only given one is no mount.
    Use(router, call) {
      call.later(() => {
        const child = call.arg(-1);
        if (isRouter(child)) call.mount(router, child, call.args.length > 1 ? call.text(0) : "");
      });
      return router;
    },
  },
};

import { joinPath } from "../../languages/paths.js";
import type { Call } from "../../tracer/call.js";
import { definitionBehind } from "../../tracer/handlers.js";
import { VERBS, itself, table, type RouteRules, type Method } from "../../tracer/route-rules.js";
import { is, listOf, optionOf, textOf } from "../../tracer/values.js";
import { lastHandler, methodNamed } from "../express/verbs.js";

/** A call such as `validator("json")` makes a middleware, and an untraced constant is a path. */
function isHonoPath(call: Call): boolean {
  const first = call.arg(0);
  const isMiddleware = is(first, "outside") && first.origin && !/path|url|route/i.test(call.labels[0] ?? "");
  return !isMiddleware && !definitionBehind(first);
}

/** Without a path, a Hono route takes that of the one before it. */
function honoVerb(name: string): Method {
  return (router, call) => {
    if (call.args.length > 1 && isHonoPath(call)) router.fields.set("(path)", call.arg(0));
    call.route(router, [methodNamed(name)], [textOf(router.fields.get("(path)") ?? "/")], lastHandler(call));
    return router;
  };
}

const HONOS = ["hono.Hono", "hono/tiny.Hono", "hono/quick.Hono", "@hono/zod-openapi.OpenAPIHono"];

const FACTORY = "hono/factory.createFactory()";

export const hono: RouteRules = {
  paths: "trimmed",
  isOrdered: true,
  functions: {
    ...table([...HONOS, `${FACTORY}.createApp`], () => (call) => call.router(hono, "either")),
    [`${FACTORY}.createHandlers`]: (call) => listOf([...call.args]),
    "@hono/zod-openapi.createRoute": (call) => call.arg(0),
  },
  types: table(HONOS, () => "part"),
  methods: {
    ...table([...VERBS, "all"], honoVerb),
    ...table(["onError", "notFound"], () => itself),
    use(router, call) {
      router.fields.set("(path)", typeof call.arg(0) === "string" ? call.arg(0) : "*");
      return router;
    },
    on(router, call) {
      call.route(router, call.texts(0), call.texts(1), lastHandler(call));
      return router;
    },
    openapi(router, call) {
      const option = (name: string) => [textOf(optionOf(call.arg(0), name))];
      call.route(router, option("method"), option("path"), call.handler(1));
      return router;
    },
    route(router, call) {
      call.include(router, () => call.arg(1), call.text(0));
      return router;
    },
    basePath(router, call) {
      const based = call.router(hono, router.role, joinPath(router.prefix, call.text(0)));
      based.mounts.push(...router.mounts);
      return based;
    },
  },
};

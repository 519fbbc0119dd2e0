// Fastify and Hono took the shape of their routers from Express, so they share these.
import type { Call } from "../../tracer/call.js";
import { definitionBehind, handlerOf } from "../../tracer/handlers.js";
import { ANY, type Method } from "../../tracer/route-rules.js";
import { is, itemsOf, optionOf } from "../../tracer/values.js";
import type { Known } from "../../tracer/values.js";

export const methodNamed = (verb: string) => (verb === "all" ? ANY : verb);

const isErrorHandler = (value: Known) => is(value, "function") && value.code.parameters.length === 4;

/** The last argument, or the last of a list there. Those before it are middleware. */
export function lastHandler(call: Call) {
  return () => {
    const position = isErrorHandler(call.arg(-1)) ? -2 : -1;
    const last = call.arg(position);
    if (is(last, "list")) return handlerOf(itemsOf(last).at(-1));
    return handlerOf(
      is(last, "object") && !last.type ? optionOf(last, "handler") : last,
      call.labels.at(position),
    );
  };
}

/** `router.get(path, ...handlers)`. With one argument, it reads a setting. */
export function verb(name: string): Method {
  return (router, call) => {
    if (call.args.length < 2) return undefined;
    const paths = call.texts(0);
    if (router.isGuessed) {
      const isPath = paths.every((path) => /^(\{\?\})?[/*]/.test(path));
      if (!isPath || !definitionBehind(itemsOf(call.arg(-1)).at(-1))) return undefined;
    }
    call.route(router, [methodNamed(name)], paths, lastHandler(call));
    return router;
  };
}

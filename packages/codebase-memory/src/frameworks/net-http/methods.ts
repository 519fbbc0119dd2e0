// Go's routers share these ways of adding a route.
import { httpMethodOf } from "../../tracer/builtins.js";
import { ANY, type Method } from "../../tracer/route-rules.js";
import { itemsOf } from "../../tracer/values.js";

/** A pattern may begin with a method, and then a host, which is left out. */
export const handle: Method = (router, call) => {
  const [, method = ANY, path = ""] = /^(?:(\S+)\s+)?(?:[\w.:-]+(?=\/))?(.*)$/s.exec(call.text(0)) ?? [];
  call.later(() => {
    // A router that is handed a subtree sees the whole path, unless `StripPrefix` is between them.
    if (!call.mount(router, call.arg(1), "")) call.route(router, [method], [path], call.handler(1));
  });
  return undefined;
};

export function verbAndHandlerAt(method: string, position: number): Method {
  return (router, call) => {
    call.route(router, [method], [call.text(0)], call.handler(position));
    return router;
  };
}

export function withMethodAndHandlerAt(position: number): Method {
  return (router, call) => {
    call.route(router, itemsOf(call.arg(0)).map(httpMethodOf), [call.text(1)], call.handler(position));
    return router;
  };
}

/** In most routers, the handler comes last, after any middleware. */
export const verb = (method: string) => verbAndHandlerAt(method, -1);
export const withMethod = withMethodAndHandlerAt(-1);

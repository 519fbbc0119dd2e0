import { isRouter, type Call } from "../../tracer/call.js";
import { VERBS, itself, table, type RouteRules, type Method } from "../../tracer/route-rules.js";
import { UNKNOWN_PART, is, itemsOf, native, textOf, unwrap } from "../../tracer/values.js";
import type { Value } from "../../tracer/values.js";
import { lastHandler, methodNamed, verb } from "./verbs.js";

/** `router.route(path).get(handler).post(handler)` */
const chainedRoute: Method = (router, declaration) => {
  const chain: Value = {
    kind: "native",
    member: (name) =>
      native((call) => {
        const isVerb = [...VERBS, "all"].includes(name);
        if (isVerb) call.route(router, [methodNamed(name)], declaration.texts(0), lastHandler(call));
        return chain;
      }),
  };
  return chain;
};

/** `use` takes a prefix or a middleware first, and an untraced value could be either. */
function prefixesOfUse(call: Call): string[] {
  const first = call.arg(0);
  if (itemsOf(first).some((item) => typeof item === "string")) return call.texts(0);
  if (first !== undefined && !is(first, "outside")) return [""];
  const words = [call.labels[0], ...(first?.origin?.args.map(textOf) ?? [])].join(" ");
  const isMiddleware = first?.origin !== undefined && !/path|prefix|base|root|url/i.test(words);
  return [isMiddleware || unwrap(first, isRouter) ? "" : UNKNOWN_PART];
}

export const express: RouteRules = {
  paths: "trimmed",
  isOrdered: true,
  functions: {
    express: (call) => call.router(express, "root"),
    ...table(["express.Router", "express-promise-router"], () => (call) => call.router(express, "part")),
  },
  types: {
    "express.Express": "root",
    "express.Application": "root",
    "express.Router": "part",
    "express.IRouter": "part",
  },
  usualNames: /^_?(app|router)$|[a-z](App|Router)$/,
  methods: {
    ...table([...VERBS, "all"], verb),
    ...table(["set", "enable", "disable", "engine", "param"], () => itself),
    route: chainedRoute,
    use(router, call) {
      call.later(() => {
        const children = call.args.flatMap((arg) => itemsOf(arg)).filter((item) => unwrap(item, isRouter));
        for (const prefix of children.length > 0 ? prefixesOfUse(call) : [])
          for (const child of children) call.mount(router, child, prefix);
      });
      return router;
    },
  },
};

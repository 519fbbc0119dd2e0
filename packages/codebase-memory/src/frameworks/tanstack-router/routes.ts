import type { Call } from "../../tracer/call.js";
import { table, type RouteRules } from "../../tracer/route-rules.js";
import {
  UNKNOWN_PART,
  force,
  is,
  native,
  objectOf,
  optionOf,
  textOf,
  type Value,
} from "../../tracer/values.js";
import { addPage, componentOf } from "../pages.js";

const exported = (...names: string[]) =>
  names.flatMap((name) => ["react", "solid", "vue"].map((kind) => `@tanstack/${kind}-router.${name}`));

function add(call: Call, path: () => string): void {
  const component = optionOf(call.arg(0), "component");
  if (component !== false)
    call.later(() => addPage(call, tanstackRouter, path(), () => componentOf(call, component)));
}

const pathOf = (route: Value) => textOf(is(force(route), "object") ? optionOf(route, "fullPath") : undefined);

export const tanstackRouter: RouteRules = {
  paths: "trimmed",
  functions: {
    ...table(exported("createFileRoute", "createLazyFileRoute"), () => (outer) => {
      const id = outer.text(0);
      // A layout such as `_auth` and a group in parentheses add nothing to the path, and neither does `_` at a word's end.
      const path = id.replace(/\/(_[^/]*|\([^/]*\))|_(?=\/|$)/g, "");
      return native((call): undefined => {
        if (!/\/_[^/]*$/.test(id)) add(call, () => path);
      });
    }),
    ...table(exported("createRootRoute"), () => () => objectOf([["fullPath", ""]])),
    ...table(exported("createRootRouteWithContext"), () => () => native(() => objectOf([["fullPath", ""]]))),
    ...table(exported("createRoute"), () => (call) => {
      const own = optionOf(call.arg(0), "path");
      const fullPath = call.tracer.defer(() => {
        const parent = optionOf(call.arg(0), "getParentRoute");
        const start = parent ? pathOf(call.invoke(parent)) : UNKNOWN_PART;
        return own === false ? start : `${start}/${textOf(own)}`.replace(/\/+/g, "/");
      });
      if (own !== false) add(call, () => textOf(fullPath));
      return objectOf([["fullPath", fullPath]]);
    }),
  },
};

import type { Call } from "../../tracer/call.js";
import { table, type RouteRules } from "../../tracer/route-rules.js";
import { Router } from "../../tracer/table.js";
import type { Tracer } from "../../tracer/tracer.js";
import { UNKNOWN_PART, is, itemsOf, listOf, optionOf, textOf, type Value } from "../../tracer/values.js";
import { addPages, declarations } from "../pages.js";

const exported = (...names: string[]) =>
  names.flatMap((name) => [`react-router.${name}`, `react-router-dom.${name}`]);

/** The trees that were seen. Which of them lie within others is known only at the end. */
function treesOf({ table: routes }: Tracer): Value[] {
  const { fields } = routes.shared("React Router", () => new Router(reactRouter, "fragment"));
  const known = fields.get("trees");
  const trees = is(known, "list") ? known : listOf([]);
  fields.set("trees", trees);
  return trees.items;
}

function declare(call: Call, prefix = ""): Value {
  for (const node of itemsOf(call.args[0])) {
    if (!is(node, "object")) continue;
    if (!declarations.has(node)) declarations.set(node, call);
    if (prefix) node.fields.set("(base)", prefix);
    treesOf(call.tracer).push(node);
  }
  return call.args[0];
}

export const reactRouter: RouteRules = {
  paths: "trimmed",
  functions: {
    ...table(exported("createBrowserRouter", "createHashRouter"), () => (call) => {
      const base = optionOf(call.arg(1), "basename");
      return void declare(call, typeof base === "string" ? base : "");
    }),
    ...table(exported("useRoutes", "Route"), () => (call) => declare(call)),
    ...table(exported("createRoutesFromElements", "createRoutesFromChildren"), () => (call) => call.args[0]),
  },

  discover(tracer) {
    const all = new Set(itemsOf(listOf(treesOf(tracer))));
    const roots = new Set(all);
    const hosts = new Set<string | undefined>();
    for (const node of all) {
      if (!is(node, "object")) continue;
      const children = itemsOf(optionOf(node, "children"));
      for (const child of children) {
        all.add(child);
        roots.delete(child);
      }
      if (children.length === 0 && /\w\/\*$/.test(textOf(optionOf(node, "path"))))
        hosts.add(declarations.get(node)?.place.path);
    }
    for (const root of roots) {
      const call = is(root, "object") && declarations.get(root);
      if (!call) continue;
      // The component of a route such as `shop/*` has routes of its own, which go on from that path.
      const mayBeBelow = hosts.size > 0 && !hosts.has(call.place.path) && !hosts.has(undefined);
      const base = root.fields.get("(base)");
      addPages(call, reactRouter, root, typeof base === "string" ? base : mayBeBelow ? UNKNOWN_PART : "");
    }
  },
};

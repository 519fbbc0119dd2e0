// What the routers that run in a browser share: a tree of objects, each with a path, a component and children.
import type { Project } from "../languages/description.js";
import { stemOf } from "../languages/paths.js";
import type { Call } from "../tracer/call.js";
import { handlerOf, type Handler } from "../tracer/handlers.js";
import { PAGE, type RouteRules } from "../tracer/route-rules.js";
import type { Tracer } from "../tracer/tracer.js";
import { force, is, itemsOf, optionOf, textOf, type Known, type Value } from "../tracer/values.js";

const MAX_DEPTH = 12;
const COMPONENT_FIELDS = ["element", "component", "Component", "loadComponent", "lazy", "components"];

/** Where the objects of a tree are declared, for those that are calls of their own. */
export const declarations = new WeakMap<object, Call>();

export function addPage(
  call: Call,
  rules: RouteRules,
  path: string,
  handler: () => Handler,
  name?: string,
): void {
  call.route(call.router(rules, "root"), [PAGE], [path], handler, { isPage: true, name });
}

/** Adds the pages of some trees. A node with children is a page only where none of them has its path. */
export function addPages(call: Call, rules: RouteRules, trees: Value, prefix = "", depth = 0): string[] {
  return (depth < MAX_DEPTH ? itemsOf(trees) : []).flatMap((node) => {
    if (!is(node, "object")) return [];
    const own = (name: string) => (node.fields.has(name) ? optionOf(node, name) : false);
    const place = declarations.get(node) ?? call;
    const hasPath = own("path") !== false || own("index") === true;
    const written = own("path") === false ? [""] : itemsOf(own("path")).map(textOf);
    return written.flatMap((each) => {
      const path = (each.startsWith("/") && depth > 0 ? each : `${prefix}/${each}`).replace(
        /\/+$|\/+(?=\/)/g,
        "",
      );
      const children = own("children") || loaded(place, own("loadChildren"));
      const below = addPages(place, rules, children, path, depth + 1);
      const field = COMPONENT_FIELDS.find((name) => node.fields.has(name));
      const isShown = field !== undefined || own("redirect") !== false || own("redirectTo") !== false;
      if (!hasPath || below.includes(path) || !(isShown || children === false)) return below;
      const name = rules.namesPages && own("name") !== false ? textOf(own("name")) : undefined;
      addPage(place, rules, path, () => componentOf(place, field && node.fields.get(field)), name);
      return [...below, path];
    });
  });
}

/** What `() => import("./x")` gives, also within `lazy()` or with a `then`. Any other value is given back. */
function loaded(call: Call, value: Value, depth = 3): Known {
  const known = force(value);
  const { args = [], receiver } = ((is(known, "outside") || is(known, "function")) && known.origin) || {};
  const inner = args.map(force).find((each) => is(each, "function"));
  if (is(force(receiver), "module") && inner) return force(call.invoke(inner, receiver));
  const loader = inner ?? known;
  if (
    depth === 0 ||
    !is(loader, "function") ||
    loader.code.parameters.length > 0 ||
    /^[A-Z]/.test(loader.code.name)
  )
    return known;
  const result = force(call.invoke(loader));
  const found = loaded(call, result, depth - 1);
  if (found === undefined || (is(found, "outside") && !found.name)) return known;
  if (!is(found, "module") && !is(found, "object")) return found;
  const { members } = call.tracer;
  return force(members.of(found, "Component")) ?? force(members.of(found, "default"));
}

export function componentOf(call: Call, value: Value): Handler {
  const component = loaded(call, value);
  const file = call.tracer.modules.fileExporting(component);
  if (file !== undefined && /\.(vue|svelte)$/.test(file)) return wholeFile(call.tracer, file);
  return handlerOf(component, is(component, "outside") ? component.name.replace(/.*\./, "") : "");
}

/** Adds the pages that files are by their places. */
export function addFilePages(
  tracer: Tracer,
  rules: RouteRules,
  pageOf: (file: string, project: Project) => string | undefined,
): void {
  for (const file of tracer.sources.entries) {
    const path = pageOf(file, tracer.sources.project);
    if (path !== undefined) addPage(tracer.at(file), rules, path, () => wholeFile(tracer, file));
  }
}

/** A component that is a file, with its template. */
function wholeFile({ sources }: Tracer, path: string): Handler {
  const endLine = (sources.project.read(path) ?? "").trimEnd().split("\n").length;
  return { label: "", definition: { name: stemOf(path), path, line: 1, endLine } };
}

import { handlerOf, type Handler } from "./handlers.js";
import type { RouteRules } from "./route-rules.js";
import { Router, type RouteContext, type Mount, type Place, type Route, type RouterRole } from "./table.js";
import { withDefaults } from "./texts.js";
import type { Tracer } from "./tracer.js";
import { force, is, isUnknown, itemsOf, optionOf, textOf, objectOf, unwrap } from "./values.js";
import type { Known, ObjectValue, Value } from "./values.js";

export interface Arguments {
  args: readonly Value[];
  named?: ObjectValue;
  /** How the source spells each positional argument. */
  labels?: readonly string[];
}

export const isRouter = (value: Known) => is(value, "router");

/** The router that a value is, wraps, or holds as the only one among its fields, as a struct embeds a handler. */
export function routerIn(value: Value, depth = 3): Router | undefined {
  const router = unwrap(value, isRouter);
  if (router || depth === 0) return router;
  const holder = unwrap(value, (known: Known) => is(known, "object"));
  const fields = holder?.type
    ? [...holder.fields].filter(([name, field]) => !is(field, "lazy") || HOLDS_ROUTER.test(name))
    : [];
  const held = new Set(fields.flatMap(([, field]) => routerIn(field, depth - 1) ?? []));
  return held.size === 1 ? [...held][0] : undefined;
}

/** Other fields are not worth reading more files for. */
const HOLDS_ROUTER = /handler|router|mux|engine|app$/i;

/** One call in the program. A framework's rules read its arguments, and make routers and routes through it. */
export class Call {
  readonly args: readonly Value[];
  readonly named: ObjectValue;
  readonly labels: readonly string[];
  readonly context: RouteContext;

  constructor(
    readonly tracer: Tracer,
    readonly place: Place,
    { args, named = objectOf(), labels = [] }: Arguments,
  ) {
    this.args = args;
    this.named = named;
    this.labels = labels;
    this.context = tracer.context;
  }

  /** The same place in the source, with other arguments. */
  with(...args: Value[]): Call {
    return new Call(this.tracer, this.place, { args });
  }

  /** An argument by any of its names or by its position, which may count from the end; `false` if absent. */
  arg(position: number | undefined, ...names: string[]): Known {
    const name = names.find((each) => this.named.fields.has(each));
    if (name !== undefined) return optionOf(this.named, name);
    if (position !== undefined && position < this.args.length) return force(this.args.at(position));
    return names[0] === undefined ? false : optionOf(this.named, names[0]);
  }

  option(...names: string[]): Known {
    return this.arg(undefined, ...names);
  }

  /** An argument as text, which is empty if it is absent. */
  text(position: number | undefined, ...names: string[]): string {
    const value = this.arg(position, ...names);
    return value === false ? "" : textOf(value);
  }

  /** An argument that is one text or a list of them. */
  texts(position: number | undefined, ...names: string[]): string[] {
    return itemsOf(this.arg(position, ...names)).map(textOf);
  }

  /** The handler is traced only when the table is complete, since that may mean reading more files. */
  handler(position: number, ...names: string[]): () => Handler {
    return () => handlerOf(this.arg(position, ...names), this.labels.at(position));
  }

  router(framework: RouteRules, role: RouterRole, prefix = ""): Router {
    return this.tracer.table.add(new Router(framework, role, prefix, this.place.path));
  }

  /** A new router within another. */
  group(parent: Router, prefix: string): Router {
    const child = this.router(parent.framework, "part");
    child.isGuessed = parent.isGuessed;
    this.mount(parent, child, prefix);
    return child;
  }

  route(
    router: Router,
    methods: readonly string[],
    paths: readonly string[],
    handler: () => Handler,
    traits?: Pick<Route, "name" | "isPage" | "contextPath">,
  ): void {
    for (const path of paths) {
      for (const method of methods) {
        const route = { method: withDefaults(method).toUpperCase(), path, handler, declaredAt: this.place };
        router.routes.push({ ...this.context, ...route, ...traits });
      }
    }
  }

  /** Returns whether `child` is a router, or wraps one. */
  mount(
    parent: Router,
    child: Value,
    prefix: string,
    options?: Pick<Mount, "replacesPrefix" | "namePrefix">,
  ): boolean {
    const router = routerIn(child);
    router?.mounts.push({ ...this.context, parent, prefix, ...options });
    return router !== undefined;
  }

  /** Mounts a value that must be a router. It waits until the files that are being read have defined their routers. */
  include(parent: Router, child: () => Value, prefix: string): void {
    this.tracer.calls.noteMount(this);
    this.later(() => {
      if (this.mount(parent, child(), prefix) || !isUnknown(force(child()))) return;
      this.tracer.table.untracedMounts.push({ ...this.context, parent, prefix });
    });
  }

  later(work: () => void): void {
    this.tracer.later(() => this.tracer.under(this.context, work));
  }

  invoke(callee: Value, ...args: Value[]): Value {
    return this.tracer.calls.apply(force(callee), this.with(...args));
  }

  /** Runs a block of statements that add their routes to `group`. */
  within(group: Router, block: Value, ...args: Value[]): void {
    this.tracer.under({ ...this.context, group }, () => this.invoke(block, ...args));
  }
}

// The model that all frameworks share: routers, mounted in one another under prefixes, hold routes.
import type { Framework } from "../frameworks/framework.js";
import type { FunctionCode } from "../sketch/code.js";
import type { Handler } from "./handlers.js";
import { UNKNOWN_PART, type Class, type Value } from "./values.js";

/**
 * What a router is if nothing mounts it: an application, a part of one, whichever of those the project
 * suggests, or nothing at all.
 */
export type RouterRole = "root" | "part" | "either" | "fragment";

export class Router {
  readonly kind = "router";
  readonly routes: Route[] = [];
  readonly mounts: Mount[] = [];
  /** What the program, or a framework's description, keeps on it. */
  readonly fields = new Map<string, Value>();
  /** The project's own subclass. */
  type: Class | undefined;
  /** Only its name suggests that it is a router, so only what is plainly a route counts. */
  isGuessed = false;

  constructor(
    readonly framework: Framework,
    readonly role: RouterRole,
    public prefix = "",
  ) {}
}

/** A run of a function that has no known caller. Its routes are discarded if a caller is found. */
export interface Trial {
  code: FunctionCode;
  parent: Trial | undefined;
}

export interface RouteContext {
  trial?: Trial;
  isConditional: boolean;
  /** For frameworks in which a group is a block of statements: the group that is open. */
  group?: Router;
}

export interface Route extends RouteContext {
  method: string;
  path: string;
  handler: () => Handler;
  declaredAt: { path: string; line: number };
}

export interface Mount extends RouteContext {
  parent: Router;
  prefix: string;
  /** It stands in place of the router's own prefix, not before it. */
  replacesPrefix?: boolean;
}

export interface FullRoute extends Route {
  framework: string;
}

interface Prefix {
  text: string;
  isConditional: boolean;
}

/** Routers that mount one another many times over would otherwise multiply without bound. */
const MAX_PREFIXES = 50;

export class RouteTable {
  readonly routers = new Set<Router>();
  /** Mounts of something that could not be traced, which any router might be. */
  readonly blindMounts: Mount[] = [];
  readonly #shared = new Map<string, Router>();

  add(router: Router): Router {
    this.routers.add(router);
    return router;
  }

  /** The one router of a name, such as a framework's default. */
  shared(name: string, make: () => Router): Router {
    const router = this.#shared.get(name) ?? make();
    this.#shared.set(name, router);
    return router;
  }

  /** Every route, under each of its full paths. */
  list(holds: (context: RouteContext) => boolean): FullRoute[] {
    const mountsOf = (router: Router) => router.mounts.filter(holds);
    const aboveBlindMounts = new Set(this.blindMounts.filter(holds).map(({ parent }) => parent));
    for (const router of aboveBlindMounts)
      for (const { parent } of mountsOf(router)) aboveBlindMounts.add(parent);
    const isRoot = (router: Router) =>
      router.role === "either"
        ? aboveBlindMounts.size === 0 || aboveBlindMounts.has(router)
        : router.role === "root";

    const known = new Map<Router, Prefix[]>();
    function prefixesOf(router: Router): Prefix[] {
      let prefixes = known.get(router);
      if (prefixes) return prefixes;
      known.set(router, []);
      const { framework } = router;
      prefixes = mountsOf(router).flatMap((mount) =>
        prefixesOf(mount.parent).map(({ text, isConditional }) => ({
          text: joinPaths(framework, text, mount.prefix, mount.replacesPrefix ? "" : router.prefix),
          isConditional: isConditional || mount.isConditional,
        })),
      );
      if (prefixes.length === 0 && router.role !== "fragment") {
        const start = isRoot(router) ? "" : `${UNKNOWN_PART}${framework.paths === "literal" ? "/" : ""}`;
        prefixes.push({ text: joinPaths(framework, start, router.prefix), isConditional: false });
      }
      known.set(router, prefixes.slice(0, MAX_PREFIXES));
      return prefixesOf(router);
    }

    return [...this.routers].flatMap((router) =>
      router.routes.filter(holds).flatMap((route) =>
        prefixesOf(router).map(({ text, isConditional }) => ({
          ...route,
          framework: router.framework.name,
          path: finished(router.framework, joinPaths(router.framework, text, route.path)),
          isConditional: isConditional || route.isConditional,
        })),
      ),
    );
  }
}

function joinPaths({ paths }: Framework, ...parts: string[]): string {
  return parts.filter(Boolean).reduce((whole, part) => {
    if (paths === "literal" && !(whole.endsWith("/") && part.startsWith("/"))) return whole + part;
    return `${whole.replace(/\/$/, "")}/${part.replace(/^\//, "")}`;
  }, "");
}

function finished({ paths }: Framework, path: string): string {
  const trimmed = (paths === "trimmed" ? path.replace(/\/$/, "") : path).replace(/^\//, "");
  const merged = trimmed.replace(/\{\?\}(\/?\{\?\})+/g, UNKNOWN_PART);
  return merged.startsWith(UNKNOWN_PART) ? merged : `/${merged}`;
}

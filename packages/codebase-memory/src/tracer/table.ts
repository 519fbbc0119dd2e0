// The model that all frameworks share: routers, mounted in one another under prefixes, hold routes.
import type { FunctionCode } from "../languages/sketch/code.js";
import type { Handler } from "./handlers.js";
import type { RouteRules } from "./route-rules.js";
import { settingsIn, withDefaults, type Setting } from "./texts.js";
import { UNKNOWN_PART, type Class, type Value } from "./values.js";

/**
 * What a router is if nothing mounts it. A `root` is an application, and a `part` has an unknown prefix. An `either` is
 * a root unless a mount could not be traced. A `fragment` has no routes until it is mounted.
 */
export type RouterRole = "root" | "part" | "either" | "fragment";

export class Router {
  readonly kind = "router";
  readonly routes: Route[] = [];
  readonly mounts: Mount[] = [];
  /** The values that the program or a framework's rules store on it. */
  readonly fields = new Map<string, Value>();
  /** Its class, if that is a subclass that the project defines. */
  type: Class | undefined;
  /** Only its name suggests that it is a router, so only what is plainly a route counts. */
  isGuessed = false;
  /** What it puts before the names of the routes in it, as in `shop:`. */
  namePrefix = "";

  constructor(
    readonly framework: RouteRules,
    readonly role: RouterRole,
    public prefix = "",
    /** The file that makes it. */
    readonly home = "",
  ) {}
}

/** A run of a function that has no known caller. Its routes are discarded if a caller is found. */
export interface Trial {
  code: FunctionCode;
  parent: Trial | undefined;
}

export interface Place {
  path: string;
  line: number;
  endLine?: number;
}

export interface RouteContext {
  trial?: Trial;
  isConditional: boolean;
  /** For frameworks in which a group is a block of statements: the group that is open. */
  group?: Router;
  /** In a search for requests: the calls that led here, the outermost first. */
  via?: readonly Place[];
}

export interface Route extends RouteContext {
  method: string;
  path: string;
  handler: () => Handler;
  declaredAt: Place;
  /** The name from which its framework makes its URL. One with an unknown part only serves to link requests. */
  name?: string;
  /** A browser goes to it, and no code requests it. */
  isPage?: boolean;
  /** The start of its path that the server adds, and that a test's client may leave out. */
  contextPath?: string;
}

export interface Mount extends RouteContext {
  parent: Router;
  prefix: string;
  /** It stands in place of the router's own prefix, not before it. */
  replacesPrefix?: boolean;
  /** It stands in place of the router's own. */
  namePrefix?: string;
}

export interface FullRoute extends Route {
  framework: RouteRules;
  /** The file that makes the outermost router above it. */
  home: string;
  /** The settings that may change its path, which is given with their defaults. */
  settings: Setting[];
}

interface Prefix {
  home: string;
  settings: Setting[];
  text: string;
  namePrefix: string;
  isConditional: boolean;
}

/** Routers that mount one another many times over would otherwise multiply without bound. */
const MAX_PREFIXES = 50;

export class RouteTable {
  readonly routers = new Set<Router>();
  /** The mounts of values that could not be traced. Any router might be the one that is mounted. */
  readonly untracedMounts: Mount[] = [];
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
    const aboveUntracedMounts = new Set(this.untracedMounts.filter(holds).map(({ parent }) => parent));
    for (const router of aboveUntracedMounts)
      for (const { parent } of mountsOf(router)) aboveUntracedMounts.add(parent);
    const isRoot = (router: Router) =>
      router.role === "either"
        ? aboveUntracedMounts.size === 0 || aboveUntracedMounts.has(router)
        : router.role === "root";

    const known = new Map<Router, Prefix[]>();
    function prefixesOf(router: Router): Prefix[] {
      let prefixes = known.get(router);
      if (prefixes) return prefixes;
      known.set(router, []);
      const { framework } = router;
      prefixes = mountsOf(router).flatMap((mount) =>
        prefixesOf(mount.parent).map(({ text, namePrefix, isConditional, home, settings }) => ({
          home,
          namePrefix: namePrefix + (mount.namePrefix ?? router.namePrefix),
          settings: [...settings, ...settingsIn(mount.prefix + (mount.replacesPrefix ? "" : router.prefix))],
          text: joinPaths(framework, text, mount.prefix, mount.replacesPrefix ? "" : router.prefix),
          isConditional: isConditional || mount.isConditional,
        })),
      );
      if (prefixes.length === 0 && router.role !== "fragment") {
        const start = isRoot(router) ? "" : `${UNKNOWN_PART}${framework.paths === "literal" ? "/" : ""}`;
        prefixes.push({
          text: joinPaths(framework, start, router.prefix),
          namePrefix: (start && framework.mountsNamespaces ? `${UNKNOWN_PART}:` : "") + router.namePrefix,
          isConditional: false,
          home: router.home,
          settings: settingsIn(router.prefix),
        });
      }
      known.set(router, prefixes.slice(0, MAX_PREFIXES));
      return prefixesOf(router);
    }

    return [...this.routers].flatMap((router) =>
      router.routes.filter(holds).flatMap((route) =>
        withoutOptionalPrefix(prefixesOf(router)).map(
          ({ text, namePrefix, isConditional, home, settings }) => ({
            ...route,
            name: route.name ? withDefaults(namePrefix + route.name) : undefined,
            settings: [...settings, ...settingsIn(route.path)],
            home,
            framework: router.framework,
            path: finished(router.framework, joinPaths(router.framework, text, route.path)),
            isConditional: isConditional || route.isConditional,
          }),
        ),
      ),
    );
  }
}

/** After `if (base) mount(base, routes)`, each route is listed once, as it is when nothing is configured. */
function withoutOptionalPrefix(prefixes: readonly Prefix[]): Prefix[] {
  const bare = (text: string) => text.replace(/^(\/|\{\?\})+/, "");
  const isOpen = ({ text }: Prefix) => /^\/?\{\?\}/.test(text);
  const plain = new Set(prefixes.flatMap((each) => (isOpen(each) ? [] : bare(each.text))));
  return prefixes.filter((each) => !(each.isConditional && isOpen(each) && plain.has(bare(each.text))));
}

/** An empty setting between two slashes leaves one. */
function filled(part: string): string {
  const text = withDefaults(part);
  return text === part ? part : text.replace(/\/{2,}/g, "/");
}

function joinPaths({ paths }: RouteRules, ...parts: string[]): string {
  return parts
    .map(filled)
    .filter(Boolean)
    .reduce((whole, part) => {
      if (paths === "literal" && !(whole.endsWith("/") && part.startsWith("/"))) return whole + part;
      return `${whole.replace(/\/$/, "")}/${part.replace(/^\//, "")}`;
    }, "");
}

function finished({ paths }: RouteRules, path: string): string {
  const trimmed = (paths === "trimmed" ? path.replace(/\/$/, "") : path).replace(/^\//, "");
  const merged = trimmed.replace(/\{\?\}(\/?\{\?\})+/g, UNKNOWN_PART);
  return merged.startsWith(UNKNOWN_PART) ? merged : `/${merged}`;
}

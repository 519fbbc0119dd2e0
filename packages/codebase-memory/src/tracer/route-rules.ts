import type { Call } from "./call.js";
import type { Router, RouterRole } from "./table.js";
import type { Tracer } from "./tracer.js";
import type { Value } from "./values.js";

/** What one framework's functions, methods and conventions mean for routes. */
export interface RouteRules {
  /**
   * How a prefix and a path join: with one slash between; likewise, but ignoring a slash at the end; or
   * exactly as written.
   */
  paths: "slashed" | "trimmed" | "literal";
  /** Each of its routes also serves its path with an extension, such as `.json`. */
  takesFormat?: boolean;
  /** The first route that fits serves a request, even if a later one fits better. */
  isOrdered?: boolean;
  /** A page's `name` is one by which code goes to it. */
  namesPages?: boolean;
  /** The names of a router's routes get their namespace where it is mounted, so without a mount that is unknown. */
  mountsNamespaces?: boolean;

  /** What calling each of its functions and classes does, by names such as `express.Router`. */
  functions?: Record<string, (call: Call) => Value>;
  /** What calling each method of one of its routers does. */
  methods?: Record<string, Method>;
  /** Properties of a router that stand for the router itself. */
  properties?: readonly string[];
  /** The types that make a parameter or a field one of its routers. */
  types?: Record<string, RouterRole>;
  /** Names that make an untyped, untraced variable one of its routers. */
  usualNames?: RegExp;
  /** Finds the routes that no call declares, after all the files have run. */
  discover?(tracer: Tracer): void;
}

export type Method = (router: Router, call: Call) => Value;

/** The method of a route that takes them all. */
export const ANY = "ANY";

/** In place of a method, for a route that a router in the browser shows without a request. */
export const PAGE = "PAGE";

export const isServed = ({ method }: { method: string }) => method !== PAGE;

export const VERBS = ["get", "post", "put", "patch", "delete", "head", "options"];

/** One entry for each name. */
export function table<Entry>(
  names: readonly string[],
  entryFor: (name: string) => Entry,
): Record<string, Entry> {
  return Object.fromEntries(names.map((name) => [name, entryFor(name)]));
}

/** For a method that only configures a router, and returns it. */
export const itself: Method = (router) => router;

export const capitalized = (word: string) => word.charAt(0).toUpperCase() + word.slice(1);

import type { Project } from "../../../languages/description.js";
import type { Dialect } from "../dialects.js";
import type { Call } from "../trace/call.js";
import type { Router, RouterRole } from "../trace/table.js";
import type { Tracer } from "../trace/tracer.js";
import type { Value } from "../trace/values.js";

export interface Framework {
  name: string;
  dialect: Dialect;
  /** Text that shows that a file uses it. */
  sign?: RegExp;
  /** For a framework that goes by where a file is. */
  owns?(path: string, project: Project): boolean;
  /**
   * How a prefix and a path join: with one slash between; likewise, but ignoring a slash at the end; or
   * exactly as written.
   */
  paths: "slashed" | "trimmed" | "literal";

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
  survey?(tracer: Tracer): void;
}

export type Method = (router: Router, call: Call) => Value;

/** The method of a route that takes them all. */
export const ANY = "ANY";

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

// All that amk knows of a framework starts at its descriptor. It holds only what shows that a project uses the
// framework, and loads the rest when it is needed.
import type { Family } from "../languages/catalog.js";
import type { Project } from "../languages/description.js";
import type { RouteRules } from "../tracer/route-rules.js";

export interface Framework {
  name: string;
  family: Family;
  /** Matches text that shows that a file uses it. */
  sign?: RegExp;
  /** Whether a file uses it, for a framework that finds its files by where they are. */
  owns?(path: string, project: Project): boolean;
  routes(): Promise<RouteRules>;
}

import type { Reporter } from "@amk/core";
import type { Database } from "@amk/core/sqlite";
import type { BuildSettings } from "../store/meta.js";
import type { Disk } from "./disk.js";
import type { Invalidation } from "./invalidation.js";

/** What the steps of one update share. */
export interface Update extends Reporter {
  database: Database;
  root: string;
  disk: Disk;
  settings: BuildSettings;
  invalidation: Invalidation;
  dryRun?: boolean;
}

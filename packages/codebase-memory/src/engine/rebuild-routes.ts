import type { Reporter } from "@amk/core";
import type { Database } from "@amk/core/sqlite";
import { traceRoutes } from "../features/routes/trace-routes.js";
import { Disk } from "../indexer/disk.js";
import { ProjectFiles } from "../indexer/project-files.js";
import { Snapshot } from "../indexer/snapshot.js";
import { Model } from "../model/model.js";
import type { BuildSettings } from "../store/meta.js";
import { RouteCache } from "../store/routes.js";
import { inWriteTransaction } from "../store/transactions.js";

/** Traces the routes of a current index and stores them, with the state of the settings files that they depend on. */
export function rebuildRoutes(
  database: Database,
  root: string,
  { maxFileBytes }: BuildSettings,
  reporter: Reporter,
  withRequests: boolean,
): Promise<void> {
  return inWriteTransaction(database, reporter, async () => {
    const startedAt = Date.now();
    const model = new Model(database, root);
    const project = new ProjectFiles(root, model.listing.files);
    await traceRoutes({ model, project, cache: new RouteCache(database), maxFileBytes }, withRequests);
    Snapshot.take(new Disk(root), [...project.wereRead], startedAt).write(database, "route settings");
  });
}

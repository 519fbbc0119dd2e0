import { isAmkError, type PrivateCopy } from "@amk/core";
import { PrivateFiles } from "@amk/core/project";
import type { Database } from "@amk/core/sqlite";
import { scrub } from "./erase.js";
import { explicitLocations, STORE_FILE } from "./location.js";
import { Store } from "./store.js";

/** The store's name in backups. */
export const STORE_ITEM = "session-store";

/**
 * Erases from each store that `amk restore` has set aside, and lists those that held anything. `find` says whether a
 * store does, and if so gives the function that erases it.
 */
export function eraseInSetAside(
  root: string,
  find: (database: Database) => (() => void) | undefined,
  { dryRun = false } = {},
): PrivateCopy[] {
  const replaced = new PrivateFiles(root, "replaced");
  const stores = replaced.list().filter((path) => path.endsWith(`/${STORE_ITEM}/${STORE_FILE}`));
  return stores.flatMap((name): PrivateCopy[] => {
    const path = replaced.find(name) ?? name;
    const copy = { description: "a store that a restore set aside", path };
    const store = new Store(explicitLocations(path));
    try {
      const holdsAny = store.read(find) !== undefined;
      if (dryRun) return holdsAny ? [copy] : [];
      if (holdsAny) {
        store.write((database) => {
          find(database)?.();
          database.exec("INSERT INTO pending_scrubs DEFAULT VALUES");
        });
      }
      if (!store.use(scrub)) return [{ ...copy, failure: "Another process is reading it." }];
      return holdsAny ? [copy] : [];
    } catch (error) {
      if (!isAmkError(error)) throw error;
      return [{ ...copy, failure: error.message }];
    } finally {
      store.close();
    }
  });
}

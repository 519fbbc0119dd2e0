import { join } from "node:path";
import type { PrivateData } from "@amk/core";
import { switchedOffBy } from "../settings.js";
import { isUnusable } from "./faults.js";
import { explicitLocations, projectLocations, SESSION_FOLDER, STORE_FILE } from "./location.js";
import { reconcileBackup } from "./reconcile.js";
import { STORE_ITEM } from "./set-aside.js";
import { Store } from "./store.js";
import { VECTORS_SUFFIX } from "./vectors.js";

export async function privateData(root: string): Promise<PrivateData[]> {
  function withStore<Result>(work: (store: Store) => Result): Result {
    const store = new Store(projectLocations(root));
    try {
      return work(store);
    } finally {
      // A restore may follow, which needs the file to itself.
      store.close({ release: true });
    }
  }
  const data: PrivateData = {
    name: STORE_ITEM,
    description: "conversations, facts and hand-offs",
    scope: "private",
    folder: SESSION_FOLDER,
    files: [STORE_FILE],
    kind: "database",
    caches: ["", "-wal", "-shm", "-journal", "-newest"].map((suffix) => STORE_FILE + VECTORS_SUFFIX + suffix),
    collect: () => withStore((store) => store.collect()),
    copyTo: (folder) => withStore((store) => store.copyTo(join(folder, STORE_FILE))),
    beforeRestore(files) {
      const current = new Store(explicitLocations(files.current));
      const backup = new Store(explicitLocations(files.backup));
      try {
        current.read((now) => backup.use((then) => reconcileBackup(now, then)));
      } catch (error) {
        // A restore is the way out of a store that cannot be read, and such a store has nothing to carry over.
        if (!isUnusable(error)) throw error;
      } finally {
        for (const store of [current, backup]) store.close({ release: true });
      }
    },
  };
  return (await switchedOffBy()) ? [] : [data];
}

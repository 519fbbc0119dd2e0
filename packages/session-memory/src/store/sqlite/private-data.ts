import { join } from "node:path";
import type { PrivateData } from "@amk/core";
import { switchedOffBy } from "../../settings.js";
import { explicitLocations, projectLocations, SESSION_FOLDER, STORE_FILE } from "../location.js";
import { VECTORS_SUFFIX } from "../vectors.js";
import { isUnusable } from "./faults.js";
import { reconcileBackup } from "./reconcile.js";
import { STORE_ITEM } from "./set-aside.js";
import { FileStore } from "./store.js";
import { TRACES_SUFFIX } from "./trace-list.js";

const CACHES = [
  TRACES_SUFFIX,
  ...["", "-wal", "-shm", "-journal", "-newest"].map((end) => VECTORS_SUFFIX + end),
];

export async function privateData(root: string): Promise<PrivateData[]> {
  async function withStore<Result>(work: (store: FileStore) => Promise<Result>): Promise<Result> {
    const store = new FileStore(projectLocations(root));
    try {
      return await work(store);
    } finally {
      // A restore may follow, which needs the file to itself.
      await store.close({ release: true });
    }
  }
  const data: PrivateData = {
    name: STORE_ITEM,
    description: "conversations, facts and hand-offs",
    scope: "private",
    folder: SESSION_FOLDER,
    files: [STORE_FILE],
    kind: "database",
    caches: CACHES.map((suffix) => STORE_FILE + suffix),
    collect: () => withStore((store) => store.collect()),
    copyTo: (folder) => withStore((store) => store.copyTo(join(folder, STORE_FILE))),
    async beforeRestore(files) {
      const current = new FileStore(explicitLocations(files.current));
      const backup = new FileStore(explicitLocations(files.backup));
      try {
        await current.read((now) => backup.use((then) => reconcileBackup(now, then)));
      } catch (error) {
        // A restore is the way out of a store that cannot be read, and such a store has nothing to carry over.
        if (!isUnusable(error)) throw error;
      } finally {
        for (const store of [current, backup]) await store.close({ release: true });
      }
    },
  };
  return (await switchedOffBy()) ? [] : [data];
}

import { join } from "node:path";
import type { PrivateData } from "@amk/core";
import { switchedOffBy } from "../settings.js";
import { projectLocations, SESSION_FOLDER, STORE_FILE } from "./location.js";
import { STORE_ITEM } from "./set-aside.js";
import { Store } from "./store.js";
import { VECTORS_SUFFIX } from "./vectors.js";

export async function privateData(root: string): Promise<PrivateData[]> {
  function withStore<Result>(work: (store: Store) => Result): Result {
    const store = new Store(projectLocations(root));
    try {
      return work(store);
    } finally {
      store.close();
    }
  }
  const data: PrivateData = {
    name: STORE_ITEM,
    description: "conversations, facts and hand-offs",
    scope: "private",
    folder: SESSION_FOLDER,
    files: [STORE_FILE],
    kind: "database",
    caches: ["", "-wal", "-shm", "-journal"].map((suffix) => STORE_FILE + VECTORS_SUFFIX + suffix),
    collect: () => withStore((store) => store.collect()),
    copyTo: (folder) => withStore((store) => store.copyTo(join(folder, STORE_FILE))),
  };
  return (await switchedOffBy()) ? [] : [data];
}

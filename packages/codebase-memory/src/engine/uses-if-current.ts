import type { Uses } from "../features/uses.js";
import { Disk } from "../indexer/disk.js";
import { matchesFiles, textsAreFresh } from "../indexer/freshness.js";
import { lookUpSymbol } from "../model/lookup.js";
import { Model } from "../model/model.js";
import { openToRead } from "../store/open-index.js";
import { buildSettings } from "./settings.js";

interface Bounds {
  /** A name with more definitions than this is not answered. */
  definitions: number;
  /** How many items each list holds. */
  limit: number;
}

/** The uses of a symbol, if the index has it and already matches the files. It builds and writes nothing. */
export async function usesIfCurrent(root: string, name: string, bounds: Bounds): Promise<Uses | undefined> {
  const open = openToRead(root);
  if (!open) return undefined;
  const { database } = open;
  try {
    // Most searches end here, before every file's times are read.
    const { length } = database.read(() => lookUpSymbol(new Model(database, root), name).matches);
    if (length === 0 || length > bounds.definitions) return undefined;

    const settings = await buildSettings(database, root, {});
    const disk = new Disk(root);
    if (!settings.calls || !(await matchesFiles(database, disk, settings))) return undefined;
    const { uses } = await import("../features/uses.js");
    const found = database.read(() =>
      uses(new Model(database, root, textsAreFresh(database, disk)), name, name, { limit: bounds.limit }),
    );
    return open.isCurrent() ? found : undefined;
  } finally {
    database.close();
  }
}

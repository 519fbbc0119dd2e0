import { openReadOnly, type ReadOnlyDatabase } from "@amk/core/sqlite";
import { openStore } from "./connection.js";
import { explainFault } from "./faults.js";
import { assertNotEmptied } from "./files.js";
import { IN_MEMORY } from "./location.js";
import { mergeStore } from "./merge.js";
import { checkedVersion, STORE_VERSION } from "./schema.js";

/** Several stores read as one, with no write access to any. A single store of this version is read where it is. */
export function openView(paths: readonly string[]): ReadOnlyDatabase {
  const sources: ReadOnlyDatabase[] = [];
  const isCurrent = () => sources.every((source) => source.isCurrent());
  const merged = openStore(IN_MEMORY);

  for (const path of paths) {
    let source: ReadOnlyDatabase | undefined;
    try {
      assertNotEmptied(path);
      const { database } = (source = openReadOnly(path));
      sources.push(source);
      const version = checkedVersion(database, path);
      if (paths.length === 1 && version === STORE_VERSION) {
        merged.close();
        return source;
      }
      if (version > 0) database.read(() => merged.write(() => mergeStore(database, merged)));
      database.close();
    } catch (error) {
      source?.database.close();
      // A writer got in the way. The caller sees that the view is not current, and opens another.
      if (source && !source.isCurrent()) break;
      merged.close();
      throw explainFault(error, path);
    }
  }
  return { database: merged, isCurrent };
}

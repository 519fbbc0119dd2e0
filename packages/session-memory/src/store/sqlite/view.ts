import { openReadOnly, type ReadOnlyDatabase } from "@amk/core/sqlite";
import { IN_MEMORY } from "../location.js";
import { openStore } from "./connection.js";
import { explainFault } from "./faults.js";
import { SqliteFile } from "./file.js";
import { assertNotEmptied } from "./files.js";
import { mergeStore } from "./merge.js";
import { checkedVersion, isUpToDate } from "./schema.js";

export interface View {
  file: SqliteFile;
  /** False once the files have changed. What was read counts only if this is still true afterwards. */
  isCurrent(): boolean;
}

/** Several stores read as one, with no write access to any. A single store of this version is read where it is. */
export async function openView(paths: readonly string[]): Promise<View> {
  const sources: ReadOnlyDatabase[] = [];
  const isCurrent = () => sources.every((source) => source.isCurrent());
  const merged = await openStore(IN_MEMORY);

  for (const path of paths) {
    let source: ReadOnlyDatabase | undefined;
    try {
      assertNotEmptied(path);
      const { database } = (source = openReadOnly(path));
      sources.push(source);
      const file = new SqliteFile(database);
      if (paths.length === 1 && isUpToDate(database, path)) {
        merged.close();
        return { file, isCurrent };
      }
      if (checkedVersion(database, path) > 0)
        await file.read(() => merged.write(() => mergeStore(file, merged)));
      database.close();
    } catch (error) {
      source?.database.close();
      // A writer got in the way. The caller sees that the view is not current, and opens another.
      if (source && !source.isCurrent()) break;
      merged.close();
      throw explainFault(error, path);
    }
  }
  return { file: merged, isCurrent };
}

import { findCommands } from "../store/commands.js";
import { whereClause, type Conditions } from "../store/filters.js";
import { selectEntries, selectNumbers } from "../store/rows.js";
import type { Store } from "../store/store.js";
import { EXPORT_HEADER, exportLine, exportRecord } from "./format.js";

const PAGE_SIZE = 500;

/** Reads a page at a time, so that a slow consumer keeps no transaction open. */
export function* exportLines(store: Store, conditions: Conditions): Generator<string> {
  const { sql, parameters } = whereClause(conditions);
  const select = `SELECT seq FROM entries WHERE ${sql} ORDER BY seq`;
  const seqs = store.read((database) => selectNumbers(database, select, ...parameters));

  yield exportLine(EXPORT_HEADER);
  for (let start = 0; start < seqs.length; start += PAGE_SIZE) {
    const page = JSON.stringify(seqs.slice(start, start + PAGE_SIZE));
    const clause = "seq IN (SELECT value FROM json_each(?)) ORDER BY seq";
    for (const stored of store.read((database) => selectEntries(database, clause, page))) {
      yield exportLine(exportRecord(stored));
    }
  }
  for (const { record } of store.read((database) => findCommands(database, conditions)))
    yield exportLine({ kind: "command", ...record });
}

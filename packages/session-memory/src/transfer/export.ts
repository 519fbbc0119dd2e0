import { findCommands } from "../store/commands.js";
import { inBatches } from "../store/database.js";
import { seqsWhere, type Conditions } from "../store/filters.js";
import { entriesAt } from "../store/rows.js";
import type { Store } from "../store/store.js";
import { EXPORT_HEADER, exportLine, exportRecord } from "./format.js";

/** Reads a page at a time, so that a slow consumer keeps no transaction open. */
export async function* exportLines(store: Store, conditions: Conditions): AsyncGenerator<string> {
  const seqs = (await store.read((database) => seqsWhere(database, conditions))).sort((a, b) => a - b);

  yield exportLine(EXPORT_HEADER);
  for (const page of inBatches(seqs)) {
    for (const stored of (await store.read((database) => entriesAt(database, page))).values())
      yield exportLine(exportRecord(stored));
  }
  for (const { record } of await store.read((database) => findCommands(database, conditions)))
    yield exportLine({ kind: "command", ...record });
}

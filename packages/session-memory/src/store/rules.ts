import type { Database } from "@amk/core/sqlite";
import { selectEntries, type Stored } from "./rows.js";

/** A namespace's rules, oldest first, with those that were replaced. */
export function selectRules(database: Database, namespace: string): Stored[] {
  const rules = "SELECT seq FROM entries INDEXED BY entries_rules WHERE namespace = ? AND kind = 'rule'";
  return selectEntries(database, `seq IN (${rules}) ORDER BY at, seq`, namespace);
}

/** The current facts that have `name` in their text or among their files, newest first. */
export function selectFactsNaming(database: Database, namespace: string, name: string): Stored[] {
  const facts = `SELECT seq FROM entries INDEXED BY entries_facts
    WHERE namespace = ?1 AND kind = 'fact' AND successor IS NULL AND (instr(files, ?2) > 0 OR instr(text, ?2) > 0)`;
  return selectEntries(database, `seq IN (${facts}) ORDER BY at DESC, seq DESC`, namespace, name);
}

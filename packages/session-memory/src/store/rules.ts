import type { Database } from "@amk/core/sqlite";
import { wasForgotten } from "./identity.js";
import { selectEntries, selectNumbers, type Stored } from "./rows.js";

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

/** Whether a prompt is mostly the rules that were made of it, or is a rule that was forgotten since. */
export function onlyStatesRules(database: Database, namespace: string, { entry, digest }: Stored): boolean {
  const stated = `SELECT sum(length(text)) FROM entries INDEXED BY entries_rules
    WHERE namespace = ? AND kind = 'rule' AND instr(?, text) > 0`;
  const [length] = selectNumbers(database, stated, namespace, entry.text);
  const asRule = { namespace, kind: "rule", session: entry.session, digest } as const;
  return 2 * (length ?? 0) > entry.text.length || wasForgotten(database, asRule, "in its conversation");
}

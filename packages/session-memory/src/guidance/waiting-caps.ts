import type { Check } from "@amk/core";
import { counted } from "@amk/core/output";
import type { Database } from "@amk/core/sqlite";
import { listNamespaces } from "../store/browse.js";
import { selectPrunable } from "../store/prune.js";
import { retentionFor, type Caps } from "../store/retention.js";

/** A user who lowered a cap to limit what is kept must learn that hooks do not apply it yet. */
export function waitingCaps(database: Database, settings: Caps): Omit<Check, "name"> | undefined {
  if (database.version === 0) return undefined;
  for (const namespace of listNamespaces(database)) {
    const inForce = retentionFor(database, namespace, settings);
    const lower = (["maxTurns", "maxAgeDays"] as const).filter((cap) => settings[cap] < inForce[cap]);
    if (lower.length === 0) continue;
    const turns = counted(selectPrunable(database, namespace, settings).length, "turn");
    const where = namespace === "default" ? "" : ` with the namespace ${JSON.stringify(namespace)}`;
    return {
      status: "WARN",
      detail: `This checkout's ${lower.join(" and ")} is lower than what the store has had, so hooks do not apply it.`,
      fix: `If you mean to keep less, run "amk session prune"${where}, which removes ${turns}. Otherwise raise the setting.`,
    };
  }
  return undefined;
}

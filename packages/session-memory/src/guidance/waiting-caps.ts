import type { Check } from "@amk/core";
import { counted } from "@amk/core/output";
import { listNamespaces } from "../store/browse.js";
import type { Database } from "../store/database.js";
import { selectPrunable } from "../store/prune.js";
import { retentionFor, type Caps } from "../store/retention.js";

/** A user who lowered a cap to limit what is kept must learn that hooks do not apply it yet. */
export async function waitingCaps(
  database: Database,
  settings: Caps,
): Promise<Omit<Check, "name"> | undefined> {
  for (const namespace of await listNamespaces(database)) {
    const inForce = await retentionFor(database, namespace, settings);
    const lower = (["maxTurns", "maxAgeDays"] as const).filter((cap) => settings[cap] < inForce[cap]);
    if (lower.length === 0) continue;
    const turns = counted((await selectPrunable(database, namespace, settings)).length, "turn");
    const where = namespace === "default" ? "" : ` with the namespace ${JSON.stringify(namespace)}`;
    return {
      status: "WARN",
      detail: `This checkout's ${lower.join(" and ")} is lower than what the store has had, so hooks do not apply it.`,
      fix: `If you mean to keep less, run "amk session prune"${where}, which removes ${turns}. Otherwise raise the setting.`,
    };
  }
  return undefined;
}

import { AmkError } from "@amk/core";
import type { Context } from "./context.js";
import type { Checked } from "./inputs.js";
import { finishScrub } from "./scrub.js";
import { countPrunableCommands, pruneCommands } from "./store/commands.js";
import { pruneTurns, selectPrunable } from "./store/prune.js";
import { resetRetention } from "./store/retention.js";
import { daysBefore } from "./time.js";

export interface Pruned {
  total: number;
  /** How many shell commands were beyond the caps too. Absent if none was. */
  commands?: number;
}

const counts = (total: number, commands: number): Pruned => ({ total, ...(commands > 0 && { commands }) });

export async function prune(
  context: Context,
  request: Checked<"prune"> & { namespace: string },
): Promise<Pruned> {
  const { store, settings } = context;
  const { namespace, maxTurns = settings.maxTurns, maxAgeDays = settings.maxAgeDays } = request;
  // The ignored part of the file may be where the user raised the caps.
  if (settings.fileMistake && (request.maxTurns === undefined || request.maxAgeDays === undefined)) {
    throw new AmkError("invalid_settings", `${settings.fileMistake} The caps are therefore unknown.`, {
      hint: "Mend the settings, and try again. Nothing was removed.",
    });
  }
  const caps = { maxTurns, maxAgeDays };
  const cutoff = daysBefore(Date.now(), maxAgeDays);
  if (request.dryRun || !store.exists) {
    return store.read(async (database) =>
      counts(
        (await selectPrunable(database, namespace, caps)).length,
        await countPrunableCommands(database, namespace, maxTurns, cutoff),
      ),
    );
  }
  const pruned = await store.write([namespace], async (database) => {
    // A cap that is lower than the setting applies only this once.
    await resetRetention(database, namespace, {
      maxTurns: Math.max(maxTurns, settings.maxTurns),
      maxAgeDays: Math.max(maxAgeDays, settings.maxAgeDays),
    });
    return counts(
      (await pruneTurns(database, namespace, caps)).length,
      await pruneCommands(database, namespace, maxTurns, cutoff),
    );
  });
  await finishScrub(context);
  return pruned;
}

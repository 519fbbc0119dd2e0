import { AmkError } from "@amk/core";
import type { Context } from "./context.js";
import type { Checked } from "./inputs.js";
import { finishScrub } from "./scrub.js";
import { pruneTurns, selectPrunable } from "./store/prune.js";
import { resetRetention } from "./store/retention.js";

export async function prune(
  context: Context,
  request: Checked<"prune"> & { namespace: string },
): Promise<{ total: number }> {
  const { store, settings } = context;
  const { namespace, maxTurns = settings.maxTurns, maxAgeDays = settings.maxAgeDays } = request;
  // The ignored part of the file may be where the user raised the caps.
  if (settings.fileMistake && (request.maxTurns === undefined || request.maxAgeDays === undefined)) {
    throw new AmkError("invalid_settings", `${settings.fileMistake} The caps are therefore unknown.`, {
      hint: "Mend the settings, and try again. Nothing was removed.",
    });
  }
  const caps = { maxTurns, maxAgeDays };
  if (request.dryRun || !store.exists) {
    return { total: store.read((database) => selectPrunable(database, namespace, caps).length) };
  }
  const total = store.write((database) => {
    // A cap that is lower than the setting applies only this once.
    resetRetention(database, namespace, {
      maxTurns: Math.max(maxTurns, settings.maxTurns),
      maxAgeDays: Math.max(maxAgeDays, settings.maxAgeDays),
    });
    return pruneTurns(database, namespace, caps).length;
  });
  await finishScrub(context);
  return { total };
}

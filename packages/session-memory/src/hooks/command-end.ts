import type { HookEvent, Offer } from "@amk/core";
import { clip, listed } from "@amk/core/output";
import { cleanLabel } from "../capture/clean.js";
import { changedSince, takeSnapshot } from "../code/snapshot.js";
import type { Context } from "../context.js";
import { quoted } from "../describe.js";
import type { Database } from "../store/database.js";
import { offer } from "./offer.js";
import * as commands from "../store/commands.js";
import { markOffered, offeredSeqs } from "../store/offers.js";
import { cutoffOf, updateRetention } from "../store/retention.js";
import { ignoreBusy, readUnlessBusy, writeUnlessBusy } from "../store/store.js";
import { draftCommand } from "../commands/draft.js";
import { fixOf, isUseful, resolves } from "../commands/fixes.js";
import type { CommandRecord, Fix } from "../command.js";

/** After this long, too much has changed to say what mended a failure. */
const OPEN_FOR_MS = 4 * 3_600_000;
const SHOWN_LENGTH = 120;

export async function onCommandEnd(context: Context, event: HookEvent): Promise<Offer[]> {
  const { store, settings, namespace, root } = context;
  const record = await draftCommand(context, event);
  if (!record) return [];

  const known = settings.inject ? await knownFix(context, record) : undefined;
  const fixes = settings.capture && record.outcome === "passed" ? await fixesBy(context, record) : [];
  const snapshot = settings.capture && record.signature && root ? await takeSnapshot(root) : undefined;

  const write = async (database: Database) => {
    if (known) await markOffered(database, namespace, record.session, [-known.seq]);
    if (!settings.capture) return;
    const retention = await updateRetention(database, namespace, settings);
    for (const { failure, fix } of fixes) {
      // This may be the overflow store or a sandbox's, which lacks the failure and must carry its fix to the main one.
      await commands.insertCommand(database, namespace, failure);
      await commands.setFix(database, namespace, failure.id, fix);
    }
    await commands.insertCommand(database, namespace, record, snapshot);
    await commands.pruneCommands(database, namespace, retention.maxTurns, cutoffOf(retention));
  };
  if (settings.capture || known) {
    const written = await writeUnlessBusy(store, namespace, write, { isAdditive: true, skipSync: true });
    if (!written && settings.capture) await store.writeToOverflow(write);
  }
  return known?.record.fix ? [describeFix(known.record, known.record.fix)] : [];
}

/** The latest fix for this error, unless the conversation has been told of it. */
async function knownFix({ store, namespace }: Context, { signature, session }: CommandRecord) {
  if (signature === null) return undefined;
  return readUnlessBusy(store, async (database) => {
    const fixed = await commands.fixedCommands(database, namespace, signature);
    const known = fixed.find(({ record }) => record.fix && isUseful(record.fix));
    return known && !(await offeredSeqs(database, namespace, session)).includes(-known.seq)
      ? known
      : undefined;
  });
}

/** The fix of each failure that `success` ends. */
async function fixesBy(context: Context, success: CommandRecord) {
  const { root } = context;
  const recent = await recentCommands(context, success.session);
  const ended = recent.filter(({ record }) => record.signature && !record.fix && resolves(success, record));

  const fixes: { failure: CommandRecord; fix: Fix }[] = [];
  for (const stored of ended) {
    const { record, snapshot } = stored;
    // What was tried before the error came again did not mend it.
    if (ended.findLast((other) => other.record.signature === record.signature) !== stored) {
      fixes.push({ failure: record, fix: { files: [], commands: [], instead: null } });
      continue;
    }
    const between = recent.slice(recent.indexOf(stored) + 1).map((each) => each.record);
    const changed = (root && snapshot && (await changedSince(root, snapshot))) || [];
    fixes.push({ failure: record, fix: fixOf(record, between, success, changed.map(cleanLabel)) });
  }
  return fixes;
}

/** A conversation's commands in order, from its first open failure or earlier. */
async function recentCommands({ store, namespace }: Context, session: string) {
  const since = Date.now() - OPEN_FOR_MS;
  const recent = await readUnlessBusy(store, (database) =>
    commands.commandsSinceOpenFailure(database, namespace, session, since),
  );
  if (recent) return recent;

  // Some wait in the overflow store, and the lock that sent them there is still held.
  const found = new Map<string, commands.StoredCommand>();
  const gather = async (database: Database) => {
    for (const stored of await commands.commandsSince(database, namespace, session, since))
      found.set(stored.record.id, stored);
  };
  await store.read(gather, { isHurried: true, isMainOnly: true }).catch(ignoreBusy);
  await store.writeToOverflow(gather).catch(ignoreBusy);
  return [...found.values()].sort((a, b) => Date.parse(a.record.at) - Date.parse(b.record.at));
}

function describeFix(
  { id, at, command, folder }: CommandRecord,
  { files, commands: ran, instead }: Fix,
): Offer {
  const shown = (text: string) => quoted(clip(text, SHOWN_LENGTH));
  const changes = [
    ...(ran.length > 0 ? [`running ${listed(ran.map(shown), 3)}`] : []),
    ...(files.length > 0 ? [`changes to ${listed(files.map(shown), 4)}`] : []),
  ];
  const passed = [
    "passed",
    ...(instead === null ? [] : [`as ${shown(instead)}`]),
    ...(changes.length > 0 ? [`after ${changes.join(" and ")}`] : []),
  ];
  const failed = `${shown(command)}${folder && ` in ${shown(folder)}`}`;
  return offer(0.8, "This error has come before.", [
    `${id} ${at.slice(0, 10)}: ${failed} ${passed.join(" ")}.`,
  ]);
}

import { isEmptyOfMeaning, substanceOf } from "../capture/noise.js";
import type { SymbolSearch } from "../code/anchors.js";
import type { Context } from "../context.js";
import { drafter } from "../draft.js";
import type { Checked } from "../inputs.js";
import { lastTurnOf } from "../store/conversations.js";
import type { Database } from "../store/database.js";
import { wasForgotten } from "../store/identity.js";
import { insertEntry, type Draft } from "../store/insert.js";
import { isClockBehind, markArrival, updateRetention, type Retention } from "../store/retention.js";
import { writeUnlessBusy } from "../store/store.js";

export type Conversation = Checked<"conversation">;

/** A turn as it would be stored, or `undefined` if it says nothing worth keeping. */
export async function draftTurn(
  context: Context,
  conversation: Conversation,
  turn: { kind: "prompt" | "reply"; text: string; files?: readonly string[] },
  symbolSearch: SymbolSearch,
): Promise<Draft | undefined> {
  const text = substanceOf(turn.kind, turn.text);
  if (text === undefined) return undefined;
  const speaker = turn.kind === "prompt" ? "user" : "assistant";
  const input = { ...conversation, speaker, text, files: [...(turn.files ?? [])], tags: [], sources: [] };
  const draft = await (await drafter(context, symbolSearch))(turn.kind, input);
  return isEmptyOfMeaning(draft.text) ? undefined : draft;
}

/** Stores a turn once, although some hosts fire each hook twice. Said again after another turn, it is a new one. */
async function captureTurn(database: Database, draft: Draft, retention: Retention): Promise<void> {
  const last = await lastTurnOf(database, draft.namespace, draft.session);
  const isFiredTwice = last?.entry.kind === draft.kind && last.digest === draft.digest;
  if (isFiredTwice || (await wasForgotten(database, draft, "in its conversation"))) return;
  const { entry } = await insertEntry(database, draft);
  if (isClockBehind(retention)) await markArrival(database, draft.namespace, entry.id, retention);
}

/**
 * Stores `turn`, if there is one, and runs `upkeep`. The user is waiting, so while another process holds the lock the
 * turn goes to the overflow store, and the upkeep is left to the next hook.
 */
export async function captureWithoutWaiting<Result>(
  { store, namespace, settings, onWarning }: Context,
  turn: Draft | undefined,
  upkeep: (database: Database, retention: Retention) => Promise<Result>,
): Promise<Result | undefined> {
  async function capture(database: Database): Promise<Retention> {
    const retention = await updateRetention(database, namespace, settings);
    if (turn) await captureTurn(database, turn, retention);
    return retention;
  }
  const write = async (database: Database) => upkeep(database, await capture(database));
  const written = await writeUnlessBusy(store, namespace, write, { isAdditive: true, skipSync: true });
  if (!written && turn && !(await store.writeToOverflow(capture)))
    onWarning?.("Another process holds the session store, so this hook stored nothing.");
  return written?.result;
}

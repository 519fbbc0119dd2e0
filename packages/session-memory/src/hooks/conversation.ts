import type { Database } from "@amk/core/sqlite";
import { isEmptyOfMeaning, substanceOf } from "../capture/noise.js";
import type { SymbolSearch } from "../code/anchors.js";
import type { Context } from "../context.js";
import { drafter } from "../draft.js";
import type { Checked } from "../inputs.js";
import { wasForgotten } from "../store/identity.js";
import { insertEntry, type Draft } from "../store/insert.js";
import { isClockBehind, markArrival, updateRetention, type Retention } from "../store/retention.js";
import { selectEntries, selectNumbers } from "../store/rows.js";

export type Conversation = Checked<"conversation">;

/** Selects one conversation's entries, given its namespace and name. */
export const IN_CONVERSATION = "session_key = (SELECT key FROM sessions WHERE namespace = ? AND name = ?)";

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
function captureTurn(database: Database, draft: Draft, retention: Retention): void {
  const lastTurn = `seq = (SELECT max(seq) FROM entries WHERE ${IN_CONVERSATION} AND +kind NOT IN ('fact', 'rule'))`;
  const [last] = selectEntries(database, lastTurn, draft.namespace, draft.session);
  const isFiredTwice = last?.entry.kind === draft.kind && last.digest === draft.digest;
  if (isFiredTwice || wasForgotten(database, draft, "in its conversation")) return;
  const { entry } = insertEntry(database, draft);
  if (isClockBehind(retention)) markArrival(database, draft.namespace, entry.id, retention);
}

export function offeredSeqs(database: Database, namespace: string, session: string): number[] {
  return selectNumbers(
    database,
    "SELECT seq FROM offers WHERE namespace = ? AND session = ?",
    namespace,
    session,
  );
}

export function markOffered(
  database: Database,
  namespace: string,
  session: string,
  seqs: readonly number[],
): void {
  database
    .query("INSERT OR IGNORE INTO offers SELECT ?, ?, value, ? FROM json_each(?)")
    .run(namespace, session, Date.now(), JSON.stringify(seqs));
}

/**
 * Stores `turn`, if there is one, and runs `upkeep`. The user is waiting, so while another process holds the lock the
 * turn goes to the overflow store, and the upkeep is left to the next hook.
 */
export function captureWithoutWaiting(
  { store, namespace, settings, onWarning }: Context,
  turn: Draft | undefined,
  upkeep: (database: Database, retention: Retention) => void,
): void {
  function capture(database: Database): Retention {
    const retention = updateRetention(database, namespace, settings);
    if (turn) captureTurn(database, turn, retention);
    return retention;
  }
  const isWritten = store.unlessBusy(() => {
    store.write((database) => upkeep(database, capture(database)), { isAdditive: true, skipSync: true });
    return true;
  });
  if (!isWritten && turn && !store.writeToOverflow(capture))
    onWarning?.("Another process holds the session store, so this hook stored nothing.");
}

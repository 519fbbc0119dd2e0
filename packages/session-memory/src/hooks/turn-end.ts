import type { Database } from "@amk/core/sqlite";
import { echoTerms, isEcho } from "../capture/echo.js";
import { takeSnapshot } from "../code/snapshot.js";
import type { Context } from "../context.js";
import { isTurn } from "../entry.js";
import { parseQuery } from "../search/query.js";
import { search } from "../search/search.js";
import { hasBacklog } from "../search/upkeep.js";
import { lastPromptOf, markAnswered } from "../store/answers.js";
import type { Draft } from "../store/insert.js";
import { keepWithinCaps } from "../store/prune.js";
import { selectEntries } from "../store/rows.js";
import { indexTail } from "../store/search-index/indexer.js";
import { captureWithoutWaiting, draftTurn, offeredSeqs, type Conversation } from "./conversation.js";

/** A rebuild of the index advances by this many entries a turn. */
const INDEX_STEP = 2_000;

export async function onTurnEnd(
  context: Context,
  conversation: Conversation,
  { text, files }: { text: string; files?: readonly string[] },
): Promise<void> {
  const { store, namespace, root } = context;
  const [draft, snapshot] = await Promise.all([
    draftTurn(context, conversation, { kind: "reply", text, files }, "named-files"),
    root === undefined ? undefined : takeSnapshot(root),
  ]);
  if (!draft && !store.exists) return;
  const isRepeat = draft && store.unlessBusy(() => store.read((database) => repeatsMemory(database, draft)));

  let pruned: number[] = [];
  captureWithoutWaiting(context, isRepeat ? undefined : draft, (database, retention) => {
    database
      .query("UPDATE sessions SET snapshot = ? WHERE namespace = ? AND name = ?")
      .run(snapshot ? JSON.stringify(snapshot) : null, namespace, conversation.session);
    if (!draft || isRepeat) markAnswered(database, lastPromptOf(database, namespace, conversation.session));
    pruned = keepWithinCaps(database, namespace, retention);
    // Now, while nobody waits, so that the next prompt has no tail to read.
    indexTail(database, INDEX_STEP);
  });
  // Only now: until the commit, a search could still read those turns and embed them again.
  await context.vectors.forget(pruned);
}

/** Whether a reply only says again what was offered to its conversation, or what the agent may have looked up. */
function repeatsMemory(database: Database, { namespace, session, text }: Draft): boolean {
  const offered = JSON.stringify(offeredSeqs(database, namespace, session ?? ""));
  const query = { ...parseQuery(text), terms: echoTerms(text).slice(0, 30) };
  const memories = [
    ...selectEntries(database, "seq IN (SELECT value FROM json_each(?))", offered),
    ...(hasBacklog(database) ? [] : search(database, query, { namespace, limit: 5, offset: 0 }).found),
  ];
  const others = memories.filter(({ entry }) => entry.session !== session || !isTurn(entry.kind));
  return isEcho(
    text,
    others.map(({ entry }) => entry.text),
  );
}

import { echoTerms, isEcho } from "../capture/echo.js";
import { takeSnapshot } from "../code/snapshot.js";
import type { Context } from "../context.js";
import { isTurn } from "../entry.js";
import { parseQuery } from "../search/query.js";
import { search } from "../search/search.js";
import { hasBacklog } from "../search/upkeep.js";
import { markAnswered } from "../store/answers.js";
import { lastTurnOf, setSnapshot } from "../store/conversations.js";
import type { Database } from "../store/database.js";
import type { Draft } from "../store/insert.js";
import { offeredSeqs } from "../store/offers.js";
import { keepWithinCaps } from "../store/prune.js";
import { entriesAt } from "../store/rows.js";
import { indexTail } from "../store/search-index/indexer.js";
import { readUnlessBusy } from "../store/store.js";
import { captureWithoutWaiting, draftTurn, type Conversation } from "./conversation.js";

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
  const isRepeat = draft && (await readUnlessBusy(store, (database) => repeatsMemory(database, draft)));

  const pruned = await captureWithoutWaiting(
    context,
    isRepeat ? undefined : draft,
    async (database, retention) => {
      await setSnapshot(database, namespace, conversation.session, snapshot);
      const last =
        !draft || isRepeat ? await lastTurnOf(database, namespace, conversation.session) : undefined;
      if (last?.entry.kind === "prompt") await markAnswered(database, [last.seq]);
      const removed = await keepWithinCaps(database, namespace, retention);
      // Now, while nobody waits, so that the next prompt has no tail to read.
      await indexTail(database, namespace, INDEX_STEP);
      return removed;
    },
  );
  // Only now: until the commit, a search could still read those turns and embed them again.
  await context.vectors.forget(pruned ?? []);
}

/** Whether a reply only says again what was offered to its conversation, or what the agent may have looked up. */
async function repeatsMemory(database: Database, { namespace, session, text }: Draft): Promise<boolean> {
  const offered = await entriesAt(database, await offeredSeqs(database, namespace, session ?? ""));
  const query = { ...parseQuery(text), terms: echoTerms(text).slice(0, 30) };
  const memories = [
    ...offered.values(),
    ...((await hasBacklog(database, namespace))
      ? []
      : (await search(database, query, { namespace, limit: 5, offset: 0 })).found),
  ];
  const others = memories.filter(({ entry }) => entry.session !== session || !isTurn(entry.kind));
  return isEcho(
    text,
    others.map(({ entry }) => entry.text),
  );
}

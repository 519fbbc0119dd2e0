import { echoTerms, isEcho } from "../capture/echo.js";
import { takeSnapshot } from "../code/snapshot.js";
import type { Context } from "../context.js";
import { isTurn } from "../entry.js";
import { hasOwnWord } from "../search/quoted.js";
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
  async function readReply() {
    const draft = await draftTurn(context, conversation, { kind: "reply", text, files }, "named-files");
    return {
      draft,
      isRepeat: draft && (await readUnlessBusy(store, (database) => repeatsMemory(database, draft))),
    };
  }
  // git works while the store is read.
  const [snapshot, { draft, isRepeat }] = await Promise.all([
    root === undefined ? undefined : takeSnapshot(root),
    readReply(),
  ]);
  if (!draft && !store.exists) return;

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
  const isIndexed = !(await hasBacklog(database, namespace));
  if (isIndexed && (await hasOwnWord(database, namespace, text))) return false;
  const offered = await entriesAt(database, await offeredSeqs(database, namespace, session ?? ""));
  const memories = [...offered.values(), ...(isIndexed ? await lookUp(database, namespace, text) : [])];
  const others = memories.filter(({ entry }) => entry.session !== session || !isTurn(entry.kind));
  return isEcho(
    text,
    others.map(({ entry }) => entry.text),
  );
}

async function lookUp(database: Database, namespace: string, reply: string) {
  const [{ parseQuery }, { search }] = [
    await import("../search/query.js"),
    await import("../search/search.js"),
  ];
  const query = { ...parseQuery(reply), terms: echoTerms(reply).slice(0, 30) };
  return (await search(database, query, { namespace, limit: 5, offset: 0 })).found;
}

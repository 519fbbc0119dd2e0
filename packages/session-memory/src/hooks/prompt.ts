import type { Offer } from "@amk/core";
import { isSmallTalk } from "../capture/noise.js";
import { checkFiles } from "../code/checks.js";
import { mentionedPaths } from "../code/mentions.js";
import type { Context } from "../context.js";
import { cautions, heading, quoted } from "../describe.js";
import { promptAsTyped } from "../hosts/adapters.js";
import { withNewer } from "../search/newer.js";
import { bestPassage } from "../search/passage.js";
import { parseQuery, type Query } from "../search/query.js";
import { findRelated } from "../search/related.js";
import { BACKLOG_ENTRIES, hasBacklog } from "../search/upkeep.js";
import type { Database } from "../store/database.js";
import { seqsWhere } from "../store/filters.js";
import { markOffered, offeredSeqs } from "../store/offers.js";
import { keepWithinCaps } from "../store/prune.js";
import { entryAt, type Stored } from "../store/rows.js";
import { indexTail, isTailLong } from "../store/search-index/indexer.js";
import { readUnlessBusy } from "../store/store.js";
import { captureWithoutWaiting, draftTurn, type Conversation } from "./conversation.js";
import { fitting, isTrusted, MAX_OFFER_TOKENS, offer, saysSomething } from "./offer.js";
import { learnRules, offerRules, readRules } from "./rules.js";

const MAX_CONVERSATIONS = 3;
const CONVERSATIONS_READ = 12;
const PASSAGE_LENGTH = 240;

export async function onPrompt(
  context: Context,
  conversation: Conversation,
  { text, isDelegated }: { text: string; isDelegated?: boolean },
): Promise<Offer[]> {
  const { store, settings, namespace } = context;
  const typed = await promptAsTyped(conversation.host, text, context.root);
  const draft = await draftTurn(context, conversation, { kind: "prompt", text: typed }, "none");
  if (!draft) return [];
  // A subagent's task is an agent's words, and not the user's.
  const isKept = settings.capture && !isDelegated;

  const query = parseQuery(draft.text);
  const earlierRules = settings.inject ? await readRules(context) : [];
  const read = (database: Database) => relatedExchanges(database, namespace, conversation.session, query);
  const exchanges = settings.inject ? ((await readUnlessBusy(store, read)) ?? []) : [];
  const isEcho = (entries: Stored[]) => entries.every(({ entry }) => entry.text === draft.text);
  const described = exchanges
    .filter((entries) => !isEcho(entries))
    .map((entries) => ({
      entries,
      text: describeExchange(context, entries, query),
    }));
  const chosen = fitting(described, (exchange) => exchange.text, MAX_OFFER_TOKENS - 50);

  if (isKept || chosen.length > 0) {
    const pruned = await captureWithoutWaiting(
      context,
      isKept ? draft : undefined,
      async (database, retention) => {
        const seqs = chosen.flatMap(({ entries }) => entries.map(({ seq }) => seq));
        await markOffered(database, namespace, conversation.session, seqs);
        // The end of a turn does the rest, where a host reports it.
        if (!(await isTailLong(database, namespace))) return [];
        const removed = settings.capture ? await keepWithinCaps(database, namespace, retention) : [];
        await indexTail(database, namespace, BACKLOG_ENTRIES);
        return removed;
      },
    );
    await context.vectors.forget(pruned ?? []);
  }

  const notices = isKept ? await learnRules(context, conversation.session, draft) : [];
  const files = [...draft.files, ...mentionedPaths(query.text)];
  const rules =
    earlierRules.length === 0
      ? []
      : await offerRules(
          context,
          conversation.session,
          (subject, { bearingOnPrompt }) => bearingOnPrompt(subject, query.terms, files),
          // The prompt may have replaced one.
          { rules: notices.length > 0 ? undefined : earlierRules },
        );
  if (chosen.length === 0) return [...notices, ...rules];
  const lines = chosen.map((exchange) => exchange.text);
  return [
    ...notices,
    ...rules,
    offer(0.6, 'Possibly related, from earlier conversations ("amk session show ID" has more).', lines),
  ];
}

/** The best match of each related conversation that has not been offered yet. A prompt comes with its reply. */
export async function relatedExchanges(
  database: Database,
  namespace: string,
  session: string,
  query: Query,
  { floorShare = 1, mayRepeat = false } = {},
): Promise<Stored[][]> {
  // The index is being rebuilt, and reading around it would take too long.
  if (await hasBacklog(database, namespace)) return [];
  const own = await seqsWhere(database, { namespace, session });
  const offered = new Set(mayRepeat ? [] : await offeredSeqs(database, namespace, session));

  // A prompt that was asked again and again counts once, and as the time that it was answered.
  const conversations = new Set<number>();
  const byText = new Map<string, Stored[]>();
  for (const { seq, nextSeq, conversation } of await findRelated(
    database,
    namespace,
    query,
    own,
    floorShare,
  )) {
    if (conversations.size === CONVERSATIONS_READ) break;
    const match = conversations.has(conversation) ? undefined : await entryAt(database, seq);
    if (match && (match.entry.kind === "rule" || !(await saysSomething(database, namespace, match))))
      continue;
    conversations.add(conversation);
    if (!match || byText.get(match.entry.text)?.length === 2) continue;

    const next =
      match.entry.kind === "prompt" && nextSeq !== undefined ? await entryAt(database, nextSeq) : undefined;
    if (next?.entry.kind === "reply" && !next.entry.supersededBy && !isSmallTalk(next.entry.text))
      byText.set(match.entry.text, [match, next]);
    else if (!byText.has(match.entry.text)) byText.set(match.entry.text, [match]);
  }

  const due = [...byText.values()]
    .slice(0, MAX_CONVERSATIONS)
    .filter((exchange) => exchange.every((stored) => !offered.has(stored.seq) && isTrusted(stored)));
  const marked = await withNewer(database, namespace, due.flat());
  return due.map(({ length }) => marked.splice(0, length));
}

function describeExchange({ root }: Context, exchange: readonly Stored[], query: Query): string {
  const lines = exchange.map(({ entry, anchors }) => {
    const notes = cautions(entry, checkFiles(root, anchors)).map((caution) => ` [${caution}]`);
    return `${heading(entry)}: ${quoted(bestPassage(entry.text, query, PASSAGE_LENGTH))}${notes.join("")}`;
  });
  return `- ${lines.join("\n  ")}`;
}

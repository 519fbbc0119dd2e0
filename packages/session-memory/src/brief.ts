import type { BriefItem, BriefRequest, Freshness } from "@amk/core";
import { checkAnchors } from "./code/checks.js";
import { mentionedPaths } from "./code/mentions.js";
import { commandItems } from "./commands/brief.js";
import type { Context } from "./context.js";
import { cautions, heading, quoted } from "./describe.js";
import type { CodeCheck } from "./entry.js";
import { relatedExchanges } from "./hooks/prompt.js";
import { isInForce, readRules } from "./hooks/rules.js";
import { bearingOnPrompt, chooseRules } from "./rules/choose.js";
import { bestPassage } from "./search/passage.js";
import { parseQuery } from "./search/query.js";
import { readIndexed } from "./search/upkeep.js";
import { lastTurn } from "./store/conversations.js";
import type { Database } from "./store/database.js";

const PASSAGE_LENGTH = 200;
const MAX_RULES = 3;
/** A brief is asked for, so it may show more than is offered unasked. One word in common is still too little. */
const WHEN_ASKED = { floorShare: 0.7, mayRepeat: true };
/** The prompt that set the task has usually just been captured, and would match it best of all. */
const UNDER_WAY_MS = 10 * 60_000;

export async function briefItems(context: Context, request: BriefRequest): Promise<BriefItem[]> {
  const [best, ...others] = await conversationItems(context, request);
  return [
    ...(await ruleItems(context, request)),
    ...(best ? [best] : []),
    ...(await commandItems(context, request)),
    ...others,
  ];
}

/** Where no hook runs, this is how a rule reaches the task that it bears on. */
async function ruleItems(context: Context, { task }: BriefRequest): Promise<BriefItem[]> {
  const [query, files] = [parseQuery(task), mentionedPaths(task)];
  return chooseRules((await readRules(context)).filter(isInForce), (subject) =>
    bearingOnPrompt(subject, query.terms, files),
  )
    .slice(0, MAX_RULES)
    .map(({ entry }) => ({
      place: heading(entry),
      freshness: "unanchored",
      text: quoted(bestPassage(entry.text, query, PASSAGE_LENGTH)),
      details: [],
    }));
}

/** The earlier conversations that bear on a task, each by its best exchange. */
async function conversationItems(context: Context, { task }: BriefRequest): Promise<BriefItem[]> {
  const query = parseQuery(task);
  const { namespace } = context;
  const exchanges = await readIndexed(context, namespace, async (database) =>
    relatedExchanges(database, namespace, await sessionUnderWay(database, namespace), query, WHEN_ASKED),
  );
  const checks = await checkAnchors(
    context,
    exchanges.flat().flatMap(({ anchors }) => anchors),
  );

  return exchanges.flatMap(([match, reply]) => {
    if (!match) return [];
    const code = checks.splice(0, match.anchors.length + (reply?.anchors.length ?? 0));
    const passage = ({ text }: { text: string }) => quoted(bestPassage(text, query, PASSAGE_LENGTH));
    return {
      place: heading(match.entry),
      freshness: freshnessOf(code),
      text: passage(match.entry),
      details: [...(reply ? [`reply: ${passage(reply.entry)}`] : []), ...cautions(match.entry, code)],
    };
  });
}

/** The conversation whose last turn is a recent prompt that awaits its reply. Empty if there is none. */
async function sessionUnderWay(database: Database, namespace: string): Promise<string> {
  const last = await lastTurn(database, namespace);
  const isWaiting = last?.entry.kind === "prompt" && Date.now() - Date.parse(last.entry.at) < UNDER_WAY_MS;
  return (isWaiting && last.entry.session) || "";
}

export function freshnessOf(code: readonly CodeCheck[]): Freshness {
  if (code.length === 0) return "unanchored";
  if (code.every(({ state }) => state === "gone")) return "gone";
  if (code.every(({ state }) => state === "current")) return "current";
  return code.every(({ state }) => state === "current" || state === "unchecked") ? "unchecked" : "changed";
}

import type { Offer } from "@amk/core";
import { clip, counted, oneLine } from "@amk/core/output";
import { fencedLines } from "@amk/core/text";
import { isSmallTalk } from "../capture/noise.js";
import type { Context } from "../context.js";
import { quoted } from "../describe.js";
import { hasExpired, type Entry } from "../entry.js";
import { sentencesOf } from "../search/passage.js";
import { currentEntries } from "../store/conversations.js";
import { clearOffers } from "../store/offers.js";
import { readUnlessBusy } from "../store/store.js";
import { captureWithoutWaiting, type Conversation } from "./conversation.js";
import { fitting, MAX_OFFER_TOKENS, offer, tokensOf } from "./offer.js";
import { offerGeneralRules, warningsOf } from "./rules.js";

const GOAL_LENGTH = 360;
const LINE_LENGTH = 200;

const CHOICE =
  /\b(?:decided?|decision|chose|chosen|agreed|settled on|opted|go(?:ing)? with|went with|switch(?:ed|ing)? to|instead of|rather than|we(?:'ll| will) (?:use|keep)|let's (?:use|keep)|ruled out|dead end|root cause)\b/i;
/** From the user, these bind. An agent uses them all the time. */
const INSTRUCTION =
  /\b(?:must|never|always|do not|don['’]t|only use|make sure)\b|^(?:no|use|keep|leave|avoid)\b/i;

/** This conversation's own goal and decisions, and the general rules, which the host's summary may have dropped. */
export async function onCompacted(context: Context, { session }: Conversation): Promise<Offer[]> {
  const { store, namespace } = context;
  const stored = await readUnlessBusy(store, (database) => currentEntries(database, namespace, session));
  if (!store.exists) return [];
  // What was offered before has been compacted away too, and may be offered again.
  await captureWithoutWaiting(context, undefined, (database) =>
    clearOffers(database, namespace, [session, warningsOf(session)]),
  );
  const rules = await offerGeneralRules(context, session);

  const entries = (stored ?? []).map(({ entry }) => entry);
  const prompts = entries.filter(({ kind, text }) => kind === "prompt" && !isSmallTalk(text));
  const [first, latest] = [prompts[0], prompts.slice(1).at(-1)];
  const goal = first && clip(oneLine(first.text), GOAL_LENGTH);
  const request = latest && clip(oneLine(latest.text), LINE_LENGTH);

  const decisions = entries
    .filter((entry) => entry.kind !== "rule" && !hasExpired(entry))
    .flatMap(decisionsIn)
    .filter(({ text }) => !goal?.includes(text) && !request?.includes(text))
    .filter(({ text }) => !rules.some((given) => given.text.includes(quoted(text))));
  // Facts and the user's own words first, and of those the latest.
  const byWorth = decisions
    .toReversed()
    .sort((a, b) => Number(a.kind === "reply") - Number(b.kind === "reply"));
  const frame = [goal, request].join();
  const kept = new Set(
    fitting([{ line: frame }, ...byWorth], ({ line }) => line, MAX_OFFER_TOKENS - 70 - tokensOf(rules)),
  );
  const shown = decisions.filter((decision) => kept.has(decision));

  const lines = [
    ...(goal ? [`Goal: ${quoted(goal)}`] : []),
    ...(shown.length > 0 ? ["Decisions, oldest first:", ...shown.map(({ line }) => line)] : []),
    ...(shown.length < decisions.length
      ? [`… and ${counted(decisions.length - shown.length, "other")}`]
      : []),
    ...(request ? [`Latest prompt: ${quoted(request)}`] : []),
  ];
  const title = `From this conversation, before it was compacted ("amk session show ${entries[0]?.id}" has more).`;
  return lines.length > 0 ? [offer(0.9, title, lines), ...rules] : rules;
}

function decisionsIn({ kind, text: whole }: Entry) {
  const isDecision = (sentence: string) =>
    !sentence.endsWith("?") && (CHOICE.test(sentence) || (kind === "prompt" && INSTRUCTION.test(sentence)));
  const lines = whole.split("\n");
  const fenced = fencedLines(lines);
  const prose = lines.map((line, at) => (fenced[at] ? "" : line)).join("\n");
  const texts = kind === "fact" ? [oneLine(whole)] : sentencesOf(prose).filter(isDecision);
  return texts.map((text) => ({ kind, text, line: `- ${kind}: ${quoted(clip(text, LINE_LENGTH))}` }));
}

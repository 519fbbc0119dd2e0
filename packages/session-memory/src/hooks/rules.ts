import type { Offer } from "@amk/core";
import { clip, counted, estimateTokens, oneLine } from "@amk/core/output";
import type { Context } from "../context.js";
import { quoted } from "../describe.js";
import type * as Choosing from "../rules/choose.js";
import { hasCue } from "../rules/detect/cues.js";
import type { Subject } from "../rules/subject.js";
import type { Database } from "../store/database.js";
import type { Draft } from "../store/insert.js";
import { markOffered, offeredSeqs } from "../store/offers.js";
import type { Stored } from "../store/rows.js";
import { selectRules } from "../store/rules.js";
import { readUnlessBusy, writeUnlessBusy } from "../store/store.js";
import { captureWithoutWaiting } from "./conversation.js";
import { isTrusted, tagged } from "./offer.js";

/** For the whole offer, with its tags. */
const MAX_TOKENS = 150;
/** A rule that was made by hand may be of any length. */
const RULE_LENGTH = 400;
const TAG = "amk-rules";
const TITLE = "The user's standing rules:";

type Score = (subject: Subject, choosing: typeof Choosing) => number;

/** Where a conversation's warnings about commands are recorded, apart from its other offers. */
export const warningsOf = (session: string) => `${session}\ncommands`;

export const isInForce = (rule: Stored) => rule.entry.supersededBy === null && isTrusted(rule);

export async function readRules({ store, namespace }: Context): Promise<Stored[]> {
  return store.exists
    ? ((await readUnlessBusy(store, (database) => selectRules(database, namespace))) ?? [])
    : [];
}

interface OfferOptions {
  /** The namespace's rules, if they have just been read. */
  rules?: readonly Stored[];
  title?: string;
  saysRest?: boolean;
  alsoHeardIn?: string;
}

/** The general rules, for a conversation that starts or has been compacted. */
export function offerGeneralRules(context: Context, session: string): Promise<Offer[]> {
  return offerRules(context, session, (subject, { generality }) => generality(subject), { saysRest: true });
}

/** A rule against one of `calls` is an objection, even if the conversation has heard it. Otherwise, the rules on their subject. */
export async function onCommand(
  context: Context,
  session: string,
  { calls, objectionsOnly }: { calls: readonly (readonly string[])[]; objectionsOnly?: boolean },
): Promise<Offer[]> {
  const rules = await readRules(context);
  const against: Score = (subject, { forbids }) => Number(calls.some((call) => forbids(subject, call)));
  const title = "This command may go against the user's standing rule:";
  const objections = await offerRules(context, warningsOf(session), against, {
    rules,
    title,
    alsoHeardIn: session,
  });
  if (objections.length > 0 || objectionsOnly)
    return objections.map((each) => ({ ...each, isObjection: true }));
  return offerRules(context, session, (subject, { bearingOnCommand }) => bearingOnCommand(subject, calls), {
    rules,
  });
}

/** Offers the rules that score highest and that `session` has not heard. What does not fit may come at a later event. */
export async function offerRules(
  context: Context,
  session: string,
  score: Score,
  { rules, title = TITLE, saysRest = false, alsoHeardIn = "" }: OfferOptions = {},
): Promise<Offer[]> {
  const { store, namespace } = context;
  const current = (rules ?? (await readRules(context))).filter(isInForce);
  if (current.length === 0) return [];
  const heard = new Set(await readUnlessBusy(store, (database) => offeredSeqs(database, namespace, session)));
  if (current.every(({ seq }) => heard.has(seq))) return [];

  // Loaded only now, so that a hook with no rule to give pays nothing for it.
  const choosing = await import("../rules/choose.js");
  const due = choosing
    .chooseRules(current, (subject) => score(subject, choosing))
    .filter(({ seq }) => !heard.has(seq));
  const render = (shown: readonly Stored[]) => {
    const rest = saysRest ? due.length - shown.length : 0;
    const more = rest > 0 ? [`${rest} more: amk session list --kind rule`] : [];
    return tagged(TAG, [title, ...shown.map(({ entry }) => quotedRule(entry.text)), ...more]);
  };
  const shown: Stored[] = [];
  for (const rule of due) {
    const fits = estimateTokens(render([...shown, rule])) <= MAX_TOKENS;
    // A long rule on the subject at hand is still given, since no later event would have more room.
    if (fits || (shown.length === 0 && !saysRest)) shown.push(rule);
  }
  if (shown.length === 0) return [];

  const seqs = shown.map(({ seq }) => seq);
  await captureWithoutWaiting(context, undefined, async (database) => {
    for (const listener of [session, alsoHeardIn].filter(Boolean))
      await markOffered(database, namespace, listener, seqs);
  });
  return [{ priority: 0.95, text: render(shown) }];
}

/** Keeps the standing instructions in the user's prompt, and says so for each that is new. */
export async function learnRules(context: Context, session: string, prompt: Draft): Promise<Offer[]> {
  if (!hasCue(prompt.text)) return [];
  const sentences = (await import("../rules/detect/rules-in.js")).rulesIn(prompt.text);
  if (sentences.length === 0) return [];
  const { store, namespace, settings } = context;
  const { keepRulesOf } = await import("../rules/keep.js");

  let kept: Awaited<ReturnType<typeof keepRulesOf>> = [];
  const keep = async (database: Database) => {
    kept = await keepRulesOf(database, prompt, sentences, "hook");
    // The agent has just read them in the prompt.
    const said = (await selectRules(database, namespace)).filter(({ entry }) =>
      sentences.includes(entry.text),
    );
    await markOffered(
      database,
      namespace,
      session,
      said.map(({ seq }) => seq),
    );
  };
  const isWritten =
    (await writeUnlessBusy(store, namespace, keep, { isAdditive: true })) ??
    (await store.writeToOverflow(keep));
  if (!isWritten || kept.length === 0 || !settings.inject) return [];

  // The agent has the sentences in full, and a notice that is too long for the hook's budget would be dropped.
  const length = kept.length > 3 ? 40 : 120;
  const lines = kept.map(({ entry, replaced }) => {
    const earlier = replaced.slice(0, 2).map(({ text }) => `, in place of ${quotedRule(text, length)}`);
    return `${quotedRule(entry.text, length)}${earlier.join("")}`;
  });
  const undo = `amk forget ${kept.map(({ entry }) => entry.id).join(" ")} --yes`;
  const title = `amk kept ${counted(kept.length, "standing rule")} for later conversations:`;
  return [
    {
      priority: 1,
      text: tagged(TAG, [title, ...lines, `Tell the user in one line, and that "${undo}" undoes it.`]),
    },
  ];
}

const quotedRule = (text: string, length = RULE_LENGTH) => quoted(clip(oneLine(text), length));

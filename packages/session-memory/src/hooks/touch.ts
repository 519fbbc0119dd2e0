import { posix } from "node:path";
import type { Offer } from "@amk/core";
import { clip, oneLine } from "@amk/core/output";
import { projectFiles } from "../code/anchors.js";
import { checkFiles } from "../code/checks.js";
import { mentionedPaths } from "../code/mentions.js";
import type { Context } from "../context.js";
import { cautions, heading, quoted } from "../describe.js";
import type { Entry } from "../entry.js";
import type { Database } from "../store/database.js";
import type { Stored } from "../store/rows.js";
import { withNewer } from "../search/newer.js";
import { hasBacklog } from "../search/upkeep.js";
import { markOffered, offeredSeqs } from "../store/offers.js";
import { selectFactsNaming } from "../store/rules.js";
import { readUnlessBusy } from "../store/store.js";
import { captureWithoutWaiting, type Conversation } from "./conversation.js";
import { fitting, isTrusted, offer } from "./offer.js";
import { offerRules } from "./rules.js";

/** Leaves room for the notes on the same file. What does not fit comes with the next touch. */
const MAX_TOKENS = 160;
const FACT_LENGTH = 280;

/** The rules and the facts about files that the agent reads or edits, each once in a conversation. */
export async function onTouch(
  context: Context,
  { session }: Conversation,
  touched: readonly string[],
): Promise<Offer[]> {
  const files = projectFiles(context.root, touched);
  if (files.length === 0 || !context.store.exists) return [];
  const rules = await offerRules(context, session, (subject, { bearingOnFiles }) =>
    bearingOnFiles(subject, files),
  );
  return [...rules, ...(await offerFacts(context, session, files))];
}

async function offerFacts(context: Context, session: string, files: readonly string[]): Promise<Offer[]> {
  const { store, namespace, root } = context;
  const due =
    (await readUnlessBusy(store, (database) => factsDue(database, namespace, session, files))) ?? [];
  const described = due.slice(0, 10).map(({ seq, entry, anchors }) => {
    const notes = cautions(entry, checkFiles(root, anchors)).map((caution) => ` [${caution}]`);
    return {
      seq,
      line: `- ${heading(entry)}: ${quoted(clip(oneLine(entry.text), FACT_LENGTH))}${notes.join("")}`,
    };
  });
  const shown = described.slice(0, Math.max(1, fitting(described, ({ line }) => line, MAX_TOKENS).length));
  if (shown.length === 0) return [];

  const seqs = shown.map(({ seq }) => seq);
  await captureWithoutWaiting(context, undefined, (database) =>
    markOffered(database, namespace, session, seqs),
  );
  return [
    offer(
      0.65,
      `Remembered about ${files.length > 1 ? "these files" : "this file"}.`,
      shown.map(({ line }) => line),
    ),
  ];
}

async function factsDue(
  database: Database,
  namespace: string,
  session: string,
  files: readonly string[],
): Promise<Stored[]> {
  const facts: Stored[] = [];
  for (const file of files) {
    const naming = await selectFactsNaming(database, namespace, posix.basename(file));
    facts.push(...naming.filter(({ entry }) => names(entry, file)));
  }
  if (facts.length === 0) return [];
  const heard = new Set(await offeredSeqs(database, namespace, session));
  const due = facts.filter((fact) => !heard.has(fact.seq) && heard.add(fact.seq) && isTrusted(fact));
  return (await hasBacklog(database, namespace)) ? due : withNewer(database, namespace, due);
}

/** A fact may give only the end of a path, as in "retry.ts", unless that is known to be another file. */
function names({ files, text }: Entry, file: string): boolean {
  const endsIn = (end: string) => (path: string) => `/${path}`.endsWith(`/${end}`);
  return (
    files.includes(file) || mentionedPaths(text).some((end) => endsIn(end)(file) && !files.some(endsIn(end)))
  );
}

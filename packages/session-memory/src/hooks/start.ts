import type { Offer } from "@amk/core";
import { clip, counted, listed, oneLine } from "@amk/core/output";
import { cleanLabel } from "../capture/clean.js";
import { currentBranch } from "../code/checkout.js";
import { checkFiles } from "../code/checks.js";
import { changedSince, type Snapshot } from "../code/snapshot.js";
import type { Context } from "../context.js";
import { cautions, quoted } from "../describe.js";
import { hasEntries, snapshotOf, turnOnBranch, type TurnSearch } from "../store/conversations.js";
import type { Database } from "../store/database.js";
import { markOffered, offeredSeqs } from "../store/offers.js";
import type { Stored } from "../store/rows.js";
import { readUnlessBusy } from "../store/store.js";
import { captureWithoutWaiting, type Conversation } from "./conversation.js";
import { fitting, MAX_OFFER_TOKENS, offer, saysSomething } from "./offer.js";

const PROMPT_LENGTH = 200;
const REPLY_LENGTH = 360;
/** How far to look past small talk and unanswered prompts. */
const TURNS_READ = 12;

/** Where the last conversation on this branch left off. */
export async function onStart(context: Context, { session }: Conversation): Promise<Offer[]> {
  const { store, namespace, root } = context;
  const checkedOut = root === undefined ? null : await currentBranch(root);
  const branch = checkedOut && cleanLabel(checkedOut);
  const last = await readUnlessBusy(store, (database) =>
    lastConversation(database, namespace, session, branch),
  );
  if (!last) return [];

  const { opening, prompt, reply } = last;
  const quotations = [
    { label: "It began", stored: opening?.seq === prompt?.seq ? undefined : opening, length: PROMPT_LENGTH },
    { label: "Last prompt", stored: prompt, length: PROMPT_LENGTH },
    { label: "Last reply", stored: reply, length: REPLY_LENGTH },
  ].flatMap(({ label, stored, length }) =>
    stored ? [{ ...stored, line: `${label}: ${quoted(clip(oneLine(stored.entry.text), length))}` }] : [],
  );
  // The end matters most, so it is the last to go.
  const shown = fitting(quotations.toReversed(), ({ line }) => line, MAX_OFFER_TOKENS - 150).toReversed();
  const latest = shown.at(-1);
  if (!latest) return [];
  await captureWithoutWaiting(context, undefined, (database) =>
    markOffered(
      database,
      namespace,
      session,
      shown.map(({ seq }) => seq),
    ),
  );

  const where = branch === null ? "here" : `on the branch ${branch}`;
  const title = `The last conversation ${where} ended on ${latest.entry.at.slice(0, 10)} ("amk session show ${latest.entry.id}" has more).`;
  return [
    offer(0.5, title, [
      ...shown.map(({ line }) => line),
      ...(await describeCode(root, last.snapshot, shown)),
    ]),
  ];
}

async function lastConversation(database: Database, namespace: string, own: string, branch: string | null) {
  // A conversation that resumes has its own history, and one that has been told need not hear it twice.
  if (
    (await hasEntries(database, namespace, own)) ||
    (await offeredSeqs(database, namespace, own)).length > 0
  )
    return undefined;

  async function firstOf(order: TurnSearch["order"], within?: TurnSearch["within"]) {
    for (let skipped = 0; skipped < TURNS_READ; skipped++) {
      const stored = await turnOnBranch(database, { namespace, branch, order, within }, skipped);
      if (!stored || (await saysSomething(database, namespace, stored))) return stored;
    }
    return undefined;
  }
  const session = (await firstOf("DESC"))?.entry.session;
  if (!session) return undefined;
  return {
    opening: await firstOf("ASC", { session, kind: "prompt" }),
    prompt: await firstOf("DESC", { session, kind: "prompt" }),
    reply: await firstOf("DESC", { session, kind: "reply" }),
    snapshot: await snapshotOf(database, namespace, session),
  };
}

async function describeCode(
  root: string | undefined,
  snapshot: Snapshot | undefined,
  shown: readonly Stored[],
) {
  const changed = root !== undefined && snapshot ? await changedSince(root, snapshot) : undefined;
  if (changed?.length === 0) return ["The code has not changed since."];
  if (changed)
    return [
      `The code has changed since, in ${counted(changed.length, "file")}: ${clip(listed(changed, 5), 240)}`,
    ];

  // Without git, or for an imported conversation, only the files that it named can be compared.
  return shown.flatMap(({ entry, anchors }) => cautions(entry, checkFiles(root, anchors))).slice(-1);
}

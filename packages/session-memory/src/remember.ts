import { AmkError } from "@amk/core";
import { PRIVATE_MARK } from "./capture/private-tags.js";
import { projectFiles } from "./code/anchors.js";
import { checkAnchors } from "./code/checks.js";
import { fileFingerprint } from "./code/files.js";
import type { Context } from "./context.js";
import { drafter } from "./draft.js";
import { hasExpired, type Entry, type Remembered } from "./entry.js";
import type { Checked } from "./inputs.js";
import { keepUnderKey } from "./keyed.js";
import { similarFact, withNewer } from "./search/newer.js";
import { hasBacklog, writeEntries } from "./search/upkeep.js";
import { addFact, linkSuccessor, reviseEntry } from "./store/amend.js";
import type { Database } from "./store/database.js";
import { twinsOf } from "./store/identity.js";
import type { Draft } from "./store/insert.js";
import { holdersOf } from "./store/keys.js";
import { entryById, type Stored } from "./store/rows.js";

type Fact = Checked<"fact">;

export async function remember(context: Context, fact: Fact): Promise<Remembered> {
  const draft = await draftFact(context, fact);
  const rule: Draft = { ...draft, kind: "rule", speaker: draft.speaker ?? "user" };
  if (fact.key !== undefined)
    return rememberKeyed(context, { ...(fact.rule ? rule : draft), key: fact.key }, fact);
  if (fact.rule) return rememberRule(context, rule);
  const stored = await writeEntries(context, [draft], (database) => keepFact(database, draft));
  const { entry, anchors, created } = stored;
  const similar = created
    ? await context.store.read(async (database) => {
        const isIndexed = !(await hasBacklog(database, draft.namespace));
        const own = isIndexed ? await entryById(database, draft.namespace, entry.id) : undefined;
        return own && similarFact(database, draft.namespace, own);
      })
    : undefined;
  return { ...entry, created, ...(similar && { similar }), code: await checkAnchors(context, anchors) };
}

/** Said again after it expired or a newer fact differed, a fact is news, and takes the place of its old wording. */
async function keepFact(database: Database, draft: Draft): Promise<Stored & { created: boolean }> {
  const known = (await twinsOf(database, draft)).find(({ entry }) => entry.supersededBy === null);
  const newer = known && (await withNewer(database, draft.namespace, [known]))[0]?.entry.newer;
  if (!known || !(hasExpired(known.entry) || (newer && newer.at <= draft.at)))
    return addFact(database, draft);
  const renewed = await addFact(
    database,
    { ...draft, tags: [...new Set([...known.entry.tags, ...draft.tags])] },
    known,
  );
  await linkSuccessor(database, known.seq, renewed.seq);
  return renewed;
}

async function rememberKeyed(
  context: Context,
  draft: Draft & { key: string },
  fact: Fact,
): Promise<Remembered> {
  const isAdditive = fact.replaces === undefined && fact.history !== false;
  const kept = await writeEntries(context, [draft], (database) => keepUnderKey(database, draft, fact), {
    isAdditive,
  });
  await context.vectors.forget(kept.deleted);
  const replaced = kept.replaced.map(({ entry }) => entry);
  return { ...kept.entry, created: kept.created, replaced, code: await checkAnchors(context, kept.anchors) };
}

async function rememberRule(context: Context, draft: Draft): Promise<Remembered> {
  const { keepRule } = await import("./rules/keep.js");
  const { entry, anchors, created, replaced } = await writeEntries(context, [draft], (database) =>
    keepRule(database, draft),
  );
  return { ...entry, created, replaced, code: await checkAnchors(context, anchors) };
}

export async function revise(context: Context, id: string, given: Fact): Promise<Entry> {
  if (given.replaces !== undefined || given.history !== undefined)
    throw misused('"replaces" and "history" are options of remember, and not of revise.');
  const namespace = given.namespace ?? context.namespace;
  const earlier = await context.store.read((database) => entryById(database, namespace, id));
  const fact = {
    ...given,
    key: given.key ?? earlier?.entry.key,
    metadata: given.metadata ?? earlier?.entry.metadata,
  };
  let draft = await draftFact(context, fact);
  if (earlier?.digest === draft.digest) {
    // The same words confirm the entry, so it keeps its sources and files, and is tied to them as they are now.
    const files = [...earlier.entry.files, ...fact.files];
    const sources = [...earlier.entry.sources, ...fact.sources];
    draft = await (await drafter(context, "index"))("fact", { ...fact, files, sources });
  }
  if (fact.rule ?? earlier?.entry.kind === "rule") draft = { ...draft, kind: "rule" };
  const replace = async (database: Database) => {
    const entry = await reviseEntry(database, id, draft);
    // It may have been given a key that another fact had.
    const holders = draft.key === undefined ? [] : await holdersOf(database, namespace, draft.key);
    const own = holders.find((holder) => holder.entry.id === entry.id);
    if (own) for (const { seq } of holders) await linkSuccessor(database, seq, own.seq);
    return entry;
  };
  return writeEntries(context, [draft], replace, { isAdditive: false });
}

function misused(cause: string): AmkError {
  return new AmkError("invalid_input", cause, {
    kind: "usage",
    hint: "Call remember with a key, or leave them out. Nothing was stored.",
  });
}

async function draftFact(context: Context, fact: Fact): Promise<Draft> {
  if (fact.key === undefined && (fact.replaces !== undefined || fact.history !== undefined))
    throw misused('"replaces" and "history" need a "key".');
  const draft = await (await drafter(context, "index"))("fact", fact);
  if (draft.text.replaceAll(PRIVATE_MARK, "").trim() === "") {
    throw new AmkError("invalid_input", "Nothing is left to remember once private text is taken out.", {
      kind: "usage",
      hint: "Put <private> around the private part only. Nothing was stored.",
    });
  }
  if (fact.expires !== undefined && (fact.rule || fact.expires <= Date.parse(draft.at))) {
    const cause = fact.rule
      ? "A rule does not expire."
      : `The fact would have expired already, at ${draft.expiresAt}.`;
    throw new AmkError("invalid_input", cause, {
      kind: "usage",
      hint: `${fact.rule ? "Remember it as a fact" : "Give a later date"}, or leave "expires" out. Nothing was stored.`,
    });
  }
  for (const file of fact.files) warnIfUntied(context, file);
  return draft;
}

function warnIfUntied({ root, onWarning }: Context, file: string): void {
  if (root === undefined) return;
  const [path] = projectFiles(root, [file]);
  if (path !== undefined && fileFingerprint(root, path) !== undefined) return;
  onWarning?.(`${path ?? file} is not a file of this project, so recall cannot say when it changes.`);
}

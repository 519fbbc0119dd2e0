import { AmkError } from "@amk/core";
import type { Database } from "@amk/core/sqlite";
import { PRIVATE_MARK } from "./capture/private-tags.js";
import { projectFiles } from "./code/anchors.js";
import { checkAnchors } from "./code/checks.js";
import { fileFingerprint } from "./code/files.js";
import type { Context } from "./context.js";
import { drafter } from "./draft.js";
import { hasExpired, type Entry, type Remembered } from "./entry.js";
import type { Checked } from "./inputs.js";
import { similarFact, withNewer } from "./search/newer.js";
import { hasBacklog, writeEntries } from "./search/upkeep.js";
import { addFact, linkSuccessor, reviseEntry } from "./store/amend.js";
import { twinsOf } from "./store/identity.js";
import type { Draft } from "./store/insert.js";
import { entryById, type Stored } from "./store/rows.js";

type Fact = Checked<"fact">;

export async function remember(context: Context, fact: Fact): Promise<Remembered> {
  const draft = await draftFact(context, fact);
  if (fact.rule) return rememberRule(context, { ...draft, kind: "rule", speaker: draft.speaker ?? "user" });
  const stored = writeEntries(context, [draft], (database) => keepFact(database, draft));
  const { entry, anchors, created } = stored;
  const similar = created
    ? context.store.read((database) => {
        const own = hasBacklog(database) ? undefined : entryById(database, draft.namespace, entry.id);
        return own && similarFact(database, draft.namespace, own);
      })
    : undefined;
  return { ...entry, created, ...(similar && { similar }), code: await checkAnchors(context, anchors) };
}

/** Said again after it expired or a newer fact differed, a fact is news, and takes the place of its old wording. */
function keepFact(database: Database, draft: Draft): Stored & { created: boolean } {
  const known = twinsOf(database, draft).find(({ entry }) => entry.supersededBy === null);
  const newer = known && withNewer(database, draft.namespace, known).entry.newer;
  if (!known || !(hasExpired(known.entry) || (newer && newer.at <= draft.at)))
    return addFact(database, draft);
  const renewed = addFact(
    database,
    { ...draft, tags: [...new Set([...known.entry.tags, ...draft.tags])] },
    known,
  );
  linkSuccessor(database, known.seq, renewed.seq);
  return renewed;
}

async function rememberRule(context: Context, draft: Draft): Promise<Remembered> {
  const { keepRule } = await import("./rules/keep.js");
  const { entry, anchors, created, replaced } = writeEntries(context, [draft], (database) =>
    keepRule(database, draft),
  );
  return { ...entry, created, replaced, code: await checkAnchors(context, anchors) };
}

export async function revise(context: Context, id: string, fact: Fact): Promise<Entry> {
  let draft = await draftFact(context, fact);
  const earlier = context.store.read((database) => entryById(database, draft.namespace, id));
  if (earlier?.digest === draft.digest) {
    // The same words confirm the entry, so it keeps its sources and files, and is tied to them as they are now.
    const files = [...earlier.entry.files, ...fact.files];
    const sources = [...earlier.entry.sources, ...fact.sources];
    draft = await (await drafter(context, "index"))("fact", { ...fact, files, sources });
  }
  if (fact.rule ?? earlier?.entry.kind === "rule") draft = { ...draft, kind: "rule" };
  return writeEntries(context, [draft], (database) => reviseEntry(database, id, draft), {
    isAdditive: false,
  });
}

async function draftFact(context: Context, fact: Fact): Promise<Draft> {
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

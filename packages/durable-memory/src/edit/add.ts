import { locateAll } from "@amk/core/anchors";
import { oneLine } from "@amk/core/output";
import { repositoryFields } from "../anchors/repository.js";
import { readNotebook, type Context } from "../context.js";
import { invalid, optionalDate, requireText } from "../errors.js";
import { newId } from "../note/ids.js";
import {
  citation,
  KINDS,
  SCOPES,
  withoutVersion,
  type Kind,
  type Provenance,
  type Reuse,
  type Scope,
} from "../note/model.js";
import { formatNote, type Draft } from "../note/write.js";
import { checkQuote } from "../reuse/quotes.js";
import { closePlan, planSections } from "../reuse/research.js";
import type { Notebook } from "../store/notebook.js";
import { locateReach, stampNote } from "./anchoring.js";
import { Changes } from "./changes.js";
import { retire } from "./retire.js";
import { reportOne, type Saved } from "./saved.js";
import { twinOf } from "./twin.js";

export interface NewNote {
  kind: Kind;
  title: string;
  /** Markdown. */
  body?: string;
  /** The alternatives that lost, each with its reason. They become a section of the body. */
  rejected?: readonly string[];
  /** Defaults to `team`. */
  scope?: Scope;
  /** Defaults to `stated`. */
  provenance?: Provenance;
  /** The code that it rests on: globs, files, `path#symbol`, `path:line`, or names that have one definition. */
  anchors?: readonly string[];
  /** Where it bears, whatever that code becomes. */
  appliesTo?: readonly string[];
  evidence?: readonly string[];
  tags?: readonly string[];
  repos?: readonly string[];
  validFrom?: string;
  validUntil?: string;
  reviewBy?: string;
  key?: string;
  value?: string;
  owner?: string;
  enforcement?: string;
  resolvedBy?: string;
  supersedes?: readonly string[];
  reused?: readonly Reuse[];
  /** Where relative paths start. Defaults to the root. */
  cwd?: string;
}

export async function add(context: Context, input: NewNote): Promise<Saved> {
  const { kind, scope = "team", cwd } = input;
  if (!KINDS.includes(kind)) throw invalid(`The kind must be one of: ${KINDS.join(", ")}.`);
  if (!SCOPES.includes(scope)) throw invalid(`The scope must be one of: ${SCOPES.join(", ")}.`);
  if ((input.key === undefined) !== (input.value === undefined))
    throw invalid("A key and a value go together.");
  const title = oneLine(requireText(input.title, "title"));
  const notebook = readNotebook(context);
  const replaced = (input.supersedes ?? []).map((id) => notebook.require(id));
  const anchors = await locateAll(context, input.anchors ?? [], cwd);
  const appliesTo = await locateReach(context, input.appliesTo ?? [], cwd);
  const plan = kind === "story" ? planSections(context) : undefined;

  const repos = [...new Set(input.repos)];
  const namesHere = repos[0]?.toLowerCase() === context.repository.toLowerCase();
  const isTiedHere = scope === "personal" && (anchors.length + appliesTo.length > 0 || namesHere);
  const draft: Draft = {
    id: newId(title, "note"),
    kind,
    title,
    provenance: input.provenance ?? "stated",
    created: context.today,
    evidence: [...(input.evidence ?? [])],
    tags: [...(input.tags ?? [])],
    ...(isTiedHere ? await repositoryFields(context, repos) : { repos }),
    validFrom: optionalDate(input.validFrom),
    validUntil: optionalDate(input.validUntil),
    reviewBy: optionalDate(input.reviewBy),
    key: input.key,
    value: input.value,
    owner: input.owner,
    enforcement: input.enforcement,
    resolvedBy: input.resolvedBy,
    supersedes: replaced
      .filter(({ note }) => note.scope === "team" || scope === "personal")
      .map(({ note }) => note.id),
    reused: (input.reused ?? []).map((reuse) => verified(context, notebook, reuse, scope)),
    appliesTo,
    anchors,
    stamps: await stampNote(context, anchors),
    body: [input.body?.trimEnd(), rejectedSection(input.rejected), plan].filter(Boolean).join("\n\n"),
  };

  const changes = new Changes(context);
  const { note } = changes.create(scope, draft.id, formatNote(draft));
  for (const old of replaced) retire(context, changes, notebook, old, note);
  changes.apply();
  if (plan) closePlan(context);
  const similar = twinOf(
    context,
    notebook,
    note,
    replaced.map((old) => old.note),
  );
  return { ...(await reportOne(context, note.path)), ...(similar && { similar }) };
}

function rejectedSection(alternatives: readonly string[] = []): string | undefined {
  if (alternatives.length === 0) return undefined;
  return ["## Rejected alternatives\n", ...alternatives.map((each) => `- ${oneLine(each)}`)].join("\n");
}

/** A bare id is taken to mean the note as it is now. */
function verified(context: Context, notebook: Notebook, reuse: Reuse, scope: Scope): Reuse {
  const isBare = reuse.note === withoutVersion(reuse.note);
  const cited = { ...reuse, note: isBare ? citation(notebook.require(reuse.note).note) : reuse.note };
  if (scope === "team" && notebook.get(cited.note)?.scope === "personal") {
    throw invalid(
      `${cited.note} is a personal note, and a team note would publish its name and words.`,
      "Leave that reuse out, promote that note, or save this one with --scope personal.",
    );
  }
  const verdict = checkQuote(context, notebook, cited);
  if (verdict === "right") return { ...cited, quote: oneLine(cited.quote) };
  throw verdict === "wrong"
    ? invalid(
        `The quote is not in ${cited.note}.`,
        `Copy four characters or more from: amk notes show ${cited.note}`,
      )
    : invalid(`amk has not shown ${cited.note} on this machine.`, "Cite the id@version that a search gave.");
}

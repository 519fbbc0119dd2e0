import { locateAll } from "@amk/core/anchors";
import type { Page } from "@amk/core/output";
import { checkNotes, stampOf, type NoteFreshness } from "../anchors/freshness.js";
import { isForThisRepository, isUnclaimed, repositoryFields } from "../anchors/repository.js";
import { readNotebook, type Context } from "../context.js";
import { invalid, optionalDate, requireText } from "../errors.js";
import { confirmCommand } from "../gate/commands.js";
import { placesOf, type Fields, type Note, type Provenance } from "../note/model.js";
import type { NoteFile } from "../note/parse.js";
import type { Notebook } from "../store/notebook.js";
import { locateReach, stampNote } from "./anchoring.js";
import { Changes } from "./changes.js";
import { reportSaved, type Saved } from "./saved.js";

export interface Confirmation {
  /** Replace the note's anchors. */
  anchors?: readonly string[];
  /** Replace where it applies. */
  appliesTo?: readonly string[];
  /** Move each anchor whose code was moved or renamed intact. */
  follow?: boolean;
  /** Added to its evidence. */
  evidence?: readonly string[];
  provenance?: Provenance;
  reviewBy?: string;
  owner?: string;
  enforcement?: string;
  /** What settled a dead end. */
  resolvedBy?: string;
  /** A dead end holds although its code changed with it. Needs `because`. */
  stillHolds?: boolean;
  /** A note that gives the same key another value on purpose. Needs `because`. */
  coexistsWith?: string;
  because?: string;
  /** Where relative paths start. Defaults to the root. */
  cwd?: string;
}

/** Says that notes hold for the code as it is now. `all` takes each live team note that is not current. */
export async function confirm(
  context: Context,
  ids: readonly string[] | "all",
  input: Confirmation,
): Promise<Page<Saved>> {
  const notebook = readNotebook(context);
  const isLive = ({ note }: NoteFile) =>
    note.scope === "team" && notebook.lifeOf(note, context.today) === "live";
  const named =
    ids === "all" ? notebook.files.filter(isLive) : [...new Set(ids.map((id) => notebook.require(id)))];
  for (const { note } of named) if (isUnclaimed(context, note)) context.claimed.add(note.id);
  const freshnessOf = await checkNotes(
    context,
    named.map(({ note }) => note),
  );
  const isDue = ({ note }: NoteFile) => freshnessOf(note).code.some(({ state }) => state !== "current");
  const files = ids === "all" ? named.filter(isDue) : named;

  const given = input.anchors && (await locateAll(context, input.anchors, input.cwd));
  const appliesTo = input.appliesTo && (await locateReach(context, input.appliesTo, input.cwd));
  const plans = files.map((file) => {
    const { note } = file;
    // A settled dead end is history, and so is its code. Another repository's code cannot be seen from here.
    const isRestamped =
      given || (!input.resolvedBy && !note.resolvedBy && isForThisRepository(context, note));
    const anchors = isRestamped
      ? (given ?? nextAnchors(note, freshnessOf(note), input.follow, ids === "all"))
      : undefined;
    return {
      file,
      anchors,
      fields: { ...amendments(notebook, note, input), ...(appliesTo && { appliesTo }) },
    };
  });

  const isCurrent = (note: Note, anchor: string) =>
    freshnessOf(note).code.some((each) => each.anchor === anchor && each.state === "current");
  const due = plans.flatMap(({ file, anchors = [] }) =>
    anchors.filter((anchor) => !isCurrent(file.note, anchor)),
  );
  const fresh = await stampNote(context, [...new Set(due)]);

  const changes = new Changes(context);
  for (const { file, anchors, fields } of plans) {
    const stamps = anchors?.map(
      (anchor) => [anchor, fresh[anchor] ?? stampOf(file.note, anchor) ?? ""] as const,
    );
    const isMoved = anchors !== undefined && anchors.join("\n") !== file.note.anchors.join("\n");
    const { note } = file;
    // Confirming an older note's code here shows which of the repositories with that name it is about.
    const isTied =
      note.scope === "personal" && (given ?? appliesTo ?? (anchors && placesOf(note).length > 0));
    changes.edit(file, {
      ...fields,
      ...(isMoved && { anchors }),
      ...(stamps && { stamps: Object.fromEntries(stamps) }),
      ...(isTied && (await repositoryFields(context, note.repos, note.repoIds))),
    });
  }
  changes.apply();
  const items = await reportSaved(
    context,
    files.map(({ note }) => note.path),
  );
  return { items, total: items.length };
}

/** Undefined for a note that cannot be confirmed as it is, when it is only one among many. */
function nextAnchors(
  note: Note,
  { code }: NoteFreshness,
  follow = false,
  isOneOfAll = false,
): string[] | undefined {
  const anchors = new Set<string>();
  for (const { anchor, state, movedTo = [] } of code) {
    const home = follow && movedTo.length === 1 ? movedTo[0] : undefined;
    if (home === undefined && (state === "moved" || state === "gone")) {
      if (isOneOfAll) return undefined;
      const what = state === "gone" ? "is gone" : `is now ${movedTo.join(" or ")}`;
      throw invalid(`${anchor} ${what}.`, `Run: ${confirmCommand(note.id, code)}`);
    }
    anchors.add(home ?? anchor);
  }
  return [...anchors];
}

function amendments(notebook: Notebook, note: Note, input: Confirmation): Partial<Fields> {
  const { provenance, owner, enforcement, resolvedBy, stillHolds, coexistsWith, evidence = [] } = input;
  if ((resolvedBy !== undefined || stillHolds) && note.kind !== "dead-end")
    throw invalid(
      `${note.id} is a ${note.kind}, and only a dead end can be settled.`,
      "Supersede or retract it.",
    );
  const reason = () => requireText(input.because, "reason (--because)");
  const rival = coexistsWith === undefined ? undefined : notebook.require(coexistsWith).note;
  if (note.scope === "team" && rival?.scope === "personal") {
    throw invalid(
      `${rival.id} is a personal note, and a team note would publish its name.`,
      `Run: amk notes confirm ${rival.id} --coexists-with ${note.id} --because REASON`,
    );
  }

  const fields: Partial<Fields> = {
    provenance,
    owner,
    enforcement,
    resolvedBy,
    reviewBy: optionalDate(input.reviewBy),
    evidence: evidence.length > 0 ? [...new Set([...note.evidence, ...evidence])] : undefined,
    stillHolds: stillHolds ? reason() : undefined,
    coexistsWith: rival === undefined ? undefined : [...new Set([...note.coexistsWith, rival.id])],
    coexistsWhy: rival === undefined ? undefined : reason(),
  };
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
}

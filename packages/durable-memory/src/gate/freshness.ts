import { shellWord } from "@amk/core/output";
import { describeAnchor, splitAnchor } from "@amk/core/anchors";
import type { NoteFreshness } from "../anchors/freshness.js";
import type { Context } from "../context.js";
import { daysBetween } from "../note/dates.js";
import type { NoteFile } from "../note/parse.js";
import { confirmCommand } from "./commands.js";
import { error, type Finding, type Rule } from "./finding.js";

export function checkAnchors({ checkout }: Context, file: NoteFile, { code }: NoteFreshness): Finding[] {
  const { id } = file.note;
  const confirm = confirmCommand(id, code);
  return code.flatMap((found) => {
    const report = (rule: Rule, fix: string) =>
      error(file, ["anchors", found.anchor], rule, `${describeAnchor(found)}.`, fix);
    switch (found.state) {
      case "current":
        return [];
      case "changed":
        return report("anchor-changed", `if the note still holds: ${confirm}; if not, supersede it`);
      case "moved":
        return report("anchor-moved", confirm);
      case "gone":
        return report("anchor-gone", `${confirm}, or: amk notes retract ${id} --because REASON`);
      case "unstamped":
        return report("anchor-unstamped", confirm);
      case "unchecked": {
        const [omission] = checkout.omissionsOf(splitAnchor(found.anchor).path);
        return report(
          "not-checked",
          omission?.fix ?? (found.line ? confirm : "mend that cause, and run: amk notes check"),
        );
      }
    }
  });
}

/** A stamp without its anchor means that the anchor was lost, or stands under a key that amk does not read. */
export function checkStamps(file: NoteFile): Finding[] {
  const { anchors, stamps, path } = file.note;
  if (file.faults.some(({ field }) => field === "anchors")) return [];
  const fix = `list it under "anchors", or delete its stamp, in ${path}`;
  return Object.keys(stamps)
    .filter((anchor) => !anchors.includes(anchor))
    .map((anchor) =>
      error(
        file,
        "stamps",
        "not-checked",
        `${anchor} has a stamp, but is not among the note's anchors.`,
        fix,
      ),
    );
}

/** Where a note applies may change freely, but must still exist. */
export async function checkReach(context: Context, file: NoteFile): Promise<Finding[]> {
  const { note } = file;
  const gone: string[] = [];
  const unknown: Finding[] = [];
  for (const place of note.appliesTo) {
    const { path } = splitAnchor(place);
    if ((await context.checkout.filesOf(path)).length > 0) continue;
    const omissions = context.checkout.omissionsOf(path);
    const [first] = omissions;
    if (!first) gone.push(place);
    // Git knows that a file outside a sparse checkout exists, but not what a submodule holds.
    else if (omissions.every(({ isFolder }) => isFolder))
      unknown.push(
        error(
          file,
          ["appliesTo", place],
          "not-checked",
          `${place} was not checked: ${first.reason}.`,
          first.fix,
        ),
      );
  }
  const flags = note.appliesTo.map(
    (place) => `--applies-to ${gone.includes(place) ? "GLOB" : shellWord(place)}`,
  );
  const fix = `amk notes confirm ${note.id} ${flags.join(" ")}`;
  return [
    ...unknown,
    ...gone.map((place) =>
      error(file, ["appliesTo", place], "anchor-gone", `No file matches ${place}.`, fix),
    ),
  ];
}

export function checkReview({ today }: Context, file: NoteFile): Finding[] {
  const { id, reviewBy } = file.note;
  if (reviewBy === undefined || today <= reviewBy) return [];
  const days = daysBetween(reviewBy, today);
  const message = `Its review was due on ${reviewBy}, ${days === 1 ? "yesterday" : `${days} days ago`}.`;
  return [error(file, "reviewBy", "review-overdue", message, `amk notes confirm ${id} --review-by DATE`)];
}

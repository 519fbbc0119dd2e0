import { defineOperation, field } from "@amk/core/skill";
import { paragraphs, problemLines, stepLines } from "../setup/report.js";

export const uninstall = defineOperation({
  name: "uninstall",
  description: "Undo amk init. Your later edits stay, and so do memories and notes.",
  effect: "needs-approval",
  input: {
    purge: field.flag("Also delete this project's memories and notes, for good"),
    private: field.flag("Undo only your own setup, and leave the team's"),
    dryRun: field.flag("Print the diff, and change nothing"),
    yes: field.flag("Purge without asking"),
  },
  async run(_engine, { purge, private: isPrivate, dryRun, yes }, { root }) {
    const { uninstallProject } = await import("../setup/uninstall.js");
    const awaitsApproval = purge && !yes && !dryRun;
    const report = await uninstallProject(root, { purge, isPrivate, isPreview: dryRun || awaitsApproval });
    return {
      ...report,
      diff: dryRun ? report.diff : undefined,
      awaitsApproval: awaitsApproval && report.total > 0,
    };
  },
  awaitsApproval: ({ awaitsApproval }) => awaitsApproval,
  ok: ({ complete }) => complete,
  render({ done, items, problems, complete, kept, keptSpecs, diff, awaitsApproval }) {
    if (items.length === 0 && problems.length === 0) return "amk init has left nothing here to undo.";
    return paragraphs(
      diff ? [diff.trimEnd()] : [],
      [done ? "Undid amk init:" : "Nothing was changed. This would:", ...stepLines(items)],
      problemLines("Left alone:", problems),
      complete
        ? []
        : ['The receipt still lists what could not be undone. Run "amk uninstall" again once it is mended.'],
      kept.length > 0
        ? [
            `Kept ${new Intl.ListFormat("en-GB").format(kept)}. "amk uninstall --purge" deletes memories and notes.`,
          ]
        : [],
      keptSpecs
        ? [`The specs in ${keptSpecs} stay, even with --purge. Delete them yourself if you wish.`]
        : [],
      awaitsApproval ? ["Memories and notes cannot be brought back. Add --yes to go ahead."] : [],
    );
  },
});

import type { Check } from "@amk/core";
import { runGit } from "@amk/core/git";
import { counted } from "@amk/core/output";
import { amkHome, checkSettingsSection } from "@amk/core/project";
import { settingsSchema } from "../context.js";
import { Notebook } from "../store/notebook.js";
import { Shelf, TEAM_FOLDER } from "../store/shelf.js";

export async function diagnose(root: string): Promise<Check[]> {
  return [...(await checkSettingsSection(root, "notes", settingsSchema)), ...(await checkFiles(root))];
}

/** Whether the notes can be read and will reach the team. Their anchors are the gate's business. */
async function checkFiles(root: string): Promise<Check[]> {
  const { files, broken } = new Notebook([new Shelf("team", root), new Shelf("personal", amkHome())]);
  const name = "files";
  const [first] = broken;
  if (first) {
    const detail = `${counted(broken.length, "file")} cannot be read. ${first.path}:${first.line}: ${first.message}`;
    return [{ name, status: "FAIL", detail, fix: 'Mend each file that "amk notes check" names.' }];
  }
  if (await runGit(root, ["check-ignore", "--no-index", `${TEAM_FOLDER}/any.md`])) {
    const detail = `Git ignores ${TEAM_FOLDER}, so new notes will not reach the team.`;
    return [
      {
        name,
        status: "WARN",
        detail,
        fix: `Remove the rule that "git check-ignore -v ${TEAM_FOLDER}/any.md" names.`,
      },
    ];
  }
  return [{ name, status: "PASS", detail: `${counted(files.length, "note")}, all readable` }];
}

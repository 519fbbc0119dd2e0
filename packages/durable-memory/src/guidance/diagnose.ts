import type { Check } from "@amk/core";
import { runGit } from "@amk/core/git";
import { counted } from "@amk/core/output";
import { amkHome, checkSettingsSection } from "@amk/core/project";
import { isUnclaimed } from "../anchors/repository.js";
import { newContext, settingsSchema } from "../context.js";
import { setupFrom } from "../setup.js";
import { Notebook } from "../store/notebook.js";
import { Shelf, TEAM_FOLDER } from "../store/shelf.js";

export async function diagnose(root: string): Promise<Check[]> {
  const notebook = new Notebook([new Shelf("team", root), new Shelf("personal", amkHome())]);
  return [
    ...(await checkSettingsSection(root, "notes", settingsSchema)),
    ...(await checkFiles(root, notebook)),
    ...(await checkClaims(root, notebook)),
  ];
}

/** Hooks and briefs pass over an unclaimed note in silence, so after an upgrade its author would not miss it. */
async function checkClaims(root: string, notebook: Notebook): Promise<Check[]> {
  const namedOnly = notebook.notes.filter(
    ({ scope, repos, repoIds }) => scope === "personal" && repos.length > 0 && repoIds.length === 0,
  );
  if (namedOnly.length === 0) return [];
  // This fails on wrong settings, which have a check of their own.
  const context = await newContext(setupFrom({ root })).catch(() => undefined);
  if (!context) return [];
  const unclaimed = namedOnly.filter(
    (note) => notebook.lifeOf(note, context.today) === "live" && isUnclaimed(context, note),
  );
  if (unclaimed.length === 0) return [];
  return [
    {
      name: "personal",
      status: "WARN",
      detail: `Only the folder's name ties ${counted(unclaimed.length, "personal note")} to this project, and such a note may not reach your agent.`,
      fix: 'Run "amk notes check --scope personal". It claims those whose code is unchanged, and names the rest.',
    },
  ];
}

/** Whether the notes can be read and will reach the team. Their anchors are the gate's business. */
async function checkFiles(root: string, { files, broken }: Notebook): Promise<Check[]> {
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

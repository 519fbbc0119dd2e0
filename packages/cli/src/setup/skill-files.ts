import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import type { SkillDocument } from "@amk/core";
import { readTeamSkills, renderSkillDocument } from "@amk/core/guidance";
import type { Part } from "../edits/part.js";
import { HOSTS } from "../hosts/all.js";
import type { Problem } from "./reconcile.js";

/** Every host that reads skills reads one of these folders. */
export const SKILL_FOLDERS = [".agents/skills", ...HOSTS.flatMap(({ skillFolder }) => skillFolder ?? [])];

export function skillParts(document: SkillDocument): Part[] {
  const content = renderSkillDocument(document);
  return SKILL_FOLDERS.map((folder) => ({
    path: `${folder}/${document.name}/SKILL.md`,
    kind: "file",
    content,
  }));
}

/** Copies of the team's own skills. Links would not survive a checkout on Windows. */
export function teamSkillParts(
  root: string,
  taken: readonly string[],
): { parts: Part[]; problems: Problem[] } {
  const { skills, problems } = readTeamSkills(root, { taken });
  const parts = skills.flatMap(({ name, folder, files }) =>
    files.flatMap((file) => {
      const source = join(root, folder, file);
      const content = readFileSync(source);
      const mode = statSync(source).mode & 0o100 ? 0o777 : undefined;
      return SKILL_FOLDERS.map((to): Part => ({
        path: `${to}/${name}/${file}`,
        kind: "file",
        content,
        mode,
      }));
    }),
  );
  return { parts, problems };
}

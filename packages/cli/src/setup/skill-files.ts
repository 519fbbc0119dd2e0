import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import type { SkillDocument } from "@amk/core";
import { readTeamSkills, renderSkillDocument } from "@amk/core/guidance";
import type { Part } from "../edits/part.js";
import type { Host } from "../hosts/host.js";
import type { Problem } from "./reconcile.js";

/** The folders from which `hosts` read skills. */
export function skillFoldersOf(hosts: readonly Host[]): string[] {
  return [...new Set(hosts.flatMap(({ skillFolders = [".agents/skills"] }) => skillFolders))].sort();
}

export function skillParts(document: SkillDocument, folders: readonly string[]): Part[] {
  const content = renderSkillDocument(document);
  return folders.map((folder) => ({
    path: `${folder}/${document.name}/SKILL.md`,
    kind: "file",
    content,
  }));
}

/** Copies of the team's own skills. Links would not survive a checkout on Windows. */
export function teamSkillParts(
  root: string,
  taken: readonly string[],
  folders: readonly string[],
): { names: string[]; parts: Part[]; problems: Problem[] } {
  const { skills, problems } = readTeamSkills(root, { taken });
  const parts = skills.flatMap(({ name, folder, files }) =>
    files.flatMap((file) => {
      const source = join(root, folder, file);
      const content = readFileSync(source);
      const mode = statSync(source).mode & 0o100 ? 0o777 : undefined;
      return folders.map((to): Part => ({
        path: `${to}/${name}/${file}`,
        kind: "file",
        content,
        mode,
      }));
    }),
  );
  return { names: skills.map(({ name }) => name), parts, problems };
}

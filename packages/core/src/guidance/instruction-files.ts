import { homedir } from "node:os";
import { isAbsolute } from "node:path";
import { projectPath } from "../paths.js";

const INSTRUCTION_FILES = [
  /(^|\/)(AGENTS?|CLAUDE|GEMINI|QWEN|CRUSH|WARP|MEMORY)(\.(local|override))?\.md$/,
  /(^|\/)\.(cursor|windsurf|cline|roo)rules(\/.+\.md)?$/,
  /(^|\/)\.(claude|cursor|windsurf|roo|agents?|continue|augment)\/rules\/.+\.mdc?$/,
  /(^|\/)\.github\/(copilot-instructions|instructions\/.+\.instructions)\.md$/,
  /(^|\/)\.(junie\/guidelines|kiro\/steering\/.+)\.md$/,
  /(^|\/)\.claude\/projects\/[^/]+\/memory\/.+\.md$/,
];

/** Whether an agent's host loads this file as instructions, or keeps its memory in it. */
export function isInstructionFile(path: string): boolean {
  const slashed = path.replaceAll("\\", "/");
  return INSTRUCTION_FILES.some((pattern) => pattern.test(slashed));
}

/**
 * A host may keep one MEMORY.md for all projects, in groups that each say which folder they apply to. This blanks the
 * groups of other projects, and keeps the numbers of the lines.
 */
export function withoutOtherProjects(memory: string, root: string): string {
  const groups = memory.split(/^(?=# Task Group:)/m).map((group) => {
    if (!group.startsWith("# Task Group:")) return group;
    const folders = /^applies_to:.*?cwd=([^;\n]*)/m.exec(group)?.[1]?.split(/,| and | or /) ?? [];
    const isOurs = folders
      .map((folder) => folder.trim().replace(/[`*]/g, "").replace(/^~/, homedir()))
      .some((folder) => isAbsolute(folder) && projectPath(root, folder) !== undefined);
    return isOurs ? group : group.replace(/[^\n]/g, "");
  });
  return groups.join("");
}

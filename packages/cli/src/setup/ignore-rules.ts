import { isAmkError } from "@amk/core";
import { removeBlock, type EditPlan } from "@amk/core/edits";
import { PRIVATE_FOLDERS } from "@amk/core/project";
import type { Part } from "../edits/part.js";
import type { Group } from "./wanted.js";

const ROOT_FILE = ".gitignore";
const INNER_FILE = ".agent/.gitignore";
const BLOCK = { kind: "block", name: "ignored", comments: "hash" } as const;

/**
 * Each of amk's ignored folders hides itself from git, but some packagers read only the root's ignore file.
 *
 * No pattern can tell a private spec from a shared one. So the root's file lists them all, and a deeper file, which
 * only git reads, takes that back. Git then sees every spec that does not hide itself.
 */
export function ignoreRules(edits: EditPlan): Group {
  const inRoot = [
    "# For packagers that read only this file. To git, .agent/.gitignore shows the shared specs again.",
    ...Object.values(PRIVATE_FOLDERS).map((folder) => `/${folder}/`),
    "/.agent/work/*/",
  ];
  const inner = [
    "# Shared specs can be committed. A private spec has an ignore file of its own.",
    "!/work/*/",
    ...usersRulesOnSpecs(edits),
  ];
  const parts: Part[] = [
    { ...BLOCK, path: INNER_FILE, body: inner.join("\n") },
    { ...BLOCK, path: ROOT_FILE, body: inRoot.join("\n") },
  ];
  return { purpose: "keeps private folders out of packages", parts };
}

/** The deeper file would also take back the user's own rules on specs' folders, so it repeats them. */
function usersRulesOnSpecs(edits: EditPlan): string[] {
  try {
    const lines = removeBlock(edits.readText(ROOT_FILE) ?? "", BLOCK.name, BLOCK).split("\n");
    return lines.flatMap((line) => {
      const [, negation, rest] = /^(!?)(?:\/|\*\*\/)?\.agent(\/work\/.+)$/.exec(line.trim()) ?? [];
      return rest === undefined ? [] : `${negation}${rest}`;
    });
  } catch (error) {
    // The plan reports a file that it cannot read or edit.
    if (isAmkError(error)) return [];
    throw error;
  }
}

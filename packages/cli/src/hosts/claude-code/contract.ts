import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { EditPlan } from "@amk/core/edits";
import { AGENTS_FILE, contractIn, IMPORTS_AGENTS_FILE } from "../host.js";
import { objectAt, parseObject } from "../payload.js";

const HEADING = /^## /m;

/**
 * The contract, if Claude Code has left it out. Started in `folder`, below the root, it follows CLAUDE.md's import of
 * AGENTS.md only once the user has approved imports from outside that folder, which a headless run never asks for.
 */
export function contractLostIn(folder: string, root: string): string | undefined {
  const files = new EditPlan(root);
  const own = ["CLAUDE.md", "CLAUDE.local.md"];
  const isImported = own.some((path) => IMPORTS_AGENTS_FILE.test(files.readText(path) ?? ""));
  const isInPlace = own.some((path) => HEADING.test(contractIn(files, path) ?? ""));
  return isImported && !isInPlace && !areImportsApproved([folder, root])
    ? contractIn(files, AGENTS_FILE)
    : undefined;
}

function areImportsApproved(folders: readonly string[]): boolean {
  const file = join(process.env.CLAUDE_CONFIG_DIR || homedir(), ".claude.json");
  const projects = objectAt((existsSync(file) && parseObject(readFileSync(file, "utf8"))) || {}, "projects");
  return Object.keys(projects).some(
    (path) => folders.includes(resolve(path)) && objectAt(projects, path).hasClaudeMdExternalIncludesApproved,
  );
}

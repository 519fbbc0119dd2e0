import { existsSync } from "node:fs";
import { join } from "node:path";
import { AmkError } from "@amk/core";
import { findProjectRoot, resolveRoot } from "@amk/core/project";
import { PROJECT_VARIABLE } from "../hosts/ids.js";

/**
 * The project that `amk mcp` serves. `namedRoot` is the value of `--root`. A host may start its servers in any folder,
 * so unlike a command this never settles for a plain one.
 */
export function serverRoot(namedRoot: string | undefined): string {
  if (namedRoot !== undefined) return resolveRoot(namedRoot);
  const root = findProjectRoot(process.env[PROJECT_VARIABLE] || process.cwd());
  if ([".git", ".agent"].some((marker) => existsSync(join(root, marker)))) return root;
  throw new AmkError(
    "root_not_found",
    `amk's MCP server was started in ${root}, which is not in a project.`,
    {
      kind: "usage",
      hint: "Add --root and the project's folder to the server's arguments in the host's settings, and restart it.",
    },
  );
}

export function hasServerRoot(namedRoot: string | undefined): boolean {
  try {
    serverRoot(namedRoot);
    return true;
  } catch {
    return false;
  }
}

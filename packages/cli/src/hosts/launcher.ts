import type { Part } from "../edits/part.js";
import { readAsset } from "./assets.js";
import { PROJECT_VARIABLE, type HostId } from "./ids.js";

export const LAUNCHER = ".agent/amk.cjs";

/** How long a host lets a hook run. amk gives up sooner. */
export const HOOK_TIMEOUT_SECONDS = 10;

export function launcherPart(): Part {
  return { path: LAUNCHER, kind: "file", content: readAsset("launcher.cjs") };
}

/**
 * Where the search for the launcher starts. Some hosts run a hook in whichever folder the agent has moved to, which may
 * be someone else's repository. Those hosts name the project in a variable.
 */
export type SearchStart = "current-folder" | "project-variable";

/**
 * A script for `node -e` that runs the nearest launcher at or above the host's folder, within its repository.
 * Hosts share no variable and no shell, so it has no character that sh, cmd or PowerShell reads inside quotes.
 */
function finder(from: SearchStart): string {
  const start = from === "project-variable" ? `process.env.${PROJECT_VARIABLE}||'.'` : "'.'";
  return (
    `for(let d=path.resolve(${start}),up;;d=up){` +
    `if(fs.existsSync(d+'/${LAUNCHER}')){require(d+'/${LAUNCHER}');break}` +
    `up=path.dirname(d);if(up==d||fs.existsSync(d+'/.git'))break}`
  );
}

/**
 * On a machine without Node the shell would exit with 127, which some hosts take as a veto. sh and PowerShell
 * both read the ending; cmd passes it on as arguments, which the hook ignores.
 */
export function hookCommand(host: HostId, from: SearchStart): string {
  return `node -e "${finder(from)}" hook ${host} ; exit 0`;
}

export interface Server {
  command: string;
  args: string[];
  env?: Record<string, string>;
}

export function projectServer(from: SearchStart): Server {
  return { command: "node", args: ["-e", finder(from), "mcp"] };
}

/** An editor may start its servers in any folder, but it expands the workspace variable. */
export const WORKSPACE_SERVER: Server = { command: "node", args: [`\${workspaceFolder}/${LAUNCHER}`, "mcp"] };

import { readAsset } from "./assets.js";
import type { HostId } from "./choices.js";
import type { Part } from "./edits/part.js";

export const LAUNCHER = ".agent/amk.cjs";

/** How long a host lets a hook run. amk gives up sooner. */
export const HOOK_TIMEOUT_SECONDS = 10;

export function launcherPart(): Part {
  return { path: LAUNCHER, kind: "file", content: readAsset("launcher.cjs") };
}

/** Their hooks follow the agent into other folders, which may be someone else's repositories. */
const NAMES_ITS_PROJECT: readonly HostId[] = ["claude-code", "cursor", "gemini"];

/**
 * A script for `node -e` that runs the nearest launcher at or above the host's folder, within its repository.
 * Hosts share no variable and no shell, so it has no character that sh, cmd or PowerShell reads inside quotes.
 */
function finder(host: HostId): string {
  const start = NAMES_ITS_PROJECT.includes(host) ? "process.env.CLAUDE_PROJECT_DIR||'.'" : "'.'";
  return (
    `for(let d=path.resolve(${start}),up;;d=up){` +
    `if(fs.existsSync(d+'/${LAUNCHER}')){require(d+'/${LAUNCHER}');break}` +
    `up=path.dirname(d);if(up==d||fs.existsSync(d+'/.git'))break}`
  );
}

/**
 * On a machine without Node the shell would exit with 127, which Copilot and Gemini take as a veto. sh and PowerShell
 * both read the ending; cmd passes it on as arguments, which the hook ignores.
 */
export function hookCommand(host: HostId): string {
  return `node -e "${finder(host)}" hook ${host} ; exit 0`;
}

export interface Server {
  command: string;
  args: string[];
}

export function projectServer(host: HostId): Server {
  return { command: "node", args: ["-e", finder(host), "mcp"] };
}

/** For an editor, which may start its servers anywhere but fills in its workspace. */
export const WORKSPACE_SERVER: Server = { command: "node", args: [`\${workspaceFolder}/${LAUNCHER}`, "mcp"] };

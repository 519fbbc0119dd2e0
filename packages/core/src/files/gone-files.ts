import { existsSync } from "node:fs";
import { join } from "node:path";
import { resolveRoot } from "../project/root.js";
import { AGENT_IGNORE, AgentIgnore } from "./agent-ignore.js";
import { IgnoreFile } from "./ignore-file.js";
import { judgeFile, judgeFolder, NO_GIT, type Surroundings } from "./judge.js";
import type { Exclusion } from "./listing.js";
import { RulesAbove } from "./rules-above.js";

/** Which of these files `.agentignore` hides. A listing cannot tell of a deleted one, whose text git still has. */
export async function hiddenAmongGone(root: string, paths: readonly string[]): Promise<Exclusion[]> {
  if (paths.length === 0) return [];
  const top = resolveRoot(root);
  const agentIgnore = AgentIgnore.NONE.with(await new RulesAbove(top).read(AGENT_IGNORE));
  const outside: Surroundings = { view: NO_GIT, inGit: false, agentIgnore, reincluded: false };
  const folders = new Map<string, Surroundings>();

  async function inside(prefix: string): Promise<Surroundings> {
    const known = folders.get(prefix);
    if (known) return known;
    const folder = prefix.slice(0, -1);
    let around =
      prefix === "" ? outside : judgeFolder(folder, () => undefined, await inside(prefixOf(folder)));
    if (!around.excludedBy && existsSync(join(top, prefix, AGENT_IGNORE))) {
      const rules = await IgnoreFile.read(top, prefix + AGENT_IGNORE, { prefix, descent: "" });
      around = { ...around, agentIgnore: around.agentIgnore.with([rules]) };
    }
    folders.set(prefix, around);
    return around;
  }

  const hidden: Exclusion[] = [];
  for (const path of paths) {
    const { verdict } = judgeFile(path, undefined, await inside(prefixOf(path)));
    if (verdict) hidden.push({ path, ...verdict });
  }
  return hidden;
}

const prefixOf = (path: string) => path.slice(0, path.lastIndexOf("/") + 1);

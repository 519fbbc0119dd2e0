import { spawnSync } from "node:child_process";
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { commandFailure, execute, type Command } from "../support/execute.js";
import { installPythonPackage } from "../support/python-packages.js";

export const AGENTLORE_VERSION = "0.9.1";

export interface Agentlore {
  check: Command;
  /** How many of its entries fail the gate as stale. Those that it calls reformatted do not. */
  countStale(): number;
}

/** Gives the repository at `root` one decision for each of `paths`, which is as fine as agentlore anchors. */
export async function setUpAgentlore(
  root: string,
  paths: readonly string[],
  env: NodeJS.ProcessEnv,
): Promise<Agentlore> {
  const script = join(await installPythonPackage("agentlore", AGENTLORE_VERSION), "bin", "agentlore");
  const agentlore = (...args: string[]): Command => ({
    program: "python3",
    args: [script, ...args],
    cwd: root,
    env,
  });

  execute(agentlore("init"));
  // Its `add` rebuilds its index each time, so the entries are written at once and it stamps them itself.
  const entries = paths.map(
    (path, at) =>
      `\n## Note ${at}\n<!-- agentlore\nid: DEC-${at}\ntype: decision\nstatus: accepted\nanchors: ${path}\n-->\n\nWhy.\n`,
  );
  appendFileSync(join(root, ".memory", "decisions.md"), entries.join(""));
  execute(agentlore("verify", "--all"));
  execute(agentlore("compile"));
  execute(agentlore("check"));

  return {
    check: agentlore("check"),
    countStale() {
      const command = agentlore("check");
      const { stdout, stderr } = spawnSync(command.program, command.args, {
        cwd: root,
        env,
        encoding: "utf8",
      });
      const count = /\(\d+ memories, (\d+) stale/.exec(stdout)?.[1];
      if (count === undefined) throw commandFailure(command, stderr || stdout);
      return Number(count);
    },
  };
}

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect } from "vitest";
import { checkout, runAmk } from "../support/run-amk.js";
import { scratchFolder } from "../support/scratch.js";
import { loadSample } from "./shelf.js";

/** Unlike the kit, it has every package beside it. */
export const CLI = join(checkout, "packages/cli/dist/amk.js");

/** amk as it runs in `folder`, where `shop/` is the project and `home/` is `$AMK_HOME`. */
export function amkIn(folder: string, variables = {}) {
  const root = join(folder, "shop");
  execFileSync("git", ["-c", "init.defaultBranch=main", "init", "--quiet", root]);
  const env = { AMK_HOME: join(folder, "home"), GITHUB_ACTIONS: "", ...variables };

  /** `command` is split at its spaces, and `more` is not. */
  async function attempt(command: string, ...more: string[]) {
    const entry = command.startsWith("semantic") || "AMK_SESSION_POSTGRES_URL" in env ? CLI : undefined;
    const { status, stdout } = await runAmk(root, ["--json", ...command.split(" "), ...more], { entry, env });
    return { status, data: JSON.parse(stdout) };
  }

  async function amk(command: string, ...more: string[]) {
    const { status, data } = await attempt(command, ...more);
    expect(status, `amk ${command}: ${JSON.stringify(data)}`).toBe(0);
    return data;
  }
  return { amk, attempt };
}

/** A scratch machine that holds a sample, at another path than where it was made. */
export function machineWith(sample: string, variables = {}) {
  const disk = scratchFolder(loadSample(sample));
  const edit = (path: string, change: (text: string) => string) => {
    const text = change(disk.read(path));
    expect(text).not.toBe(disk.read(path));
    disk.write({ [path]: text });
  };
  return { ...disk, edit, ...amkIn(disk.root, variables) };
}

import { execFile, spawnSync } from "node:child_process";
import { kitEntry } from "./run-amk.js";

/** Read-only mounts bind root too, which modes do not. */
export const canSandbox = spawnSync("unshare", ["-rm", "mount", "--bind", "/tmp", "/tmp"]).status === 0;

/** Runs amk with some folders mounted read-only, as Codex's sandbox does with `.git` and all outside the project. */
export function runInSandbox(cwd: string, readOnly: string[], args: string[], env = {}) {
  const script = `while [ "$1" != -- ]; do mount --bind "$1" "$1" && mount -o remount,ro,bind "$1" || exit 99; shift; done
    shift; cd "$PWD" && exec "$@"`;
  const command = ["-rm", "sh", "-c", script, "sh", ...readOnly, "--", process.execPath, kitEntry, ...args];
  return new Promise<{ status: unknown; stdout: string; stderr: string }>((resolve) => {
    execFile(
      "unshare",
      command,
      { cwd, env: { ...process.env, PWD: cwd, ...env } },
      (error, stdout, stderr) => {
        resolve({ status: error ? error.code : 0, stdout, stderr });
      },
    );
  });
}

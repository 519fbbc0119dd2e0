import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";

export const checkout = fileURLToPath(new URL("../..", import.meta.url));
export const kitEntry = fileURLToPath(new URL("../../dist/amk.js", import.meta.url));

/** Runs the built kit as a user would, and resolves whatever its exit status. */
export function runAmk(cwd: string, args: string[], { entry = kitEntry, env = {} } = {}) {
  const options = { cwd, env: { ...process.env, ...env }, maxBuffer: 2 ** 28 };
  return new Promise<{ status: unknown; stdout: string; stderr: string }>((resolve) => {
    execFile(process.execPath, [entry, ...args], options, (error, stdout, stderr) => {
      resolve({ status: error ? error.code : 0, stdout, stderr });
    });
  });
}

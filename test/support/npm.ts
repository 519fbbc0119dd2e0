import { execFileSync } from "node:child_process";

/** This process's environment, without the settings that an enclosing `npm test` passes down. */
export function ownEnvironment() {
  const inherited = Object.entries(process.env).filter(([name]) => !/^(npm_|INIT_CWD$)/i.test(name));
  return { ...Object.fromEntries(inherited), npm_config_update_notifier: "false" };
}

/** Runs npm as if typed in `cwd`. */
export function npm(cwd: string, ...args: string[]) {
  return execFileSync("npm", args, { cwd, env: ownEnvironment(), encoding: "utf8", stdio: "pipe" });
}

import { execFileSync } from "node:child_process";

/** Runs npm as if typed in `cwd`, without the settings that an enclosing `npm test` passes down. */
export function npm(cwd: string, ...args: string[]) {
  const inherited = Object.entries(process.env).filter(([name]) => !/^(npm_|INIT_CWD$)/i.test(name));
  const env = { ...Object.fromEntries(inherited), npm_config_update_notifier: "false" };
  return execFileSync("npm", args, { cwd, env, encoding: "utf8", stdio: "pipe" });
}

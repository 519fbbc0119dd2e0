import { execFileSync } from "node:child_process";

/** This process's environment, without the settings that an enclosing `npm test` passes down. */
export function ownEnvironment() {
  const inherited = Object.entries(process.env).filter(([name]) => !/^(npm_|INIT_CWD$)/i.test(name));
  const NODE_EXTRA_CA_CERTS = process.env.NODE_EXTRA_CA_CERTS || process.env.REAL_EXTRA_CA_CERTS || undefined;
  return { ...Object.fromEntries(inherited), NODE_EXTRA_CA_CERTS, npm_config_update_notifier: "false" };
}

/** Runs npm as if typed in `cwd`. */
export function npm(cwd: string, ...args: string[]) {
  return execFileSync("npm", args, { cwd, env: ownEnvironment(), encoding: "utf8", stdio: "pipe" });
}

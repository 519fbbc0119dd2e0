import { homedir } from "node:os";
import { AmkError } from "@amk/core";
import { runCommand, withoutVariables } from "../../system/command.js";
import { findProgram } from "../../system/programs.js";

export interface Npm {
  path: string;
  version?: string;
  /** Those that are not at their defaults. npm shows `***` for whatever may be a secret. */
  settings: Map<string, string>;
  /** The settings that give a scope its own registry, such as `@acme:registry`. */
  scopes: string[];
}

/** The user's npm and its settings. */
export async function findNpm(signal?: AbortSignal): Promise<Npm> {
  const path = findProgram("npm");
  if (!path) {
    throw new AmkError("manager_missing", "npm is not on PATH.", { hint: "Install it. It comes with Node." });
  }
  // Not as JSON, which leaves out any address with a login or an id in it.
  const listing = await askNpm(path, ["config", "list", "--no-json", "--no-long"], signal);
  const lines = [...listing.matchAll(/^([^;\s]+) = (.*?)\s*$/gm)];
  const settings = new Map(lines.map(([, name = "", value = ""]) => [name, value.replace(/^"|"$/g, "")]));
  for (const [name, value] of settings) if (["null", "false", ""].includes(value)) settings.delete(name);

  const version = /^; npm version = (\S+)/m.exec(listing)?.[1];
  return {
    path,
    version,
    settings,
    scopes: [...settings.keys()].filter((name) => /^@.+:registry$/.test(name)),
  };
}

/** For a command that changes nothing. With `--global`, no project's `.npmrc` is read. */
export function askNpm(path: string, args: readonly string[], signal?: AbortSignal): Promise<string> {
  const quiet = ["--logs-max=0", "--no-update-notifier", "--no-color", "--loglevel=error"];
  return runCommand(path, [...args, "--global", ...quiet], { cwd: homedir(), env: ownEnvironment(), signal });
}

/**
 * `npx` and `npm run` hand on a project's `.npmrc` as variables, which could name the registry that a curated tool
 * comes from. They write those in lower case, and never a login.
 */
export function ownEnvironment(): NodeJS.ProcessEnv {
  if (!process.env.npm_execpath && !process.env.npm_config_user_agent) return process.env;
  return withoutVariables(/^npm_config_(?![/_])/);
}

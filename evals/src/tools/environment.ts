import { mkdirSync } from "node:fs";
import { join } from "node:path";

/** Variables that slow Node's start, or that lead a tool to the user's own settings and data. */
const WITHHELD = /^(NODE_EXTRA_CA_CERTS$|NODE_OPTIONS$|XDG_|AMK_|CODEGRAPH_)/;

/** The environment that every measured command gets, with an empty home inside `folder`. */
export function toolEnvironment(folder: string): NodeJS.ProcessEnv {
  const home = join(folder, "home");
  mkdirSync(home, { recursive: true });
  const inherited = Object.entries(process.env).filter(([name]) => !WITHHELD.test(name));
  return { ...Object.fromEntries(inherited), HOME: home };
}

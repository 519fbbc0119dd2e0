import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { delimiter, dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { ownEnvironment } from "./npm.js";

/** Which amk runs, on which Node, and where. `root` is a git repository that holds `SHOP`. */
export interface Route {
  entry: string;
  node: string;
  root: string;
  env?: NodeJS.ProcessEnv;
  /** A command that starts Node, such as `unshare -rn`. */
  wrapper?: string[];
}

/** The same route with no network. Whatever a Node process still attempts is written to `log`. */
export function offline(route: Route, log: string): Route {
  const trap = fileURLToPath(new URL("no-network.cjs", import.meta.url));
  return {
    ...route,
    env: { ...route.env, NODE_OPTIONS: `--require ${JSON.stringify(trap)}`, NETWORK_LOG: log },
    wrapper: spawnSync("unshare", ["-rn", "true"]).status === 0 ? ["unshare", "-rn"] : [],
  };
}

/** `output` holds both stdout and stderr. */
export async function runOn({ entry, node, root, env, wrapper = [] }: Route, args: string[], input = "") {
  const [program = node, ...rest] = [...wrapper, node, entry, ...args];
  // Wired hooks and installed tools start whichever Node is on the path.
  const PATH = dirname(node) + delimiter + process.env.PATH;
  const debug = args[0] === "hook" ? { AMK_DEBUG: "1" } : {};
  const child = spawn(program, rest, {
    cwd: root,
    env: { ...ownEnvironment(), PATH, ...debug, ...env },
    timeout: 120_000,
  });

  let output = "";
  const collect = (text: string) => {
    output += text;
    if (/"id":2\b/.test(output)) child.stdin.end();
  };
  for (const stream of [child.stdout, child.stderr]) stream.setEncoding("utf8").on("data", collect);
  child.stdin.on("error", () => {}).write(input);
  // The server stops when its client goes, so that waits for the answer to its second request.
  if (args[0] !== "mcp") child.stdin.end();

  const [status] = await once(child, "close");
  return { status, output };
}

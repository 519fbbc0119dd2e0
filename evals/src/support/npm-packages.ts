import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { cached } from "./cache.js";
import { execute } from "./execute.js";

/**
 * Installs `name@version` into the cache on first use, and returns the `node_modules` that holds it.
 * Peers and oracles are too heavy to be dependencies of the workspace.
 */
export async function installPackage(name: string, version: string): Promise<string> {
  const folder = await cached(`packages/${name.replace("/", "+")}-${version}`, (draft) => {
    console.error(`Installing ${name} ${version}`);
    mkdirSync(draft);
    writeFileSync(join(draft, "package.json"), JSON.stringify({ dependencies: { [name]: version } }));
    execute({
      program: "npm",
      args: ["install", "--prefix", draft, "--ignore-scripts", "--no-audit", "--no-fund"],
      cwd: draft,
    });
  });
  return join(folder, "node_modules");
}

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import * as v from "valibot";
import { execute } from "../support/execute.js";
import { folderBytes } from "../support/sizes.js";

/** The bytes that installing the packed code graph into the empty `folder` puts in its `node_modules`. */
export function installedBytes(folder: string): number {
  const manifest = readFileSync(new URL("../../../package.json", import.meta.url), "utf8");
  const { packageManager } = v.parse(v.object({ packageManager: v.string() }), JSON.parse(manifest));
  for (const name of ["core", "codebase-memory"]) {
    const cwd = fileURLToPath(new URL(`../../../packages/${name}`, import.meta.url));
    execute({ program: "npx", args: ["-y", packageManager, "pack", "--pack-destination", folder], cwd });
  }
  const tarballs = readdirSync(folder).map((name) => `./${name}`);
  writeFileSync(join(folder, "package.json"), "{}");
  const options = ["--omit=optional", "--ignore-scripts", "--no-audit", "--no-fund"];
  execute({ program: "npm", args: ["install", "--prefix", folder, ...options, ...tarballs], cwd: folder });
  return folderBytes(join(folder, "node_modules"));
}

import { createHash } from "node:crypto";
import { lstatSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { kitEntry } from "../support/run-amk.js";
import { scratchFolder } from "../support/scratch.js";
import { SHOP } from "../support/shop.js";

export const isThorough = Boolean(process.env.AMK_TEST_THOROUGH);

/** A project, a home folder, a temporary folder and a bystander, side by side. */
export function scratchWorld() {
  const shop = Object.fromEntries(Object.entries(SHOP).map(([path, text]) => [`shop/${path}`, text]));
  const world = scratchFolder({
    ...shop,
    "home/.profile": "# mine\n",
    "beside/canary": "mine\n",
    "temp/canary": "mine\n",
  });
  world.git("-C", "shop", "init", "--quiet", "--initial-branch", "main");
  world.git("-C", "shop", "add", "--all");
  world.git("-C", "shop", "commit", "--quiet", "--message", "Open the shop");
  const home = world.path("home");
  const env = {
    HOME: home,
    USERPROFILE: home,
    XDG_CONFIG_HOME: join(home, ".config"),
    AMK_HOME: join(home, "amk"),
    TMPDIR: world.path("temp"),
  };
  return { world, route: { entry: kitEntry, node: process.execPath, root: world.path("shop"), env } };
}

export function pathsUnder(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: "utf8" }).map((path) => path.replaceAll("\\", "/"));
}

/** The mode and the digest of everything under `folder`. */
export function hashTree(folder: string): Map<string, string> {
  const hashOf = (path: string) => {
    const stats = lstatSync(path);
    const content = stats.isFile() ? readFileSync(path) : "";
    return `${stats.mode} ${createHash("sha256").update(content).digest("hex")}`;
  };
  return new Map(pathsUnder(folder).map((path) => [path, hashOf(join(folder, path))]));
}

export function changedPaths(before: Map<string, string>, after: Map<string, string>): string[] {
  const paths = new Set([...before.keys(), ...after.keys()]);
  return [...paths].filter((path) => before.get(path) !== after.get(path));
}

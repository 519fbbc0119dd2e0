import { existsSync, readFileSync, realpathSync } from "node:fs";
import { basename, delimiter, isAbsolute, join, sep } from "node:path";
import { amkHome } from "@amk/core/project";

/** The `amk.js` among a folder's packages. */
export function packagedIn(folder: string): string | undefined {
  return ["cli", "kit"]
    .map((name) => join(folder, "node_modules/@amk", name, "dist/amk.js"))
    .find((file) => existsSync(file));
}

/**
 * The amk that the user has installed, in the order in which a project's launcher looks. Unlike the launcher, it
 * takes none from within `root`, nor from a package's own commands: a clone may have put one there.
 */
export function installedAmk(root?: string): string | undefined {
  const record = join(amkHome(), "entry");
  const commands = (process.env.PATH ?? "")
    .split(delimiter)
    .filter((folder) => isAbsolute(folder) && basename(folder) !== ".bin" && existsSync(join(folder, "amk")))
    // On Windows the command is a script beside npm's packages, and elsewhere a link into them.
    .map((folder) => packagedIn(folder) ?? join(folder, "amk"));
  return [existsSync(record) ? readFileSync(record, "utf8").trim() : "", ...commands]
    .filter((file) => existsSync(file))
    .map((file) => realpathSync.native(file))
    .find((file) => basename(file) === "amk.js" && (root === undefined || !file.startsWith(root + sep)));
}

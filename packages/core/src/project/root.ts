import { existsSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { AmkError } from "../errors.js";

/** The real, absolute path of the folder that the caller chose as the root, or else of the enclosing project. */
export function resolveRoot(folder: string | undefined): string {
  if (folder === undefined) return findProjectRoot();
  if (!existsSync(folder) || !statSync(folder).isDirectory()) {
    const problem =
      folder === "" ? "The root is empty text." : `The root ${resolve(folder)} is not a folder.`;
    throw new AmkError("root_not_found", problem, {
      kind: "usage",
      hint: "Name a folder that exists, or leave the root out to use the enclosing repository.",
    });
  }
  return realpathSync.native(folder);
}

/**
 * The repository around `start`; without one, the nearest folder that amk has worked in, or `start` itself.
 * Never settles on a home folder or a whole drive, which a caller must name on purpose.
 */
export function findProjectRoot(start: string = process.cwd()): string {
  const origin = resolveRoot(start);
  const home = existsSync(homedir()) ? realpathSync.native(homedir()) : undefined;

  const candidates: string[] = [];
  for (let folder = origin; folder !== home && folder !== dirname(folder); folder = dirname(folder)) {
    candidates.push(folder);
  }
  const holding = (marker: string) => candidates.find((folder) => existsSync(join(folder, marker)));

  const root = holding(".git") ?? holding(".agent") ?? candidates[0];
  if (root !== undefined) return root;

  const what = origin === home ? "your home folder" : "the top of a drive";
  throw new AmkError("root_too_broad", `${origin} is ${what}, not a project.`, {
    kind: "usage",
    hint: "Run amk inside a project. To use this folder all the same, name it with --root.",
  });
}

// What a plugin learns about a repository. All of it is read as data, and none of it is run.
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { parse } from "jsonc-parser";
import { LAUNCHER } from "../hosts/launcher.js";
import { isPayload } from "../hosts/payload.js";
import { textOf } from "../hosts/plugin.js";
import { RECEIPT_FILES } from "../setup/receipt-files.js";
import { packagedIn } from "./installed-amk.js";

/** The nearest folder at or above `folder`, within its repository, that `amk init` has set up. */
export function adoptedRoot(folder: string): string | undefined {
  if (Object.values(RECEIPT_FILES).some((file) => existsSync(join(folder, file)))) return folder;
  const above = dirname(folder);
  const isTop = above === folder || above === homedir() || existsSync(join(folder, ".git"));
  return isTop ? undefined : adoptedRoot(above);
}

/** Where it finds none, the project's own hooks and server do nothing. */
export function launcherFindsAmk(root: string, installed: string | undefined): boolean {
  return existsSync(join(root, LAUNCHER)) && (installed ?? packagedIn(root)) !== undefined;
}

/** Whether one of the settings files has an entry at `keys` that starts the launcher. */
export function isWiredIn(files: readonly string[], keys: readonly string[]): boolean {
  return files.some((file) => {
    const settings: unknown = parse(textOf(file).trimStart());
    const entry = keys.reduce((value, key) => (isPayload(value) ? value[key] : undefined), settings);
    return JSON.stringify(entry ?? "").includes(LAUNCHER);
  });
}

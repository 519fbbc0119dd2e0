import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import type { ForgetRequest, PrivateCopy } from "@amk/core";
import { erasePhrase } from "@amk/core/forget";
import { amkHome, dataFolders, ensurePrivateFolder, PrivateFiles } from "@amk/core/project";
import type { Place } from "./places.js";

const REPLACED = "replaced";

/** Where a restore keeps what it replaces: a folder for each restore lies below this. */
export function asideFolder({ scope, project }: Place): { location: string; prepare(): string } {
  if (scope === "user")
    return { location: join(amkHome(), REPLACED), prepare: () => ensurePrivateFolder(amkHome(), REPLACED) };
  const folders = dataFolders(project, REPLACED);
  return folders.writable() ?? folders.main;
}

/** Erases a phrase from the documents and records that were set aside. A database is its own skill's to search. */
export function forgetInSetAside(request: ForgetRequest): PrivateCopy[] {
  const inHome = join(amkHome(), REPLACED);
  const personal = existsSync(inHome) ? readdirSync(inHome, { recursive: true, withFileTypes: true }) : [];
  const files = [
    ...new PrivateFiles(request.root, REPLACED).everyCopy(),
    ...personal.filter((entry) => entry.isFile()).map(({ parentPath, name }) => join(parentPath, name)),
  ];
  const texts = files.filter((file) => /\.(json|markdown|mdx?|txt)$/i.test(file));
  return erasePhrase(texts, "a file that a restore set aside", request);
}

// Caches that lie beside the index, and follow git's history instead of the files.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { assertNoLinks, ensurePrivateFolder, PRIVATE_FOLDERS, replaceFile } from "@amk/core/project";
import * as v from "valibot";
import { identityOf } from "./open-index.js";
import { siblingRoots } from "./other-indexes.js";

const FOLDER = PRIVATE_FOLDERS.graph;

/** This worktree's cache, or failing that another worktree's, since they all have one history. */
export function readCache<Data>(
  root: string,
  name: string,
  schema: v.GenericSchema<unknown, Data>,
): Data | undefined {
  let data = readFrom(root, name, schema);
  if (data === undefined) for (const sibling of siblingRoots(root)) data ??= readFrom(sibling, name, schema);
  return data;
}

/** `undefined` if the file is missing or damaged, or was written elsewhere or by another build. */
function readFrom<Data>(
  root: string,
  name: string,
  schema: v.GenericSchema<unknown, Data>,
): Data | undefined {
  try {
    assertNoLinks(root, `${FOLDER}/${name}`);
    const file = v.object({ identity: v.literal(identityOf(root, join(root, FOLDER))), data: schema });
    return v.parse(file, JSON.parse(readFileSync(join(root, FOLDER, name), "utf8"))).data;
  } catch {
    return undefined;
  }
}

export function writeCache(root: string, name: string, data: unknown): void {
  try {
    const folder = ensurePrivateFolder(root, FOLDER);
    const text = JSON.stringify({ identity: identityOf(root, folder), data });
    replaceFile(join(folder, name), text, { sync: false });
  } catch {
    // In a read-only checkout or on a full disk, the query must still succeed.
  }
}

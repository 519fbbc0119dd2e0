import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { AmkError } from "@amk/core";
import { EditPlan } from "@amk/core/edits";
import { assertNoLinks } from "@amk/core/project";
import { MAP_FILE, MARKER, SHARD_FOLDER } from "./documents.js";

export interface WriteMapOptions {
  /** Only report what would be written. */
  dryRun?: boolean;
  /** Let git see the files. The choice holds from then on. */
  share?: boolean;
}

export interface WrittenMap {
  /** The map's file. Its shards are in `modules/` beside it. */
  path: string;
  shards: number;
  /** The files that were out of date. */
  written: string[];
  removed: string[];
  /** Whether amk keeps them out of git. */
  ignored: boolean;
}

const FOLDER = ".agent/memory";
const IGNORE_FILE = `${FOLDER}/.gitignore`;
const IGNORE_RULES = `# Removed by "amk map write --share".\n/.gitignore\n/${MAP_FILE}\n/${SHARD_FOLDER}/\n`;

export function writeMap(
  root: string,
  documents: ReadonlyMap<string, string>,
  { dryRun, share }: WriteMapOptions,
): WrittenMap {
  const plan = new EditPlan(root);
  // A checkout on Windows may have changed the line endings, and an editor may have added a byte order mark.
  const read = (path: string) => {
    assertNoLinks(root, path);
    return plan
      .read(path)
      ?.toString()
      .replace(/^\ufeff/, "")
      .replaceAll("\r\n", "\n");
  };
  const mapPath = `${FOLDER}/${MAP_FILE}`;
  const isFirst = read(mapPath) === undefined;

  const written: string[] = [];
  for (const [name, text] of documents) {
    const path = `${FOLDER}/${name}`;
    const before = read(path);
    if (before === text) continue;
    if (before !== undefined && !before.includes(MARKER)) throw notOurs(path);
    plan.write(path, text);
    written.push(path);
  }

  const removed = shardsOnDisk(root)
    .filter((name) => !documents.has(name))
    .map((name) => `${FOLDER}/${name}`)
    .filter((path) => read(path)?.startsWith(MARKER));
  for (const path of removed) plan.remove(path);

  // A map that is there without the rules came with the repository, or was shared before.
  if (share && read(IGNORE_FILE) === IGNORE_RULES) plan.remove(IGNORE_FILE);
  if (!share && isFirst && read(IGNORE_FILE) === undefined) plan.write(IGNORE_FILE, IGNORE_RULES);

  const ignored = read(IGNORE_FILE) === IGNORE_RULES;
  if (!dryRun) plan.apply();
  return { path: mapPath, shards: documents.size - 1, written, removed, ignored };
}

function shardsOnDisk(root: string): string[] {
  assertNoLinks(root, `${FOLDER}/${SHARD_FOLDER}`);
  const folder = join(root, FOLDER, SHARD_FOLDER);
  const entries = existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : [];
  return entries
    .filter((entry) => entry.isFile() && entry.name.endsWith(".md"))
    .map(({ name }) => `${SHARD_FOLDER}/${name}`)
    .sort();
}

function notOurs(path: string): AmkError {
  return new AmkError("file_exists", `${path} was not written by amk, so nothing was changed.`, {
    hint: "Move or remove that file, and write the map again.",
  });
}

import { setImmediate as nextTurn } from "node:timers/promises";
import type { Database } from "@amk/core/sqlite";
import { loadLibraries } from "../frameworks/libraries.js";
import { loadSemantics, type SemanticsOf } from "../languages/semantics.js";
import { readInside, readSites } from "../store/facts.js";
import type { StoredFile } from "../store/files.js";
import { writeResolution } from "../store/resolutions.js";
import { encodeTrace } from "./invalidation.js";
import { resolveFile } from "./resolve/resolve-file.js";
import { StoredWorkspace } from "./stored-workspace.js";
import type { Update } from "./update-context.js";

/** Resolving runs on the caller's thread, which gets a turn this often. */
const FILES_PER_TURN = 20;

/** Resolves every file that the update may have affected, and returns their number. */
export async function resolveAffected(
  { database, invalidation, onProgress }: Update,
  all: readonly StoredFile[],
): Promise<number> {
  const affected = invalidation.affectedFiles(database);
  const early = [...invalidation.settled].filter((id) => !affected.has(id)).length;
  if (affected.size === 0) return early;

  // Files of one unit need the same facts, so they go together.
  const files = all
    .filter(({ id, digest }) => digest !== null && affected.has(id))
    .sort((a, b) => (a.unit === b.unit ? a.id - b.id : a.unit < b.unit ? -1 : 1));
  const semanticsOf = await loadSemantics(files);
  const libraries = await loadLibraries(new Set(files.map(({ family }) => family)));
  const workspace = new StoredWorkspace(database, semanticsOf, libraries);

  for (const [done, file] of files.entries()) {
    resolveAndStore(database, workspace, semanticsOf, file);
    onProgress?.({ step: "Resolving", done: done + 1, total: files.length });
    if (done % FILES_PER_TURN === FILES_PER_TURN - 1) await nextTurn();
  }
  return early + files.length;
}

export function resolveAndStore(
  database: Database,
  workspace: StoredWorkspace,
  semanticsOf: SemanticsOf,
  { id, family, unit }: Pick<StoredFile, "id" | "family" | "unit">,
): void {
  const file = workspace.unit(family, unit).files.find((each) => each.id === id);
  if (file) {
    const sites = readSites(database, id);
    const { occurrences, calls, trace } = file.withInside(readInside(database, id), () =>
      resolveFile(file, sites, family, semanticsOf(family), workspace),
    );
    writeResolution(database, id, occurrences, calls, encodeTrace(family, trace));
  }
  workspace.trim();
}

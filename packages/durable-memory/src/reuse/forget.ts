import { lstatSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import type { ForgetRequest, PrivateCopy } from "@amk/core";
import { erasePhrase } from "@amk/core/forget";
import { amkHome, assertNoLinks, PRIVATE_FOLDERS, rootsHolding } from "@amk/core/project";
import { PERSONAL_STATE, Shelf } from "../store/shelf.js";
import { SHOWN } from "./quotes.js";
import { PLAN_FILE } from "./research.js";

/** Erases a phrase from the research plan of each worktree, and from amk's copies of the notes that it showed. */
export function forget(request: ForgetRequest): PrivateCopy[] {
  const states = rootsHolding(request.root, PRIVATE_FOLDERS.notes).map((base) => ({
    base,
    folder: PRIVATE_FOLDERS.notes,
  }));
  const plans = states.flatMap(({ base, folder }) =>
    filesIn(base, folder, (name) => name.startsWith(PLAN_FILE)),
  );
  const shown = [...states, { base: amkHome(), folder: PERSONAL_STATE }].flatMap(({ base, folder }) =>
    filesIn(base, `${folder}/${SHOWN}`),
  );

  // An altered copy would make a right quotation look wrong, so a copy goes whole.
  const copies = erasePhrase(shown, "a copy of a note", { ...request, dryRun: true });
  if (!request.dryRun) for (const { path } of copies) rmSync(path, { force: true });
  // They hold the terms of notes that may have been deleted since.
  const shelves = [...states.map(({ base }) => new Shelf("team", base)), new Shelf("personal", amkHome())];
  if (!request.dryRun) for (const shelf of shelves) shelf.dropTables();
  return [...erasePhrase(plans, "the research plan", request), ...copies];
}

function filesIn(base: string, folder: string, isWanted = (_name: string) => true): string[] {
  assertNoLinks(base, folder);
  if (!lstatSync(join(base, folder), { throwIfNoEntry: false })?.isDirectory()) return [];
  return readdirSync(join(base, folder), { withFileTypes: true })
    .filter(({ name }) => isWanted(name))
    .flatMap((entry) => {
      if (entry.isDirectory()) return filesIn(base, `${folder}/${entry.name}`);
      return entry.isFile() ? [join(base, folder, entry.name)] : [];
    });
}

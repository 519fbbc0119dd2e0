import { page, type Page, type PageRequest } from "@amk/core/output";
import { conventionsOf } from "../languages/catalog.js";
import { findFiles } from "../model/files.js";
import { untracedLanguages } from "../model/gaps.js";
import { uniqueBy } from "../model/lists.js";
import type { FileRow, ImportRow, Model } from "../model/model.js";

export interface Importer {
  path: string;
  line: number;
  specifier: string;
}

export interface Importers extends Page<Importer> {
  /** What the argument was taken to be. */
  target: "file" | "folder" | "specifier";
  /** Why some importers may be missing. */
  limits: string[];
}

/** Who imports a file, anything in a folder, or a module by the name that imports give it. */
export function importers(model: Model, target: string, request: PageRequest): Importers {
  const files = findFiles(model, target);
  if (files.length > 0)
    return { target: "file", limits: limitsFor(files), ...page(importsOfUnits(model, files), request) };

  const inFolder = model.files.under(target);
  if (inFolder.length > 0) {
    // A folder that imports name as a whole does not stand for the folders below it.
    const own = inFolder.filter((file) => conventionsOf(file).importsFolders && file.unit === target);
    const inside = new Set(inFolder.map(({ path }) => path));
    const found =
      own.length > 0
        ? importsOfUnits(model, own)
        : importsOfUnits(model, inFolder).filter(({ path }) => !inside.has(path));
    return { target: "folder", limits: limitsFor(inFolder), ...page(found, request) };
  }

  return {
    target: "specifier",
    limits: [],
    ...page(oncePerLine(model.imports.ofModule(target)), request),
  };
}

function limitsFor(files: readonly FileRow[]): string[] {
  return untracedLanguages(new Set(files.map(({ family }) => family)));
}

export function importsOfUnits(model: Model, files: readonly FileRow[]): Importer[] {
  return oncePerLine(model.imports.leadingTo(files));
}

function oncePerLine(rows: readonly ImportRow[]): Importer[] {
  return uniqueBy(rows, ({ file, line }) => `${file} ${line}`).map(({ importer, line, specifier }) => ({
    path: importer,
    line,
    specifier,
  }));
}

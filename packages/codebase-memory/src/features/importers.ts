import { counted, page, type Page, type PageRequest } from "@amk/core/output";
import { conventionsOf } from "../languages/catalog.js";
import { findFiles } from "../model/files.js";
import { CALLS_ARE_OFF, indexGaps } from "../model/gaps.js";
import { importsOfUnits, oncePerLine, unfollowedImportsOf, type Importer } from "../model/imports.js";
import type { FileRow, Model } from "../model/model.js";
import { mentionsOfFile } from "../model/usage/file-mentions.js";
import { checkoutLimits, mentionLimit } from "../model/usage/limits.js";
import type { Mention } from "../model/usage/tiers.js";

export interface Importers extends Page<Importer> {
  /** What the argument was taken to be. */
  target: "file" | "folder" | "specifier";
  /** The imports that could not be followed, and whose last part is the target's name. */
  possible: Page<Importer>;
  /** A file's name in strings, scripts and files that are not parsed. */
  mentions: Page<Mention>;
  /** There may be more importers than `items` has; `limits` says why. */
  lowerBound: boolean;
  limits: string[];
}

/** Who imports a file, anything in a folder, or a module by the name that imports give it. */
export function importers(model: Model, argument: string, request: PageRequest): Importers {
  const { target, files, found } = importsOf(model, argument);
  const possible = oncePerLine(unfollowedImportsOf(model, files));
  const mentions = target === "file" ? files.flatMap(({ path }) => mentionsOfFile(model, path)) : [];
  const limits = [
    ...(possible.length > 0 ? [`${counted(possible.length, "import")} could not be followed`] : []),
    ...mentionLimit(mentions),
    ...indexGaps(model, new Set(files.map(({ family }) => family))).filter((gap) => gap !== CALLS_ARE_OFF),
    ...checkoutLimits(model),
  ];
  return {
    target,
    ...page(found, request),
    possible: page(possible, request),
    mentions: page(mentions, request),
    lowerBound: limits.length > 0,
    limits,
  };
}

function importsOf(
  model: Model,
  argument: string,
): { target: Importers["target"]; files: readonly FileRow[]; found: Importer[] } {
  const files = findFiles(model, argument);
  if (files.length > 0) return { target: "file", files, found: importsOfUnits(model, files) };
  const inFolder = model.files.under(argument);
  if (inFolder.length === 0)
    return { target: "specifier", files, found: oncePerLine(model.imports.ofModule(argument)) };

  // A folder that imports name as a whole does not stand for the folders below it.
  const own = inFolder.filter((file) => conventionsOf(file).importsFolders && file.unit === argument);
  const inside = new Set(inFolder.map(({ path }) => path));
  const found =
    own.length > 0
      ? importsOfUnits(model, own)
      : importsOfUnits(model, inFolder).filter(({ path }) => !inside.has(path));
  return { target: "folder", files: inFolder, found };
}

import { AmkError } from "@amk/core";
import { page, type Page, type PageRequest } from "@amk/core/output";
import { fileNameOf } from "../languages/paths.js";
import { findFiles } from "../model/files.js";
import { importsOfUnits } from "../model/imports.js";
import type { FileRow, Model } from "../model/model.js";
import { closest } from "../model/near-matches.js";
import { withFate, type SymbolWithFate } from "../model/schema/tables.js";
import { isAssignedField, isGeneratedAccessor } from "../model/symbols.js";
import { statusOf } from "./coverage.js";

export interface FileImport {
  specifier: string;
  line: number;
  /** In this project, in a dependency, or meant to be in this project but not found. */
  status: "linked" | "external" | "missing";
}

/** `items` are the file's symbols in source order, without those inside functions, the fields that are only assigned
 * and generated accessors. */
export interface Outline extends Page<SymbolWithFate> {
  path: string;
  language: string;
  lines: number;
  imports: FileImport[];
  /** How many files import it. */
  importers: number;
  /** Why the outline may be incomplete. */
  problem?: string;
}

export function outline(model: Model, path: string, request: PageRequest): Outline {
  const file = oneFile(model, path);
  const all = model.symbols.where({ file: file.id, isLocal: false });
  const symbols = all.filter((each) => !isAssignedField(each) && !isGeneratedAccessor(each, all));
  const imports = model.imports.inFile(file.id).filter(({ isTentative }) => !isTentative);

  return {
    path: file.path,
    language: file.language,
    lines: file.lines,
    ...page(
      symbols.map((symbol) => withFate(model, symbol)),
      request,
    ),
    imports: imports.map(({ specifier, line, status }) => ({ specifier, line, status })),
    importers: new Set(importsOfUnits(model, [file]).map((each) => each.path)).size,
    problem: file.detail ?? undefined,
  };
}

function oneFile(model: Model, path: string): FileRow {
  const [file, ...others] = findFiles(model, path);
  if (file && others.length === 0) return file;
  if (file) {
    const some = [file, ...others.slice(0, 7)].map((each) => each.path).join(", ");
    throw new AmkError("ambiguous_path", `${others.length + 1} files end with ${path}.`, {
      kind: "usage",
      hint: `Name one, such as: ${some}`,
    });
  }
  throw notIndexed(model, path);
}

export function notIndexed(model: Model, path: string): AmkError {
  const { status, detail } = statusOf(model, path);
  if (status !== "missing") {
    return new AmkError(
      "file_not_indexed",
      `${path || "The root"} is not an indexed source file: ${detail}.`,
      {
        hint: 'See "amk coverage" for what is indexed, and "amk map" for an overview.',
      },
    );
  }
  const paths = model.files.all().map((file) => file.path);
  const names = closest(fileNameOf(path), [...new Set(paths.map(fileNameOf))]);
  const near = names.flatMap((name) => paths.filter((each) => fileNameOf(each) === name)).slice(0, 5);
  return new AmkError("file_not_found", `There is no file ${path}.`, {
    hint:
      near.length > 0
        ? `Near matches: ${near.join(", ")}`
        : "Paths start at the working folder or at the root.",
  });
}

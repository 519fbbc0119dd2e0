import { AmkError } from "@amk/core";
import { page, type Page, type PageRequest } from "@amk/core/output";
import type { Database } from "@amk/core/sqlite";
import { fileNameOf } from "../languages/paths.js";
import { idRange } from "../store/schema.js";
import { statusOf } from "./coverage.js";
import { allFiles, findFiles, type FileRow } from "../model/files.js";
import { importsOfUnits } from "./importers.js";
import { closest } from "../model/near-matches.js";
import { selectSymbols, toCodeSymbol, type CodeSymbol } from "../model/symbols.js";

export interface FileImport {
  specifier: string;
  line: number;
  /** In this project, in a dependency, or meant to be in this project but not found. */
  status: "linked" | "external" | "missing";
}

/** `items` are the file's symbols in source order, without those inside functions. */
export interface Outline extends Page<CodeSymbol> {
  path: string;
  language: string;
  lines: number;
  imports: FileImport[];
  /** How many files import it. */
  importers: number;
  /** Why the outline may be incomplete. */
  problem?: string;
}

export function outline(database: Database, path: string, request: PageRequest): Outline {
  const file = oneFile(database, path);
  const symbols = selectSymbols(database, "s.id BETWEEN ? AND ? AND NOT s.is_local", ...idRange(file.id));
  const imports = database
    .query<FileImport>(
      "SELECT specifier, line, status FROM imports WHERE file = ? AND NOT is_tentative ORDER BY line, specifier",
    )
    .all(file.id);

  return {
    path: file.path,
    language: file.language,
    lines: file.lines,
    ...page(symbols.map(toCodeSymbol), request),
    imports: imports.map(({ specifier, line, status }) => ({ specifier, line, status })),
    importers: new Set(importsOfUnits(database, [file]).map((each) => each.path)).size,
    problem: file.detail ?? undefined,
  };
}

function oneFile(database: Database, path: string): FileRow {
  const [file, ...others] = findFiles(database, path);
  if (file && others.length === 0) return file;
  if (file) {
    const some = [file, ...others.slice(0, 7)].map((each) => each.path).join(", ");
    throw new AmkError("ambiguous_path", `${others.length + 1} files end with ${path}.`, {
      kind: "usage",
      hint: `Name one, such as: ${some}`,
    });
  }
  throw notIndexed(database, path);
}

export function notIndexed(database: Database, path: string): AmkError {
  const { status, detail } = statusOf(database, path);
  if (status !== "missing") {
    return new AmkError(
      "file_not_indexed",
      `${path || "The root"} is not an indexed source file: ${detail}.`,
      {
        hint: 'See "amk coverage" for what is indexed, and "amk map" for an overview.',
      },
    );
  }
  const paths = allFiles(database).map((file) => file.path);
  const names = closest(fileNameOf(path), [...new Set(paths.map(fileNameOf))]);
  const near = names.flatMap((name) => paths.filter((each) => fileNameOf(each) === name)).slice(0, 5);
  return new AmkError("file_not_found", `There is no file ${path}.`, {
    hint:
      near.length > 0
        ? `Near matches: ${near.join(", ")}`
        : "Paths start at the working folder or at the root.",
  });
}

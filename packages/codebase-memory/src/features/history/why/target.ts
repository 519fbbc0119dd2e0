// What the argument of `why` names today.
import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { AmkError } from "@amk/core";
import { lookUpSymbol } from "../../../model/lookup.js";
import type { Model, SymbolRow } from "../../../model/model.js";
import { projectText } from "../../../model/project-text.js";
import { searchText } from "../../../model/text/search.js";

export type Target =
  | { type: "symbol"; path: string; symbol: SymbolRow; others: SymbolRow[]; line?: number }
  | { type: "file"; path: string }
  | { type: "line"; path: string; line: number }
  | { type: "unknown"; suggestions: string[]; standsNowhere: boolean };

export function findTarget(model: Model, argument: string): Target {
  const [, written = argument, line] = /^(.+):(\d+)$/s.exec(argument) ?? [];
  const { paths } = projectText(model);
  if (paths.has(argument)) return { type: "file", path: argument };
  const endings = paths.has(written) ? [written] : [...paths].filter((path) => path.endsWith(`/${written}`));
  const [path] = endings;

  const isOnePlace = line !== undefined && endings.length === 1;
  const lookup = lookUpSymbol(model, isOnePlace ? `${path}:${line}` : argument);
  const [symbol, ...others] = lookup.matches;
  if (symbol) {
    // The line that declares a symbol is only a way to name it.
    const isWithin =
      isOnePlace &&
      Number(line) !== symbol.line &&
      projectText(model).linesOf(symbol.path)?.[Number(line) - 1]?.trim();
    return { type: "symbol", path: symbol.path, symbol, others, ...(isWithin && { line: Number(line) }) };
  }

  if (endings.length > 1) {
    const hint = `Name one, such as: ${endings.slice(0, 8).join(", ")}`;
    throw new AmkError("ambiguous_path", `${endings.length} files end with ${written}.`, {
      kind: "usage",
      hint,
    });
  }
  if (path !== undefined)
    return line === undefined ? { type: "file", path } : lineOf(model, path, Number(line));
  if (existsSync(join(model.root, written))) throw unusablePath(model, written);
  const standsNowhere = searchText(model, { texts: [argument] }).matches.length === 0;
  return { type: "unknown", suggestions: lookup.suggestions, standsNowhere };
}

function lineOf(model: Model, path: string, line: number): Target {
  const lines = projectText(model).linesOf(path) ?? [];
  if (line >= 1 && line <= lines.length)
    return lines[line - 1]?.trim() ? { type: "line", path, line } : { type: "file", path };
  throw new AmkError("invalid_input", `${path} has no line ${line}.`, {
    kind: "usage",
    hint: lines.length > 0 ? `Name a line from 1 to ${lines.length}.` : "Name the file alone.",
  });
}

function unusablePath({ root }: Model, path: string): AmkError {
  const isFolder = statSync(join(root, path)).isDirectory();
  const problem = isFolder ? "is a folder" : "is not among the files that amk reads";
  return new AmkError("invalid_input", `${path || "."} ${problem}.`, {
    kind: "usage",
    hint: isFolder
      ? "Name a file, a symbol or path:line."
      : `"amk coverage ${path}" says which rule leaves it out.`,
  });
}

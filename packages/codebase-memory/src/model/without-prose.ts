import { dialectOf } from "@amk/core/source";
import { LANGUAGES } from "../languages/catalog.js";
import type { FileRow } from "./model.js";

/** The code in a string, as in `${this}`, and the ends of its lines. */
const KEPT_IN_STRING = /[$#]\{[^{}]*\}|\n/g;

/**
 * The lines of source without their comments and prose, by a rough reading that needs no parser.
 * A string of several words is prose, while one of a single word may well name a type.
 */
export function withoutProse(lines: readonly string[], file: Pick<FileRow, "path" | "language">): string[] {
  // A script may have no extension of its own.
  const usual = LANGUAGES.find(({ name }) => name === file.language)?.extensions[0];
  const dialect = dialectOf(file.path) ?? dialectOf(`.${usual}`);
  if (!dialect) return [...lines];

  const code = lines.join("\n").replace(dialect.token, (found, comment: string | undefined) => {
    if (comment !== undefined || found.startsWith("/")) return found.replace(/.+/g, " ");
    return /\s/.test(found) ? ` ${found.match(KEPT_IN_STRING)?.join("") ?? ""} ` : found;
  });
  return code.split("\n");
}

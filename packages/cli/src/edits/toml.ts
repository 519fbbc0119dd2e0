import { isDeepStrictEqual } from "node:util";
import { AmkError } from "@amk/core";
import { appendParagraph, cutParagraph, withLineEnding } from "@amk/core/edits";
import { parse, TomlError } from "smol-toml";
import type { Presence, TableMark } from "./part.js";

// TOML gets no marker comments. A host that rewrites the file adds its tables above a final comment, which would put them
// between the markers.

export function presenceInToml(text: string, mark: TableMark): Presence {
  const table = tableIn(text, mark);
  if (table === undefined) return "absent";
  return isDeepStrictEqual(table, tableIn(mark.text, mark)) ? "exact" : "altered";
}

export function addToToml(text: string, mark: TableMark): string {
  const extended = appendParagraph(text, mark.text);
  try {
    parse(withoutMark(extended));
    return extended;
  } catch {
    throw new AmkError("invalid_settings", `"${mark.at[0]}" is written in a form that cannot be added to.`, {
      hint: `Write each of its entries as a table, under [${mark.at[0]}.NAME].`,
    });
  }
}

/** A table that was altered stays. */
export function removeFromToml(text: string, mark: TableMark): string {
  if (presenceInToml(text, mark) !== "exact") return text;
  for (const written of [mark.text, withLineEnding(mark.text, "\r\n")]) {
    const start = text.lastIndexOf(written);
    if (start >= 0) return cutParagraph(text, start, start + written.length);
  }
  return text;
}

function tableIn(text: string, { at }: TableMark): unknown {
  try {
    return at.reduce<unknown>((table, key) => Reflect.get(Object(table), key), parse(withoutMark(text)));
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    throw new AmkError("invalid_toml", `Line ${error.line} is not valid TOML.`, { hint: "Mend that line." });
  }
}

const withoutMark = (text: string) => text.replace(/^\ufeff/, "");

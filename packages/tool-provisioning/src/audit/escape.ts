import { stripVTControlCharacters } from "node:util";
import { oneLine, printable } from "@amk/core/output";

/** One line in which no character is markup. */
export function markdownText(text: string): string {
  return oneLine(printable(stripVTControlCharacters(text))).replace(/[\\`*_[\]<>|&]/g, "\\$&");
}

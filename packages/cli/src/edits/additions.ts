import { readBlock, removeBlock, writeBlock } from "@amk/core/edits";
import { addToJson, removeFromJson, presenceInJson } from "./json.js";
import type { Addition, Mark, Presence } from "./part.js";
import { addToToml, removeFromToml, presenceInToml } from "./toml.js";

export function presenceOf(text: string, addition: Addition): Presence {
  if (addition.kind === "table") return presenceInToml(text, addition);
  if (addition.kind !== "block") return presenceInJson(text, addition);
  const body = readBlock(text, addition.name, addition);
  if (body === undefined) return "absent";
  return body === addition.body.trim() ? "exact" : "altered";
}

export function add(text: string, addition: Addition): string {
  if (addition.kind === "block") return writeBlock(text, addition.name, addition.body, addition);
  return addition.kind === "table" ? addToToml(text, addition) : addToJson(text, addition);
}

/** Removes the marks in reverse order, so that each removal restores the text from before that addition. */
export function remove(text: string, marks: readonly Mark[]): string {
  return marks.reduceRight((rest, mark) => {
    if (mark.kind === "block") return removeBlock(rest, mark.name, mark);
    return mark.kind === "table" ? removeFromToml(rest, mark) : removeFromJson(rest, mark);
  }, text);
}

/** Whether a server entry is still there after `remove`. That happens when the user has edited it. */
export function isStillPresent(text: string, mark: Mark): mark is Extract<Mark, { at: unknown }> {
  return (mark.kind === "member" || mark.kind === "table") && presenceOf(text, mark) !== "absent";
}

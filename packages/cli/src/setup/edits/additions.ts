import { readBlock, removeBlock, writeBlock } from "@amk/core/edits";
import { addToJson, removeFromJson, standingInJson } from "./json.js";
import type { Addition, Mark, Standing } from "./part.js";
import { addToToml, removeFromToml, standingInToml } from "./toml.js";

export function standingOf(text: string, addition: Addition): Standing {
  if (addition.kind === "table") return standingInToml(text, addition);
  if (addition.kind !== "block") return standingInJson(text, addition);
  const body = readBlock(text, addition.name, addition);
  if (body === undefined) return "absent";
  return body === addition.body.trim() ? "exact" : "altered";
}

export function add(text: string, addition: Addition): string {
  if (addition.kind === "block") return writeBlock(text, addition.name, addition.body, addition);
  return addition.kind === "table" ? addToToml(text, addition) : addToJson(text, addition);
}

/** Last first, so that each leaves the text as it found it. */
export function remove(text: string, marks: readonly Mark[]): string {
  return marks.reduceRight((rest, mark) => {
    if (mark.kind === "block") return removeBlock(rest, mark.name, mark);
    return mark.kind === "table" ? removeFromToml(rest, mark) : removeFromJson(rest, mark);
  }, text);
}

/** Whether a server entry is still there after `remove`, as it is once the user has made it their own. */
export function lingers(text: string, mark: Mark): mark is Extract<Mark, { at: unknown }> {
  return (mark.kind === "member" || mark.kind === "table") && standingOf(text, mark) !== "absent";
}

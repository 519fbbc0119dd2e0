import { fencedLines } from "@amk/core/text";
import { afterBullet, BOX, LABEL } from "./marks.js";

const FRONT_MATTER = /^---\n[\w-]+:.*?\n---(?=\n|$)/s;
const ITEM = /^(?:[-*+]|\d+[.)])[ \t]/;
const ODD_SPACES = /[\u00a0\u2000-\u200a\u202f\u3000]/g;
const INVISIBLES = /[\u200b\ufeff]/g;

/** Spells what people mean as Markdown as the parser expects it. Every line keeps its number. */
export function tidy(markdown: string): string {
  const normalized = markdown
    .replace(INVISIBLES, "")
    .replace(FRONT_MATTER, (matter) => matter.replace(/[^\n]/g, ""))
    .replace(/\[\u00a0\]/g, "☐")
    .replace(ODD_SPACES, " ")
    .replace(/^([ \t]*)(?:[•◦▪‣●○·–—] +|[•・](?=\S))/gm, "$1- ")
    .replace(/^([ \t]*[-*+])(?=\[[ xX]\])/gm, "$1 ")
    .replace(/^(#{2,6})(?=\p{L})/gmu, "$1 ");
  return withListsAtMargin(withPastedItems(normalized));
}

/** Makes an item of each line that starts like one. The parser would join it to the item above. */
function withPastedItems(markdown: string): string {
  const written = markdown.split("\n");
  const fenced = fencedLines(written);
  let isInList = false;
  let isAfterBlank = false;
  const lines = written.map((line, at) => {
    const text = line.trimStart();
    const indent = line.slice(0, line.length - text.length);
    // An opening fence goes on, since it may end a list.
    if (fenced[at] && fenced[at - 1]) return line;

    if (indent === "" && text !== "" && (isAfterBlank || /^#+ /.test(text))) isInList = false;
    isAfterBlank = text === "";
    const startsAnew = isInList && (BOX.test(text) || (indent === "" && LABEL.test(text)));
    const item = afterBullet(text) ?? (startsAnew ? text : undefined);
    isInList ||= item !== undefined || ITEM.test(text);
    return item === undefined ? line : `${indent}- ${item}`;
  });
  return lines.join("\n");
}

/** Moves a list that is indented as a whole to the margin. At four spaces, the parser would not take it for one. */
function withListsAtMargin(markdown: string): string {
  // How far the list is indented that the line lies in, if it lies in one.
  let margin: string | undefined;
  const lines = markdown.split("\n").map((line) => {
    const indent = /^[ \t]*/.exec(line)?.[0] ?? "";
    const isItem = ITEM.test(line.slice(indent.length));
    if (isItem && (margin === undefined || indent.length < margin.length)) margin = indent;
    else if (!isItem && indent === "" && line !== "") margin = undefined;
    return margin && line.startsWith(margin) ? line.slice(margin.length) : line;
  });
  return lines.join("\n");
}

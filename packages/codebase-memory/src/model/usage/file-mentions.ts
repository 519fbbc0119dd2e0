// A file can be loaded by its name in a string, a script or a format that amk does not parse.
import { fileNameOf, folderOf, stemOf } from "../../languages/paths.js";
import { moduleNamesOf } from "../imports.js";
import type { Model } from "../model.js";
import { canRun } from "../text/context.js";
import { meaningOf } from "../text/meanings.js";
import { searchText, type Match } from "../text/search.js";
import { asMention } from "./positions.js";
import { byWeight, type Mention } from "./tiers.js";

export function mentionsOfFile(model: Model, path: string): Mention[] {
  const { matches } = searchText(model, { texts: moduleNamesOf(path) });
  const mentions = matches
    .filter((match) => match.file.path !== path && isPathTo(match, path))
    .flatMap((match) => {
      const meaning = meaningOf(model, match);
      const isText = meaning.is === "text" && meaning.context !== "code" && canRun(meaning.context);
      return isText ? [asMention(model, match, meaning.context)] : [];
    });
  return byWeight(mentions);
}

/** Whether a match ends a path or a dotted name whose folder, if it shows one, is the file's. */
function isPathTo({ file, offset, spelling }: Match, path: string): boolean {
  const before = file.text.slice(Math.max(0, offset - 100), offset);
  const after = file.text.slice(offset + spelling.length, offset + spelling.length + 20);
  if (/^[-/]/.test(after)) return false;
  const home = spelling === stemOf(path) ? folderOf(path) : folderOf(folderOf(path));
  const [, parent] = /([\w-]+)[./\\]$/.exec(before) ?? [];
  if (parent !== undefined) return parent === fileNameOf(home);
  return (
    /[.~@#]\/$/.test(before) || (!before.endsWith("-") && `${spelling}${after}`.startsWith(fileNameOf(path)))
  );
}

// The uses of a text that is no symbol of the project: a setting, a key, a message, or a dependency's name.
import { OCCURRENCE_ROLES, type Occurrence } from "../../facts/occurrences.js";
import { stemOf } from "../../languages/paths.js";
import { uniqueBy } from "../lists.js";
import type { Model } from "../model.js";
import { meaningOf } from "../text/meanings.js";
import { searchText, type Match } from "../text/search.js";
import { sortedInto } from "./account.js";
import { withMachineWrittenApart } from "./machine-written.js";
import { positionOf } from "./positions.js";
import type { Judged } from "./sort-matches.js";
import { byPosition, positionKey, type Tiers } from "./tiers.js";

/** Nothing is left out as a namesake, unless the text is known to be a dependency's name. */
export function accountForText(
  model: Model,
  text: string,
  { isExternal = false, owner }: { isExternal?: boolean; owner?: string } = {},
): Tiers {
  const whole = searchText(model, { texts: [text] });
  // A part of a message may start or end inside a word.
  const { matches, unread } =
    whole.matches.length === 0 && /\s/.test(text)
      ? searchText(model, { texts: [text], withinWords: true })
      : whole;

  // An import can give the name another spelling, which only the index knows.
  const external = new Set<Occurrence>(
    model.occurrences.untracedNamed(text, OCCURRENCE_ROLES).filter(isExternalName),
  );
  const judged: Judged[] = [];
  for (const match of [...matches, ...nestedKeys(model, text), ...unprefixedVariables(model, text)]) {
    const meaning = meaningOf(model, match);
    const [occurrence] = meaning.is === "occurrence" ? meaning.occurrences : [];
    const isOwn = occurrence ? "symbol" in occurrence : meaning.is !== "text";
    if (occurrence && isExternalName(occurrence)) external.add(occurrence);
    else if (meaning.is === "text" && meaning.context !== "code")
      judged.push({ match, meaning, verdict: meaning.context });
    else judged.push({ match, meaning, verdict: isExternal && isOwn ? "namesake" : "possible" });
  }
  const { possible, mentions, namesakes } = sortedInto(model, judged, owner ? [owner] : []);
  const certain = uniqueBy(
    [...external].map((each) => positionOf(model, each)),
    positionKey,
  );
  return withMachineWrittenApart(model, {
    certain: certain.sort(byPosition),
    possible: possible.sort(byPosition),
    mentions,
    namesakes: namesakes.length,
    unread,
  });
}

function isExternalName(occurrence: Occurrence): boolean {
  return "reason" in occurrence && occurrence.reason === "external";
}

/** A library that fills a struct from the environment adds the program's prefix, so `APP_HTTP_PORT` is `env:"HTTP_PORT"`. */
function unprefixedVariables(model: Model, text: string): Match[] {
  const rest = /^[A-Z\d]+_([A-Z][A-Z\d_]+)$/.exec(text)?.[1];
  if (rest === undefined) return [];
  return searchText(model, { texts: [rest] }).matches.filter(({ file, offset }) =>
    /\benv(config)?:"$/.test(file.text.slice(Math.max(0, offset - 12), offset)),
  );
}

const KEY = /^(\s*)(?:- )?["']?([\w.-]+)["']?\s*(?::|=>)/;

/** A translation or a setting such as `login.title` is defined as `title`, indented below `login`. */
function nestedKeys(model: Model, text: string): Match[] {
  const [, parents, last] = /^([\w-]+(?:\.[\w-]+)*)\.([\w-]+)$/.exec(text) ?? [];
  if (parents === undefined || last === undefined) return [];
  return searchText(model, { texts: [last] }).matches.filter(({ file, line, column }) => {
    const [head = "", indentation = "", key] = KEY.exec(file.lineText(line)) ?? [];
    if (key?.split(".").at(-1) !== last || column > head.length) return false;
    let [path, depth] = [key, indentation.length];
    for (let above = line - 1; above > 0 && depth > 0 && path.length < text.length; above--) {
      const [, outer = "", parent] = KEY.exec(file.lineText(above)) ?? [];
      if (parent !== undefined && outer.length < depth) [path, depth] = [`${parent}.${path}`, outer.length];
    }
    // The first part of a key is often the name of its file.
    return path !== key && (path === text || `${stemOf(file.path)}.${path}` === text);
  });
}

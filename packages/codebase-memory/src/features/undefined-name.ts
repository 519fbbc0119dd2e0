// What there is to say about a name that no indexed symbol has.
import { counted, listed } from "@amk/core/output";
import { lastPartOf, splitSymbolArgument } from "../model/lookup.js";
import { missingMember } from "../model/missing-member.js";
import type { Model } from "../model/model.js";
import { canRun, contextOf } from "../model/text/context.js";
import { blockNamedAt } from "../model/text/named-blocks.js";
import { searchText } from "../model/text/search.js";
import { unsearchedLimits } from "../model/usage/limits.js";
import { dependencySymbols, type DependencySymbol } from "./dependency-symbols.js";

export interface UndefinedName {
  /** The packages that the project takes this name from. */
  dependencies: DependencySymbol[];
  /** The files that may hold a definition which the index lacks. */
  limits: string[];
}

export function undefinedName(model: Model, symbol: string): UndefinedName {
  const { path: module, name: qualified } = splitSymbolArgument(symbol);
  const name = lastPartOf(qualified);
  const missing = missingMember(model, symbol);
  // A package's name says nothing about a member of the project's own type.
  const all = missing ? [] : dependencySymbols(model, name);
  const owner = module ?? qualified.split(".")[0] ?? "";
  const chosen = all.filter(({ from }) => owner !== name && from.toLowerCase().includes(owner.toLowerCase()));

  const { matches, unread } = searchText(model, { texts: [name] });
  const unparsed = matches.filter(
    (match) =>
      (!missing || match.file.source) &&
      !blockNamedAt(match) &&
      (!match.file.source || match.file.source.problem !== null) &&
      canRun(contextOf(match)),
  );
  const places = [
    ...new Map(unparsed.toReversed().map(({ file, line }) => [file.path, `${file.path}:${line}`])).values(),
  ].reverse();
  const where = `${counted(places.length, "file")} that amk could not parse in full may define it: ${listed(places, 3)}`;
  return {
    dependencies: chosen.length > 0 ? chosen : all,
    limits: [
      ...(missing ? [missing.note] : []),
      ...(places.length > 0 ? [where] : []),
      ...unsearchedLimits(model, unread),
    ],
  };
}

// A walk follows only what the index holds. This finds the places that it cannot follow.
import { counted } from "@amk/core/output";
import { uniqueBy } from "../../model/lists.js";
import type { Model, SymbolRow } from "../../model/model.js";
import { canRun } from "../../model/text/context.js";
import { accountFor } from "../../model/usage/account.js";
import { mentionsOfFile } from "../../model/usage/file-mentions.js";
import { checkoutLimits, usageLimits } from "../../model/usage/limits.js";
import { byWeight, type Mention } from "../../model/usage/tiers.js";

export interface Unaccounted {
  /** The names of the symbols or files in strings, templates, settings and other languages. */
  mentions: Mention[];
  /** Why more may depend on them than a walk finds. */
  limits: string[];
}

/** A search for more names than this would open nearly every file. */
const MAX_NAMES = 40;
const MAX_FILES = 10;

/** `paths` are files that changed, or were asked about, as a whole. Mentions within them are left out. */
export function unaccountedFor(
  model: Model,
  symbols: readonly SymbolRow[],
  paths: readonly string[] = [],
): Unaccounted {
  if (new Set(symbols.map(({ name }) => name)).size > MAX_NAMES || paths.length > MAX_FILES) {
    const unsearched = 'there are too many names to seek in strings and templates ("amk uses" seeks one)';
    return { mentions: [], limits: [unsearched, ...checkoutLimits(model)] };
  }
  const account = accountFor(model, symbols);
  const isOutside = ({ path }: { path: string }) => !paths.includes(path);
  const isUnused = !account.certain.some((use) => use.role !== "import" && isOutside(use));
  const all = [
    ...account.mentions.filter(isOutside),
    ...paths.flatMap((path) => mentionsOfFile(model, path)),
  ];
  const mentions = uniqueBy(byWeight(all), ({ path, line }) => `${path}:${line}`).filter(
    ({ context }) => isUnused || canRun(context),
  );

  const possible = account.possible.filter(isOutside).length;
  return {
    mentions,
    limits: [
      ...(possible > 0 ? [`${counted(possible, "place")} could not be traced`] : []),
      ...usageLimits(model, symbols, { ...account, mentions }, isUnused),
    ],
  };
}

import { listed } from "@amk/core/output";
import { untracedLanguages } from "../../model/gaps.js";
import { uniqueBy } from "../../model/lists.js";
import type { Model, SymbolRow } from "../../model/model.js";
import { ownerOf } from "../../model/relatives.js";
import { localeFileAt } from "../../model/text/locales.js";
import type { Mention } from "../../model/usage/tiers.js";
import { useCount } from "../../model/uses.js";
import { unaccountedFor, type Unaccounted } from "../impact/unaccounted.js";

/** With more definitions than this, as with `GET` or `run`, a string that has the name says nothing about one of them. */
const MAX_NAMESAKES = 5;

/** What may use the changed symbols in ways that a walk cannot follow. */
export function unaccountedForChanges(model: Model, changed: readonly SymbolRow[]): Unaccounted {
  // A member that nothing uses may still be reached through a type that is loaded by its name.
  const owners = changed.flatMap((each) => (useCount(model, each.id) === 0 && ownerOf(model, each)) || []);
  const symbols = uniqueBy(
    [...changed, ...owners.filter(({ id }) => useCount(model, id) === 0)],
    ({ id }) => id,
  );
  const common = new Set(
    symbols.map(({ name }) => name).filter((name) => model.symbols.count({ name }) > MAX_NAMESAKES),
  );
  const sought = symbols.filter(({ name }) => !common.has(name));
  const { mentions, limits } =
    sought.length > 0 ? unaccountedFor(model, sought) : { mentions: [], limits: [] };

  // The callers report the untraced languages of all changed files.
  const [untraced] = untracedLanguages(new Set(sought.map(({ family }) => family)));
  const unsought =
    common.size > 0 ? [`names as common as ${listed([...common], 2)} were not sought in strings`] : [];
  const isTranslation = ({ path, context }: Mention) => context === "prose" && localeFileAt(path);
  return {
    mentions: mentions.filter((each) => !isTranslation(each)),
    limits: [...limits.filter((limit) => limit !== untraced), ...unsought],
  };
}

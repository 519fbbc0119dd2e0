// The symbols that a query spells out.
import { lastPartOf } from "../../model/lookup.js";
import { groupBy } from "../../model/lists.js";
import type { Model, SymbolRow } from "../../model/model.js";
import type { Query } from "./query.js";

const MAX_NAMES = 30;
/** A name with more definitions than this is too ambiguous to use. */
const MAX_NAMESAKES = 12;
const IN_BODY = 0.5;

/** By id: 1 for the only symbol of a name that the title has, and less for one of several or one in the body. */
export function namedSymbols(model: Model, { title, body }: Query): Map<number, number> {
  const weights = new Map<string, number>();
  // A query of one word may be a name, however plain it is.
  for (const name of /^\S+$/.test(title) ? [title, ...namesIn(title)] : namesIn(title)) weights.set(name, 1);
  for (const name of namesIn(body))
    if (weights.size < MAX_NAMES && !weights.has(name)) weights.set(name, IN_BODY);

  const names = [...weights.keys()].map(lastPartOf);
  const byName = groupBy(model.symbols.where({ names, isLocal: false }), ({ name }) => name);
  const named = new Map<number, number>();
  for (const [written, weight] of weights) {
    const definitions = meantBy(written, byName.get(lastPartOf(written)) ?? []);
    for (const { id } of definitions)
      named.set(id, Math.max(named.get(id) ?? 0, weight / Math.sqrt(definitions.length)));
  }
  return named;
}

/** Words that are written as code is: in backticks, before `()`, or with a dot, an underscore or an inner capital. */
function namesIn(text: string): string[] {
  const dotted = text.replace(/(?<=\w)(::|#|->)(?=[A-Za-z_])/g, ".");
  return [...dotted.matchAll(/(`?)([\p{L}_$][\p{L}\p{N}_$]*(?:\.[\p{L}_$][\p{L}\p{N}_$]*)*)(\(?)/gu)]
    .filter(([, tick, name = "", call]) => tick || call || /[._]|.\p{Lu}\p{Ll}|\p{Ll}\p{Lu}/u.test(name))
    .map(([, , name = ""]) => name)
    .slice(0, 10 * MAX_NAMES);
}

/** `utils.text.wrap` means the `wrap` whose class or path has most of the words before it. */
function meantBy(written: string, namesakes: readonly SymbolRow[]): SymbolRow[] {
  const owners = written.split(".").slice(0, -1);
  const fit = ({ path, qualifiedName, isTest }: SymbolRow) =>
    owners.filter((owner) => `${path}.${qualifiedName}`.split(/[./]/).includes(owner)).length - isTest / 2;
  const best = namesakes.reduce((most, symbol) => Math.max(most, fit(symbol)), -1);
  const fitting = namesakes.filter((symbol) => fit(symbol) === best);
  return fitting.length > MAX_NAMESAKES ? [] : fitting;
}

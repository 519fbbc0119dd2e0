// `const send = transmit` gives a function another name, and a call of `send` is then a call of `transmit`.
import { operandsOf, type FileFacts } from "../../facts/model.js";
import type { TracedOccurrence } from "../../facts/occurrences.js";
import { SLOTS_PER_FILE, fileIdOf } from "../../facts/symbol-ids.js";
import { memoize } from "../memoize.js";
import type { Model, SymbolRow } from "../model.js";

export interface Alias {
  symbol: SymbolRow;
  /** The place where it is given its value. */
  definition: TracedOccurrence;
}

const RUNNABLE_KINDS = new Set(["function", "method", "class"]);
const HOLDING_KINDS = new Set(["constant", "variable", "property", "function"]);

/** The constants that hold this function or class and nothing else, directly or through one another. */
export function aliasesOf(model: Model, original: SymbolRow): Alias[] {
  if (!RUNNABLE_KINDS.has(original.kind)) return [];
  const aliases = new Map<number, Alias>();
  const reached = new Set([original.id]);
  for (const id of reached) {
    for (const definition of model.occurrences.of(id, ["read"])) {
      const holder = model.symbols.summaryOf(definition.enclosing);
      // An alias is a short declaration, so most readers are ruled out before any facts are decoded.
      if (!holder || holder.endLine - holder.line > 2 || reached.has(holder.id)) continue;
      const [symbol] = model.symbols.where({ ids: [holder.id] });
      if (!symbol || !HOLDING_KINDS.has(symbol.kind) || !isWholeValue(model, definition)) continue;
      const writes = model.occurrences.of(holder.id, ["write"]);
      if (
        writes.some(
          ({ line, enclosing }) => line !== symbol.line || fileIdOf(enclosing) !== fileIdOf(holder.id),
        )
      )
        continue;
      aliases.set(holder.id, { symbol, definition });
      reached.add(holder.id);
    }
  }
  return [...aliases.values()];
}

const factsAndSites = memoize((model, file: number) => ({
  facts: model.factsOf(file),
  sites: model.sitesOf(file),
}));

/** Whether an occurrence is all that the variable around it holds. */
function isWholeValue(model: Model, { enclosing, line, column }: TracedOccurrence): boolean {
  const { facts, sites } = factsAndSites(model, fileIdOf(enclosing));
  const holder = facts?.declarations.find(
    ({ symbol, role }) => symbol === enclosing % SLOTS_PER_FILE && role === "variable",
  );
  const value = facts && holder?.value !== undefined ? withoutRead(facts, holder.value) : undefined;
  return sites.some((site) => site.line === line && site.column === column && site.target === value);
}

function withoutRead(facts: FileFacts, id: number): number | undefined {
  const expression = facts.expressions[id];
  return expression?.[0] === "value" ? operandsOf(expression)[0] : id;
}

import { CALL_ROLES, USE_ROLES, isCall, isUnsettled } from "../facts/occurrences.js";
import type {
  Occurrence,
  OccurrenceRole,
  TracedOccurrence,
  UntracedOccurrence,
  Via,
} from "../facts/occurrences.js";
import { fileIdOf } from "../facts/symbol-ids.js";
import { byPathAndLine, compareText, uniqueBy } from "./lists.js";
import type { FileRow, Model, SymbolRow } from "./model.js";

/** A place in the code, and the symbol that it is in: `null` at the top level of a file. */
export interface Place {
  path: string;
  line: number;
  from: string | null;
}

export interface Target {
  name: string;
  qualifiedName: string;
  path: string;
  line: number;
}

/** A use of a symbol that was traced to its definition. */
export interface Use extends Place {
  to: Target;
  via: Via;
}

export function targetOf({ name, qualifiedName, path, line }: Target): Target {
  return { name, qualifiedName, path, line };
}

/** A place with its file. */
export interface Placed<Item> extends Place {
  file: FileRow;
  occurrence: Item;
}

/** The places of some occurrences, by path and line. Written code comes before tests and generated code. */
export function placesOf<Item extends Occurrence>(
  model: Model,
  occurrences: readonly Item[],
): Placed<Item>[] {
  const places = occurrences.flatMap((occurrence) => {
    const { enclosing, line } = occurrence;
    const file = model.files.withId(fileIdOf(enclosing));
    const from = model.symbols.summaryOf(enclosing)?.qualifiedName ?? null;
    return file ? { path: file.path, line, from, file, occurrence } : [];
  });
  return places.sort(
    (a, b) =>
      a.file.isTest - b.file.isTest ||
      a.file.isGenerated - b.file.isGenerated ||
      byPathAndLine(a, b) ||
      compareText(a.from ?? "", b.from ?? ""),
  );
}

/** The lines that use a symbol in one of `roles`. A line that lies in two symbols is listed for each. */
export function usesOf(model: Model, symbol: SymbolRow, roles: readonly OccurrenceRole[]): Use[] {
  const to = targetOf(symbol);
  return placesOf(model, oncePerLine(model.occurrences.of(symbol.id, roles))).map(
    ({ path, line, from, occurrence }) => ({ path, line, from, to, via: occurrence.via }),
  );
}

/** These occurrences as uses, once for each line and symbol, in the order of their places and then of their targets. */
export function asUses(model: Model, occurrences: readonly TracedOccurrence[]): Use[] {
  const uses = oncePerLine(occurrences).flatMap(({ enclosing, line, symbol, via }): Use | never[] => {
    const path = model.files.withId(fileIdOf(enclosing))?.path;
    const home = model.files.withId(fileIdOf(symbol))?.path;
    const target = model.symbols.summaryOf(symbol);
    if (path === undefined || home === undefined || !target) return [];
    const { name, qualifiedName } = target;
    const from = model.symbols.summaryOf(enclosing)?.qualifiedName ?? null;
    return { path, line, from, to: { name, qualifiedName, path: home, line: target.line }, via };
  });
  return uses.sort(
    (a, b) =>
      byPathAndLine(a, b) ||
      byPathAndLine(a.to, b.to) ||
      compareText(a.to.qualifiedName, b.to.qualifiedName) ||
      compareText(a.from ?? "", b.from ?? ""),
  );
}

/** The calls that use a name and could not be traced. Any symbol of that name may be what they call. */
export function unknownCalls(model: Model, name: string): UntracedOccurrence[] {
  return model.occurrences.untracedNamed(name, CALL_ROLES).filter(isUnsettled);
}

/** How much the code depends on a symbol: each line that calls it counts, and so does each symbol that refers to it. */
export function useCount(model: Model, id: number): number {
  const uses = model.occurrences.of(id, USE_ROLES);
  return new Set(uses.map(({ enclosing, line, role }) => (isCall(role) ? `${enclosing} ${line}` : enclosing)))
    .size;
}

function oncePerLine(occurrences: readonly TracedOccurrence[]): TracedOccurrence[] {
  return uniqueBy(occurrences, ({ symbol, enclosing, line }) => `${symbol} ${enclosing} ${line}`);
}

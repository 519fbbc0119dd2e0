import { page, type Page, type PageRequest } from "@amk/core/output";
import { CALL_ROLES, type Occurrence, type UntracedOccurrence } from "../facts/occurrences.js";
import { fileIdOf } from "../facts/symbol-ids.js";
import { findFiles } from "../model/files.js";
import { CALLS_ARE_OFF, untracedLanguages } from "../model/gaps.js";
import { compareText } from "../model/lists.js";
import { lookUpSymbol } from "../model/lookup.js";
import type { Model, SymbolRow } from "../model/model.js";
import { toCodeSymbol, type CodeSymbol } from "../model/symbols.js";
import { asUses, type Use } from "../model/uses.js";

/** `items` has each callee once for each definition, at the line of its first call. */
export interface Callees extends Page<Use & { calls: number; cell?: number }> {
  definitions: Page<CodeSymbol>;
  /** The files that were asked about, when the argument is a path. */
  files: string[];
  /** The names of calls that could not be traced. Calls that surely lead into dependencies are in neither list. */
  unresolved: Page<string>;
  /** It may call more of the project than `items` has. */
  lowerBound: boolean;
  limits: string[];
  suggestions: string[];
}

/** What a symbol, with all that is nested in it, or a whole file calls. */
export function callees(model: Model, target: string, request: PageRequest): Callees {
  const files = findFiles(model, target);
  const { matches, suggestions } =
    files.length > 0 ? { matches: [], suggestions: [] } : lookUpSymbol(model, target);

  const scopes = [
    ...files.map(({ id }) => ({ file: id, isInside: () => true })),
    ...matches.map((match) => ({
      file: fileIdOf(match.id),
      isInside: (each: Occurrence) => isWithin(model, each, match),
    })),
  ];
  const found = scopes.flatMap(({ file, isInside }) =>
    oncePerTarget(asUses(model, model.occurrences.tracedIn(file, CALL_ROLES).filter(isInside))),
  );
  const unknown = scopes.flatMap(({ file, isInside }) =>
    model.occurrences
      .untracedIn(file, CALL_ROLES)
      .filter((call) => isInside(call) && mayStayInside(model, call))
      .sort((a, b) => a.line - b.line || compareText(a.name, b.name)),
  );
  const families = new Set([...files, ...matches].map(({ family }) => family));
  const broken = [...new Set(scopes.map(({ file }) => file))].flatMap((id) => {
    const file = model.files.withId(id);
    return file?.detail ? [`${file.path} ${file.detail}`] : [];
  });
  const limits = [...(model.callsAreOn ? untracedLanguages(families) : [CALLS_ARE_OFF]), ...broken];
  return {
    ...page(found, request),
    definitions: page(matches.map(toCodeSymbol), { limit: request.limit }),
    files: files.map(({ path }) => path),
    unresolved: page([...new Set(unknown.map(({ name }) => name))], { limit: request.limit }),
    lowerBound: unknown.length + limits.length > 0,
    limits,
    suggestions,
  };
}

/** A call on what a dependency returned can reach the project only if something here has that name. */
function mayStayInside(model: Model, { reason, name }: UntracedOccurrence): boolean {
  return reason === "unknown" || (reason === "indirect" && model.symbols.count({ name }) > 0);
}

/** Two symbols can share a line, so the lines alone do not decide. */
export function isWithin(model: Model, { line, enclosing }: Occurrence, symbol: SymbolRow): boolean {
  if (line < symbol.startLine || line > symbol.endLine) return false;
  return `${model.symbols.summaryOf(enclosing)?.qualifiedName}.`.startsWith(`${symbol.qualifiedName}.`);
}

function oncePerTarget(calls: readonly Use[]): (Use & { calls: number })[] {
  const byTarget = new Map<string, Use & { calls: number }>();
  for (const call of calls) {
    const key = `${call.to.path}:${call.to.line}:${call.to.qualifiedName}`;
    const first = byTarget.get(key) ?? { ...call, calls: 0 };
    first.calls++;
    byTarget.set(key, first);
  }
  return [...byTarget.values()];
}

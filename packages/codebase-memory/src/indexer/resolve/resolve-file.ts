import type { ExpressionId } from "../../facts/model.js";
import {
  isCall,
  type CallCounts,
  type Occurrence,
  type OccurrenceRole,
  type UntracedReason,
} from "../../facts/occurrences.js";
import type { Site } from "../../facts/sites.js";
import { symbolId } from "../../facts/symbol-ids.js";
import type { Family } from "../../languages/catalog.js";
import type { Semantics } from "../../languages/description.js";

import { accessedBy, type Accessed } from "./accesses.js";
import { Evaluator, type Trace } from "./evaluator.js";
import { isSurelyExternal } from "./externals.js";
import { receiverDoubt } from "./lambda-receivers.js";
import { DROPPED, expand, isForeign, type Declared, type Value, type Values } from "./values.js";
import type { SourceFile, Workspace } from "./workspace.js";
import { withoutMarks, writtenName, type WrittenName } from "./written-names.js";

export interface Resolution {
  occurrences: Occurrence[];
  calls: CallCounts;
  trace: Trace;
}

/** What a site's expression means: some symbols, or else a name and the reason why it has none. */
interface Meaning {
  symbols: readonly Declared[];
  accessed: readonly Accessed[];
  reason: UntracedReason;
  written: WrittenName | undefined;
}

/** Turns the sites of one file into occurrences. */
export function resolveFile(
  file: SourceFile,
  sites: readonly Site[],
  family: Family,
  semantics: Semantics,
  workspace: Workspace,
): Resolution {
  const evaluator = new Evaluator(workspace, family, semantics, file);
  const occurrences: Occurrence[] = [];
  const calls = { traced: 0, external: 0, unknown: 0 };
  // A file uses the same expression many times, so references keep their meanings. In C, a type and a value can differ.
  const [types, values] = [new Map<ExpressionId, Meaning>(), new Map<ExpressionId, Meaning>()];

  for (const { role, target, enclosing: slot, line, column } of sites) {
    const isReference = !isCall(role) && role !== "supertype";
    const references = role === "type" ? types : values;
    const meaning = (isReference && references.get(target)) || meaningOf(evaluator, file, target, role);
    if (isReference) references.set(target, meaning);
    const { symbols, accessed, reason, written } = meaning;
    const enclosing = symbolId(file.id ?? 0, slot);

    for (const { file: home, declaration, via } of symbols) {
      if (home.id === undefined || declaration.symbol === undefined) continue;
      const converts =
        role === "call" &&
        semantics.callingTypeConverts &&
        !["function", "variable"].includes(declaration.role);
      const symbol = symbolId(home.id, declaration.symbol);
      const runs = role === "read" && semantics.gettersAreCalled && declaration.isGetter;
      occurrences.push({
        enclosing,
        line,
        column,
        role: converts ? "type" : runs ? "call" : role,
        symbol,
        via,
      });
    }
    for (const each of accessed) {
      const { file: home, declaration, via } = each.symbol;
      const symbol = symbolId(home.id ?? 0, declaration.symbol ?? 0);
      occurrences.push({ enclosing, line, column, role: each.role ?? role, symbol, via });
    }
    if (written) {
      const { name, hasReceiver } = written;
      occurrences.push({ enclosing, line, column, role, name, reason, hasReceiver });
    }

    if (!isCall(role)) continue;
    if (symbols.length + accessed.length > 0) calls.traced++;
    else if (reason === "external" || reason === "indirect") calls.external++;
    else if (written) calls.unknown++;
  }
  return { occurrences, calls, trace: evaluator.trace };
}

function meaningOf(
  evaluator: Evaluator,
  file: SourceFile,
  target: ExpressionId,
  role: OccurrenceRole,
): Meaning {
  const { semantics } = evaluator;
  const values = throughUnnamed(evaluator, evaluator.site(target), role);
  const doubt = receiverDoubt(evaluator, file, target, role);
  const named = doubt === "strong" ? [] : symbolsAmong(values, role).filter(({ isGuess }) => !isGuess);
  const symbols = semantics.includesHeaders ? evaluator.headers.definitionOf(named, role) : named;
  const accessed = doubt === "strong" ? [] : accessedBy(evaluator, values);
  // If some values were dropped, the name may also mean a symbol that was not found.
  if (symbols.length + accessed.length > 0 && !values.includes(DROPPED) && !doubt)
    return { symbols, accessed, reason: "unknown", written: undefined };

  const key = writtenName(file, target, role);
  const name = key && withoutMarks(semantics.nameOfKey?.(key.name) ?? key.name);
  const reason = doubt && !values.every(isForeign) ? "unknown" : reasonOf(values, role);
  // A module or a parameter is not a member of an object, even where it is written like one.
  const isNoMember =
    reason === "unlisted" && (key?.isKeyword || values.every(({ kind }) => kind === "module"));
  const written = key && name ? { name, hasReceiver: key.hasReceiver && !isNoMember } : undefined;
  const isIndirect =
    reason === "external" && written && (doubt || !isSurelyExternal(evaluator, file, target));
  return { symbols, accessed, reason: isIndirect ? "indirect" : reason, written };
}

/** A call of a field or a module that is no symbol itself is a call of whatever it holds. */
function throughUnnamed(evaluator: Evaluator, values: Values, role: OccurrenceRole): Values {
  return expand(values, (value) => {
    if (value.kind === "module") {
      const itself = evaluator.modules.itself(value.unit);
      return itself.length > 0 || isCall(role) ? itself : [value];
    }
    if (
      value.kind === "declared" &&
      value.declaration.forwardsCalls &&
      (isCall(role) || role === "supertype")
    ) {
      const { file, declaration, bindings } = value;
      const held = evaluator.bounded(() =>
        throughUnnamed(evaluator, evaluator.evaluate(file, declaration.value, bindings), role),
      );
      return declaration.symbol === undefined ? held : [value, ...held];
    }
    const isUnnamed = value.kind === "declared" && value.declaration.symbol === undefined;
    return isCall(role) && isUnnamed && value.file.id !== undefined ? evaluator.force([value]) : [value];
  });
}

/** A type and a value may share a name; a call means the value. */
function symbolsAmong(values: Values, role: OccurrenceRole): Declared[] {
  const symbols = values.filter(
    (value): value is Declared =>
      value.kind === "declared" && value.declaration.symbol !== undefined && value.file.id !== undefined,
  );
  if (symbols.length <= 1 || !(isCall(role) || role === "supertype")) return symbols;

  const preferred = isCall(role) ? ["function", "class", "variable"] : ["class", "interface", "typeAlias"];
  const fitting = symbols.filter(({ declaration }) => preferred.includes(declaration.role));
  return fitting.length > 0 ? fitting : symbols;
}

function reasonOf(values: Values, role: OccurrenceRole): UntracedReason {
  if (values.length === 0 || values.includes(DROPPED) || values.some(isGuessedField)) return "unknown";
  const isOutside = values.every(
    (value) => value.kind === "external" || (value.kind === "declared" && value.file.id === undefined),
  );
  if (isOutside) return "external";
  // A variable that is called may hold any function, and a guess among overloads settles nothing.
  const isSettled = !isCall(role) && !values.some((value) => value.kind === "declared" && value.isGuess);
  return isSettled ? "unlisted" : "unknown";
}

function isGuessedField(value: Value): boolean {
  return value.kind === "declared" && value.isGuess === true && value.declaration.role === "variable";
}

import { runInNewContext } from "node:vm";
import { AmkError, messageOf, systemErrorCode } from "@amk/core";
import { page, type Page, type PageRequest } from "@amk/core/output";
import { fileIdOf } from "../facts/symbol-ids.js";
import type { SymbolKind } from "../facts/symbol-kinds.js";
import { filesOfModule } from "../model/files.js";
import type { Model } from "../model/model.js";
import { toCodeSymbol, type CodeSymbol } from "../model/symbols.js";

export interface SearchOptions extends PageRequest {
  kind?: SymbolKind;
  /** A folder or a file. */
  module?: string;
}

const MAX_PATTERN_LENGTH = 1_000;
const TIME_LIMIT_MS = 1_000;

/** The symbols whose own or qualified names match a regular expression. Matches of the own name come first. */
export function search(model: Model, pattern: string, request: SearchOptions): Page<CodeSymbol> {
  const expression = compile(pattern);
  const files = new Map(
    filesOfModule(model, request.module).map(({ id, isTest, isGenerated }, rank) => [
      id,
      { isTest, isGenerated, rank },
    ]),
  );
  const { ids, names, qualifiedNames, lines, areLocal } = model.symbols.columns(request.kind);

  const ranked: { id: number; line: number; rank: number; penalty: number }[] = [];
  withinTimeLimit(() =>
    ids.forEach((id, at) => {
      const file = files.get(fileIdOf(id));
      if (!file) return;
      const qualifiedName = qualifiedNames[at];
      const isOwnName = expression.test(names[at] ?? "");
      if (!isOwnName && !(qualifiedName && expression.test(qualifiedName))) return;
      const penalty = (isOwnName ? 0 : 8) + 4 * file.isGenerated + 2 * file.isTest + (areLocal[at] ?? 0);
      ranked.push({ id, line: lines[at] ?? 0, rank: file.rank, penalty });
    }),
  );
  ranked.sort((a, b) => a.penalty - b.penalty || a.rank - b.rank || a.line - b.line);

  const { items, total } = page(ranked, request);
  model.symbols.preload({ ids: items.map(({ id }) => id) });
  return { items: items.flatMap(({ id }) => model.symbols.withId(id) ?? []).map(toCodeSymbol), total };
}

/** Case matters only in a pattern that has a capital, and that does not start with `(?i)`. */
function compile(pattern: string): RegExp {
  if (pattern.length > MAX_PATTERN_LENGTH) throw invalid(`It is over ${MAX_PATTERN_LENGTH} characters long.`);
  const source = pattern.replace(/^\(\?i\)/, "");
  const hasCapital = /\p{Lu}/u.test(source.replace(/\\[pP]\{[^}]*\}|\\./g, ""));
  const hasProperty = /\\p\{/i.test(source);
  // Unicode mode refuses harmless escapes such as `\_`, so only a pattern that needs it gets it.
  const flags = hasProperty ? "u" : "";
  const ignoresCase = source !== pattern || !(hasCapital || hasProperty);
  try {
    return new RegExp(source, ignoresCase ? `${flags}i` : flags);
  } catch (error) {
    throw invalid(`${messageOf(error)}.`);
  }
}

/** V8 can interrupt a match that backtracks without end, but only for a script that was given a timeout. */
function withinTimeLimit<Result>(work: () => Result): Result {
  try {
    return runInNewContext("work()", { work }, { timeout: TIME_LIMIT_MS });
  } catch (error) {
    if (error instanceof SyntaxError) throw invalid(`${messageOf(error)}.`);
    if (systemErrorCode(error) !== "ERR_SCRIPT_EXECUTION_TIMEOUT") throw error;
    throw new AmkError("pattern_too_slow", `The pattern was still matching after ${TIME_LIMIT_MS} ms.`, {
      kind: "usage",
      hint: "Remove nested repetition such as (\\w+)*, or narrow the search with --kind or --module.",
    });
  }
}

function invalid(problem: string): AmkError {
  return new AmkError("invalid_pattern", `The pattern cannot be used. ${problem}`, {
    kind: "usage",
    hint: "Write a JavaScript regular expression: .* for any text, and a backslash before a literal ( [ or *.",
  });
}

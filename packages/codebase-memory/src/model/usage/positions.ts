import type { Occurrence, OccurrenceRole } from "../../facts/occurrences.js";
import { fileIdOf } from "../../facts/symbol-ids.js";
import type { ImportRow, Model } from "../model.js";
import { symbolAround, symbolsIn } from "../symbols.js";
import { isInlineTest } from "../tests.js";
import type { Context } from "../text/context.js";
import type { Match } from "../text/search.js";
import type { Mention, Position, PossibleUse } from "./tiers.js";

export function positionOf(
  model: Model,
  { enclosing, line, column, role }: Occurrence,
): Position & { role: OccurrenceRole } {
  const { path = "", isTest = 0 } = model.files.withId(fileIdOf(enclosing)) ?? {};
  const from = model.symbols.summaryOf(enclosing)?.qualifiedName ?? null;
  return { path, line, column, role, from, test: isTest === 1 || isInlineTest(path, from) };
}

function positionOfMatch(model: Model, { file, line, column }: Match): Position {
  const from = (file.source && symbolAround(symbolsIn(model, file.source.id), line)?.qualifiedName) ?? null;
  return { path: file.path, line, column, from, test: file.isTest || isInlineTest(file.path, from) };
}

export function asMention(model: Model, match: Match, context: Context): Mention {
  return { ...positionOfMatch(model, match), role: "mention", context, spelling: match.spelling };
}

/** For code that the parser left no record of, so that only the next characters show its role. */
export function asPossible(model: Model, match: Match): PossibleUse {
  const end = match.offset + match.spelling.length;
  const after = match.file.text.slice(end, end + 8);
  const role = /^\s*\(/.test(after) ? "call" : /^\s*[-+*/|&]?=[^=>]/.test(after) ? "write" : "read";
  return { ...positionOfMatch(model, match), role, reason: "name" };
}

export function asPossibleImport(model: Model, { file, importer: path, line }: ImportRow): PossibleUse {
  const test = model.files.withId(file)?.isTest === 1;
  return { path, line, column: 1, role: "import", from: null, test, reason: "import" };
}

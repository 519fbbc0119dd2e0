import { page, type Page, type PageRequest } from "@amk/core/output";
import type { Database } from "@amk/core/sqlite";
import type { SymbolKind } from "../../facts/symbol-kinds.js";
import { tally } from "../coverage.js";
import { callsAreOn, familiesWithCalls, indexGaps } from "../../model/gaps.js";
import { ProjectText } from "../../model/project-text.js";
import { definitionsBehind } from "../../model/prototypes.js";
import { filesOfModule } from "../search.js";
import {
  ownerNameOf,
  symbolsInFile,
  toCodeSymbol,
  useCount,
  type CodeSymbol,
  type SymbolRow,
} from "../../model/symbols.js";
import { idRange } from "../../store/schema.js";
import { Allowances, namedInText, type Allowance } from "./allowances.js";

export interface OrphansOptions extends PageRequest {
  kind?: SymbolKind;
  /** A folder or a file. */
  module?: string;
  /** Also list exported symbols, as suits an application that nothing else imports. */
  exported?: boolean;
}

/** `items` are leads, not proof: symbols for which no use was found. Private ones come first, then the longest. */
export interface Orphans extends Page<CodeSymbol> {
  /** How many other symbols have no traced use, by the reason why each is not a lead. */
  allowed: Record<string, number>;
  /** Why a use may have been missed, or a part of the project not judged. */
  limits: string[];
}

/** Fields are filled and read by name far too often to judge, and a namespace is only its contents. */
const UNJUDGED_KINDS = new Set<SymbolKind>(["property", "namespace"]);

export function orphans(database: Database, root: string, request: OrphansOptions): Orphans {
  const traced = familiesWithCalls(database);
  const written = filesOfModule(database, request.module).filter(
    ({ isTest, isGenerated }) => !isTest && !isGenerated,
  );
  const files = written.filter(({ family }) => traced.has(family));
  const unused = files.flatMap(({ id }) => unusedIn(database, id));

  const text = new ProjectText(database, root);
  const allowances = new Allowances(database, text, request.exported ?? false);
  const reasons = new Map<SymbolRow, Allowance | undefined>(
    unused.map((each) => [each, allowances.for(each)]),
  );
  const suspects = unused.filter((symbol) => reasons.get(symbol) === undefined);
  for (const symbol of namedInText(database, text, suspects)) reasons.set(symbol, "named in text");

  const isAsked = ({ kind }: SymbolRow) => request.kind === undefined || kind === request.kind;
  const suspected = unused.filter((symbol) => isAsked(symbol) && reasons.get(symbol) === undefined);
  const names = new Set(suspected.map(({ path, qualifiedName }) => `${path}#${qualifiedName}`));
  const leads = suspected
    .filter((symbol) => !names.has(`${symbol.path}#${ownerNameOf(symbol)}`))
    .sort((a, b) => a.isExported - b.isExported || b.endLine - b.line - (a.endLine - a.line));

  const unjudged = new Set(
    written.filter(({ family }) => !traced.has(family)).map(({ language }) => language),
  );
  return {
    ...page(leads.map(toCodeSymbol), request),
    allowed: tally(unused.filter(isAsked).flatMap((symbol) => reasons.get(symbol) ?? [])),
    limits: [
      ...indexGaps(database, new Set(files.map(({ family }) => family))),
      ...(callsAreOn(database) && unjudged.size > 0
        ? [`no calls are known in ${[...unjudged].join(", ")}, so that code is not judged`]
        : []),
    ],
  };
}

/** The symbols of a file that nothing outside them uses. A use of a member is a use of its owner. */
function unusedIn(database: Database, file: number): SymbolRow[] {
  const symbols = symbolsInFile(database, file);
  const names = new Map(symbols.map(({ id, qualifiedName }) => [id, qualifiedName]));
  const edges = database.query<{ source: number; target: number }>(
    "SELECT DISTINCT source, target FROM edges WHERE target BETWEEN ? AND ?",
  );

  // By name, so that a getter and its setter, or a type and its value, stand or fall together.
  const used = new Set<string>();
  for (const { source, target } of edges.all(...idRange(file))) {
    const user = `${names.get(source) ?? ""}.`;
    let name = names.get(target) ?? "";
    while (name !== "" && !user.startsWith(`${name}.`)) {
      used.add(name);
      name = name.slice(0, Math.max(0, name.lastIndexOf(".")));
    }
  }
  return symbols
    .filter(
      ({ kind, qualifiedName, isLocal }) => !isLocal && !UNJUDGED_KINDS.has(kind) && !used.has(qualifiedName),
    )
    .filter((symbol) => !isTagOfTypedef(symbol, symbols))
    .filter((symbol) => definitionsBehind(database, symbol).every(({ id }) => useCount(database, id) === 0));
}

/** In `typedef struct tag { … } name;` it is the name that is judged. */
function isTagOfTypedef(
  { family, kind, startLine, endLine }: SymbolRow,
  symbols: readonly SymbolRow[],
): boolean {
  if (family !== "c" || (kind !== "struct" && kind !== "enum")) return false;
  return symbols.some(
    (other) => other.kind === "type" && other.startLine === startLine && other.endLine === endLine,
  );
}

// The ways in which a symbol is used without a traced call or reference.
import type { Database } from "@amk/core/sqlite";
import {
  directSubtypes,
  namesakesIn,
  namesForeignSupertype,
  typesAbove,
  typesBelow,
  typesOwning,
} from "../../model/hierarchy.js";
import { COMMENT_LINE, wordsIn, type Mention, type ProjectText } from "../../model/project-text.js";
import { classConstructedBy, isCalledImplicitly, membersNamed, supertypesOf } from "../../model/relatives.js";
import { selectRoutes, type Route } from "../routes/routes.js";
import { ownerNameOf, selectSymbols, type SymbolRow } from "../../model/symbols.js";
import { fileOf } from "../../store/schema.js";

export type Allowance =
  "exported" | "entry point" | "route" | "decorated" | "override" | "implicit" | "named in text";

/** Here a name is public unless it is marked, so being public does not show that it is meant for others. */
const PUBLIC_BY_DEFAULT: ReadonlySet<string> = new Set(["python", "ruby"]);

const ENTRY_POINTS = new Set(["main", "Main", "init", "default", "_"]);
/** `@decorator`, `#[attribute]` or `[Attribute]`. */
const DECORATOR = /^\s*(\w+\s+)*@[\p{L}_]|^\s*#\[|^\s*\[[A-Z]/u;

interface Kin {
  /** The types whose methods one of its own may override, or be overridden by. */
  relatives: SymbolRow[];
  hasForeign: boolean;
}

export class Allowances {
  readonly #kin = new Map<number, Kin>();
  readonly #foreign = new Map<number, boolean>();
  #routes: Route[] | undefined;

  constructor(
    private readonly database: Database,
    private readonly text: ProjectText,
    private readonly judgesExports: boolean,
  ) {}

  for(symbol: SymbolRow): Allowance | undefined {
    if (symbol.isExported && !this.judgesExports && !PUBLIC_BY_DEFAULT.has(symbol.family)) return "exported";
    if (ENTRY_POINTS.has(symbol.name)) return "entry point";
    if (this.#handlesRoute(symbol)) return "route";
    if (this.#isDecorated(symbol)) return "decorated";
    if (isCalledImplicitly(symbol) || classConstructedBy(this.database, symbol)) return "implicit";
    if (this.#isRegistered(symbol)) return "implicit";
    if (ownerNameOf(symbol) === "") return undefined;

    const owners = typesOwning(this.database, symbol);
    // An object's method goes wherever the object is passed, and a nested class is often settings for a framework.
    if (owners.length === 0) return symbol.kind === "method" ? "implicit" : undefined;
    if (symbol.kind !== "method" && symbol.kind !== "function") return "implicit";
    return this.#mayOverride(symbol, owners) ? "override" : undefined;
  }

  /** Ruby's frameworks find a class through its superclass, which learns of it in `inherited`, or by its name. */
  #isRegistered(type: SymbolRow): boolean {
    if (type.family !== "ruby" || type.kind !== "class") return false;
    const { database } = this;
    const isTold = (each: SymbolRow) => membersNamed(database, each, "inherited").length > 0;
    const above = supertypesOf(database, type);
    return [type, ...above].some((each) => this.#namesForeignSupertype(each)) || above.some(isTold);
  }

  /** A controller stands with its actions. */
  #handlesRoute({ path, startLine, endLine }: SymbolRow): boolean {
    this.#routes ??= selectRoutes(this.database, "handler IS NOT NULL");
    return this.#routes.some(
      ({ handler: { path: home, line = 0 } }) => home === path && startLine <= line && line <= endLine,
    );
  }

  /** Some grammars put a decorator inside what it decorates, and others on the line before. */
  #isDecorated({ path, startLine, line }: SymbolRow): boolean {
    const lines = this.text.linesOf(path) ?? [];
    const above = lines[startLine - 2] ?? "";
    const standsAlone = /^\s*(#?\[.*\]|@[\w.]+(\(.*\))?)\s*$/.test(above);
    return lines.slice(startLine - (standsAlone ? 2 : 1), line).some((each) => DECORATOR.test(each));
  }

  #mayOverride(method: SymbolRow, owners: readonly SymbolRow[]): boolean {
    return owners.some((owner) => {
      const { relatives, hasForeign } = this.#kinOf(owner);
      return hasForeign || namesakesIn(this.database, method, relatives).length > 0;
    });
  }

  #kinOf(type: SymbolRow): Kin {
    const { database } = this;
    let kin = this.#kin.get(type.id);
    if (!kin) {
      const above = typesAbove(database, type);
      const subtypes = directSubtypes(database, type);
      // A mixin overrides the types that its subtypes combine it with.
      const cousins = subtypes.flatMap((subtype) => supertypesOf(database, subtype));
      const lineage = [type, ...supertypesOf(database, type), ...subtypes, ...cousins];
      kin = {
        relatives: [...above, ...typesBelow(database, type), ...cousins],
        hasForeign: lineage.some((each) => this.#namesForeignSupertype(each)),
      };
      this.#kin.set(type.id, kin);
    }
    return kin;
  }

  #namesForeignSupertype(type: SymbolRow): boolean {
    const answer = this.#foreign.get(type.id) ?? namesForeignSupertype(this.database, type);
    this.#foreign.set(type.id, answer);
    return answer;
  }
}

/**
 * The symbols whose names occur where the graph cannot account for them: in a string, a template, a manifest, an
 * export list, or on an object of unknown type.
 */
export function namedInText(
  database: Database,
  text: ProjectText,
  symbols: readonly SymbolRow[],
): SymbolRow[] {
  const byWord = new Map<string, Set<SymbolRow>>();
  for (const symbol of symbols) {
    const word = wordsIn(symbol.name)[0] ?? "";
    byWord.set(word, (byWord.get(word) ?? new Set()).add(symbol));
  }

  const named: SymbolRow[] = [];
  const pending = new Set(byWord.keys());
  const explained = new Map<string, Set<string>>();
  for (const mention of text.mentionsOf(pending)) {
    const waiting = byWord.get(mention.name) ?? new Set();
    const places = explained.get(mention.name) ?? placesExplained(database, [...waiting]);
    explained.set(mention.name, places);
    if (COMMENT_LINE.test(mention.text) || places.has(`${mention.path}:${mention.line}`)) continue;

    for (const symbol of waiting)
      if (!isInside(mention, symbol) && waiting.delete(symbol)) named.push(symbol);
    if (waiting.size === 0) pending.delete(mention.name);
  }
  return named;
}

/** The lines that define a namesake, or that were traced to one. */
function placesExplained(database: Database, symbols: readonly SymbolRow[]): Set<string> {
  const uses = database.query<{ path: string; line: number }>(
    `SELECT f.path, e.line FROM edges e JOIN files f ON f.id = ${fileOf("e.source")} WHERE e.target = ?`,
  );
  const namesakes = [...new Set(symbols.map(({ name }) => name))].flatMap((name) =>
    selectSymbols(database, "s.name = ?", name),
  );
  const places = [...namesakes, ...namesakes.flatMap(({ id }) => uses.all(id))];
  return new Set(places.map(({ path, line }) => `${path}:${line}`));
}

function isInside({ path, line }: Mention, symbol: SymbolRow): boolean {
  return path === symbol.path && line >= symbol.startLine && line <= symbol.endLine;
}

import type { Database, SqlValue } from "@amk/core/sqlite";
import { decodeRows, encodeRows } from "../facts/integer-rows.js";
import { OCCURRENCE_ROLES, UNTRACED_REASONS, REFERENCE_ROLES, VIAS } from "../facts/occurrences.js";
import type {
  Occurrence,
  OccurrenceRole,
  TracedOccurrence,
  UntracedOccurrence,
} from "../facts/occurrences.js";
import { SLOTS_PER_FILE, symbolId } from "../facts/symbol-ids.js";
import { bulkInsert } from "./bulk-insert.js";
import { fileOf, idRange } from "./schema.js";

type Roles = readonly OccurrenceRole[];

/** For each row of the table: its file, symbol and name, and the length of its part of `bytes`. */
interface Rows {
  list: string;
  bytes: Uint8Array | null;
}

// One result crosses from SQLite much sooner than a row, with a buffer of its own, for each file.
const SELECT = `SELECT json_group_array(json_array(file, symbol, name, length(encoded))) AS list,
  CAST(group_concat(encoded, '') AS BLOB) AS bytes FROM occurrences`;
const IN_LIST = "IN (SELECT value FROM json_each(?))";

/** An occurrence is encoded as the slot of its enclosing symbol, its line, its column, and its role with a detail. */
const WIDTH = 4;
const ROLE_BITS = 3;

/**
 * Reads occurrences. Each method returns those that have one of `roles`. The occurrences that one file has of one
 * symbol or name are together and in source order; no other order is promised.
 */
export class OccurrenceTable {
  /** Questions about types ask for the same file's supertypes many times. */
  readonly #tracedByFile = new Map<string, TracedOccurrence[]>();

  constructor(private readonly database: Database) {}

  of(symbol: number, roles: Roles): TracedOccurrence[] {
    // Without the plus sign, SQLite plans the statement again for each value, to see if the index of untraced names applies.
    return this.#traced("symbol = +?", roles, symbol);
  }

  ofEach(symbols: readonly number[], roles: Roles): TracedOccurrence[] {
    return this.#traced(`symbol ${IN_LIST}`, roles, JSON.stringify(symbols));
  }

  /** Those of any symbol that a file declares. */
  ofSymbolsIn(file: number, roles: Roles): TracedOccurrence[] {
    return this.#traced("symbol BETWEEN ? AND ?", roles, ...idRange(file));
  }

  tracedIn(file: number, roles: Roles): readonly TracedOccurrence[] {
    const key = `${file} ${bitsOf(roles)}`;
    const found = this.#tracedByFile.get(key) ?? this.readTracedIn(file, roles);
    this.#tracedByFile.set(key, found);
    return found;
  }

  /** `tracedIn` without its cache, for a pass over every file. */
  readTracedIn(file: number, roles: Roles): TracedOccurrence[] {
    return this.#traced("file = ?", roles, file);
  }

  allTraced(roles: Roles): TracedOccurrence[] {
    return this.#traced("TRUE", roles);
  }

  untracedNamed(name: string, roles: Roles): UntracedOccurrence[] {
    return this.#untraced("name = ?", roles, name);
  }

  untracedNamedEach(names: readonly string[], roles: Roles): UntracedOccurrence[] {
    return this.#untraced(`name ${IN_LIST}`, roles, JSON.stringify(names));
  }

  untracedIn(file: number, roles: Roles): UntracedOccurrence[] {
    return this.#untraced("file = ?", roles, file);
  }

  /** Each pair of different files of which the first has an occurrence of a symbol of the second. */
  filePairs(roles: Roles): { user: number; used: number }[] {
    const sql = `SELECT DISTINCT file AS user, ${fileOf("symbol")} AS used FROM occurrences
      WHERE symbol <> 0 AND roles & ? AND user <> used`;
    return this.database.query<{ user: number; used: number }>(sql).all(bitsOf(roles));
  }

  /** How many other files have an occurrence of a symbol that a file declares. */
  userCount(file: number, roles: Roles): number {
    const sql = `SELECT count(DISTINCT file) AS files FROM occurrences
      WHERE symbol <> 0 AND symbol BETWEEN ? AND ? AND roles & ? AND file <> ?`;
    return this.database.query<{ files: number }>(sql).get(...idRange(file), bitsOf(roles), file)?.files ?? 0;
  }

  /** For each symbol that a file declares, how many files have an occurrence of it. */
  fileCounts(file: number, roles: Roles): Map<number, number> {
    const sql = `SELECT symbol, count(*) AS files FROM occurrences
      WHERE symbol <> 0 AND symbol BETWEEN ? AND ? AND roles & ? GROUP BY symbol`;
    const rows = this.database
      .query<{ symbol: number; files: number }>(sql)
      .all(...idRange(file), bitsOf(roles));
    return new Map(rows.map(({ symbol, files }) => [symbol, files]));
  }

  #traced(condition: string, roles: Roles, ...parameters: SqlValue[]): TracedOccurrence[] {
    return this.#select(`symbol <> 0 AND ${condition}`, roles, parameters).filter((each) => "symbol" in each);
  }

  #untraced(condition: string, roles: Roles, ...parameters: SqlValue[]): UntracedOccurrence[] {
    return this.#select(`symbol = 0 AND ${condition}`, roles, parameters).filter((each) => "name" in each);
  }

  #select(condition: string, roles: Roles, parameters: SqlValue[]): Occurrence[] {
    const rows = this.database
      .query<Rows>(`${SELECT} WHERE ${condition} AND roles & ?`)
      .get(...parameters, bitsOf(roles));
    if (!rows?.bytes) return [];
    const list: [file: number, symbol: number, name: string, length: number][] = JSON.parse(rows.list);
    const found: Occurrence[] = [];
    let end = 0;
    for (const { 0: file, 1: symbol, 2: name, 3: length } of list) {
      const values = decodeRows(rows.bytes, WIDTH, end, (end += length));
      for (let at = 0; at < values.length; at += WIDTH) {
        const flags = values[at + 3] ?? 0;
        const role = OCCURRENCE_ROLES[flags % (1 << ROLE_BITS)];
        if (!role || !roles.includes(role)) continue;
        const enclosing = symbolId(file, values[at] ?? 0);
        const line = values[at + 1] ?? 0;
        const column = values[at + 2] ?? 0;
        const detail = flags >> ROLE_BITS;
        if (symbol !== 0) found.push({ enclosing, line, column, role, symbol, via: VIAS[detail] ?? "scope" });
        else {
          const reason = UNTRACED_REASONS[detail >> 1] ?? "unknown";
          found.push({ enclosing, line, column, role, name, reason, hasReceiver: detail % 2 === 1 });
        }
      }
    }
    return found;
  }
}

export function bitsOf(roles: Roles): number {
  return roles.reduce((bits, role) => bits | (1 << rankOf(role)), 0);
}

export function writeOccurrences(database: Database, file: number, occurrences: readonly Occurrence[]): void {
  const groups = new Map<number | string, Occurrence[]>();
  for (const occurrence of occurrences) {
    const key = "symbol" in occurrence ? occurrence.symbol : occurrence.name;
    const group = groups.get(key);
    if (group) group.push(occurrence);
    else groups.set(key, [occurrence]);
  }

  const rows: SqlValue[] = [];
  for (const [key, group] of groups) {
    const values: number[] = [];
    let roles = 0;
    let before: Occurrence | undefined;
    for (const each of group.length > 1 ? group.sort(inSourceOrder) : group) {
      // A name may be read twice, first as a value and then as a supertype, so a reference yields to any other role.
      // Two other roles can both be true: `class A : B()` extends B and calls it.
      const isSamePlace = each.line === before?.line && each.column === before.column;
      if (isSamePlace && (each.role === before?.role || REFERENCE_ROLES.includes(each.role))) continue;
      before = each;
      roles |= 1 << rankOf(each.role);
      const detail =
        "symbol" in each
          ? VIAS.indexOf(each.via)
          : 2 * UNTRACED_REASONS.indexOf(each.reason) + Number(each.hasReceiver);
      values.push(
        each.enclosing % SLOTS_PER_FILE,
        each.line,
        each.column,
        rankOf(each.role) + (detail << ROLE_BITS),
      );
    }
    if (typeof key === "number") rows.push(file, key, "", roles, encodeRows(values, WIDTH));
    else rows.push(file, 0, key, roles, encodeRows(values, WIDTH));
  }
  bulkInsert(database, "occurrences", 5, rows);
}

function rankOf(role: OccurrenceRole): number {
  return OCCURRENCE_ROLES.indexOf(role);
}

function inSourceOrder(a: Occurrence, b: Occurrence): number {
  return a.line - b.line || a.column - b.column || rankOf(a.role) - rankOf(b.role);
}

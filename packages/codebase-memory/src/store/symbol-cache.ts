// A row that crosses from SQLite as an object costs several times as much as one inside a JSON text, and a statement
// costs as much as ten rows. A question that goes through thousands of symbols therefore reads them here, in batches.
import type { Database, SqlValue } from "@amk/core/sqlite";
import { fileIdOf, SLOTS_PER_FILE } from "../facts/symbol-ids.js";
import type { SymbolKind } from "../facts/symbol-kinds.js";
import type { FileTable } from "./files.js";
import { fileOf, idRange, SYMBOLS_OF_FILES } from "./schema.js";
import type { SymbolFilter, SymbolRow } from "./symbols.js";

export interface Named extends Pick<SymbolFilter, "unit" | "file"> {
  name: string;
}

type Packed = [
  id: number,
  name: string,
  qualifiedName: string,
  kind: SymbolKind,
  line: number,
  startLine: number,
  endLine: number,
  signature: string,
  fingerprint: string,
  isExported: number,
  isLocal: number,
];

const PACKED = `json_array(id, name, qualified_name, kind, line, start_line, end_line, signature, fingerprint,
  is_exported, is_local)`;
const BY_IDS = `SELECT json_group_array(${PACKED}) AS list FROM symbols WHERE id IN (SELECT value FROM json_each(?))`;
const BY_FILE = `SELECT json_group_array(${PACKED}) AS list FROM symbols WHERE id BETWEEN ? AND ?`;
const IDS_BY_NAMES = `SELECT json_array(json_group_array(names.key), json_group_array(s.id)) AS list
  FROM json_each(?) names CROSS JOIN symbols s ON s.name = names.value`;
const IN_INTERFACES = `SELECT json_group_array(json_array(member.id, member.name)) AS list
  FROM symbols owner CROSS JOIN symbols member
    ON member.id BETWEEN ${fileOf("owner.id")} * ${SLOTS_PER_FILE} AND (${fileOf("owner.id")} + 1) * ${SLOTS_PER_FILE} - 1
  WHERE owner.kind = 'interface'
    AND substr(member.qualified_name, 1, length(owner.qualified_name)) = owner.qualified_name
    AND length(member.qualified_name) = length(owner.qualified_name) + 1 + length(member.name)`;
const MEMBERS_BY_UNIT = `SELECT json_group_array(json_array(s.id, s.qualified_name)) AS list FROM ${SYMBOLS_OF_FILES}
  WHERE f.unit = ? AND instr(s.qualified_name, '.')`;

/** With more symbols than this, SQLite's default of 2 MB of pages has it read the same ones again and again. */
const MANY_SYMBOLS = 3_000;
const FEW_NAMESAKES = 8;

/** Holds each symbol that it has read, so its rows are shared and no caller may change them. */
export class SymbolCache {
  /** `null` for an id that is no symbol's. */
  readonly #byId = new Map<number, SymbolRow | null>();
  readonly #idsByName = new Map<string, number[]>();
  readonly #idsByNameAndUnit = new Map<string, Map<string, number[]>>();
  readonly #byName = new Map<string, SymbolRow[]>();
  readonly #byFile = new Map<number, SymbolRow[]>();
  readonly #membersByUnit = new Map<string, Map<string, number[]>>();
  #inInterfaces: Map<string, number[]> | undefined;

  constructor(
    private readonly database: Database,
    private readonly files: FileTable,
  ) {}

  withId(id: number): SymbolRow | undefined {
    if (!this.#byId.has(id)) this.load([id]);
    return this.#byId.get(id) ?? undefined;
  }

  ifLoaded(id: number): SymbolRow | undefined {
    return this.#byId.get(id) ?? undefined;
  }

  load(ids: readonly number[]): void {
    const before = this.#byId.size;
    const missing = ids.filter((id) => !this.#byId.has(id) && this.#byId.set(id, null));
    if (before <= MANY_SYMBOLS && this.#byId.size > MANY_SYMBOLS)
      this.database.exec("PRAGMA cache_size = -32000");
    if (missing.length > 0) this.#keep(this.#list(BY_IDS, JSON.stringify(missing)));
  }

  loadNamed(wanted: readonly Named[]): void {
    this.#loadIds(wanted.map(({ name }) => name));
    const ids: number[] = [];
    for (const each of wanted) for (const id of this.#idsOf(each)) ids.push(id);
    this.load(ids);
  }

  /** The ids of the members of interfaces that have this name. The first call reads the whole table. */
  inInterfaces(name: string): number[] {
    if (!this.#inInterfaces) {
      this.#inInterfaces = idsBy(this.#list(IN_INTERFACES));
      this.load([...this.#inInterfaces.values()].flat());
    }
    return this.#inInterfaces.get(name) ?? [];
  }

  #loadIds(names: readonly string[]): void {
    const missing = names.filter((name) => !this.#idsByName.has(name) && this.#idsByName.set(name, []));
    if (missing.length === 0) return;
    const [positions = [], ids = []] = this.#list<number[]>(IDS_BY_NAMES, JSON.stringify(missing));
    ids.forEach((id, at) => this.#idsByName.get(missing[positions[at] ?? 0] ?? "")?.push(id));
  }

  #idsOf({ name, unit, file }: Named): number[] {
    if (!this.#idsByName.has(name)) this.#loadIds([name]);
    const ids = this.#idsByName.get(name) ?? [];
    if (file === undefined && unit === undefined) return ids;
    const unitOf = (id: number) => this.files.withId(fileIdOf(id))?.unit;
    const wanted = file === undefined ? unit : this.files.withId(file)?.unit;
    let inUnit: number[];
    if (ids.length <= FEW_NAMESAKES) inUnit = ids.filter((id) => unitOf(id) === wanted);
    else {
      let byUnit = this.#idsByNameAndUnit.get(name);
      if (!byUnit)
        this.#idsByNameAndUnit.set(name, (byUnit = idsBy(ids.map((id) => [id, unitOf(id) ?? ""]))));
      inUnit = byUnit.get(wanted ?? "") ?? [];
    }
    return file === undefined ? inUnit : inUnit.filter((id) => fileIdOf(id) === file);
  }

  #named(name: string): SymbolRow[] {
    let rows = this.#byName.get(name);
    if (!rows) this.#byName.set(name, (rows = this.#withIds(this.#idsOf({ name }))));
    return rows;
  }

  /** `undefined` for a filter that needs a scan of the whole table. */
  where(filter: SymbolFilter): SymbolRow[] | undefined {
    return this.#candidates(filter)?.filter(matcherOf(filter)).sort(inSourceOrder);
  }

  #candidates({
    ids,
    name,
    names,
    file,
    qualifiedName,
    unit,
    within,
  }: SymbolFilter): SymbolRow[] | undefined {
    if (ids) return this.#withIds([...new Set(ids)]);
    if (
      file !== undefined &&
      (qualifiedName === undefined || qualifiedName.includes(".") || this.#byFile.has(file))
    )
      return this.#inFile(file);
    // A qualified name without a dot is the symbol's own name.
    name ??= file === undefined ? undefined : qualifiedName;
    if (name !== undefined)
      return file === undefined && unit === undefined
        ? this.#named(name)
        : this.#withIds(this.#idsOf({ name, unit, file }));
    if (!names) return unit === undefined || within === undefined ? undefined : this.#membersIn(unit, within);
    this.#loadIds(names);
    const rows: SymbolRow[] = [];
    return rows.concat(...[...new Set(names)].map((each) => this.#named(each)));
  }

  /** Those that are declared in the same top-level symbol of a unit as `within`. */
  #membersIn(unit: string, within: string): SymbolRow[] {
    const outermost = (qualifiedName: string) => qualifiedName.split(".", 1)[0] ?? "";
    let members = this.#membersByUnit.get(unit);
    if (!members) {
      const list = this.#list<[number, string]>(MEMBERS_BY_UNIT, unit);
      this.#membersByUnit.set(unit, (members = idsBy(list.map(([id, name]) => [id, outermost(name)]))));
    }
    return this.#withIds(members.get(outermost(within)) ?? []);
  }

  #inFile(file: number): SymbolRow[] {
    let rows = this.#byFile.get(file);
    if (!rows) this.#byFile.set(file, (rows = this.#keep(this.#list(BY_FILE, ...idRange(file)))));
    return rows;
  }

  #withIds(ids: readonly number[]): SymbolRow[] {
    this.load(ids);
    const rows: SymbolRow[] = [];
    for (const id of ids) {
      const row = this.#byId.get(id);
      if (row) rows.push(row);
    }
    return rows;
  }

  #keep(list: readonly Packed[]): SymbolRow[] {
    const rows: SymbolRow[] = [];
    for (const packed of list) {
      const row = this.#byId.get(packed[0]) ?? this.#unpack(packed);
      if (!row) continue;
      this.#byId.set(row.id, row);
      rows.push(row);
    }
    return rows;
  }

  #unpack(packed: Packed): SymbolRow | undefined {
    const file = this.files.withId(fileIdOf(packed[0]));
    return (
      file && {
        id: packed[0],
        name: packed[1],
        qualifiedName: packed[2],
        kind: packed[3],
        path: file.path,
        line: packed[4],
        startLine: packed[5],
        endLine: packed[6],
        signature: packed[7],
        fingerprint: packed[8],
        family: file.family,
        unit: file.unit,
        isExported: packed[9],
        isLocal: packed[10],
        isTest: file.isTest,
        isGenerated: file.isGenerated,
      }
    );
  }

  #list<Item>(sql: string, ...parameters: SqlValue[]): Item[] {
    return JSON.parse(this.database.query<{ list: string }>(sql).get(...parameters)?.list ?? "[]");
  }
}

function idsBy(pairs: readonly [id: number, key: string][]): Map<string, number[]> {
  const groups = new Map<string, number[]>();
  for (const { 0: id, 1: key } of pairs) if (!groups.get(key)?.push(id)) groups.set(key, [id]);
  return groups;
}

/** `ids` is left out, as the candidates are chosen by it. */
function matcherOf(filter: SymbolFilter): (row: SymbolRow) => boolean {
  const { file, name, qualifiedName, kind, isLocal, family, unit } = filter;
  const names = filter.names && new Set(filter.names);
  const qualifiedNames = filter.qualifiedNames && new Set(filter.qualifiedNames);
  const fingerprints = filter.fingerprints && new Set(filter.fingerprints);
  const start = filter.within === undefined ? undefined : `${filter.within}.`;
  return (row) =>
    (file === undefined || fileIdOf(row.id) === file) &&
    (unit === undefined || row.unit === unit) &&
    (qualifiedName === undefined || row.qualifiedName === qualifiedName) &&
    (start === undefined || (row.qualifiedName.startsWith(start) && row.qualifiedName !== start)) &&
    (name === undefined || row.name === name) &&
    (kind === undefined || row.kind === kind) &&
    (family === undefined || row.family === family) &&
    (isLocal === undefined || row.isLocal === Number(isLocal)) &&
    (!names || names.has(row.name)) &&
    (!qualifiedNames || qualifiedNames.has(row.qualifiedName)) &&
    (!fingerprints || fingerprints.has(row.fingerprint));
}

function inSourceOrder(a: SymbolRow, b: SymbolRow): number {
  if (a.path !== b.path) return a.path < b.path ? -1 : 1;
  const byLines = a.startLine - b.startLine || b.endLine - a.endLine;
  if (byLines !== 0 || a.qualifiedName === b.qualifiedName) return byLines || a.id - b.id;
  return a.qualifiedName < b.qualifiedName ? -1 : 1;
}

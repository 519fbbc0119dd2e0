import { AmkError } from "../errors.js";
import { requirePackage } from "../own-files.js";

export type SqlValue = string | number | null | Uint8Array;

/** `Row` is the caller's word for what its own SQL selects from its own schema. */
export interface Statement<Row> {
  all(...parameters: SqlValue[]): Row[];
  get(...parameters: SqlValue[]): Row | undefined;
  iterate(...parameters: SqlValue[]): IterableIterator<Row>;
  run(...parameters: SqlValue[]): { changes: number; lastInsertRowid: number };
}

export interface Connection {
  exec(sql: string): void;
  prepare<Row>(sql: string): Statement<Row>;
  close(): void;
}

/** The part of `node:sqlite` that amk uses, which its drop-in also has. */
interface Driver {
  DatabaseSync: new (path: string) => Connection;
}

const builtInModule = (name: string): object | undefined => process.getBuiltinModule(name);
const isDriver = (module: object | undefined): module is Driver =>
  module !== undefined && "DatabaseSync" in module;
let driver: Driver | undefined;

export function connect(path: string): Connection {
  driver ??= builtInDriver() ?? dropInDriver();
  return new driver.DatabaseSync(path);
}

function builtInDriver(): Driver | undefined {
  try {
    const builtIn = withoutWarnings(() => builtInModule("node:sqlite"));
    if (!isDriver(builtIn)) return undefined;
    const probe = new builtIn.DatabaseSync(":memory:");
    const hasFullText = probe.prepare("SELECT 1 WHERE sqlite_compileoption_used('ENABLE_FTS5')").get();
    probe.close();
    return hasFullText ? builtIn : undefined;
  } catch {
    return undefined;
  }
}

function dropInDriver(): Driver {
  try {
    return requirePackage("@photostructure/sqlite", import.meta.url);
  } catch (cause) {
    throw new AmkError("sqlite_unavailable", `Node ${process.version} has no usable SQLite of its own.`, {
      hint: "Use Node 22.16 or later, or add @photostructure/sqlite@1 to your program's dependencies.",
      cause,
    });
  }
}

/** Loading `node:sqlite` prints that it is experimental, and engines never print. */
function withoutWarnings<Result>(load: () => Result): Result {
  // oxlint-disable-next-line typescript/unbound-method -- it is only put back
  const { emitWarning } = process;
  process.emitWarning = () => {};
  try {
    return load();
  } finally {
    process.emitWarning = emitWarning;
  }
}

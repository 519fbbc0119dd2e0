import { execFile, execFileSync } from "node:child_process";
import { readFileSync, statSync, symlinkSync } from "node:fs";
import { promisify } from "node:util";
import { openDatabase, sqliteFault, type OpenDatabaseOptions } from "@amk/core/sqlite";
import { describe, expect, onTestFinished, test } from "vitest";
import { scratchFolder } from "../../../test/support/scratch.js";

function open(path: string, options?: OpenDatabaseOptions) {
  const database = openDatabase(path, options);
  onTestFinished(() => database.close());
  return database;
}

function faultOf(work: () => unknown) {
  try {
    work();
  } catch (error) {
    return sqliteFault(error) ?? "another error";
  }
  return "no error";
}

const WRITER = `
  import { openDatabase } from "@amk/core/sqlite";
  const [path, startAt] = process.argv.slice(1);
  openDatabase(":memory:").close();
  await new Promise((resolve) => setTimeout(resolve, Math.max(0, startAt - Date.now())));
  for (let round = 0; round < 10; round++) {
    const database = openDatabase(path);
    database.write(() => database.exec("CREATE TABLE IF NOT EXISTS t (a); INSERT INTO t VALUES (1)"));
    database.close();
  }`;

/** Six processes open `path` at one moment, and each writes ten rows. Resolves to all that they printed. */
async function writeAtOnce(path: string) {
  const args = ["--input-type=module", "--eval", WRITER, path, String(Date.now() + 700)];
  const run = () => promisify(execFile)(process.execPath, args, { cwd: import.meta.dirname });
  const results = await Promise.all(Array.from({ length: 6 }, run));
  return results.map(({ stdout, stderr }) => stdout + stderr).join("");
}

test("several processes can create one database at once, and print nothing", async () => {
  const path = scratchFolder().path("it's é #1?.db");
  expect(await writeAtOnce(path)).toBe("");
  expect(open(path).query("SELECT count(*) AS rows FROM t").get()).toEqual({ rows: 60 });
});

test("a database is private, uses write-ahead logging, has full-text search and keeps its version", () => {
  const path = scratchFolder().path("a.db");
  const database = open(path);
  expect(database.version).toBe(0);
  database.version = 3;
  database.exec("CREATE VIRTUAL TABLE words USING fts5(body); INSERT INTO words VALUES ('hello there')");

  expect(database.query("SELECT body FROM words(?)").all("hello")).toEqual([{ body: "hello there" }]);
  expect(open(path).version).toBe(3);
  for (const file of [path, `${path}-wal`]) expect(statSync(file).mode & 0o777).toBe(0o600);
});

describe("transactions", () => {
  test("a write is stored whole or not at all", () => {
    const database = open(":memory:");
    database.exec("CREATE TABLE t (a UNIQUE)");
    const insert = (value: number) => database.query("INSERT INTO t VALUES (?)").run(value);

    expect(() => database.write(() => [insert(1), insert(1)])).toThrow("UNIQUE");
    expect(() => database.write(async () => insert(2))).toThrow("synchronous");
    expect(database.write(() => insert(3).changes)).toBe(1);
    expect(database.query("SELECT a FROM t").all()).toEqual([{ a: 3 }]);
  });

  test("a read sees one view while another connection writes", () => {
    const path = scratchFolder().path("a.db");
    const [reader, writer] = [open(path), open(path)];
    writer.exec("CREATE TABLE t (a)");
    const rows = () => reader.query("SELECT a FROM t").all().length;

    expect(reader.read(() => [rows(), writer.exec("INSERT INTO t VALUES (1)"), rows()])).toEqual([
      0,
      undefined,
      0,
    ]);
    expect(rows()).toBe(1);
  });
});

describe("faults", () => {
  test("a held lock is busy", () => {
    const path = scratchFolder().path("a.db");
    const [holder, waiter] = [open(path), open(path, { busyTimeoutMs: 10 })];
    holder.exec("CREATE TABLE t (a)");
    holder.write(() => {
      expect(faultOf(() => waiter.write(() => {}))).toBe("busy");
      expect(faultOf(() => waiter.query("INSERT INTO t VALUES (1)").run())).toBe("busy");
    });
  });

  test("a foreign file and overwritten pages are damaged", () => {
    const folder = scratchFolder({ "text.db": "not a database\n".repeat(100) });
    expect(faultOf(() => open(folder.path("text.db")))).toBe("damaged");

    const database = open(folder.path("a.db"));
    database.exec("CREATE TABLE t (a); INSERT INTO t VALUES (1)");
    database.close();
    folder.write({ "a.db": readFileSync(folder.path("a.db")).fill(0xff, 4096) });
    const rows = open(folder.path("a.db")).query("SELECT * FROM t");
    for (const read of [() => rows.all(), () => rows.get(), () => [...rows.iterate()], () => rows.run()]) {
      expect(faultOf(read)).toBe("damaged");
    }
  });

  test("no room is full, and no right to write is unwritable", () => {
    const database = open(scratchFolder().path("a.db"));
    database.exec("CREATE TABLE t (a); PRAGMA max_page_count = 3");
    const insert = () => database.write(() => database.query("INSERT INTO t VALUES (zeroblob(99999))").run());
    expect(faultOf(insert)).toBe("full");
    database.exec("PRAGMA query_only = ON");
    expect(faultOf(insert)).toBe("unwritable");
    expect(sqliteFault(Object.assign(new Error("open"), { code: "EROFS" }))).toBe("unwritable");
  });

  // Callers throw a damaged cache away.
  test("bad SQL, bad values and other errors are never taken for damage", () => {
    const database = open(":memory:");
    expect(faultOf(() => database.exec("SELEC"))).toBe("another error");
    expect(faultOf(() => database.query("SELECT json(?)").get("{"))).toBe("another error");
    expect(faultOf(() => decodeURIComponent("%"))).toBe("another error");
  });
});

describe("without shared memory", () => {
  /** SQLite cannot map a named pipe, just as it cannot map a file on many network drives. */
  function unmappable() {
    const path = scratchFolder().path("a.db");
    execFileSync("mkfifo", [`${path}-shm`]);
    return path;
  }

  test("a database falls back to a rollback journal, and says so", () => {
    const warnings: string[] = [];
    const database = open(unmappable(), { onWarning: (warning) => warnings.push(warning) });
    database.write(() => database.exec("CREATE TABLE t (a)"));
    expect(database.query("PRAGMA journal_mode").get()).toEqual({ journal_mode: "delete" });
    expect(warnings).toEqual([expect.stringContaining("cannot use write-ahead logging")]);
  });

  test("several processes can still share it", async () => {
    const path = unmappable();
    open(path).close();
    await writeAtOnce(path);
    expect(open(path).query("SELECT count(*) AS rows FROM t").get()).toEqual({ rows: 60 });
  });
});

test.each(["", "-wal", "-shm", "-journal"])(
  "a link at a.db%s is refused, and its target left alone",
  (suffix) => {
    const folder = scratchFolder({ target: "precious" });
    symlinkSync("target", folder.path(`a.db${suffix}`));
    expect(() => open(folder.path("a.db"))).toThrow(expect.objectContaining({ code: "link_refused" }));
    expect(folder.read("target")).toBe("precious");
  },
);

test("a process that exits straight after closing leaves no long log for the next to replay", () => {
  const path = scratchFolder().path("a.db");
  const script = `
    import { openDatabase } from "@amk/core/sqlite";
    const database = openDatabase(process.argv[1]);
    database.exec("CREATE TABLE t (a)");
    database.query("INSERT INTO t VALUES (zeroblob(1000000))").run();
    database.close();
    process.exit();`;
  execFileSync(process.execPath, ["--input-type=module", "-e", script, path], {
    cwd: new URL("..", import.meta.url),
  });
  expect(statSync(`${path}-wal`, { throwIfNoEntry: false })?.size ?? 0).toBe(0);
  expect(open(path).query("SELECT length(a) AS size FROM t").get()).toEqual({ size: 1_000_000 });
});

import { SLOTS_PER_FILE, symbolId } from "../facts/symbol-ids.js";

export const FORMAT_VERSION = 2;

// A symbol's id is its file's id times SLOTS_PER_FILE, plus its slot. All that belongs to one file is therefore
// one range of each table's key, and needs no index of its own.
export const TABLES = `
  CREATE TABLE meta (key TEXT PRIMARY KEY, value ANY) STRICT;

  -- Every source file in a known language. One that was skipped has a problem and no digest.
  CREATE TABLE files (
    id INTEGER PRIMARY KEY, path TEXT NOT NULL UNIQUE, family TEXT NOT NULL, language TEXT NOT NULL,
    unit TEXT NOT NULL, digest TEXT, lines INTEGER NOT NULL, symbols INTEGER NOT NULL, problem TEXT, detail TEXT,
    is_test INTEGER NOT NULL, is_generated INTEGER NOT NULL, is_entry_point INTEGER NOT NULL,
    test_sign TEXT NOT NULL, test_verdict TEXT
  );
  CREATE INDEX files_by_unit ON files (unit);
  CREATE INDEX files_probably_tests ON files (unit) WHERE test_verdict = 'probably-test';
  CREATE INDEX files_with_problems ON files (family) WHERE problem IS NOT NULL;
  CREATE TABLE facts (file INTEGER PRIMARY KEY, surface BLOB NOT NULL, inside BLOB NOT NULL, sites BLOB, locals BLOB);

  CREATE TABLE symbols (
    id INTEGER PRIMARY KEY, name TEXT NOT NULL, qualified_name TEXT NOT NULL, kind TEXT NOT NULL,
    line INTEGER NOT NULL, start_line INTEGER NOT NULL, end_line INTEGER NOT NULL, signature TEXT NOT NULL,
    is_exported INTEGER NOT NULL, is_local INTEGER NOT NULL, fingerprint TEXT NOT NULL,
    documentation TEXT NOT NULL
  );

  -- The symbols that a file had before an edit, as JSON. A first build leaves it empty.
  CREATE TABLE former_outlines (
    id INTEGER PRIMARY KEY, path TEXT NOT NULL, digest TEXT NOT NULL, symbols TEXT NOT NULL, UNIQUE (path, digest)
  );

  -- The symbols of a file as earlier releases read it, as JSON. Only a file that they read differently has a row.
  CREATE TABLE former_readings (file INTEGER PRIMARY KEY, symbols TEXT NOT NULL);

  CREATE TABLE shared_names (file INTEGER, name TEXT, PRIMARY KEY (file, name)) WITHOUT ROWID;
  CREATE INDEX shared_names_by_name ON shared_names (name);

  -- The status is 'linked', with a unit and perhaps one path in it, or else 'external' or 'missing'.
  CREATE TABLE imports (
    file INTEGER, specifier TEXT, line INTEGER NOT NULL, is_tentative INTEGER NOT NULL, status TEXT NOT NULL,
    unit TEXT, path TEXT, is_undeclared INTEGER NOT NULL, PRIMARY KEY (file, specifier)
  ) WITHOUT ROWID;

  -- One row holds all the occurrences that a file has of one symbol, or else of one name with the symbol 0.
  -- The column "roles" has a bit for each role among them.
  CREATE TABLE occurrences (
    file INTEGER, symbol INTEGER, name TEXT, roles INTEGER NOT NULL, encoded BLOB NOT NULL,
    PRIMARY KEY (file, symbol, name)
  ) WITHOUT ROWID;

  -- The counts of a file's calls, and hashes of the units and names that the resolver read for that file.
  CREATE TABLE resolutions (
    file INTEGER PRIMARY KEY, traced INTEGER NOT NULL, external INTEGER NOT NULL, unknown INTEGER NOT NULL,
    units BLOB NOT NULL, names BLOB NOT NULL
  );

  -- A Bloom filter of each listed file's words, or NULL if it could not be read. Those of files that are not parsed
  -- are made only when a question searches text. Here and in "terms", the digest is of what the row was made from.
  CREATE TABLE word_filters (path TEXT NOT NULL UNIQUE, filter BLOB, digest TEXT);

  -- The hashed search terms of each parsed file and each document. They are made only when a question ranks.
  CREATE TABLE terms (path TEXT NOT NULL UNIQUE, encoded BLOB NOT NULL, digest TEXT);

  -- These three are filled only when a question needs routes. A handler written in place has no symbol.
  CREATE TABLE sketches (file INTEGER PRIMARY KEY, routes TEXT, requests TEXT, encoded BLOB);
  -- The route of a request may be one that only a test declares, so each row has its handler's place.
  CREATE TABLE requests (
    source INTEGER NOT NULL, path TEXT NOT NULL, line INTEGER NOT NULL, method TEXT NOT NULL, is_certain INTEGER NOT NULL,
    route TEXT NOT NULL, route_method TEXT NOT NULL, route_path TEXT NOT NULL, route_line INTEGER NOT NULL,
    route_end_line INTEGER NOT NULL,
    handler INTEGER, handler_path TEXT NOT NULL, handler_line INTEGER NOT NULL, handler_end_line INTEGER NOT NULL,
    UNIQUE (path, line, route, route_method, handler_path, handler_line)
  );
  CREATE TABLE routes (
    route TEXT NOT NULL, method TEXT NOT NULL, path TEXT NOT NULL, line INTEGER NOT NULL, framework TEXT NOT NULL,
    is_conditional INTEGER NOT NULL, handler_name TEXT NOT NULL, handler INTEGER, handler_path TEXT,
    handler_line INTEGER, handler_end_line INTEGER, alternatives BLOB, name TEXT,
    UNIQUE (route, method, path, line, handler_name)
  );`;

/** These are created after a first build has inserted its rows, which is several times quicker. */
export const LOOKUP_INDEXES = `
  CREATE INDEX IF NOT EXISTS symbols_by_name ON symbols (name);
  CREATE INDEX IF NOT EXISTS occurrences_by_symbol ON occurrences (symbol, roles) WHERE symbol <> 0;
  CREATE INDEX IF NOT EXISTS occurrences_by_name ON occurrences (name) WHERE symbol = 0;`;

/** The first and last id that a file's symbols can have. */
export function idRange(file: number): [number, number] {
  return [symbolId(file, 0), symbolId(file + 1, 0) - 1];
}

/** SQL that joins each file `f` with its symbols `s`, starting from the files. */
export const SYMBOLS_OF_FILES = `files f CROSS JOIN symbols s
  ON s.id BETWEEN f.id * ${SLOTS_PER_FILE} AND (f.id + 1) * ${SLOTS_PER_FILE} - 1`;

/** SQL for the id of the file that a symbol's id lies in. */
export function fileOf(column: string): string {
  return `${column} / ${SLOTS_PER_FILE}`;
}

import { AmkError } from "@amk/core";
import type { Database } from "@amk/core/sqlite";
import { HAND_OFF_TABLES } from "./hand-off-tables.js";
import { createIndexTables, hasIndexTables } from "./index-tables.js";
import type { TraceList } from "./trace-list.js";

/** "amks" in ASCII: marks the file as a session store. */
const APPLICATION_ID = 0x616d6b73;

/** Each takes the store from the version before it to its own. Never edit one that has been released. */
const MIGRATIONS = [
  `CREATE TABLE sessions (
     key INTEGER PRIMARY KEY AUTOINCREMENT,
     namespace TEXT NOT NULL,
     name TEXT NOT NULL,
     last_at INTEGER NOT NULL,
     -- The worktree as the conversation left it.
     snapshot TEXT,
     UNIQUE (namespace, name)
   );
   CREATE INDEX sessions_by_time ON sessions (namespace, last_at);

   CREATE TABLE entries (
     -- The order of writing. Never reused, so the search index can say how far it has read.
     seq INTEGER PRIMARY KEY AUTOINCREMENT,
     namespace TEXT NOT NULL,
     id TEXT NOT NULL,
     kind TEXT NOT NULL,
     at INTEGER NOT NULL,
     session_key INTEGER,
     speaker TEXT,
     host TEXT,
     branch TEXT,
     -- Of the text before any cut: the same words from a hook and from a transcript are one entry.
     digest TEXT NOT NULL,
     successor INTEGER,
     helpful INTEGER NOT NULL DEFAULT 0,
     misleading INTEGER NOT NULL DEFAULT 0,
     outdated INTEGER NOT NULL DEFAULT 0,
     truncated INTEGER NOT NULL,
     tags TEXT NOT NULL,
     sources TEXT NOT NULL,
     files TEXT NOT NULL,
     anchors TEXT NOT NULL,
     text TEXT NOT NULL,
     UNIQUE (namespace, id)
   );
   CREATE INDEX entries_by_time ON entries (namespace, at, kind, branch, successor);
   CREATE INDEX entries_by_session ON entries (session_key, at);
   CREATE INDEX entries_by_digest ON entries (digest);
   CREATE INDEX entries_tagged ON entries (namespace) WHERE tags <> '[]';
   CREATE INDEX entries_superseded ON entries (successor) WHERE successor IS NOT NULL;
   CREATE INDEX entries_judged ON entries (namespace) WHERE helpful + misleading + outdated > 0;

   -- What a conversation has been offered already.
   CREATE TABLE offers (
     namespace TEXT NOT NULL,
     session TEXT NOT NULL,
     seq INTEGER NOT NULL,
     at INTEGER NOT NULL,
     PRIMARY KEY (namespace, session, seq)
   ) WITHOUT ROWID;

   -- Digests of forgotten entries, so that importing does not bring them back.
   CREATE TABLE forgotten (digest TEXT PRIMARY KEY) WITHOUT ROWID;

   -- Holds a row from a deletion until its traces have left the files.
   CREATE TABLE pending_scrubs (key INTEGER PRIMARY KEY AUTOINCREMENT);`,
  HAND_OFF_TABLES,
  // An earlier amk would take a rule for a turn and prune it, so it must not open this version.
  `CREATE INDEX entries_rules ON entries (namespace) WHERE kind = 'rule';
   CREATE INDEX entries_facts ON entries (namespace) WHERE kind = 'fact';

   -- With these, no search reads another namespace's entries.
   CREATE INDEX entries_in_order ON entries (namespace);
   CREATE INDEX entries_revised ON entries (namespace) WHERE successor IS NOT NULL;
   DROP INDEX entries_by_digest;
   CREATE INDEX entries_by_digest ON entries (digest, namespace);

   -- The caps that are in force.
   CREATE TABLE IF NOT EXISTS retention (
     namespace TEXT PRIMARY KEY,
     max_turns INTEGER NOT NULL,
     max_age_days INTEGER NOT NULL,
     clock INTEGER NOT NULL,
     seen_at INTEGER NOT NULL
   ) WITHOUT ROWID;

   -- Turns that arrived later than their own time says. Hooks count their age from their arrival.
   CREATE TABLE IF NOT EXISTS arrivals (
     namespace TEXT NOT NULL,
     id TEXT NOT NULL,
     at INTEGER NOT NULL,
     PRIMARY KEY (namespace, id)
   ) WITHOUT ROWID;

   -- Prompts whose reply was not worth keeping. They were answered all the same.
   CREATE TABLE answered (seq INTEGER PRIMARY KEY);

   -- When the facts that do not last for ever end.
   CREATE TABLE expiries (seq INTEGER PRIMARY KEY, namespace TEXT NOT NULL, at INTEGER NOT NULL);
   CREATE INDEX expiries_by_time ON expiries (namespace, at);

   -- A caller's own names for facts. A fact that was replaced keeps its key.
   CREATE TABLE entry_keys (seq INTEGER PRIMARY KEY, namespace TEXT NOT NULL, key TEXT NOT NULL);
   CREATE INDEX entry_keys_by_key ON entry_keys (namespace, key);

   CREATE TABLE entry_metadata (seq INTEGER PRIMARY KEY, json TEXT NOT NULL);

   -- For filters: a digest of each value in an entry's metadata, with its path and the namespace.
   CREATE TABLE entry_fields (digest TEXT NOT NULL, seq INTEGER NOT NULL, PRIMARY KEY (digest, seq)) WITHOUT ROWID;
   CREATE INDEX entry_fields_by_entry ON entry_fields (seq);

   -- The shell commands that agents ran.
   CREATE TABLE commands (
     seq INTEGER PRIMARY KEY AUTOINCREMENT,
     namespace TEXT NOT NULL,
     id TEXT NOT NULL,
     at INTEGER NOT NULL,
     session TEXT NOT NULL,
     host TEXT,
     branch TEXT,
     folder TEXT NOT NULL,
     command TEXT NOT NULL,
     status INTEGER NOT NULL,
     outcome TEXT NOT NULL,
     purposes TEXT NOT NULL,
     files TEXT NOT NULL,
     error TEXT,
     signature TEXT,
     fix TEXT,
     snapshot TEXT,
     UNIQUE (namespace, id)
   );
   CREATE INDEX commands_by_session ON commands (namespace, session, at);
   CREATE INDEX commands_by_signature ON commands (signature) WHERE signature IS NOT NULL;`,
];

export function isUpToDate(database: Database, path: string): boolean {
  return checkedVersion(database, path) === MIGRATIONS.length && hasIndexTables(database);
}

/** Brings a store up to this version. Takes no lock when it is there already. */
export function migrate(database: Database, path: string, traces?: TraceList): void {
  if (database.read(() => isUpToDate(database, path))) return;

  database.write(() => {
    // Another process may have got here first.
    if (isUpToDate(database, path)) return;
    for (const migration of MIGRATIONS.slice(database.version)) database.exec(migration);
    createIndexTables(database);
    // This write adds nothing to the list, which would then be incomplete.
    traces?.discard();
    database.exec(`PRAGMA application_id = ${APPLICATION_ID}`);
    database.version = MIGRATIONS.length;
  });
}

export function checkedVersion(database: Database, path: string): number {
  const isOurs = database
    .query("SELECT 1 FROM pragma_application_id WHERE application_id = ?")
    .get(APPLICATION_ID);
  if (!isOurs && database.query("SELECT 1 FROM sqlite_schema").get()) {
    throw new AmkError("not_a_session_store", `${path} is another program's database.`, {
      hint: "Give session memory a file of its own.",
    });
  }
  if (database.version > MIGRATIONS.length) {
    throw new AmkError("newer_format", `A newer amk wrote ${path}, so this one leaves it alone.`, {
      hint: "Update @amk/session-memory.",
    });
  }
  return database.version;
}

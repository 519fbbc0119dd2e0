import type { Migration } from "@amk/core";

/** Compares and sorts by its bytes, as SQLite's text does, whatever the server's locale. */
const NAME = 'text COLLATE "C"';
/** The search index has 32 bits for the number of an entry or a session. */
const NUMBERED = "integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY";
const COUNTED = "bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY";

/**
 * Each takes the schema from the version before it to its own. Never edit one that has been released. The tables are
 * SQLite's, where they are described, and times are milliseconds since 1970.
 */
export const MIGRATIONS: readonly Migration[] = [
  {
    sql: `
    CREATE TABLE sessions (
      key ${NUMBERED},
      namespace ${NAME} NOT NULL,
      name ${NAME} NOT NULL,
      last_at bigint NOT NULL,
      snapshot text,
      UNIQUE (namespace, name)
    );

    CREATE TABLE entries (
      seq ${NUMBERED},
      namespace ${NAME} NOT NULL,
      id ${NAME} NOT NULL,
      kind text NOT NULL,
      at bigint NOT NULL,
      session_key integer,
      speaker text,
      host text,
      branch text,
      digest ${NAME} NOT NULL,
      successor integer,
      helpful bigint NOT NULL,
      misleading bigint NOT NULL,
      outdated bigint NOT NULL,
      truncated integer NOT NULL,
      tags text NOT NULL,
      sources text NOT NULL,
      files text NOT NULL,
      anchors text NOT NULL,
      text text NOT NULL,
      UNIQUE (id, namespace)
    );
    CREATE INDEX entries_in_order ON entries (namespace, (seq + 0));
    CREATE INDEX entries_by_time ON entries (namespace, at, seq);
    CREATE INDEX entries_by_session ON entries (session_key, at);
    CREATE INDEX entries_by_digest ON entries (digest, namespace);
    CREATE INDEX entries_tagged ON entries (namespace) WHERE tags <> '[]';
    CREATE INDEX entries_superseded ON entries (successor) WHERE successor IS NOT NULL;
    CREATE INDEX entries_revised ON entries (namespace) WHERE successor IS NOT NULL;
    CREATE INDEX entries_judged ON entries (namespace) WHERE helpful + misleading + outdated > 0;
    CREATE INDEX entries_rules ON entries (namespace) WHERE kind = 'rule';
    CREATE INDEX entries_facts ON entries (namespace) WHERE kind = 'fact';

    CREATE TABLE answered (seq integer PRIMARY KEY);
    CREATE TABLE expiries (seq integer PRIMARY KEY, namespace ${NAME} NOT NULL, at bigint NOT NULL);
    CREATE INDEX expiries_by_time ON expiries (namespace, at);
    CREATE TABLE entry_keys (seq integer PRIMARY KEY, namespace ${NAME} NOT NULL, key ${NAME} NOT NULL);
    CREATE INDEX entry_keys_by_key ON entry_keys (namespace, key);
    CREATE TABLE entry_metadata (seq integer PRIMARY KEY, json text NOT NULL);
    CREATE TABLE entry_fields (digest ${NAME} NOT NULL, seq integer NOT NULL, PRIMARY KEY (digest, seq));
    CREATE INDEX entry_fields_by_entry ON entry_fields (seq);
    CREATE TABLE forgotten (digest ${NAME} PRIMARY KEY);

    CREATE TABLE offers (
      namespace ${NAME} NOT NULL,
      session ${NAME} NOT NULL,
      seq bigint NOT NULL,
      at bigint NOT NULL,
      PRIMARY KEY (namespace, session, seq)
    );

    CREATE TABLE retention (
      namespace ${NAME} PRIMARY KEY,
      max_turns bigint NOT NULL,
      max_age_days bigint NOT NULL,
      clock bigint NOT NULL,
      seen_at bigint NOT NULL
    );
    CREATE TABLE arrivals (namespace ${NAME}, id ${NAME}, at bigint NOT NULL, PRIMARY KEY (namespace, id));

    CREATE TABLE commands (
      seq ${COUNTED},
      namespace ${NAME} NOT NULL,
      id ${NAME} NOT NULL,
      at bigint NOT NULL,
      session ${NAME} NOT NULL,
      host text,
      branch text,
      folder text NOT NULL,
      command text NOT NULL,
      status double precision NOT NULL,
      outcome text NOT NULL,
      purposes text NOT NULL,
      files text NOT NULL,
      error text,
      signature ${NAME},
      fix text,
      snapshot text,
      UNIQUE (namespace, id)
    );
    CREATE INDEX commands_by_session ON commands (namespace, session, at);
    CREATE INDEX commands_by_signature ON commands (namespace, signature) WHERE signature IS NOT NULL;

    CREATE TABLE signals (
      seq ${COUNTED},
      namespace ${NAME} NOT NULL,
      id ${NAME} NOT NULL,
      key ${NAME},
      topic text,
      sent_by text,
      sent_at bigint NOT NULL,
      branch text,
      expires_at bigint,
      claims bigint NOT NULL DEFAULT 0,
      claimed_by text,
      lease text,
      free_at bigint NOT NULL,
      acked_at bigint,
      text text NOT NULL,
      result text,
      UNIQUE (namespace, id),
      UNIQUE (namespace, key)
    );
    CREATE INDEX signals_queued ON signals (namespace, free_at) WHERE acked_at IS NULL;
    CREATE INDEX signals_ended ON signals (namespace, coalesce(acked_at, expires_at));

    CREATE TABLE runs (
      seq ${COUNTED},
      namespace ${NAME} NOT NULL,
      id ${NAME} NOT NULL,
      key ${NAME},
      begun_by text,
      begun_at bigint NOT NULL,
      branch text,
      updated_at bigint NOT NULL,
      events bigint NOT NULL DEFAULT 0,
      outcome text,
      goal text NOT NULL,
      summary text,
      UNIQUE (namespace, id),
      UNIQUE (namespace, key)
    );
    CREATE TABLE run_events (
      run bigint NOT NULL,
      number bigint NOT NULL,
      key ${NAME},
      kind text NOT NULL,
      author text,
      at bigint NOT NULL,
      files text NOT NULL,
      anchors text NOT NULL,
      text text NOT NULL,
      PRIMARY KEY (run, number),
      UNIQUE (run, key)
    );

    CREATE TABLE index_segments (
      segment ${COUNTED},
      namespace ${NAME} NOT NULL,
      version ${NAME} NOT NULL,
      last_seq integer NOT NULL,
      removed integer NOT NULL,
      documents bytea NOT NULL
    );
    CREATE INDEX index_segments_by_namespace ON index_segments (namespace);
    -- With room on each page, so that a list grows without a new entry in the index.
    CREATE TABLE index_postings (
      segment bigint NOT NULL,
      term ${NAME} NOT NULL,
      postings bytea NOT NULL,
      PRIMARY KEY (segment, term)
    ) WITH (fillfactor = 80)`,
  },
];

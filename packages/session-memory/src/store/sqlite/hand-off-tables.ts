/** The store's second migration. Nothing that reads memories knows these tables. */
export const HAND_OFF_TABLES = `
  CREATE TABLE signals (
    seq INTEGER PRIMARY KEY,
    namespace TEXT NOT NULL,
    id TEXT NOT NULL,
    -- A digest of the idempotency key, here and below.
    key TEXT,
    topic TEXT,
    sent_by TEXT,
    sent_at INTEGER NOT NULL,
    branch TEXT,
    expires_at INTEGER,
    claims INTEGER NOT NULL DEFAULT 0,
    claimed_by TEXT,
    lease TEXT,
    -- When it was sent, or when its latest lease ends: its place in the queue.
    free_at INTEGER NOT NULL,
    acked_at INTEGER,
    text TEXT NOT NULL,
    result TEXT,
    UNIQUE (namespace, id),
    UNIQUE (namespace, key)
  );
  CREATE INDEX signals_queued ON signals (namespace, free_at) WHERE acked_at IS NULL;
  CREATE INDEX signals_ended ON signals (namespace, coalesce(acked_at, expires_at));

  CREATE TABLE runs (
    seq INTEGER PRIMARY KEY,
    namespace TEXT NOT NULL,
    id TEXT NOT NULL,
    key TEXT,
    begun_by TEXT,
    begun_at INTEGER NOT NULL,
    branch TEXT,
    updated_at INTEGER NOT NULL,
    events INTEGER NOT NULL DEFAULT 0,
    outcome TEXT,
    goal TEXT NOT NULL,
    summary TEXT,
    UNIQUE (namespace, id),
    UNIQUE (namespace, key)
  );

  CREATE TABLE run_events (
    run INTEGER NOT NULL,
    number INTEGER NOT NULL,
    key TEXT,
    kind TEXT NOT NULL,
    author TEXT,
    at INTEGER NOT NULL,
    files TEXT NOT NULL,
    anchors TEXT NOT NULL,
    text TEXT NOT NULL,
    PRIMARY KEY (run, number),
    UNIQUE (run, key)
  );`;

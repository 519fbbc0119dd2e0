// What amk may delete without being asked. Settings belong to one checkout, but the store serves every branch and
// worktree, so the store records the caps that are in force. Any write can raise them; only pruning lowers them.
import type { Database } from "@amk/core/sqlite";
import { DAY_MS } from "../time.js";
import { selectNumbers } from "./rows.js";

export interface Caps {
  maxTurns: number;
  maxAgeDays: number;
}

export interface Retention extends Caps {
  /** The time from which ages are counted. It follows the system clock, but not its jumps. */
  clock: number;
  /** The system clock's last reading. */
  seenAt: number;
}

/** A cap that removes nothing. It stands for one that is unknown. */
export const NO_CAP = Number.MAX_SAFE_INTEGER;

/** Made on first write and not by a migration, because a store without them has recorded no caps. */
const TABLES = `
  CREATE TABLE retention (
    namespace TEXT PRIMARY KEY,
    max_turns INTEGER NOT NULL,
    max_age_days INTEGER NOT NULL,
    clock INTEGER NOT NULL,
    seen_at INTEGER NOT NULL
  ) WITHOUT ROWID;

  -- Turns that arrived later than their own time says. Hooks count their age from their arrival.
  CREATE TABLE arrivals (
    namespace TEXT NOT NULL,
    id TEXT NOT NULL,
    at INTEGER NOT NULL,
    PRIMARY KEY (namespace, id)
  ) WITHOUT ROWID;`;

/** A longer gap between two writes may be a wrong clock rather than an absence. */
const MAX_TRUSTED_GAP_MS = 30 * DAY_MS;
/** Readings that are closer together than this are not worth a write. */
const CLOCK_STEP_MS = 60_000;

/** A revised turn is never pruned, since its wording leads to a fact. */
export const TURNS =
  "FROM entries WHERE namespace = ?1 AND kind NOT IN ('fact', 'rule') AND successor IS NULL";

export function hasRetentionTables(database: Database): boolean {
  return database.query("SELECT 1 FROM sqlite_schema WHERE name = 'retention'").get() !== undefined;
}

export function addRetentionTables(database: Database): void {
  if (!hasRetentionTables(database)) database.exec(TABLES);
}

/** For a store that is merged into another. The higher caps count. */
export function mergeRetention(source: Database, target: Database): void {
  if (!hasRetentionTables(source)) return;
  for (const { namespace } of source.query<{ namespace: string }>("SELECT namespace FROM retention").all()) {
    const incoming = readRetention(source, namespace);
    if (incoming) updateRetention(target, namespace, incoming);
  }
}

/** What is in force for a caller with these settings. It writes nothing. */
export function retentionFor(database: Database, namespace: string, settings: Caps): Retention {
  const now = Date.now();
  const recorded = readRetention(database, namespace) ?? inferRetention(database, namespace, settings, now);
  // After a real absence the clock catches up, because it runs at double speed while it is behind.
  const gap = now - recorded.seenAt;
  const step = gap > 0 && gap <= MAX_TRUSTED_GAP_MS ? 2 * gap : 0;
  return {
    maxTurns: Math.max(recorded.maxTurns, settings.maxTurns),
    maxAgeDays: Math.max(recorded.maxAgeDays, settings.maxAgeDays),
    clock: Math.max(recorded.clock, Math.min(recorded.clock + step, now)),
    seenAt: now,
  };
}

/** Records what is in force. Call it before storing anything, so that new rows are not mistaken for 1.0.0's. */
export function updateRetention(database: Database, namespace: string, settings: Caps): Retention {
  const before = readRetention(database, namespace);
  const after = retentionFor(database, namespace, settings);
  const isUnchanged =
    before?.maxTurns === after.maxTurns &&
    before.maxAgeDays === after.maxAgeDays &&
    Math.abs(after.seenAt - before.seenAt) < CLOCK_STEP_MS;
  if (!isUnchanged) writeRetention(database, namespace, after);
  return after;
}

/** For a prune that the user asked for, which vouches for both the caps and the clock. */
export function resetRetention(database: Database, namespace: string, caps: Caps): void {
  const now = Date.now();
  writeRetention(database, namespace, { ...caps, clock: now, seenAt: now });
}

/** Whatever is older than this has passed the cap on age. */
export function cutoffOf({ maxAgeDays, clock, seenAt }: Retention): number {
  return Math.min(clock, seenAt) - maxAgeDays * DAY_MS;
}

/** True when the system clock has been set back, so that a new turn would soon look old. */
export function isClockBehind({ clock, seenAt }: Retention): boolean {
  return seenAt < clock - DAY_MS;
}

export function markArrival(database: Database, namespace: string, id: string, retention: Retention): void {
  const at = Math.max(retention.clock, retention.seenAt);
  database.query("INSERT OR REPLACE INTO arrivals VALUES (?, ?, ?)").run(namespace, id, at);
}

function readRetention(database: Database, namespace: string): Retention | undefined {
  if (!hasRetentionTables(database)) return undefined;
  const select = `SELECT max_turns AS maxTurns, max_age_days AS maxAgeDays, clock, seen_at AS seenAt
    FROM retention WHERE namespace = ?`;
  return database.query<Retention>(select).get(namespace);
}

function writeRetention(database: Database, namespace: string, retention: Retention): void {
  addRetentionTables(database);
  const { maxTurns, maxAgeDays, clock, seenAt } = retention;
  database
    .query("INSERT OR REPLACE INTO retention VALUES (?, ?, ?, ?, ?)")
    .run(namespace, maxTurns, maxAgeDays, clock, seenAt);
}

/**
 * amk 1.0.0 recorded no caps, and pruned after each reply. If it kept something that `settings` would have
 * removed by then, its cap was higher, and by an unknown amount.
 */
function inferRetention(database: Database, namespace: string, settings: Caps, now: number): Retention {
  const first = (select: string) => selectNumbers(database, select, namespace)[0];
  const lastReply = first(`SELECT at ${TURNS} AND kind = 'reply' ORDER BY at DESC LIMIT 1`) ?? now;
  const lastPruned = lastReply <= now && now - lastReply <= MAX_TRUSTED_GAP_MS ? lastReply : now;
  const oldest = first(`SELECT min(at) ${TURNS}`) ?? now;
  const isWithinAge =
    oldest >= lastPruned - settings.maxAgeDays * DAY_MS &&
    oldestHandOff(database, namespace, now) >= lastPruned - settings.maxAgeDays * DAY_MS;
  const isWithinCount = (first(`SELECT count(*) ${TURNS}`) ?? 0) <= settings.maxTurns;
  return {
    maxTurns: isWithinCount ? settings.maxTurns : NO_CAP,
    maxAgeDays: isWithinAge ? settings.maxAgeDays : NO_CAP,
    clock: now,
    seenAt: now,
  };
}

/** When the first signal or run that is over ended. */
function oldestHandOff(database: Database, namespace: string, now: number): number {
  // A store of version 1 has no hand-offs until it is migrated.
  if (database.version < 2) return now;
  const ends = `SELECT min(coalesce(acked_at, expires_at)) AS at FROM signals WHERE namespace = ?1
    UNION ALL SELECT min(updated_at) FROM runs WHERE namespace = ?1 AND outcome IS NOT NULL`;
  return selectNumbers(database, `SELECT min(at) FROM (${ends})`, namespace)[0] ?? now;
}

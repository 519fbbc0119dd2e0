// What amk may delete without being asked. Settings belong to one checkout, but the store serves every branch and
// worktree, so the store records the caps that are in force. Any write can raise them; only pruning lowers them.
import { DAY_MS, daysBefore } from "../time.js";
import { insertRows, selectNumber, selectOne, type Database } from "./database.js";
import { raw, sql, type Sql } from "./sql.js";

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

/** A longer gap between two writes may be a wrong clock rather than an absence. */
const MAX_TRUSTED_GAP_MS = 30 * DAY_MS;
/** Readings that are closer together than this are not worth a write. */
const CLOCK_STEP_MS = 60_000;

/** What follows `FROM`. A revised turn is never pruned, since its wording leads to a fact. */
export function turnsOf(namespace: string): Sql {
  return sql`entries WHERE namespace = ${namespace} AND kind NOT IN ('fact', 'rule') AND successor IS NULL`;
}

/** What is in force for a caller with these settings. It writes nothing. */
export async function retentionFor(
  database: Database,
  namespace: string,
  settings: Caps,
): Promise<Retention> {
  const recorded = await readRetention(database, namespace);
  return advanced(recorded ?? (await inferRetention(database, namespace, settings)), settings);
}

function advanced(recorded: Retention, settings: Caps): Retention {
  const now = Date.now();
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
export async function updateRetention(
  database: Database,
  namespace: string,
  settings: Caps,
): Promise<Retention> {
  const before = await readRetention(database, namespace);
  const after = advanced(before ?? (await inferRetention(database, namespace, settings)), settings);
  const isUnchanged =
    before?.maxTurns === after.maxTurns &&
    before.maxAgeDays === after.maxAgeDays &&
    Math.abs(after.seenAt - before.seenAt) < CLOCK_STEP_MS;
  if (!isUnchanged) await writeRetention(database, namespace, after);
  return after;
}

/** For a prune that the user asked for, which vouches for both the caps and the clock. */
export function resetRetention(database: Database, namespace: string, caps: Caps): Promise<void> {
  const now = Date.now();
  return writeRetention(database, namespace, { ...caps, clock: now, seenAt: now });
}

/** Whatever is older than this has passed the cap on age. */
export function cutoffOf({ maxAgeDays, clock, seenAt }: Retention): number {
  return daysBefore(Math.min(clock, seenAt), maxAgeDays);
}

/** True when the system clock has been set back, so that a new turn would soon look old. */
export function isClockBehind({ clock, seenAt }: Retention): boolean {
  return seenAt < clock - DAY_MS;
}

/** For a turn that arrives later than its own time says. Hooks count its age from its arrival. */
export async function markArrival(
  database: Database,
  namespace: string,
  id: string,
  retention: Retention,
): Promise<void> {
  const row = { namespace, id, at: Math.max(retention.clock, retention.seenAt) };
  await insertRows(
    database,
    "arrivals",
    [row],
    raw("ON CONFLICT (namespace, id) DO UPDATE SET at = excluded.at"),
  );
}

async function readRetention(database: Database, namespace: string): Promise<Retention | undefined> {
  if (database.version < 3) return undefined;
  return selectOne<Retention>(
    database,
    sql`SELECT max_turns AS "maxTurns", max_age_days AS "maxAgeDays", clock, seen_at AS "seenAt"
      FROM retention WHERE namespace = ${namespace}`,
  );
}

async function writeRetention(database: Database, namespace: string, retention: Retention): Promise<void> {
  const { maxTurns, maxAgeDays, clock, seenAt } = retention;
  await database.run(sql`
    INSERT INTO retention VALUES (${namespace}, ${maxTurns}, ${maxAgeDays}, ${clock}, ${seenAt})
    ON CONFLICT (namespace) DO UPDATE SET max_turns = excluded.max_turns, max_age_days = excluded.max_age_days,
      clock = excluded.clock, seen_at = excluded.seen_at`);
}

/**
 * amk 1.0.0 recorded no caps, and pruned after each reply. If it kept something that `settings` would have
 * removed by then, its cap was higher, and by an unknown amount.
 */
async function inferRetention(database: Database, namespace: string, settings: Caps): Promise<Retention> {
  const [now, turns] = [Date.now(), turnsOf(namespace)];
  const first = (select: Sql) => selectNumber(database, select);
  const lastReply =
    (await first(sql`SELECT at FROM ${turns} AND kind = 'reply' ORDER BY at DESC LIMIT 1`)) ?? now;
  const lastPruned = lastReply <= now && now - lastReply <= MAX_TRUSTED_GAP_MS ? lastReply : now;
  const oldest = Math.min(
    (await first(sql`SELECT min(at) FROM ${turns}`)) ?? now,
    (await oldestHandOff(database, namespace)) ?? now,
  );
  const isWithinAge = oldest >= daysBefore(lastPruned, settings.maxAgeDays);
  const isWithinCount = ((await first(sql`SELECT count(*) FROM ${turns}`)) ?? 0) <= settings.maxTurns;
  return {
    maxTurns: isWithinCount ? settings.maxTurns : NO_CAP,
    maxAgeDays: isWithinAge ? settings.maxAgeDays : NO_CAP,
    clock: now,
    seenAt: now,
  };
}

/** When the first signal or run that is over ended. */
async function oldestHandOff(database: Database, namespace: string): Promise<number | undefined> {
  // A store of version 1 has no hand-offs until it is migrated.
  if (database.version < 2) return undefined;
  const ends = sql`SELECT min(coalesce(acked_at, expires_at)) AS at FROM signals WHERE namespace = ${namespace}
    UNION ALL SELECT min(updated_at) FROM runs WHERE namespace = ${namespace} AND outcome IS NOT NULL`;
  return selectNumber(database, sql`SELECT min(at) FROM (${ends}) AS ends`);
}

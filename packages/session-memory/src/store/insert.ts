import { randomNumbers } from "../random.js";
import type { Entry } from "../entry.js";
import { exists, inBatches, insertRows, type Database, type Row } from "./database.js";
import { insertDetails } from "./details.js";
import { setExpiries } from "./expiries.js";
import type { Anchor, Stored } from "./rows.js";
import { among, GREATEST, raw, sql } from "./sql.js";

/** An entry that has been cleaned, and is ready to store. */
export interface Draft extends Omit<Entry, "id" | "supersededBy"> {
  namespace: string;
  anchors: Anchor[];
  digest: string;
  /** Only an imported entry brings its own. */
  id?: string;
}

export async function insertEntry(database: Database, draft: Draft): Promise<Stored> {
  const [stored] = await insertEntries(database, [draft]);
  if (!stored) throw new Error("The entry was not inserted.");
  return stored;
}

/** In a few statements for each batch, since on a server each is a round trip. */
export async function insertEntries(database: Database, drafts: readonly Draft[]): Promise<Stored[]> {
  const stored: Stored[] = [];
  for (const batch of inBatches(drafts)) {
    const named = await withIds(database, batch);
    const sessionKeys = await touchSessions(database, batch);
    const rows = named.map((draft) => rowOf(draft, sessionKeys.get(sessionOf(draft)) ?? null));
    const inserted = await insertRows<{ seq: number }>(database, "entries", rows, raw("RETURNING seq"));
    // Rows are numbered in the order given, but may be returned in any.
    const seqs = inserted.map(({ seq }) => seq).sort((a, b) => a - b);
    const numbered = named.map((draft, index) => ({ ...draft, seq: seqs[index] ?? 0 }));
    await setExpiries(database, numbered);
    await insertDetails(database, numbered);

    for (const { seq, namespace: _namespace, anchors, digest, id, ...fields } of numbered)
      stored.push({ seq, anchors, digest, entry: { id, ...fields, supersededBy: null } });
  }
  return stored;
}

function rowOf(draft: Draft & { id: string }, sessionKey: number | null): Row {
  const { namespace, id, kind, speaker, host, branch, digest, text } = draft;
  const { helpful, misleading, outdated } = draft.feedback;
  return {
    namespace,
    id,
    kind,
    at: Date.parse(draft.at),
    session_key: sessionKey,
    speaker,
    host,
    branch,
    digest,
    helpful,
    misleading,
    outdated,
    truncated: Number(draft.truncated),
    text,
    tags: JSON.stringify(draft.tags),
    sources: JSON.stringify(draft.sources),
    files: JSON.stringify(draft.files),
    anchors: JSON.stringify(draft.anchors),
  };
}

type InSession = Pick<Draft, "namespace" | "session">;

const sessionOf = ({ namespace, session }: InSession) => JSON.stringify([namespace, session]);

/** Makes or updates the drafts' sessions, and returns the key of each by `sessionOf`. */
async function touchSessions(database: Database, drafts: readonly Draft[]): Promise<Map<string, number>> {
  const sessions = new Map<string, { namespace: string; name: string; last_at: number }>();
  for (const draft of drafts) {
    if (draft.session === null) continue;
    const last_at = Math.max(Date.parse(draft.at), sessions.get(sessionOf(draft))?.last_at ?? -Infinity);
    sessions.set(sessionOf(draft), { namespace: draft.namespace, name: draft.session, last_at });
  }
  const touched = await insertRows<InSession & { key: number }>(
    database,
    "sessions",
    [...sessions.values()],
    sql`ON CONFLICT (namespace, name) DO UPDATE SET last_at = ${GREATEST}(sessions.last_at, excluded.last_at)
      RETURNING key, namespace, name AS session`,
  );
  return new Map(touched.map((session) => [sessionOf(session), session.key]));
}

/** No look-alikes, and no vowels to spell words with. */
const ID_ALPHABET = "23456789bcdfghjkmnpqrstvwxz";
const ID_LENGTH = 10;

export function randomId(): string {
  return Array.from(randomNumbers(ID_LENGTH), (number) => ID_ALPHABET[number % ID_ALPHABET.length]).join("");
}

async function withIds(database: Database, drafts: readonly Draft[]): Promise<(Draft & { id: string })[]> {
  const namespaces = [...new Set(drafts.map(({ namespace }) => namespace))];
  for (;;) {
    const named = drafts.map((draft) => ({ ...draft, id: draft.id ?? randomId() }));
    const ids = named.filter(({ id }, index) => id !== drafts[index]?.id).map(({ id }) => id);
    const taken = sql`SELECT 1 FROM entries WHERE namespace ${among(namespaces)} AND id ${among(ids)}`;
    if (ids.length === 0 || !(await exists(database, taken))) return named;
  }
}

import { AmkError, checkArguments, type KeysOf, type PostgresStore } from "@amk/core";
import { Connection, type Server } from "./connection.js";
import { lendGiven, lendOwn, type Pool } from "./pool.js";
import { schemaNameOf } from "./schema.js";
import { Statements } from "./statements.js";

export interface PostgresStoreOptions {
  /** Whose memory it is, such as your service's name. Each project has a schema of its own, and sees no other's. */
  project: string;
  /** Such as `postgres://user:password@host/database`. Give this or `pool`. */
  url?: string;
  /** Your own `pg.Pool`, which amk leaves open. */
  pool?: Pool;
  /** How long a call waits for a lock, or for a server that has gone away. Defaults to 30 seconds. */
  timeoutMs?: number;
}

const OPTIONS: KeysOf<PostgresStoreOptions> = { project: true, url: true, pool: true, timeoutMs: true };
const MAX_TIMEOUT_MS = 600_000;

/** A store for `openSessionMemory`. Any number of memories may share it. It connects when the first is used. */
export function postgresStore(options: PostgresStoreOptions): PostgresStore {
  checkArguments("postgresStore", arguments, [OPTIONS]);
  const { project, url, pool, timeoutMs = 30_000 } = options ?? {};
  if (typeof project !== "string" || project.trim() === "") {
    throw invalid(
      'postgresStore needs a "project", which keeps its memory apart from others in the database.',
      'Give your service\'s name, as in { url, project: "shop" }.',
    );
  }
  if (!(typeof timeoutMs === "number" && timeoutMs >= 1 && timeoutMs <= MAX_TIMEOUT_MS))
    throw invalid('"timeoutMs" must be a number from 1 to 600,000.', "Correct it, or leave it out.");
  if ((url === undefined) === (pool === undefined)) {
    throw invalid(
      'postgresStore needs either a "url" or a "pool".',
      "Give one of them. If it comes from an environment variable, check that this is set.",
    );
  }
  if (pool !== undefined && !isPool(pool))
    throw invalid('"pool" must be a Pool of the package pg.', 'Give that, or a "url".');

  const name = schemaNameOf(project);
  const store = `${pool ? "PostgreSQL" : addressOf(url)} (schema ${name})`;
  const lend = pool ? lendGiven(pool) : lendOwn(String(url).trim(), timeoutMs);
  const server: Server = {
    schema: { name, store },
    statements: new Statements(name),
    timeoutMs,
    hasAnswered: false,
    disconnections: 0,
  };
  return { name: store, open: (migrations) => new Connection(server, lend(), migrations) };
}

/** A `pg.Client` can connect too, but only once. */
function isPool(pool: Pool): boolean {
  return typeof pool?.connect === "function" && typeof pool.on === "function" && "totalCount" in pool;
}

const URL_PARTS =
  /^postgres(?:ql)?:\/\/(?:[^/?#]*@)?([^/?#@:]*(?::\d*)?|\[[\da-f:]+\](?::\d*)?)(\/[^?#@]*)?(?:\?[^#@]*)?$/i;

/** The URL without its user, password and parameters. One that can be misread is refused, and is never repeated. */
function addressOf(url: unknown): string {
  const [, host, database = ""] = (typeof url === "string" && URL_PARTS.exec(url.trim())) || [];
  if (host !== undefined) return `postgres://${host}${database}`;
  throw invalid(
    "The PostgreSQL URL is not valid. It is not shown here, since it may hold a password.",
    "Write it as postgres://USER:PASSWORD@HOST:PORT/DATABASE, and percent-encode any / ? # or @ within a part.",
  );
}

function invalid(message: string, hint: string): AmkError {
  return new AmkError("invalid_input", message, { kind: "usage", hint });
}

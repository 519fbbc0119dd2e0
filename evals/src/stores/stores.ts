import { join } from "node:path";
import type { SessionMemoryOptions } from "@amk/session-memory";
import { postgresStore } from "@amk/session-postgres";
import { startPostgres } from "../../../scripts/postgres.mjs";
import { withScratchFolder } from "../support/cache.js";

export const STORES = ["sqlite", "postgres"];

export const STORE_HELP = `  --store NAME   sqlite or postgres (default: both). The server is a new one, with PostgreSQL's default settings;
                 .ci/postgres installs it, unless AMK_TEST_POSTGRES_BIN names the folder of its programs`;

export interface Place {
  /** A file's path or a server's URL, which another process can be given. */
  address: string;
  /** Ends the server as a crash would, and starts it again. */
  restart?(): void;
  /** Vacuums the server and writes a checkpoint. */
  settle?(): void;
}

/** Lends `work` a new, empty store. */
export async function withStore<Result>(
  name: string,
  work: (place: Place) => Promise<Result>,
): Promise<Result> {
  if (name === "sqlite") return withScratchFolder((folder) => work({ address: join(folder, "sessions.db") }));
  const server = await startPostgres();
  const restart = () => {
    server.crash();
    server.start();
  };
  // The server is no child of this process, and would outlive it.
  const stop = () => {
    server.remove();
    process.exit(1);
  };
  process.once("SIGINT", stop).once("SIGTERM", stop);
  return work({ address: server.url, restart, settle: () => server.settle() }).finally(() => {
    process.off("SIGINT", stop).off("SIGTERM", stop);
    server.remove();
  });
}

export function optionsFor(address: string, project = "evals"): SessionMemoryOptions {
  return address.startsWith("postgres:")
    ? { store: postgresStore({ url: address, project }) }
    : { path: address };
}

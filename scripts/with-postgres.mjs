// Runs a command with a new PostgreSQL server, whose URL is in AMK_TEST_POSTGRES.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { startPostgres } from "./postgres.mjs";

const [command = "", ...args] = process.argv.slice(2);
const server = await startPostgres();
try {
  const child = spawn(command, args, {
    stdio: "inherit",
    env: { ...process.env, AMK_TEST_POSTGRES: server.url },
  });
  for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => child.kill());
  const [status] = await once(child, "close");
  process.exitCode = status ?? 1;
} finally {
  server.remove();
}

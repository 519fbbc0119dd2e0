// A throwaway PostgreSQL server on loopback, for the tests and the benchmarks.
import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { chownSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { checkout } from "./ensure-built.mjs";

/** The server refuses to run as root. */
const NOBODY = 65_534;

/** Starts a new server with PostgreSQL's default settings, after installing it if need be. */
export async function startPostgres() {
  const programs = execFileSync(join(checkout, ".ci", "postgres"), {
    cwd: checkout,
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
  }).trim();
  const folder = mkdtempSync(join(tmpdir(), "amk-postgres-"));
  const user = process.getuid?.() === 0 ? { uid: NOBODY, gid: NOBODY } : undefined;
  if (user) chownSync(folder, user.uid, user.gid);
  /** @param {string} program @param {string[]} args */
  const run = (program, ...args) =>
    execFileSync(join(programs, program), ["--pgdata=data", ...args], {
      cwd: folder,
      stdio: ["ignore", "ignore", "inherit"],
      ...user,
    });

  const password = randomBytes(12).toString("hex");
  writeFileSync(join(folder, "password"), password);
  const login = ["--username=amk", "--pwfile=password", "--auth=scram-sha-256"];
  run("initdb", ...login, "--encoding=UTF8", "--locale=C", "--no-sync");

  const port = await freePort();
  const options = `-c listen_addresses=127.0.0.1 -c port=${port} -c unix_socket_directories=`;
  const start = () => void run("pg_ctl", "start", "--log=log", "-o", options);
  /** With no checkpoint, so the next start must recover from the log. */
  const crash = () => void run("pg_ctl", "stop", "--mode=immediate");
  start();
  const url = `postgres://amk:${password}@127.0.0.1:${port}/postgres`;
  return {
    url,
    /** Does at once what the server would do in the minutes after a bulk load. */
    settle() {
      const commands = ["--command=VACUUM ANALYZE", "--command=CHECKPOINT"];
      execFileSync(join(programs, "psql"), ["--no-psqlrc", ...commands, url], {
        stdio: ["ignore", "ignore", "inherit"],
      });
    },
    start,
    crash,
    remove() {
      crash();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

async function freePort() {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const address = listener.address();
  await once(listener.close(), "close");
  return typeof address === "object" ? address?.port : undefined;
}

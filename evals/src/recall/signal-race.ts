import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { parseArgs } from "node:util";
import { openSessionMemory } from "@amk/session-memory";
import { withScratchFolder } from "../support/cache.js";
import { formatCount, formatTable, formatVerdict } from "../support/table.js";

const HELP = `Usage: npm run eval -- signal-race [--rounds N] [--signals N]

Eight processes race to claim and acknowledge signals. Four get SIGKILL, and one keeps oversleeping its lease.

  --rounds N   How many races, each on a new store (default: 5)
  --signals N  How many signals in each (default: 1000)`;

/** `hang` stops while it holds a signal, and is then killed. `doomed` is killed whatever it is doing. */
const ROLES = ["hang", "hang", "doomed", "doomed", "oversleep", "steady", "steady", "steady"] as const;
const LEASE_MS = 400;

const WORKER = `
  import { once } from "node:events";
  import { writeSync } from "node:fs";
  import { setTimeout as sleep } from "node:timers/promises";
  import { openSessionMemory } from ${JSON.stringify(import.meta.resolve("@amk/session-memory"))};
  const [root, role] = process.argv.slice(1);
  const { signals } = await (await openSessionMemory({ root })).handOffs();
  const tell = (report) => writeSync(1, JSON.stringify(report) + "\\n");
  tell({ type: "ready" });
  await once(process.stdin.resume(), "end");

  for (let taken = 1; ; taken++) {
    const claim = await signals.claim({ duration: ${LEASE_MS} });
    if (!claim) {
      if ((await signals.list({ limit: 0 })).total === 0) break;
      await sleep(20);
      continue;
    }
    const { id, lease } = claim;
    tell({ type: "claimed", id, lease, until: Date.parse(claim.leaseEndsAt) });
    if (role === "hang" && taken >= 3) {
      tell({ type: "hanging" });
      await sleep(60_000);
    }
    await sleep(role === "oversleep" ? ${LEASE_MS} + 50 : 1);
    try {
      await signals.ack(claim, { result: lease });
      tell({ type: "acked", id, lease });
    } catch (error) {
      if (!["not_holder", "lease_lapsed"].includes(error.code)) throw error;
      tell({ type: "refused" });
    }
  }`;

interface Lease {
  id: string;
  lease: string;
  until: number;
}

type Report = ({ type: "claimed" | "acked" } & Lease) | { type: "ready" | "hanging" | "refused" };

export interface Race {
  signals: number;
  claims: number;
  killed: number;
  /** Acknowledgements that came too late, and were turned down. */
  refused: number;
  /** Claims that began before the same signal's previous lease had ended. */
  overlaps: number;
  /** Acknowledgements accepted from anyone but a signal's last holder. */
  wrongAcks: number;
  /** Sent, but never acknowledged. */
  lost: number;
  /** Processes that ended with an error. */
  failed: number;
}

export async function race(root: string, count: number): Promise<Race> {
  const memory = await openSessionMemory({ root });
  const { signals } = await memory.handOffs();
  const sent: string[] = [];
  for (let index = 0; index < count; index++) sent.push((await signals.send(`task ${index}`)).id);

  const { reports, endings } = await runWorkers(root, count);
  const { items } = await signals.list({ state: "acked", limit: count });
  await memory.close();

  const claims = reports.flatMap((report) => (report.type === "claimed" ? [report] : []));
  const latest = new Map<string, Lease>();
  let overlaps = 0;
  for (const claim of claims.toSorted((one, other) => one.until - other.until)) {
    if (claim.until - LEASE_MS < (latest.get(claim.id)?.until ?? 0)) overlaps++;
    latest.set(claim.id, claim);
  }

  const ackedWith = new Map(items.map(({ id, result }) => [id, result]));
  const isRightful = ({ id, lease }: Lease) => latest.get(id)?.lease === lease && ackedWith.get(id) === lease;
  return {
    signals: count,
    claims: claims.length,
    killed: endings.filter((ending) => ending === "SIGKILL").length,
    refused: reports.filter(({ type }) => type === "refused").length,
    overlaps,
    wrongAcks: reports.filter((report) => report.type === "acked" && !isRightful(report)).length,
    lost: sent.filter((id) => !ackedWith.has(id)).length,
    failed: endings.filter((ending) => ending !== "SIGKILL" && ending !== 0).length,
  };
}

async function runWorkers(root: string, count: number) {
  const reports: Report[] = [];
  const tally = { ready: 0, claimed: 0, acked: 0, hanging: 0, refused: 0 };
  const workers = ROLES.map((role) =>
    spawn(process.execPath, ["--input-type=module", "-e", WORKER, root, role], {
      stdio: ["pipe", "pipe", "inherit"],
    }),
  );
  const doomed = workers.filter((_, index) => ROLES[index] === "doomed");
  const startAll = () => workers.forEach(({ stdin }) => stdin.end());

  for (const worker of workers) {
    // One that fails to start must not keep the others waiting.
    worker.once("exit", startAll);
    createInterface({ input: worker.stdout }).on("line", (line) => {
      const report: Report = JSON.parse(line);
      reports.push(report);
      const seen = ++tally[report.type];
      if (report.type === "ready" && seen === workers.length) startAll();
      if (report.type === "hanging") worker.kill("SIGKILL");
      if (report.type === "acked" && seen % Math.ceil(count / 3) === 0) doomed.pop()?.kill("SIGKILL");
    });
  }
  await Promise.all(workers.map((worker) => once(worker, "close")));
  return { reports, endings: workers.map(({ signalCode, exitCode }) => signalCode ?? exitCode) };
}

export async function run(args: string[]): Promise<boolean> {
  const { values } = parseArgs({
    args,
    options: {
      rounds: { type: "string", default: "5" },
      signals: { type: "string", default: "1000" },
      help: { type: "boolean" },
    },
  });
  if (values.help) {
    console.log(HELP);
    return true;
  }

  const races: Race[] = [];
  for (let round = 0; round < Number(values.rounds); round++)
    races.push(await withScratchFolder((root) => race(root, Number(values.signals))));
  const isSound = ({ claims, overlaps, wrongAcks, lost, failed }: Race) =>
    claims > 0 && overlaps + wrongAcks + lost + failed === 0;
  const met = races.length > 0 && races.every(isSound);
  const rows = races.map((result) => Object.values(result).map(formatCount));
  console.log(formatTable(Object.keys(races[0] ?? {}), rows));
  console.log(`\nNo signal held twice or lost: ${formatVerdict(met)}`);
  return met;
}

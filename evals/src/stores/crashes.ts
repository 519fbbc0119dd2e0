import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { openSessionMemory } from "@amk/session-memory";
import { start } from "../recall/durability.js";
import { formatCount, formatTable, formatVerdict } from "../support/table.js";
import { optionsFor, STORE_HELP, STORES, withStore, type Place } from "./stores.js";

const HELP = `Usage: npm run eval -- store-crashes [--store NAME] [--kills N]

Four processes store entries, and send, claim and acknowledge signals, all in one namespace. One after another gets
SIGKILL and is replaced. At every fourth kill the PostgreSQL server crashes, and recovers from its log.

${STORE_HELP}
  --kills N      How many (default: 40)`;

const WORKERS = 4;
const KILLS_PER_RESTART = 4;
const LINES_PER_KILL = 80;
const LEASE_MS = 1_000;

const WORKER = `
  import { writeSync } from "node:fs";
  import { isAmkError, openSessionMemory } from ${JSON.stringify(import.meta.resolve("@amk/session-memory"))};
  import { postgresStore } from ${JSON.stringify(import.meta.resolve("@amk/session-postgres"))};
  const [url, name] = process.argv.slice(1);
  const memory = await openSessionMemory(
    url.startsWith("postgres:") ? { store: postgresStore({ url, project: "evals" }) } : { path: url },
  );
  const { signals } = await memory.handOffs();
  const tell = (event, { id, claims, leaseEndsAt, code }) =>
    writeSync(1, JSON.stringify({ event, id, claims, leaseEndsAt, code }) + "\\n");

  for (let step = 0; ; step++) {
    try {
      tell("stored", await memory.record({ session: name, text: "lasting " + name + " " + step }));
      tell("sent", await signals.send("task " + name + " " + step));
      const claim = await signals.claim({ duration: ${LEASE_MS} });
      if (!claim) continue;
      tell("claimed", claim);
      tell("acked", await signals.ack(claim));
    } catch (error) {
      if (!isAmkError(error)) throw error;
      if (!["lease_lapsed", "not_holder"].includes(error.code)) tell("refused", error);
      await new Promise((resolve) => setTimeout(resolve, 100));
    }
  }`;

interface Told {
  event: "stored" | "sent" | "claimed" | "acked" | "refused";
  id: string;
  claims: number;
  leaseEndsAt: string;
}

async function crashAmong(place: Place, kills: number) {
  const told: Told[] = [];
  const hire = (name: number) =>
    start(WORKER, [place.address, `writer-${name}`], (line) => told.push(JSON.parse(line)));
  const workers = Array.from({ length: WORKERS }, (_, name) => hire(name));
  const endings = [];
  let restarts = 0;

  for (let kill = 1; kill <= kills; kill++) {
    const [enough, deadline] = [told.length + LINES_PER_KILL, Date.now() + 60_000];
    while (told.length < enough && Date.now() < deadline) await sleep(Math.random() * 20);
    if (kill % KILLS_PER_RESTART === 2 && place.restart) {
      place.restart();
      restarts++;
    }
    const victim = workers.shift();
    victim?.kill();
    endings.push(await victim?.ended);
    workers.push(hire(WORKERS + kill));
  }
  for (const worker of workers) worker.kill();
  endings.push(...(await Promise.all(workers.map(({ ended }) => ended))));
  return { told, restarts, failed: endings.filter((ending) => ending !== "SIGKILL").length };
}

/** Claims that began before the one before had lapsed, or after an acknowledgement. */
function heldTwice(claims: readonly Told[], acks: readonly Told[]): number {
  const ackedAt = new Map(acks.map(({ id, claims: number }) => [id, number]));
  const latest = new Map<string, Told>();
  return claims
    .toSorted((a, b) => a.claims - b.claims)
    .filter((claim) => {
      const before = latest.get(claim.id);
      latest.set(claim.id, claim);
      const overlaps =
        before &&
        (before.claims === claim.claims ||
          Date.parse(claim.leaseEndsAt) - LEASE_MS < Date.parse(before.leaseEndsAt));
      return overlaps || claim.claims > (ackedAt.get(claim.id) ?? Infinity);
    }).length;
}

async function measure(place: Place, kills: number) {
  const { told, restarts, failed } = await crashAmong(place, kills);
  const all = (event: Told["event"]) => told.filter((each) => each.event === event);

  const memory = await openSessionMemory(optionsFor(place.address));
  const { items: entries } = await memory.list({ limit: 1e9 });
  const found = new Set((await memory.recall("lasting", { limit: 1e9 })).items.map(({ id }) => id));
  const { items: signals } = await (await memory.handOffs()).signals.list({ state: "all", limit: 1e9 });
  await memory.close();

  const states = new Map(signals.map(({ id, state }) => [id, state]));
  const texts = [...entries, ...signals].map(({ text }) => text);
  return {
    counts: {
      kills,
      restarts,
      entries: all("stored").length,
      claims: all("claimed").length,
      refused: all("refused").length,
    },
    faults: {
      "entries lost": all("stored").filter(({ id }) => !found.has(id)).length,
      "signals lost": all("sent").filter(({ id }) => !states.has(id)).length,
      "acks lost": all("acked").filter(({ id }) => states.get(id) !== "acked").length,
      "stored twice": texts.length - new Set(texts).size,
      "held twice": heldTwice(all("claimed"), all("acked")),
      "processes failed": failed,
    },
  };
}

export async function run(args: string[]): Promise<boolean> {
  const { values } = parseArgs({
    args,
    options: {
      store: { type: "string", multiple: true, default: STORES },
      kills: { type: "string", default: "40" },
      help: { type: "boolean" },
    },
  });
  if (values.help || values.store.some((name) => !STORES.includes(name))) {
    console.log(HELP);
    return values.help ?? false;
  }

  const results = [];
  for (const name of values.store)
    results.push({ name, ...(await withStore(name, (place) => measure(place, Number(values.kills)))) });
  const met = results.every(
    ({ counts, faults }) => counts.claims > 0 && !Object.values(faults).some(Boolean),
  );
  const header = ["store", ...Object.keys({ ...results[0]?.counts, ...results[0]?.faults })];
  const rows = results.map(({ name, counts, faults }) => [
    name,
    ...Object.values({ ...counts, ...faults }).map(formatCount),
  ]);
  console.log(formatTable(header, rows));
  console.log(`\nNothing acknowledged is lost, and no signal is held twice: ${formatVerdict(met)}`);
  return met;
}

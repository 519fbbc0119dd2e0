import { fork, type ChildProcess } from "node:child_process";
import { parseArgs } from "node:util";
import { openSessionMemory } from "@amk/session-memory";
import { percentile } from "../support/percentile.js";
import { formatCount, formatTable, formatVerdict } from "../support/table.js";
import type { Job, Phase, Served } from "./load-worker.js";
import { optionsFor, STORE_HELP, STORES, withStore, type Place } from "./stores.js";

const HELP = `Usage: npm run eval -- store-load [--store NAME] [--users N] [--entries N] [--seconds N] [--data FOLDER]

Four processes serve random users without a pause. Each round recalls and then stores, and one in 50 forgets.
That takes all of a small machine's processors, so they then go on for half as long at half that rate.

${STORE_HELP}
  --users N      Each has a namespace (default: 1000)
  --entries N    In all, before the rounds begin (default: 1000000)
  --seconds N    How long the rounds go on (default: 30)
  --data FOLDER  Takes texts and queries from the public sets too, as for the recall eval`;

const WORKERS = 4;
const MAX_RECALL_MS = 30;
const MAX_STALL_MS = 50;

type Load = Omit<Job, "address" | "worker" | "workers">;

function nextMessage<Message>(child: ChildProcess): Promise<Message> {
  return new Promise((resolve, reject) => {
    child.once("message", (message: Message) => resolve(message));
    child.once("close", (status) => reject(new Error(`A worker ended with ${status}.`)));
  });
}

async function measure(place: Place, load: Load, seconds: number) {
  const { address } = place;
  const started = performance.now();
  const children = Array.from({ length: WORKERS }, (_, worker) =>
    fork(new URL("load-worker.ts", import.meta.url), [
      JSON.stringify({ ...load, address, worker, workers: WORKERS }),
    ]),
  );
  try {
    await Promise.all(children.map(nextMessage));
    place.settle?.();
    const fillSeconds = (performance.now() - started) / 1000;
    const serve = (phase: Phase) => {
      for (const child of children) child.send(phase);
      return Promise.all(children.map((child) => nextMessage<Served>(child)));
    };
    const flatOut = await serve({ seconds, intervalMs: 0 });
    const rounds = flatOut.reduce((total, { writes }) => total + writes.length, 0);
    const halfRate = await serve({
      seconds: seconds / 2,
      intervalMs: (2 * WORKERS * seconds * 1000) / rounds,
    });
    return { fillSeconds, flatOut, halfRate, ...(await audit(address, load, [...flatOut, ...halfRate])) };
  } finally {
    for (const child of children) child.kill();
  }
}

/** Counts the users who have more or fewer entries than they were given. */
async function audit(address: string, { users, entriesEach }: Load, served: readonly Served[]) {
  const memory = await openSessionMemory(optionsFor(address));
  let miscounted = 0;
  for (let user = 0; user < users; user++) {
    const expected = served.reduce((sum, { growth }) => sum + (growth[user] ?? 0), entriesEach);
    if ((await memory.list({ namespace: `user-${user}`, limit: 0 })).total !== expected) miscounted++;
  }
  const { bytes } = await memory.stats();
  await memory.close();
  return { miscounted, bytes };
}

export async function run(args: string[]): Promise<boolean> {
  const { values } = parseArgs({
    args,
    options: {
      store: { type: "string", multiple: true, default: STORES },
      users: { type: "string", default: "1000" },
      entries: { type: "string", default: "1000000" },
      seconds: { type: "string", default: "30" },
      data: { type: "string" },
      help: { type: "boolean" },
    },
  });
  if (values.help || values.store.some((name) => !STORES.includes(name))) {
    console.log(HELP);
    return values.help ?? false;
  }
  const [users, seconds] = [Number(values.users), Number(values.seconds)];
  const load = { users, entriesEach: Math.ceil(Number(values.entries) / users), data: values.data };

  let isAllMet = true;
  for (const name of values.store) {
    const { fillSeconds, flatOut, halfRate, miscounted, bytes } = await withStore(name, (place) =>
      measure(place, load, seconds),
    );
    const sum = (count: "hits" | "crossed" | "unerased") =>
      [...flatOut, ...halfRate].reduce((total, each) => total + each[count], 0);
    const times = (call: "recalls" | "writes" | "forgets", served = flatOut) =>
      served.flatMap((each) => each[call]);
    const spread = (list: number[]) =>
      `${percentile(list, 0.5).toFixed(1)} / ${percentile(list, 0.95).toFixed(1)} ms, of ${formatCount(list.length)}`;
    const longest = (stall: "stall" | "stallCpu", served = flatOut) =>
      Math.max(...served.map((each) => each[stall]));

    const checks: [what: string, figure: string, target: string, isMet: boolean][] = [
      [
        "Recall, median / p95",
        spread(times("recalls")),
        `p95 ≤ ${MAX_RECALL_MS} ms`,
        percentile(times("recalls"), 0.95) <= MAX_RECALL_MS,
      ],
      [
        "Hits from another user",
        `${sum("crossed")} of ${formatCount(sum("hits"))}`,
        "0",
        sum("crossed") === 0 && sum("hits") > 0,
      ],
      ["Users with a wrong count", String(miscounted), "0", miscounted === 0],
      [
        "Longest stall",
        `${longest("stall").toFixed(1)} ms`,
        `≤ ${MAX_STALL_MS} ms`,
        longest("stall") <= MAX_STALL_MS,
      ],
      [
        "Forgets left unfinished",
        String(sum("unerased")),
        "0",
        sum("unerased") === 0 && times("forgets").length > 0,
      ],
    ];
    isAllMet &&= checks.every(([, , , isMet]) => isMet);
    const rows = [
      ...checks.map(([what, figure, target, isMet]) => [what, figure, target, formatVerdict(isMet)]),
      ["Most CPU time in a stall", `${longest("stallCpu").toFixed(1)} ms`],
      ["Writes a second", formatCount(times("writes").length / seconds)],
      ["Write, median / p95", spread(times("writes"))],
      ["Forget, median / p95", spread(times("forgets"))],
      ["At half the rate: writes a second", formatCount(times("writes", halfRate).length / (seconds / 2))],
      ["At half the rate: recall", spread(times("recalls", halfRate))],
      ["At half the rate: longest stall", `${longest("stall", halfRate).toFixed(1)} ms`],
      ["Filling", `${fillSeconds.toFixed(0)} s, to ${formatCount(bytes / 1e6)} MB`],
    ];
    const title = `${name}: ${formatCount(users)} users, ${formatCount(users * load.entriesEach)} entries`;
    console.log(`${formatTable([title, "Measured", "Target", ""], rows)}\n`);
  }
  return isAllMet;
}

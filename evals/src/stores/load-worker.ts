// One process of a service. It fills its share of the users, and on a word from its parent serves all of them.
import { on } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { openSessionMemory } from "@amk/session-memory";
import { loadWorkload } from "../recall/workload.js";
import { optionsFor } from "./stores.js";

export interface Job {
  address: string;
  data: string | undefined;
  users: number;
  entriesEach: number;
  worker: number;
  workers: number;
}

/** What the parent asks for next. */
export interface Phase {
  seconds: number;
  /** The time between the starts of this process's rounds, on average. With 0 there is no pause. */
  intervalMs: number;
}

export interface Served {
  /** Each call's time, in milliseconds. */
  recalls: number[];
  writes: number[];
  forgets: number[];
  hits: number;
  crossed: number;
  /** Forgotten entries that were still there, or whose store could not be scrubbed. */
  unerased: number;
  /** By how many entries each user's memory has grown. */
  growth: number[];
  /** The longest time for which the event loop did not turn, and the most CPU time that passed between two turns. */
  stall: number;
  stallCpu: number;
}

const ROUNDS_PER_FACT = 10;
const ROUNDS_PER_FORGET = 50;
const WARM_UP_ROUNDS = 300;
const TICK_MS = 2;

const job: Job = JSON.parse(process.argv[2] ?? "");
const { users, entriesEach, worker, workers } = job;
const memory = await openSessionMemory(optionsFor(job.address));
const workload = loadWorkload(job.data);
const texts = workload.entries(entriesEach + 20_000);
const queries = workload.queries(2_000);
const nameOf = (user: number) => `user-${user}`;
/** An entry of each of this process's users, to forget later. */
const old: { user: number; id: string }[] = [];

let seed = worker + 1;
const random = (below: number) => (seed = (seed * 48_271) % 2_147_483_647) % below;

async function fill(user: number): Promise<void> {
  const [namespace, start] = [nameOf(user), random(texts.length - entriesEach)];
  const turns = texts.slice(start, start + entriesEach).map((turn, index) => ({
    ...turn,
    namespace,
    session: `${namespace}/${turn.session}`,
    at: new Date(Date.now() - (entriesEach - index) * 600_000),
  }));
  // In two parts, so that users have every length of unindexed tail, as they would in time.
  const recent = turns.splice(turns.length - Math.min(user % 64, turns.length - 1));
  const stored = await memory.recordMany(turns);
  await memory.recordMany(recent);
  old.push({ user, id: stored[random(stored.length)]?.id ?? "" });
}

async function timed<Result>(times: number[], call: () => Promise<Result>): Promise<Result> {
  const started = performance.now();
  return call().finally(() => times.push(performance.now() - started));
}

/** A user's message: recall for it, store it, and now and then forget something. */
async function serve(served: Served, round: number): Promise<void> {
  const user = random(users);
  const namespace = nameOf(user);
  const { items } = await timed(served.recalls, () =>
    memory.recall(queries[random(queries.length)] ?? "", { namespace }),
  );
  served.hits += items.length;
  served.crossed += items.filter(({ session }) => !session?.startsWith(`${namespace}/`)).length;

  const mark = `mark${worker}x${round}x`;
  const [text, where] = [
    `${texts[random(texts.length)]?.text} ${mark}`,
    { namespace, session: `${namespace}/now` },
  ];
  await timed(served.writes, () =>
    round % ROUNDS_PER_FACT === 1 ? memory.remember(text, where) : memory.record({ ...where, text }),
  );
  served.growth[user] = (served.growth[user] ?? 0) + 1;
  if (round % ROUNDS_PER_FORGET !== ROUNDS_PER_FORGET - 1) return;

  // By turns an old entry by its id, and the new one by a phrase.
  const earlier = served.forgets.length % 2 === 0 ? old.pop() : undefined;
  const selection = earlier
    ? { namespace: nameOf(earlier.user), ids: [earlier.id] }
    : { namespace, text: mark };
  const { total, scrubbed, onServer } = await timed(served.forgets, () => memory.forget(selection));
  if (!scrubbed && !onServer) served.unerased++;
  if (earlier && (await memory.get(earlier.id, { namespace: selection.namespace }))) served.unerased++;
  const owner = earlier?.user ?? user;
  served.growth[owner] = (served.growth[owner] ?? 0) - total;
}

function watchStalls(served: Served): NodeJS.Timeout {
  let [last, cpu] = [performance.now(), process.cpuUsage()];
  return setInterval(() => {
    const { user, system } = process.cpuUsage(cpu);
    const gap = performance.now() - last;
    served.stall = Math.max(served.stall, gap);
    served.stallCpu = Math.max(served.stallCpu, Math.min(gap, (user + system) / 1000));
    [last, cpu] = [performance.now(), process.cpuUsage()];
  }, TICK_MS);
}

let rounds = 0;

async function serveFor({ seconds, intervalMs }: Phase): Promise<Served> {
  const served: Served = {
    recalls: [],
    writes: [],
    forgets: [],
    hits: 0,
    crossed: 0,
    unerased: 0,
    growth: Array.from({ length: users }, () => 0),
    stall: 0,
    stallCpu: 0,
  };
  const watch = watchStalls(served);
  for (let due = performance.now(), end = due + seconds * 1000; performance.now() < end;) {
    await serve(served, rounds++);
    due += (intervalMs * random(2_001)) / 1_000;
    if (due > performance.now()) await sleep(due - performance.now());
  }
  clearInterval(watch);
  return served;
}

for (let user = worker; user < users; user += workers) await fill(user);
// A service that has been up for a while has loaded and compiled its code. Nothing is forgotten yet.
const namespace = `warm-up-${worker}`;
for (let round = 0; round < WARM_UP_ROUNDS; round++) {
  await memory.recall(queries[random(queries.length)] ?? "", { namespace: nameOf(worker % users) });
  if (round % ROUNDS_PER_FACT === 0) await memory.remember(texts[round]?.text ?? "", { namespace });
}
await memory.previewForget({ namespace, text: "nothing" });
process.send?.("filled");

for await (const [phase] of on(process, "message")) process.send?.(await serveFor(phase));

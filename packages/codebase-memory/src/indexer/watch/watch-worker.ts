// The thread that reads the kernel's events. Whenever it cannot be sure to have seen them all, it ends.
import { readFileSync, watch } from "node:fs";
import { resolve } from "node:path";
import { workerData } from "node:worker_threads";
import { ANSWERED, ASKED, READY, STOPPED, type News, type WatchSetUp } from "./protocol.js";
import { WatchTree } from "./watch-tree.js";

/** The marker is answered between turns, so a turn is kept short. */
const WATCHES_PER_TURN = 32;
/** The user's editor and build tools need watches too. */
const SHARE_OF_WATCHES = 1 / 4;

const { root, marker, port, tickets }: WatchSetUp = workerData;
const limit = (name: string) => Number.parseInt(readFileSync(`/proc/sys/fs/inotify/${name}`, "utf8"));

/**
 * Node drops the kernel's notice that the queue has overflowed. It does empty the queue in one turn, so an overflow
 * shows as a turn with as many events as the queue holds. Half leaves room for those of closed watches, which are
 * not delivered.
 */
const maxEventsPerTurn = limit("max_queued_events") / 2 - WATCHES_PER_TURN;

let events = 0;
let changed: string[] = [];
let wanted: string[] = [];
let ticket: number | undefined;
let turnEnd: NodeJS.Immediate | undefined;

const tree = new WatchTree(limit("max_user_watches") * SHARE_OF_WATCHES, {
  onEvent: countEvent,
  onChange: (keys) => changed.push(...keys),
});

function countEvent(): void {
  if (!(++events < maxEventsPerTurn)) process.exit();
  turnEnd ??= setImmediate(endTurn);
}

/** Runs after the queue has been emptied. */
function endTurn(): void {
  turnEnd = undefined;
  events = 0;
  post("changed", changed);
  changed = [];
  if (ticket !== undefined) answer(ticket);
  ticket = undefined;

  tree.closeRetired(WATCHES_PER_TURN);
  const watched = wanted.splice(-WATCHES_PER_TURN).filter((path) => tree.add(resolve(root, path), path));
  post("watched", watched);
  if (wanted.length > 0 || tree.hasRetired) turnEnd = setImmediate(endTurn);
}

function post(kind: News["kind"], paths: string[]): void {
  if (paths.length > 0) port.postMessage({ kind, paths } satisfies News);
}

function answer(value: number): void {
  Atomics.store(tickets, ANSWERED, value);
  Atomics.notify(tickets, ANSWERED);
}

process.on("exit", () => answer(STOPPED));
port.on("message", (paths: string[]) => {
  // Paths are taken from the end, and those that a query needs first were asked for first.
  wanted = paths.reverse().concat(wanted);
  turnEnd ??= setImmediate(endTurn);
});
watch(marker, () => {
  ticket = Atomics.load(tickets, ASKED);
  countEvent();
});
answer(READY);

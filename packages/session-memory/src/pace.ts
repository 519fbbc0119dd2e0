import { setImmediate } from "node:timers";

const SLICE_MS = 8;

// Taken now, since a program's tests may put fake timers in its place.
const atNextTurn = setImmediate;
/** When amk first ran in this turn of the event loop. */
let since: number | undefined;

/** A clock that never jumps. `performance` would cost each hook a few milliseconds to load. */
export const elapsedMs = (): number => process.uptime() * 1000;

/** Await it between the steps of long work. Once that has run for a slice, the rest of the program gets a turn. */
export function pace(): Promise<void> | undefined {
  const now = elapsedMs();
  if (since === undefined) {
    since = now;
    atNextTurn(() => (since = undefined));
  }
  return now - since < SLICE_MS ? undefined : new Promise((resume) => atNextTurn(() => resume(pace())));
}

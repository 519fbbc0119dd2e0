// Closing any descriptor of a file drops all of this process's locks on it, SQLite's among them. So one that amk opens
// on a store stays open until no connection is left, which shows in that the last one deletes the log.
import { closeSync, existsSync, fstatSync, openSync, statSync } from "node:fs";

const kept = new Map<string, number>();

export function descriptorOf(store: string): number {
  closeUnneeded();
  const descriptor = kept.get(store) ?? openSync(store, "r+");
  kept.set(store, descriptor);
  return descriptor;
}

export function closeUnneeded(): void {
  for (const [store, descriptor] of kept) {
    const isSameFile = statSync(store, { throwIfNoEntry: false })?.ino === fstatSync(descriptor).ino;
    if (isSameFile && existsSync(`${store}-wal`)) continue;
    kept.delete(store);
    closeSync(descriptor);
  }
}

import { closeSync, openSync, readSync } from "node:fs";

let isFirst = true;

/** From the system's source of randomness. A hook needs one id, and reads it there rather than load node:crypto. */
export function randomNumbers(count: number): Uint32Array {
  const numbers = new Uint32Array(count);
  const isRead = isFirst && process.platform !== "win32" && readFromDevice(numbers);
  isFirst = false;
  return isRead ? numbers : process.getBuiltinModule("node:crypto").randomFillSync(numbers);
}

function readFromDevice(numbers: Uint32Array): boolean {
  try {
    const descriptor = openSync("/dev/urandom", "r");
    try {
      return readSync(descriptor, numbers) === numbers.byteLength;
    } finally {
      closeSync(descriptor);
    }
  } catch {
    // A sandbox may have no such device.
    return false;
  }
}

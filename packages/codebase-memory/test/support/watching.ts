import { readdirSync, readFileSync, statfsSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { expect, vi } from "vitest";

/** ext, xfs, btrfs, tmpfs and overlay: elsewhere an engine may rightly refuse to watch. */
export const canWatch =
  process.platform === "linux" &&
  [0xef53, 0x58465342, 0x9123683e, 0x01021994, 0x794c7630].includes(statfsSync(tmpdir()).type >>> 0);

/** An engine watches only a project with this many files. */
export const FILLER = Object.fromEntries(Array.from({ length: 110 }, (_, at) => [`filler/${at}.txt`, ""]));

/** Whether the kernel holds a watch on each path for a process. */
export function isWatched(paths: string[], pid = process.pid): boolean {
  const read = (descriptor: string) => {
    try {
      return readFileSync(`/proc/${pid}/fdinfo/${descriptor}`, "utf8");
    } catch {
      return "";
    }
  };
  const watches = readdirSync(`/proc/${pid}/fdinfo`).map(read).join("");
  return paths.every((path) =>
    watches.includes(` ino:${statSync(path, { bigint: true }).ino.toString(16)} `),
  );
}

/** Asks until the paths are watched, and then until the engine relies on that and checks them no more. */
export async function untilWatched(ask: () => Promise<unknown>, paths: string[], pid?: number) {
  const askAndLook = async () => {
    await ask();
    expect(isWatched(paths, pid)).toBe(true);
  };
  await vi.waitFor(askAndLook, { timeout: 60_000, interval: 10 });
  for (let times = 0; times < 4; times++) await vi.waitFor(askAndLook);
}

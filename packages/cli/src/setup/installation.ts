import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { amkHome, projectPath } from "@amk/core/project";
import manifest from "../../package.json" with { type: "json" };
import { digestOf } from "../edits/part.js";

/** The amk that hosts will start. */
export interface Installation {
  /** The full path of its `amk.js`. */
  entry: string;
  /** The launcher finds it unaided. */
  isInProject: boolean;
  /** Present while it has yet to be copied to where `entry` says. */
  copy?: { from: string; to: string };
}

/** The caches of npx, pnpm dlx, yarn dlx and bunx, any of which may be emptied at any time. */
const RUNNER_CACHE = /[\\/](_npx|dlx|dlx-\d+|bunx-[^\\/]+)[\\/]/;

/** Tells the launcher where amk is on this machine. */
export const entryRecord = (): string => join(amkHome(), "entry");

export const copiesFolder = (): string => join(amkHome(), "copies");

export const runningEntry = (): string =>
  realpathSync.native(fileURLToPath(new URL("amk.js", import.meta.url)));

export function locateInstallation(root: string): Installation {
  const entry = runningEntry();
  const pinned = ["cli", "kit"]
    .map((name) => join(root, "node_modules/@amk", name, "dist/amk.js"))
    .find((file) => existsSync(file) && realpathSync.native(file) === entry);
  if (pinned) return { entry: pinned, isInProject: true };

  const [outside = "", ...inside] = entry.split(`${sep}node_modules${sep}`);
  const isWithin = (folder: string) => projectPath(folder, entry) !== undefined;
  const isFleeting = RUNNER_CACHE.test(entry) || isWithin(realpathSync.native(tmpdir()));
  const isCopy = existsSync(copiesFolder()) && isWithin(realpathSync.native(copiesFolder()));
  if (inside.length === 0 || !isFleeting || isCopy || isWithin(root)) return { entry, isInProject: false };

  // All of node_modules, so that the skills and the SQLite fallback come along.
  const from = join(outside, "node_modules");
  const to = join(copiesFolder(), `${manifest.version}-${buildDigest(entry, from)}`, "node_modules");
  return {
    entry: join(to, relative(from, entry)),
    isInProject: false,
    copy: existsSync(to) ? undefined : { from, to },
  };
}

/** Two builds from git can share a version. Chunks are named after their content, and npm lists what it installed. */
function buildDigest(entry: string, packages: string): string {
  const list = join(packages, ".package-lock.json");
  const installed = existsSync(list) ? readFileSync(list, "utf8") : readdirSync(packages).join();
  return digestOf(readdirSync(dirname(entry)).join() + installed).slice(0, 8);
}

/** Makes the copy, if one is due, and keeps it only if `work` succeeds. */
export function withCopy({ copy }: Installation, work: () => void): void {
  if (!copy) return work();
  const draft = `${copy.to}.${process.pid}`;
  const made = mkdirSync(dirname(copy.to), { recursive: true });
  try {
    cpSync(copy.from, draft, { recursive: true, verbatimSymlinks: true });
    renameSync(draft, copy.to);
    work();
  } catch (error) {
    rmSync(made ?? draft, { recursive: true, force: true });
    throw error;
  }
}

import { closeSync, fstatSync, mkdirSync, openSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { stampOf } from "./stamps.js";

/** Some modules as one script, which evaluates to a function for each of `files`. */
export interface Bundle {
  files: string[];
  /** Neither needs decoding. */
  encoding: "latin1" | "utf16le";
  source: Buffer;
  /** V8's compiled code. It and the source are empty until the script has run: V8 compiles a function at its first call. */
  code: Buffer;
}

/** What one kind of run has loaded, so that the next need not find, read or parse it again. */
export interface CodeCache {
  /** The files that it was made from, or whose absence it relies on. */
  stamps: Record<string, string>;
  /** The file that a name stands for in a folder. */
  resolved: Record<string, string>;
  /** The runs whose functions are in the compiled code. */
  runs: string[];
  bundles: Bundle[];
}

type Header = Omit<CodeCache, "bundles"> & {
  bundles: (Pick<Bundle, "files" | "encoding"> & { source: number; code: number })[];
};

/** Rises when the layout changes. */
const VERSION = "2";

/**
 * A cache that is missing, cut short, out of date or open to other users is an empty one. It must also hold the stamp of
 * `owner`, the script that reads it, which no file that came from another machine can.
 */
export function readCodeCache(file: string, owner: string): CodeCache {
  const own = stampOf(owner);
  try {
    const bytes = readOwnFile(file);
    let end = bytes.indexOf("\n") + 1;
    const [version, header]: [string, Header] = JSON.parse(bytes.toString("utf8", 0, end));
    const take = (size: number) => bytes.subarray(end, (end += size));
    const bundles = header.bundles.map(({ source, code, ...rest }) => {
      return { ...rest, source: take(source), code: take(code) };
    });
    const isWhole = version === VERSION && end === bytes.length && header.stamps[owner] === own;
    if (isWhole && Object.entries(header.stamps).every(([path, stamp]) => stampOf(path) === stamp))
      return { ...header, bundles };
  } catch {
    // It is written again after this run.
  }
  return { stamps: { [owner]: own }, resolved: {}, runs: [], bundles: [] };
}

function readOwnFile(file: string): Buffer {
  const descriptor = openSync(file, "r");
  try {
    const { uid, mode } = fstatSync(descriptor);
    const isOwn = process.getuid === undefined || (uid === process.getuid() && (mode & 0o022) === 0);
    return isOwn ? readFileSync(descriptor) : Buffer.alloc(0);
  } finally {
    closeSync(descriptor);
  }
}

export function writeCodeCache(file: string, { bundles, ...rest }: CodeCache): void {
  const header: Header = {
    ...rest,
    bundles: bundles.map(({ source, code, ...names }) => ({
      ...names,
      source: source.length,
      code: code.length,
    })),
  };
  const parts = bundles.flatMap(({ source, code }) => [source, code]);
  // The parser's threads share a process.
  const draft = `${file}.${process.pid}.${process.hrtime.bigint()}`;
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  // Synced, because V8 may crash on code that a power cut has damaged.
  writeFileSync(draft, Buffer.concat([Buffer.from(`${JSON.stringify([VERSION, header])}\n`), ...parts]), {
    flush: parts.some(({ length }) => length > 0),
    mode: 0o600,
  });
  renameSync(draft, file);
}

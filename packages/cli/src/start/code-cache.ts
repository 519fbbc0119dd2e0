import {
  closeSync,
  fstatSync,
  mkdirSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path";
import { crc32 } from "node:zlib";
import { trimCacheFolder } from "./cache-folder.js";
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
const VERSION = "3";
/** A file starts with the checksum of the rest, because V8 may crash on damaged code. */
const CHECKSUM_BYTES = 4;

/**
 * A cache that is missing, damaged, out of date or open to other users is an empty one. It must also hold the stamp of
 * `owner`, the script that reads it, which no file that came from another machine can.
 */
export function readCodeCache(file: string | undefined, owner: string): CodeCache {
  const own = stampOf(owner);
  const empty = { stamps: { [owner]: own }, resolved: {}, runs: [], bundles: [] };
  if (file === undefined) return empty;
  try {
    const whole = readOwnFile(file);
    const bytes = whole.subarray(CHECKSUM_BYTES);
    if (whole.readUInt32BE() !== crc32(bytes)) return empty;
    let end = bytes.indexOf("\n") + 1;
    const [version, header]: [string, Header] = JSON.parse(bytes.toString("utf8", 0, end));
    const take = (size: number) => bytes.subarray(end, (end += size));
    const bundles = header.bundles.map(({ source, code, ...rest }) => {
      return { ...rest, source: take(source), code: take(code) };
    });
    const isOwners = version === VERSION && header.stamps[owner] === own;
    if (isOwners && Object.entries(header.stamps).every(([path, stamp]) => stampOf(path) === stamp))
      return { ...header, bundles };
  } catch {
    // It is written again after this run.
  }
  return empty;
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
  const head = Buffer.from(`${JSON.stringify([VERSION, header])}\n`);
  const whole = Buffer.concat([Buffer.alloc(CHECKSUM_BYTES), head, ...parts]);
  whole.writeUInt32BE(crc32(whole.subarray(CHECKSUM_BYTES)));
  // The parser's threads share a process.
  const draft = `${file}.${process.pid}.${process.hrtime.bigint()}`;
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  try {
    writeFileSync(draft, whole, { mode: 0o600 });
    renameSync(draft, file);
  } finally {
    rmSync(draft, { force: true });
    trimCacheFolder(dirname(file));
  }
}

import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

/** V8's compiled code for some files, so that a process need not parse them again. */
export interface CodeCache {
  /** The kinds of run that it has seen. V8 compiles a function only when it is first called. */
  runs: string[];
  code: Map<string, Buffer>;
}

interface Header {
  runs: string[];
  sizes: [name: string, bytes: number][];
}

/** A cache that is missing or cut short is an empty one. */
export function readCodeCache(file: string): CodeCache {
  try {
    const bytes = readFileSync(file);
    let end = bytes.indexOf("\n") + 1;
    const { runs, sizes }: Header = JSON.parse(bytes.toString("utf8", 0, end));
    const code = new Map(sizes.map(([name, size]) => [name, bytes.subarray(end, (end += size))]));
    if (end === bytes.length) return { runs, code };
  } catch {
    // It is written again after this run.
  }
  return { runs: [], code: new Map() };
}

export function writeCodeCache(file: string, { runs, code }: CodeCache): void {
  const header: Header = { runs, sizes: [...code].map(([name, bytes]) => [name, bytes.length]) };
  const draft = `${file}.${process.pid}`;
  mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
  writeFileSync(draft, Buffer.concat([Buffer.from(`${JSON.stringify(header)}\n`), ...code.values()]), {
    flush: true,
  });
  renameSync(draft, file);
}

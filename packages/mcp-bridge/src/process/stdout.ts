import { Writable } from "node:stream";

/** Keeps stdout for `channel`. Until `release`, whatever else is printed there, as by a dependency, goes to stderr. */
export function reserveStdout(): { channel: Writable; release(): void } {
  const { stdout, stderr } = process;
  const write = stdout.write.bind(stdout);
  stdout.write = stderr.write.bind(stderr);

  // A client that has gone takes both pipes with it. The channel reports that, and it must not crash the process.
  stdout.on("error", ignore);
  stderr.on("error", ignore);

  return {
    channel: new Writable({ write: (chunk: Buffer, _encoding, done) => void write(chunk, done) }),
    release: () => void (stdout.write = write),
  };
}

function ignore(): void {}

import { closeSync, createReadStream, openSync, readSync, statSync } from "node:fs";
import { pipeline, type Transform } from "node:stream";
import { createGunzip, createGzip } from "node:zlib";
import { AmkError, isAmkError, messageOf, systemErrorCode } from "@amk/core";
import { createTarDecoder, createTarPacker } from "modern-tar";
import { writeNewFile } from "./disk.js";
import { AGE_HEADER, decryptWith, type Cipher, type Keys } from "./encryption.js";
import { damagedBackup, notABackup } from "./manifest.js";

// An archive is a gzipped tar, inside age if it is encrypted, so that it can be opened without amk.

type Bytes = AsyncIterable<Uint8Array>;

/** Each chunk passes through several streams, and at their default sizes that costs more than the work itself. */
const CHUNK_BYTES = 256 * 1024;

export interface NewEntry {
  name: string;
  file: string;
}

/** Returns the size of the archive. */
export async function writeArchive(
  file: string,
  entries: Iterable<NewEntry>,
  encrypt?: Cipher,
): Promise<number> {
  const { readable, controller } = createTarPacker();
  async function pack() {
    for (const { name, file: source } of entries) {
      const body = controller.add({ name, size: statSync(source).size, mode: 0o600 });
      await readFile(source).pipeTo(body);
    }
    controller.finalize();
  }
  pack().catch((error: unknown) => controller.error(error));

  const compressed = through(readable, createGzip({ chunkSize: CHUNK_BYTES }));
  const { bytes } = await writeNewFile(file, encrypt ? await encrypt(compressed) : compressed);
  return bytes;
}

export interface Entry {
  name: string;
  /** False for a link or a device, which no backup holds. */
  isFile: boolean;
  bytes: number;
  /** Read it to its end, or not at all. */
  content: Bytes;
}

export interface Archive {
  file: string;
  isEncrypted: boolean;
  /** Reads the archive from its start. It resolves only if the whole of it was sound. */
  read(visit: (entry: Entry) => Promise<void>): Promise<void>;
}

const GZIP_HEADER = "\x1f\x8b";

export async function openArchive(file: string, keys: Keys): Promise<Archive> {
  const header = headerOf(file);
  const isEncrypted = header.startsWith(AGE_HEADER);
  if (!isEncrypted && !header.startsWith(GZIP_HEADER))
    throw notABackup(file, header === "" ? "it is empty" : "it is neither a gzip nor an age file");
  const decrypt = isEncrypted ? await decryptWith(keys, file, header) : undefined;

  async function read(visit: (entry: Entry) => Promise<void>): Promise<void> {
    const stored = readFile(file);
    const tar = through(decrypt ? await decrypt(stored) : stored, createGunzip({ chunkSize: CHUNK_BYTES }));
    for await (const entry of tar.pipeThrough(createTarDecoder({ strict: true }))) {
      const { name, size, type = "file" } = entry.header;
      // tar adds folders and a leading "./" when a person packs the files again.
      if (type !== "directory")
        await visit({
          name: name.replace(/^\.\//, ""),
          isFile: type === "file",
          bytes: size,
          content: entry.body,
        });
      // Not `cancel`: if this entry has arrived whole, the decoder would drop the next one's content instead.
      await entry.body.pipeTo(new WritableStream());
    }
  }
  return { file, isEncrypted, read: (visit) => read(visit).catch((error: unknown) => explain(error, file)) };
}

function explain(error: unknown, file: string): never {
  const code = systemErrorCode(error) ?? "";
  const isFromDisk = /^E[A-Z]+$/.test(code);
  if (isAmkError(error) || isFromDisk) throw error;
  const why = code === "Z_BUF_ERROR" ? "it was cut short" : "it was cut short or altered";
  throw damagedBackup(file, `${why} (${messageOf(error)})`);
}

function headerOf(file: string): string {
  if (!statSync(file, { throwIfNoEntry: false })?.isFile()) {
    throw new AmkError("file_not_found", `There is no file ${file}.`, {
      hint: 'Name a file that "amk backup" wrote.',
    });
  }
  const header = Buffer.alloc(64);
  const descriptor = openSync(file, "r");
  try {
    return header.toString("latin1", 0, readSync(descriptor, header));
  } finally {
    closeSync(descriptor);
  }
}

/** `Readable.toWeb` would read far ahead, and so hold most of a large store in memory. */
function toWeb(bytes: Bytes): ReadableStream<Uint8Array> {
  return ReadableStream.from(bytes);
}

function readFile(file: string): ReadableStream<Uint8Array> {
  return toWeb(createReadStream(file, { highWaterMark: CHUNK_BYTES }));
}

function through(source: Bytes, transform: Transform): ReadableStream<Uint8Array> {
  // A failure destroys `transform`, and so reaches whoever reads the result.
  return toWeb(pipeline(source, transform, () => {}));
}

import { createReadStream } from "node:fs";

/** A record that could not be read, in place of its value. */
export const BROKEN = Symbol("broken");

/** Longer lines hold images and tool output, and would fill the memory. */
const MAX_LINE_LENGTH = 32_000_000;

/** The values of a JSON Lines file, read as a stream; or the one value of a JSON file that spans lines. */
export async function* readRecords(file: string): AsyncGenerator {
  let document: string | undefined;
  let isFirst = true;

  for await (const line of readLines(file)) {
    if (line !== BROKEN && line.trim() === "") continue;
    if (isFirst && line !== BROKEN && line.trim() === "{") document = "";
    isFirst = false;

    if (document === undefined) yield line === BROKEN ? line : parse(line);
    else if (line !== BROKEN && document.length < 8 * MAX_LINE_LENGTH) document += line;
  }
  if (document !== undefined) yield parse(document);
}

function parse(json: string): unknown {
  try {
    return JSON.parse(json.trim());
  } catch {
    return BROKEN;
  }
}

async function* readLines(file: string): AsyncGenerator<string | typeof BROKEN> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let pending: string | typeof BROKEN = "";

  for await (const bytes of file.endsWith(".zst") ? decompress(file) : readBytes(file)) {
    decoder ??= new TextDecoder(encodingOf(bytes));
    const [first = "", ...rest] = decoder.decode(bytes, { stream: true }).split(/[\r\n]/);
    pending = pending === BROKEN || pending.length > MAX_LINE_LENGTH ? BROKEN : pending + first;
    for (const part of rest) {
      yield pending;
      pending = part;
    }
  }
  yield pending;
}

/** Windows PowerShell saves redirected output as UTF-16. */
function encodingOf([first, second]: Uint8Array): string {
  if (first === 0xff && second === 0xfe) return "utf-16le";
  return first === 0xfe && second === 0xff ? "utf-16be" : "utf-8";
}

function readBytes(file: string): AsyncIterable<Uint8Array> {
  return createReadStream(file);
}

/** A host may compress its older transcripts, and Node 20 cannot read Zstandard. */
async function* decompress(file: string): AsyncGenerator<Uint8Array> {
  const { Decompress } = await import("fzstd");
  const output: Uint8Array[] = [];
  const stream = new Decompress((bytes) => output.push(bytes.slice()));
  for await (const bytes of readBytes(file)) {
    stream.push(bytes);
    yield* output.splice(0);
  }
  stream.push(new Uint8Array(), true);
  yield* output;
}

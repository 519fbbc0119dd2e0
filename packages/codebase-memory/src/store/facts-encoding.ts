import { deflateSync, inflateSync } from "node:zlib";
import { damaged } from "./meta.js";
import type { FileFacts } from "../facts/model.js";

export const encodeFacts = (facts: FileFacts): Uint8Array => encodeJson(facts);
export const decodeFacts = (bytes: Uint8Array): FileFacts => decodeJson(bytes);

export function encodeJson(value: object): Uint8Array {
  // Copied out of zlib's pooled buffer, all of which would otherwise travel between threads.
  return new Uint8Array(deflateSync(JSON.stringify(value), { level: 1 }));
}

/** This build of amk wrote the bytes, and zlib's checksum shows that they are still what it wrote. */
export function decodeJson<Value>(bytes: Uint8Array): Value {
  try {
    return JSON.parse(inflateSync(bytes, { chunkSize: Math.max(1024, bytes.length * 8) }).toString());
  } catch (cause) {
    throw damaged(cause);
  }
}

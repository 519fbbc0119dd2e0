import { sha256 as inJavaScript } from "@noble/hashes/sha2.js";

/** Loading node:crypto takes as long as hashing this much without it, and a hook hashes only a few sentences. */
const BYTES_WITHOUT_NODE = 4_096;
const BLOCK_BYTES = 64;

let hashed = 0;

export function sha256(content: string | Uint8Array): Buffer {
  hashed += content.length + BLOCK_BYTES;
  if (hashed > BYTES_WITHOUT_NODE)
    return process.getBuiltinModule("node:crypto").hash("sha256", content, "buffer");
  return Buffer.from(inJavaScript(typeof content === "string" ? Buffer.from(content) : content));
}

/** The first `length` hexadecimal digits of a SHA-256. */
export function digest(content: string | Uint8Array, length = 16): string {
  return sha256(content).toString("hex").slice(0, length);
}

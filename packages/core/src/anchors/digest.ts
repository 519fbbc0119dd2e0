import { hash } from "node:crypto";

/** The first `length` hexadecimal digits of a SHA-256. */
export function digest(content: string | Uint8Array, length = 16): string {
  return hash("sha256", content).slice(0, length);
}

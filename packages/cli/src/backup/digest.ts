import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";

export interface Digest {
  bytes: number;
  sha256: string;
}

export async function digestOf(
  content: AsyncIterable<Uint8Array>,
  onChunk?: (chunk: Uint8Array) => void,
): Promise<Digest> {
  const hash = createHash("sha256");
  let bytes = 0;
  for await (const chunk of content) {
    hash.update(chunk);
    bytes += chunk.length;
    onChunk?.(chunk);
  }
  return { bytes, sha256: hash.digest("hex") };
}

export const digestOfFile = (file: string): Promise<Digest> => digestOf(createReadStream(file));

export const areSame = (one: Digest, other: Digest): boolean =>
  one.bytes === other.bytes && one.sha256 === other.sha256;

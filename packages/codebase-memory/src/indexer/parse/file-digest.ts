import { hash } from "node:crypto";

/** Changes whenever a file would be parsed differently. */
export function fileDigest(text: string, isGenerated: boolean): string {
  return hash("sha1", `${isGenerated}\n${text}`, "base64url");
}

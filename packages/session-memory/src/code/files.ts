import { lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { assertNoLinks, projectPath, sha256 } from "@amk/core/project";

const MAX_BYTES = 2_000_000;

/** A digest of a project file that line endings and a byte order mark leave alone; `undefined` if it is gone. */
export function fileFingerprint(root: string, path: string): string | undefined {
  try {
    if (projectPath(root, path) !== path) return undefined;
    assertNoLinks(root, path);
    const stats = lstatSync(join(root, path), { throwIfNoEntry: false });
    if (!stats?.isFile()) return undefined;
    if (stats.size > MAX_BYTES) return `${stats.size} bytes`;

    const content = readFileSync(join(root, path), "latin1")
      .replace(/^\xef\xbb\xbf/, "")
      .replaceAll("\r\n", "\n");
    return sha256(Buffer.from(content, "latin1")).toString("base64url").slice(0, 16);
  } catch {
    // A link, a name that is too long, or a file that cannot be read.
    return undefined;
  }
}

/** `fileFingerprint`, reading each file once. */
export function fingerprinter(root: string): (path: string) => string | undefined {
  const known = new Map<string, string | undefined>();
  return (path) => {
    if (!known.has(path)) known.set(path, fileFingerprint(root, path));
    return known.get(path);
  };
}

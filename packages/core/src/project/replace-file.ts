import { renameSync, rmSync, writeFileSync } from "node:fs";

/**
 * Writes beside `path` and renames, so that readers see the old content or the new and never half of either. A link
 * at `path` is replaced, not followed. By default only the owner can read the file.
 */
export function replaceFile(path: string, content: string | Uint8Array, { mode = 0o600 } = {}): void {
  // The global `crypto` loads on first use, which importing it would not: every hook loads this module.
  const draft = `${path}.${crypto.randomUUID()}`;
  try {
    writeFileSync(draft, content, { flag: "wx", mode });
    renameSync(draft, path);
  } catch (error) {
    rmSync(draft, { force: true });
    throw error;
  }
}

import { lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { listProjectFiles } from "../files/list-files.js";
import { isSecretFile } from "../files/secret-files.js";
import { assertNoLinks } from "../paths.js";
import { findOmissions, overlaps, type Omission } from "../project/omissions.js";
import { decodeText } from "../text/decode.js";
import { isGlob, matcherOf } from "./anchor.js";
import { digest } from "../sha256.js";

export const MAX_FILE_BYTES = 64_000_000;

/** amk writes these, so whatever rested on them would go stale by being recorded. */
export function isOwnFile(path: string): boolean {
  return path === "AGENTS.md" || path.startsWith(".agent/");
}

/** The project's files as one command sees them. Each is listed and read once. */
export class Checkout {
  #listing: Promise<string[]> | undefined;
  #omissions: Omission[] | undefined;
  readonly #matches = new Map<string, Promise<string[]>>();
  readonly #digests = new Map<string, string | undefined>();

  constructor(readonly root: string) {}

  /** What is at a path. A link is nothing, since it could lead anywhere. */
  typeOf(path: string): "file" | "folder" | undefined {
    try {
      assertNoLinks(this.root, path);
      const stats = lstatSync(join(this.root, path));
      return stats.isFile() ? "file" : stats.isDirectory() ? "folder" : undefined;
    } catch {
      return undefined;
    }
  }

  /** Every file that the ignore rules let through, in order. */
  allFiles(): Promise<string[]> {
    return (this.#listing ??= listProjectFiles(this.root).then(({ files }) =>
      files
        .map(({ path }) => path)
        .filter((path) => !isOwnFile(path))
        .sort(),
    ));
  }

  /** The files that a file, a folder or a glob stands for. */
  filesOf(path: string): Promise<string[]> {
    let files = this.#matches.get(path);
    if (!files) this.#matches.set(path, (files = this.#find(path)));
    return files;
  }

  /** What a file, a folder or a glob stands for in the repository, and this checkout leaves out. */
  omissionsOf(path: string): Omission[] {
    if (this.typeOf(path) === "file") return [];
    this.#omissions ??= findOmissions(this.root).filter((omission) => !isOwnFile(omission.path));
    if (this.#omissions.length === 0) return [];
    const matches = matcherOf(path);
    const base = isGlob(path) ? path.replace(/(^|\/)[^/]*[*?{].*$/, "") : path;
    // A glob such as `*.json` cannot reach into a folder below its own.
    const mayDescend = !isGlob(path) || /\*\*|.\//.test(path.slice(base.length));
    return this.#omissions.filter((omission) =>
      omission.isFolder
        ? overlaps(omission, base) && (mayDescend || omission.path.length <= base.length)
        : matches(omission.path),
    );
  }

  /** Of a file's text, whatever its line endings. Undefined if it cannot be read, or holds secrets. */
  digestOf(path: string): string | undefined {
    if (!this.#digests.has(path)) {
      const bytes = this.bytesOf(path);
      this.#digests.set(path, bytes && digest(decodeText(bytes)?.trimEnd() ?? bytes));
    }
    return this.#digests.get(path);
  }

  textOf(path: string): string | undefined {
    const bytes = this.bytesOf(path);
    return bytes && decodeText(bytes);
  }

  bytesOf(path: string): Buffer | undefined {
    if (isSecretFile(path) || this.typeOf(path) !== "file") return undefined;
    const file = join(this.root, path);
    try {
      return lstatSync(file).size > MAX_FILE_BYTES ? undefined : readFileSync(file);
    } catch {
      return undefined;
    }
  }

  async #find(path: string): Promise<string[]> {
    const type = this.typeOf(path);
    if (type === "file") return [path];
    return type === "folder" || isGlob(path) ? (await this.allFiles()).filter(matcherOf(path)) : [];
  }
}

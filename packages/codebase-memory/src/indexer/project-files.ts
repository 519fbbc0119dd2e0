import { hash } from "node:crypto";
import { basename } from "node:path";
import type { ListedFile } from "@amk/core/files";
import { readProjectText } from "@amk/core/text";
import { languageOf, type Family } from "../languages/catalog.js";
import type { Project } from "../languages/description.js";
import type { LinkInputs } from "../store/meta.js";

const MAX_MANIFEST_BYTES = 1_000_000;

/** Gives access to listed files only, so that no manifest can lead amk to a secret or out of the root. */
export class ProjectFiles implements Project {
  readonly paths: ReadonlySet<string>;
  readonly wereRead = new Set<string>();
  readonly #digests = new Map<string, string>();
  #name: string | undefined;

  constructor(
    private readonly root: string,
    files: readonly ListedFile[],
  ) {
    this.paths = new Set(files.map(({ path }) => path));
  }

  get name(): string {
    return (this.#name ??= basename(this.root));
  }

  familyOf(path: string): Family | undefined {
    return languageOf(path)?.family;
  }

  read(path: string): string | undefined {
    if (!this.paths.has(path)) return undefined;
    this.wereRead.add(path);
    let text: string | undefined;
    try {
      text = readManifest(this.root, path);
    } catch {
      // It counts as missing.
    }
    this.#record(path, text === undefined ? "unreadable" : hash("sha1", text, "base64url"));
    return text;
  }

  /** All that has been asked of it, together with what an earlier update of the same files asked. */
  inputs(earlier: LinkInputs | undefined): LinkInputs {
    for (const [path, digest] of earlier?.texts ?? []) this.#record(path, digest);
    return {
      paths: earlier?.paths ?? this.#pathsDigest(),
      name: this.#name ?? earlier?.name,
      texts: [...this.#digests],
    };
  }

  /** Whether it gives the same answers as another copy of the project gave. It reads the same files to find out. */
  matches({ paths, name, texts }: LinkInputs): boolean {
    if (paths !== this.#pathsDigest() || (name !== undefined && name !== this.name)) return false;
    return texts.every(([path, digest]) => {
      this.read(path);
      return digest !== "" && this.#digests.get(path) === digest;
    });
  }

  #record(path: string, digest: string): void {
    this.#digests.set(path, (this.#digests.get(path) ?? digest) === digest ? digest : "");
  }

  #pathsDigest(): string {
    return hash("sha1", [...this.paths].join("\0"), "base64url");
  }
}

/** Throws if it is too large, or no text. */
export function readManifest(root: string, path: string): string {
  return readProjectText(root, path, { maxBytes: MAX_MANIFEST_BYTES });
}

import { basename } from "node:path";
import type { ListedFile } from "@amk/core/files";
import { readProjectText } from "@amk/core/text";
import { languageOf, type Family } from "../languages/catalog.js";
import type { Project } from "../languages/description.js";

const MAX_MANIFEST_BYTES = 1_000_000;

/** Gives access to listed files only, so that no manifest can lead amk to a secret or out of the root. */
export class ProjectFiles implements Project {
  readonly name: string;
  readonly paths: ReadonlySet<string>;
  readonly wereRead = new Set<string>();

  constructor(
    private readonly root: string,
    files: readonly ListedFile[],
  ) {
    this.name = basename(root);
    this.paths = new Set(files.map(({ path }) => path));
  }

  familyOf(path: string): Family | undefined {
    return languageOf(path)?.family;
  }

  read(path: string): string | undefined {
    if (!this.paths.has(path)) return undefined;
    this.wereRead.add(path);
    try {
      return readManifest(this.root, path);
    } catch {
      return undefined;
    }
  }
}

/** Throws if it is too large, or no text. */
export function readManifest(root: string, path: string): string {
  return readProjectText(root, path, { maxBytes: MAX_MANIFEST_BYTES });
}

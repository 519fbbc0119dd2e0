// Past versions of files: their texts, symbols and fingerprints.
import { join, relative, resolve } from "node:path";
import { decodeText } from "@amk/core/text";
import * as v from "valibot";
import type { ParsedFile } from "../../../facts/parsed-file.js";
import { parseFiles } from "../../../indexer/parse/pool.js";
import { readSource } from "../../../indexer/source-files.js";
import { identify } from "../../../languages/identify.js";
import { sourceText } from "../../../languages/notebooks.js";
import { readCache, writeCache } from "../../../model/caches.js";
import { BlobReader } from "../blobs.js";
import type { Repository } from "../repository.js";

/** Stands for a blob's id, where the file is read as it is now. */
export const ON_DISK = "disk";

export interface Version {
  /** From the top of the repository. */
  path: string;
  blob: string;
  /** Empty for a binary file. */
  text: string;
}

const partSchema = v.object({
  name: v.string(),
  qualifiedName: v.string(),
  kind: v.string(),
  startLine: v.number(),
  endLine: v.number(),
  fingerprint: v.string(),
});

/** A symbol, a line or a whole file. */
export type Part = v.InferOutput<typeof partSchema>;

const CACHE = "versions.json";
const MAX_CACHED = 3_000;
const MAX_PARSED_LENGTH = 2_000_000;
const cacheSchema = v.array(v.tuple([v.string(), v.array(partSchema)]));

export class Versions {
  /** Set once a version could not be read, which in a partial clone is usual. */
  lacksSome = false;
  readonly #blobs: BlobReader;
  readonly #parsed = new WeakMap<Version, ParsedFile | undefined>();
  readonly #cache: Map<string, Part[]>;
  readonly #top: string;
  #isCacheStale = false;

  constructor(
    private readonly root: string,
    readonly repository: Repository,
  ) {
    this.#blobs = new BlobReader(repository.folder);
    this.#cache = new Map(readCache(root, CACHE, cacheSchema));
    this.#top = resolve(repository.folder, repository.prefix.replace(/[^/]+/g, ".."));
  }

  projectPath(pathFromTop: string): string {
    return relative(this.root, join(this.#top, pathFromTop)).replaceAll("\\", "/");
  }

  pathFromTop(projectPath: string): string {
    return relative(this.#top, join(this.root, projectPath)).replaceAll("\\", "/");
  }

  async read(path: string, blob: string): Promise<Version | undefined> {
    if (blob === ON_DISK) return this.readDisk(path);
    const bytes = await this.#blobs.read(blob);
    this.lacksSome ||= !bytes;
    try {
      return bytes && { path, blob, text: sourceText(path, decodeText(bytes) ?? "") };
    } catch {
      // A notebook that was not valid then has no cells.
      return { path, blob, text: "" };
    }
  }

  readDisk(path: string): Version {
    try {
      return { path, blob: ON_DISK, text: readSource(join(this.#top, path), Infinity) };
    } catch {
      return { path, blob: ON_DISK, text: "" };
    }
  }

  /** `undefined` if it is not source, or cannot be parsed. */
  async parse(version: Version, { asWhole = false } = {}): Promise<ParsedFile | undefined> {
    if (this.#parsed.has(version)) return this.#parsed.get(version);
    const { path, text } = version;
    const language = text.length <= MAX_PARSED_LENGTH ? identify(this.root, path, text) : undefined;
    const requests = language
      ? [{ path, language, text, asWhole, isTracked: true, isReincluded: false }]
      : [];
    let parsed: ParsedFile | undefined;
    await parseFiles({ root: this.root, maxFileBytes: Infinity, calls: false }, requests, (_, result) => {
      if (result.outcome === "parsed") parsed = result;
    });
    this.#parsed.set(version, parsed);
    return parsed;
  }

  async symbolsOf(version: Version | undefined): Promise<Part[]> {
    const symbols = (version && (await this.parse(version))?.symbols) ?? [];
    return symbols.toSorted((a, b) => a.startLine - b.startLine);
  }

  /** Keeps what `find` gives for a version. A blob's id is a digest of its text, so no entry goes out of date. */
  async remembering(version: Version, question: string, find: () => Promise<Part[]>): Promise<Part[]> {
    if (version.blob === ON_DISK) return find();
    const key = `${version.blob} ${version.path} ${question}`;
    let parts = this.#cache.get(key);
    if (!parts) {
      parts = v.parse(v.array(partSchema), await find());
      this.#cache.set(key, parts);
      this.#isCacheStale = true;
    }
    return parts;
  }

  close(): void {
    this.#blobs.close();
    if (this.#isCacheStale) writeCache(this.root, CACHE, [...this.#cache].slice(-MAX_CACHED));
  }
}

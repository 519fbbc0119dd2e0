import { existsSync } from "node:fs";
import { join } from "node:path";
import { parseJsonc } from "@amk/core/text";
import * as v from "valibot";
import { fileNameOf, folderOf, foldersUpFrom, joinPath } from "../../../languages/paths.js";
import { cached } from "../../../model/lists.js";
import type { ProjectText } from "../../../model/project-text.js";

const table = v.fallback(v.record(v.string(), v.unknown()), {});
const text = v.fallback(v.optional(v.string()), undefined);
const manifestSchema = v.object({
  name: text,
  packageManager: text,
  scripts: table,
  tasks: table,
  engines: table,
});

/** The project's files, as far as its commands and dependencies depend on them. */
export class Workspace {
  readonly #matches = new Map<string, string[]>();

  constructor(
    readonly root: string,
    private readonly files: ProjectText,
  ) {}

  get paths(): ReadonlySet<string> {
    return this.files.paths;
  }

  /** The files whose names match. */
  named(pattern: RegExp): string[] {
    return cached(this.#matches, pattern.source, () =>
      [...this.paths].filter((path) => pattern.test(fileNameOf(path))),
    );
  }

  /** Of those, the ones in `folder`, or else in the nearest folder above it that has any. */
  nearest(pattern: RegExp, folder: string): string[] {
    const all = this.named(pattern);
    const found = foldersUpFrom(folder).map((each) => all.filter((path) => folderOf(path) === each));
    return found.find((paths) => paths.length > 0) ?? [];
  }

  read(path: string): string {
    return this.files.linesOf(path)?.join("\n") ?? "";
  }

  /** `undefined` for a file that is not a JSON object. */
  readJson(path: string): v.InferOutput<typeof manifestSchema> | undefined {
    try {
      return v.parse(manifestSchema, parseJsonc(this.read(path)));
    } catch {
      return undefined;
    }
  }

  /** This also finds what the index leaves out, such as a lockfile. */
  has(folder: string, name = ""): boolean {
    const path = joinPath(folder, name);
    return !path.startsWith("..") && existsSync(join(this.root, path));
  }
}

import { mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { systemErrorCode } from "@amk/core";
import { assertNoLinks, ensurePrivateFolder, replaceFile } from "@amk/core/project";
import { readProjectText } from "@amk/core/text";
import * as v from "valibot";

/** A folder of small files that only its owner can read, made when first written to. */
export class PrivateFolder {
  constructor(
    private readonly root: string,
    private readonly path: string,
  ) {}

  read(name: string): string | undefined {
    try {
      return readProjectText(this.root, `${this.path}/${name}`);
    } catch {
      return undefined;
    }
  }

  /** Undefined if the file is missing, damaged or of another version. */
  readJson<Schema extends v.GenericSchema>(name: string, schema: Schema): v.InferOutput<Schema> | undefined {
    const result = v.safeParse(v.pipe(v.string(), v.parseJson(), schema), this.read(name));
    return result.success ? result.output : undefined;
  }

  /** Readers see the old text or the new, and never half of either. */
  write(name: string, text: string): void {
    replaceFile(this.#prepare(name), text);
  }

  /** For what a command that only reads can do without, as it must on a read-only disk. */
  tryWrite(name: string, text: string): void {
    try {
      replaceFile(this.#prepare(name), text, { sync: false });
    } catch {
      // Nothing that the user asked for is lost.
    }
  }

  /** True for only one of all the processes that claim a name. */
  claim(name: string): boolean {
    try {
      writeFileSync(this.#prepare(name), "", { mode: 0o600, flag: "wx" });
      return true;
    } catch (error) {
      if (systemErrorCode(error) === "EEXIST") return false;
      throw error;
    }
  }

  has(name: string): boolean {
    return this.#modifiedAt(name) !== undefined;
  }

  remove(name: string): void {
    if (this.has(name)) rmSync(join(this.root, this.path, name), { recursive: true, force: true });
  }

  /** Removes whatever in `folder` has not changed since `time`. */
  prune(folder: string, time: number): void {
    if (!this.has(folder)) return;
    for (const name of readdirSync(join(this.root, this.path, folder))) {
      if ((this.#modifiedAt(`${folder}/${name}`) ?? time) < time) this.remove(`${folder}/${name}`);
    }
  }

  #modifiedAt(name: string): number | undefined {
    try {
      assertNoLinks(this.root, `${this.path}/${name}`);
      return statSync(join(this.root, this.path, name)).mtimeMs;
    } catch {
      return undefined;
    }
  }

  #prepare(name: string): string {
    assertNoLinks(this.root, `${this.path}/${name}`);
    const file = join(ensurePrivateFolder(this.root, this.path), name);
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    return file;
  }
}

import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { AmkError, isAmkError, messageOf } from "@amk/core";
import { removePath, replaceFile } from "@amk/core/project";
import * as v from "valibot";
import { MEND_HINT } from "./embedder.js";
import { MODEL, readChecked, type ModelFile } from "./model.js";

const FORMAT_VERSION = 1;
const newerSwitch = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({ version: v.pipe(v.number(), v.gtValue(FORMAT_VERSION)) }),
);

/** The user's copy of the model, and their choice to use it. Both are in amk's home, where no repository has a say. */
export class Installation {
  readonly modelFolder: string;
  readonly #folder: string;
  readonly #switch: string;

  constructor(home: string) {
    this.#folder = join(home, "semantic");
    // The CLI looks for this file too, so as not to load this package while it is off.
    this.#switch = join(this.#folder, "enabled.json");
    this.modelFolder = join(this.#folder, "model");
  }

  get isEnabled(): boolean {
    this.refuseNewer();
    return existsSync(this.#switch);
  }

  /** A newer amk may keep another model here, which this one would take for damaged. */
  refuseNewer(): void {
    if (!existsSync(this.#switch)) return;
    if (v.safeParse(newerSwitch, readFileSync(this.#switch, "utf8")).success)
      throw new AmkError("newer_format", `A newer amk wrote ${this.#switch}.`, { hint: "Update amk." });
  }

  /** The files that are missing or damaged. */
  faults(): { file: ModelFile; error: AmkError }[] {
    return MODEL.files.flatMap((file) => {
      try {
        readChecked(this.modelFolder, file, MEND_HINT);
        return [];
      } catch (error) {
        if (!isAmkError(error)) throw error;
        return { file, error };
      }
    });
  }

  store(file: ModelFile, content: Uint8Array): void {
    writeWhole(join(this.modelFolder, file.path), content);
  }

  enable(): void {
    writeWhole(this.#switch, `${JSON.stringify({ version: FORMAT_VERSION, model: MODEL.name })}\n`);
  }

  disable(): void {
    removePath(this.#switch);
  }

  remove(): void {
    removePath(this.#folder);
  }
}

/** Readers see all of the file or none of it. */
function writeWhole(path: string, content: string | Uint8Array): void {
  try {
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    replaceFile(path, content);
  } catch (cause) {
    throw new AmkError("write_failed", `${path} could not be written (${messageOf(cause)}).`, {
      hint: "Free some space, or set AMK_HOME to a folder that you can write to.",
      cause,
    });
  }
}

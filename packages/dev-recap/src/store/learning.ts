import { randomUUID } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { AmkError, isAmkError, messageOf, systemErrorCode } from "@amk/core";
import { runGit } from "@amk/core/git";
import { assertNoLinks, ensurePrivateFolder, mainRoot, replaceFile } from "@amk/core/project";
import { readProjectText } from "@amk/core/text";
import * as v from "valibot";
import { FOLDER, SHELVES } from "./location.js";

const VERSION = 1;
const versioned = v.pipe(v.string(), v.parseJson(), v.looseObject({ version: v.number() }));

type Shelf = keyof typeof SHELVES;

/** Linked worktrees share the main one's. */
export async function openLearning(root: string, warn: (message: string) => void): Promise<Learning> {
  const home = mainRoot(root);
  assertNoLinks(home, FOLDER);
  if (existsSync(join(home, FOLDER)) && (await runGit(home, ["ls-files", "--", `:(icase)${FOLDER}`]))) {
    throw new AmkError("store_tracked", `Git tracks ${FOLDER}, so amk will neither trust nor add to it.`, {
      kind: "refusal",
      hint: `Run "git rm -r --cached ${FOLDER}" in ${home}. If the folder came from someone else, delete it too.`,
    });
  }
  return new Learning(home, warn);
}

/** The developer's own records. Each is a file that is written whole, so writers never meet and need no lock. */
export class Learning {
  constructor(
    private readonly home: string,
    private readonly warn: (message: string) => void,
  ) {}

  /** A file that cannot be used is named in a warning, and left as it is. */
  read<Schema extends v.GenericSchema>(shelf: Shelf, schema: Schema) {
    const folder = `${FOLDER}/${SHELVES[shelf]}`;
    assertNoLinks(this.home, folder);
    const names = existsSync(join(this.home, folder)) ? readdirSync(join(this.home, folder)) : [];

    return names
      .filter((name) => name.endsWith(".json"))
      .sort()
      .flatMap((name) => {
        const record = this.#parse(`${folder}/${name}`, schema);
        return record ? [{ id: name.slice(0, -".json".length), record: record.output }] : [];
      });
  }

  write(shelf: Shelf, id: string, record: object): void {
    const file = this.#fileOf(shelf, id);
    try {
      mkdirSync(join(ensurePrivateFolder(this.home, FOLDER), SHELVES[shelf]), {
        recursive: true,
        mode: 0o700,
      });
      replaceFile(file, `${JSON.stringify({ version: VERSION, ...record })}\n`);
    } catch (cause) {
      if (isAmkError(cause)) throw cause;
      const message = `${FOLDER} cannot be written (${systemErrorCode(cause) ?? messageOf(cause)}).`;
      throw new AmkError("store_unwritable", message, {
        hint: "Check its permissions, and the free space.",
        cause,
      });
    }
  }

  remove(shelf: Shelf, id: string): void {
    rmSync(this.#fileOf(shelf, id), { force: true });
  }

  #fileOf(shelf: Shelf, id: string): string {
    const path = `${FOLDER}/${SHELVES[shelf]}/${id}.json`;
    assertNoLinks(this.home, path);
    return join(this.home, path);
  }

  #parse<Schema extends v.GenericSchema>(path: string, schema: Schema) {
    let stored;
    try {
      stored = v.parse(versioned, readProjectText(this.home, path));
    } catch {
      stored = undefined;
    }
    if (stored && stored.version > VERSION) {
      throw new AmkError("newer_format", `A newer amk wrote ${path}.`, { hint: "Update amk." });
    }
    const result = v.safeParse(schema, stored);
    if (result.success) return result;
    this.warn(`${path} is damaged, and was left out. Mend it or delete it.`);
    return undefined;
  }
}

/** Sorts by time, and no two writers make the same. */
export function newId(time: number): string {
  const stamp = new Date(time).toISOString().replace(/\D/g, "");
  return `${stamp.slice(0, 8)}-${stamp.slice(8, 14)}-${randomUUID().slice(0, 6)}`;
}

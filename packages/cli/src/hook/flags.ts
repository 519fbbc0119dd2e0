import { existsSync, mkdirSync, readdirSync, rmSync, statSync, unlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { systemErrorCode } from "@amk/core";
import { assertNoLinks, ensurePrivateFolder, PRIVATE_FOLDERS } from "@amk/core/project";
import { hash } from "../hash.js";

const FOLDER = `${PRIVATE_FOLDERS.hooks}/flags-v1`;
const KEPT_MS = 30 * 86_400_000;

/** What one hook of a conversation leaves for a later one. Each flag is an empty file, so only one process can change it. */
export class Flags {
  readonly #root: string;
  readonly #conversation: string;

  constructor(root: string, conversation: string) {
    this.#root = root;
    this.#conversation = conversation;
  }

  has(name: string): boolean {
    return existsSync(this.#fileOf(name));
  }

  /** Returns false if it was set already. */
  set(name: string): boolean {
    const file = this.#fileOf(name);
    if (existsSync(file)) return false;
    const folder = join(this.#root, FOLDER);
    ensurePrivateFolder(this.#root, PRIVATE_FOLDERS.hooks);
    mkdirSync(folder, { recursive: true });
    for (const other of readdirSync(folder).map((each) => join(folder, each))) {
      const stats = statSync(other, { throwIfNoEntry: false });
      if (stats?.isFile() && stats.mtimeMs < Date.now() - KEPT_MS) rmSync(other, { force: true });
    }
    return succeeds(() => writeFileSync(file, "", { flag: "wx" }), "EEXIST");
  }

  /** Returns false if it was not set. */
  clear(name: string): boolean {
    return succeeds(() => unlinkSync(this.#fileOf(name)), "ENOENT");
  }

  #fileOf(name: string): string {
    assertNoLinks(this.#root, FOLDER);
    return join(this.#root, FOLDER, hash(this.#conversation) + hash(name));
  }
}

function succeeds(change: () => void, expectedCode: string): boolean {
  try {
    change();
    return true;
  } catch (error) {
    if (systemErrorCode(error) === expectedCode) return false;
    throw error;
  }
}

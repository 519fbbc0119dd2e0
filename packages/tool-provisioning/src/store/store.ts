import { randomBytes } from "node:crypto";
import { existsSync, lstatSync, mkdirSync, readFileSync, rmdirSync, rmSync } from "node:fs";
import { userInfo } from "node:os";
import { dirname, join } from "node:path";
import { AmkError } from "@amk/core";
import { appendToLedger, readLedger } from "@amk/core/ledger";
import { assertNoLinks, isDraftName, removePath, replaceFile } from "@amk/core/project";
import { withLock } from "@amk/core/sqlite";
import * as v from "valibot";
import { namesIn } from "../system/programs.js";
import type { ToolEvent } from "./events.js";
import { ENVIRONMENT_NAME, RECEIPT_VERSION, receiptSchema, TOOL_NAME, type Receipt } from "./receipt.js";

const INSTALLS = "tools/installs";
const RECEIPT = "receipt.json";
/** What amk 1.0 left if it was killed while it wrote a receipt. */
const DRAFT = "receipt.json.new";
const LONGEST_WAIT_MS = 20 * 60_000;

/**
 * The tools on disk: `tools/installs/NAME/` holds a receipt and an `env-…` folder. A virtual environment cannot
 * be moved, so each attempt gets a new folder, and replacing the receipt is what makes it the installed one.
 */
export class Store {
  readonly ledger: string;
  readonly #home: string;
  readonly #root: string;

  constructor(home: string, root: string) {
    this.#home = home;
    this.#root = root;
    this.ledger = join(home, "tools", "ledger.jsonl");
  }

  folder(name: string): string {
    assertNoLinks(this.#home, `${INSTALLS}/${name}`);
    return join(this.#home, INSTALLS, name);
  }

  environment({ name, environment }: Receipt): string {
    return join(this.folder(name), environment);
  }

  /** `undefined` unless the tool is whole. */
  receipt(name: string): Receipt | undefined {
    const file = join(this.folder(name), RECEIPT);
    const document = readJson(file);
    if (v.is(v.object({ version: v.pipe(v.number(), v.gtValue(RECEIPT_VERSION)) }), document)) {
      throw new AmkError("newer_format", `A newer amk wrote ${file}.`, { hint: "Update amk." });
    }
    const isWhole =
      v.is(receiptSchema, document) && document.name === name && existsSync(this.environment(document));
    return isWhole ? document : undefined;
  }

  receipts(): Receipt[] {
    return this.#names().flatMap((name) => this.receipt(name) ?? []);
  }

  /** The tools that have something left over from an install or a removal that has not finished. */
  unfinished(): string[] {
    return this.#names().filter(
      (name) => this.#leftovers(name).length > 0 || namesIn(this.folder(name)).length === 0,
    );
  }

  /** Makes an empty folder to install into, and returns its name. */
  begin(name: string): string {
    const environment = `env-${randomBytes(6).toString("hex")}`;
    mkdirSync(join(this.folder(name), environment), { recursive: true, mode: 0o700 });
    return environment;
  }

  commit(receipt: Receipt): void {
    replaceFile(join(this.folder(receipt.name), RECEIPT), JSON.stringify(receipt));
  }

  /** The receipt goes first, so a removal that is cut short leaves a leftover and never half a tool. */
  remove(name: string): void {
    removePath(join(this.folder(name), RECEIPT));
    this.tidy(name);
  }

  /** Deletes what no receipt claims. It follows no link, and leaves whatever amk would not have named so. */
  tidy(name: string): void {
    const folder = this.folder(name);
    for (const leftover of this.#leftovers(name)) {
      rmSync(join(folder, leftover), { recursive: true, force: true, maxRetries: 3 });
    }
    if (existsSync(folder) && namesIn(folder).length === 0) rmdirSync(folder);
  }

  /** Every change is made under this lock, so whoever holds it knows that a leftover is not an install at work. */
  exclusively<Result>(work: () => Promise<Result>, waiting: Waiting): Promise<Result> {
    const lock = join(dirname(this.ledger), "installs.lock");
    assertNoLinks(this.#home, INSTALLS);
    // Refuses a newer amk's ledger now, and not after a change that could not be recorded.
    readLedger(this.ledger);
    mkdirSync(dirname(lock), { recursive: true, mode: 0o700 });
    const onWait = () => waiting.onWarning?.("Waiting for another install or removal to finish.");
    return withLock(lock, work, { timeoutMs: LONGEST_WAIT_MS, signal: waiting.signal, onWait });
  }

  async record(event: ToolEvent): Promise<void> {
    await appendToLedger(this.ledger, { ...event, user: accountName(), root: this.#root });
  }

  #names(): string[] {
    const installs = join(this.#home, INSTALLS);
    const isFolder = (name: string) =>
      lstatSync(join(installs, name), { throwIfNoEntry: false })?.isDirectory();
    return namesIn(installs).filter((name) => TOOL_NAME.test(name) && isFolder(name));
  }

  #leftovers(name: string): string[] {
    const receipt = this.receipt(name);
    const claimed = receipt ? [RECEIPT, receipt.environment] : [];
    const isOurs = (entry: string) =>
      entry === RECEIPT || entry === DRAFT || isDraftName(entry) || ENVIRONMENT_NAME.test(entry);
    return namesIn(this.folder(name)).filter((entry) => isOurs(entry) && !claimed.includes(entry));
  }
}

interface Waiting {
  onWarning?: (message: string) => void;
  signal?: AbortSignal;
}

function readJson(file: string): unknown {
  if (!existsSync(file)) return undefined;
  const text = readFileSync(file, "utf8");
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function accountName(): string | undefined {
  try {
    return userInfo().username;
  } catch {
    // A container may run under a number that has no account.
    return undefined;
  }
}

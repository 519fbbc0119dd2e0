import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import * as v from "valibot";
import { AmkError, systemErrorCode } from "../errors.js";
import { replaceFile } from "../project/replace-file.js";

export const LEDGER_VERSION = 1;

/** One line of a ledger. */
export interface LedgerEntry {
  version: number;
  /** Counts from 1. */
  seq: number;
  /** In ISO 8601. */
  at: string;
  event: Record<string, unknown>;
  /** The hash of the entry before. */
  prev: string;
  /** SHA-256 of the other fields as JSON, in this order. */
  hash: string;
}

/** A place in the chain. */
export type Link = Pick<LedgerEntry, "seq" | "hash">;

/** The last entry, and the ledger's size once it was written. A chain alone cannot show that its end was cut. */
export interface Head extends Link {
  bytes: number;
}

export const START: Link = { seq: 0, hash: "" };

const link = { version: v.number(), seq: v.pipe(v.number(), v.safeInteger()), hash: v.string() };
const versioned = v.object({ version: v.number() });
const headSchema = v.object({ ...link, bytes: v.number() });
const entrySchema = v.strictObject({ ...link, at: v.string(), event: v.looseObject({}), prev: v.string() });

export function hashOf({ version, seq, at, event, prev }: Omit<LedgerEntry, "hash">): string {
  return createHash("sha256").update(JSON.stringify({ version, seq, at, event, prev })).digest("hex");
}

export function parseEntry(line: string): LedgerEntry | undefined {
  const value = parseJson(line);
  // Not valibot's copy, which leaves out keys such as `constructor` and so would hash differently.
  return v.is(entrySchema, value) ? value : undefined;
}

export function readHead(file: string): Head | undefined {
  const value = parseJson(readIfPresent(`${file}.head`));
  if (v.is(versioned, value) && value.version > LEDGER_VERSION) {
    throw new AmkError("newer_format", `A newer amk wrote ${file} (version ${value.version}).`, {
      hint: "Update amk. The ledger was not changed.",
    });
  }
  return v.is(headSchema, value) ? value : undefined;
}

export function writeHead(file: string, { seq, hash, bytes }: Head): void {
  const text = JSON.stringify({ version: LEDGER_VERSION, seq, hash, bytes });
  replaceFile(`${file}.head`, `${text}\n`);
}

export function readIfPresent(file: string): string {
  try {
    return readFileSync(file, "utf8");
  } catch (error) {
    if (systemErrorCode(error) === "ENOENT") return "";
    throw error;
  }
}

function parseJson(text: string): unknown {
  try {
    // Trimming also takes off the byte order mark and carriage return that an editor may add.
    return JSON.parse(text.trim());
  } catch {
    return undefined;
  }
}

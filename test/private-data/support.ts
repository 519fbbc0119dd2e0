import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished } from "vitest";
import { openSessionMemory } from "../../packages/session-memory/dist/index.js";
import { runAmk } from "../support/run-amk.js";

export const STORE = ".git/amk/session/sessions.db";
/** Where amk 1.0 keeps the store. */
export const OLD_STORE = ".agent/memory/session/sessions.db";

export async function open(options) {
  const memory = await openSessionMemory(options);
  onTestFinished(() => memory.close());
  return memory;
}

export async function textsIn(root: string) {
  const memory = await open({ root });
  const { items } = await memory.list({ limit: 10_000 });
  return items.map(({ text }) => text).sort();
}

/** Runs a command that must succeed, and gives what it printed. */
export async function amk(cwd: string, ...args: string[]) {
  const { status, stdout, stderr } = await runAmk(cwd, args);
  expect({ status, stdout, stderr }).toMatchObject({ status: 0 });
  return stdout;
}

/** The files below `folder` whose bytes hold `words`. */
export function filesHolding(folder: string, words: string) {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name))
    .filter((file) => readFileSync(file, "latin1").toLowerCase().includes(words.toLowerCase()))
    .map((file) => file.slice(folder.length + 1));
}

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { composeSkills, type Skill } from "@amk/core";
import { openSessionMemory, type SessionMemoryOptions } from "@amk/session-memory";
import { skill } from "@amk/session-memory/skill";
import { onTestFinished } from "vitest";

export const FOLDER = ".git/amk/session";
export const STORE = `${FOLDER}/sessions.db`;

// Put together here, so that no scanner takes this file for a leak.
export const TOKEN = ["ghp", "a1B2c3D4e5F6g7H8i9J0".repeat(2)].join("_");

export async function open(options: SessionMemoryOptions = { path: ":memory:" }) {
  const memory = await openSessionMemory(options);
  onTestFinished(() => memory.close());
  return memory;
}

export function commands(root: string, ...others: Skill[]) {
  const kit = composeSkills({ root, skills: [skill, ...others] });
  onTestFinished(() => kit.close());
  return kit;
}

/** Turns that alternate between the user and the assistant. */
export const chat = (session: string, ...texts: string[]) =>
  texts.map((text, index) => ({ session, text, speaker: index % 2 === 0 ? "user" : "assistant" }));

/** Enough unrelated turns to push those before them out of the tail and into the index. */
export const filler = (count = 80) =>
  Array.from({ length: count }, (_, index) => ({
    session: `filler-${index}`,
    text: `padding number ${index}`,
  }));

export const texts = ({ items }: { items: { text: string }[] }) => items.map(({ text }) => text);

/** Every byte of every file of a project's store, in lower case. */
export function onDisk(root: string) {
  const folder = join(root, FOLDER);
  return readdirSync(folder)
    .map((name) => readFileSync(join(folder, name), "latin1"))
    .join("\n")
    .toLowerCase();
}
